/* The clip files of one folder. */
#include <stdio.h>
#include <string.h>

#include "io/unity/anim/clip.h"
#include "io/unity/anim/write.h"

typedef struct lp_clip_file {
    lp_clip_use use;
    lp_unity_reference reference;
    struct lp_clip_file *next;
} lp_clip_file;

static bool same_use(const lp_clip_use *a, const lp_clip_use *b)
{
    return a->clip == b->clip && a->root == b->root && a->wrap_mode == b->wrap_mode &&
           a->legacy == b->legacy && a->reference == b->reference &&
           a->reference_time == b->reference_time;
}

static int32_t count_files(const lp_clip_shelf *shelf, int32_t clip)
{
    int32_t count = 0;
    for (const lp_clip_file *file = shelf->files; file; file = file->next)
        count += file->use.clip == clip;
    return count;
}

bool lp_shelf_has(const lp_clip_shelf *shelf, int32_t clip)
{
    return count_files(shelf, clip) > 0;
}

/* Any file of the clip serves as a pose. */
static lp_unity_reference reference_pose(lp_clip_shelf *shelf, const lp_clip_use *use)
{
    if (use->reference == LOPE_NONE || use->reference == use->clip)
        return (lp_unity_reference){.id = use->reference == LOPE_NONE ? 0 : CLIP_FILE_ID};
    for (const lp_clip_file *file = shelf->files; file; file = file->next)
        if (file->use.clip == use->reference && file->use.root == use->root && !file->use.legacy)
            return file->reference;
    lp_clip_use pose = lp_clip_usual_use(shelf->export, use->reference, use->root);
    pose.legacy = false;
    return lp_shelf_clip(shelf, pose);
}

lp_unity_reference lp_shelf_clip(lp_clip_shelf *shelf, lp_clip_use use)
{
    lp_unity_export *const export = shelf->export;
    if (!use.legacy && use.wrap_mode != WRAP_LOOP)
        use.wrap_mode = WRAP_DEFAULT;
    for (const lp_clip_file *file = shelf->files; file; file = file->next)
        if (same_use(&file->use, &use))
            return file->reference;
    const lp_unity_reference pose = reference_pose(shelf, &use);
    const char *const title = lp_clip_title(export, use.clip);
    const int32_t earlier = count_files(shelf, use.clip);
    const size_t size = strlen(title) + 16;
    char *const name = LP_NEW(&export->arena, char, (int64_t)size);
    lp_clip_file *const file = LP_NEW(&export->arena, lp_clip_file, 1);
    if (!name || !file)
        return (lp_unity_reference){0};
    snprintf(name, size, earlier ? "%s (%d)" : "%s", title, earlier + 1);
    const lp_bytes text = lp_write_clip(export, &use, name, pose);
    *file = (lp_clip_file){
        use, lp_unity_export_file(export, "Animations", name, ".anim", CLIP_FILE_ID, text),
        shelf->files};
    shelf->files = file;
    return file->reference;
}
