/* Plays a clip and then a gait from a pack, as a game would: with the core library alone.
 *
 *     lope convert knight.glb -o knight.lope
 *     pack knight.lope
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <lope/lope.h>

static const float DT = 1.0f / 60;

/* The library opens no files; a game would ask its own archives. */
static lope_status load(const char *path, lope_pack **pack, lope_error *error)
{
    FILE *file = fopen(path, "rb");
    const long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    void *bytes = size > 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size) : NULL;
    lope_status status = LOPE_ERROR_FILE;
    snprintf(error->message, sizeof error->message, "%s: it cannot be read", path);
    if (bytes && fread(bytes, 1, (size_t)size, file) == (size_t)size) {
        lope_pack_def def;
        lope_pack_def_init(&def, sizeof def);
        def.name = path;
        def.memory_limit = 256u << 20;
        status = lope_pack_load(bytes, (size_t)size, &def, pack, error);
    }
    free(bytes);
    if (file)
        fclose(file);
    return status;
}

static void play_clip(const lope_pack *pack, int32_t index, lope_pose *pose)
{
    const lope_clip *clip = lope_pack_clip(pack, index);
    const char *name = lope_pack_name(pack, LOPE_PACK_CLIP, index);
    double time = 0;
    for (int frame = 0; frame < 120; frame++) {
        int32_t fired;
        if (lope_clip_events(clip, LOPE_WRAP_LOOP, time, time + DT, &fired, 1) > 0)
            printf("%.2f s: %s\n", time, lope_clip_event(clip, fired)->name);
        time += DT;
        lope_clip_sample(clip, lope_clip_wrap(clip, LOPE_WRAP_LOOP, time), pose);
        /* Each lope_pack_surface_at has the skin and the vertices to draw this pose with. */
    }
    const lope_vec3 moved = lope_clip_root_motion(clip, LOPE_WRAP_LOOP, 0, time).translation;
    printf("%s: %.2f of root motion in %.0f s\n", name ? name : "clip", hypotf(moved.x, moved.z),
           time);
}

static lope_status walk(const lope_pack *pack, lope_pose *pose, lope_error *error)
{
    lope_biped_def def;
    lope_biped_def_init(&def, sizeof def);
    def.rig = lope_pack_rig(pack, 0);
    def.tuning = lope_pack_tuning(pack, 0); /* NULL, for the usual one, if it has none. */
    lope_biped *biped;
    const lope_status status = lope_biped_create(&def, &biped, error);
    lope_biped_input input;
    lope_biped_input_init(&input, sizeof input);
    for (int frame = 0; status == LOPE_OK && frame < 180; frame++) {
        input.position.x += lope_rig_forward(def.rig).x * 1.3 * DT;
        input.position.z += lope_rig_forward(def.rig).z * 1.3 * DT;
        lope_biped_update(biped, &input, DT);
        lope_biped_pose(biped, pose);
        if (lope_biped_footstep_count(biped) > 0)
            printf("%.2f s: a footstep\n", (float)frame * DT);
    }
    lope_biped_destroy(biped);
    return status;
}

static lope_status trot(const lope_pack *pack, lope_pose *pose, lope_error *error)
{
    lope_horse_def def;
    lope_horse_def_init(&def, sizeof def);
    def.rig = lope_pack_rig(pack, 0);
    def.moves = lope_pack_moves(pack, 0);
    def.profile = lope_pack_horse_profile(pack, 0);
    lope_horse *horse;
    const lope_status status = lope_horse_create(&def, &horse, error);
    if (status != LOPE_OK)
        return status;
    lope_horse_set_speed(horse, 4);
    for (int frame = 0; frame < 180; frame++) {
        lope_horse_update(horse, DT);
        lope_horse_pose(horse, pose);
    }
    puts("3 s of trotting");
    lope_horse_destroy(horse);
    return LOPE_OK;
}

int main(int argc, char **argv)
{
    lope_pack *pack = NULL;
    lope_pose *pose = NULL;
    lope_error error = {.message = "usage: pack FILE.lope"};
    bool ok = argc == 2 && !load(argv[1], &pack, &error) &&
              !lope_pose_create(lope_pack_skeleton(pack), NULL, &pose, &error);
    for (int32_t i = 0; ok && i < lope_pack_count(pack, LOPE_PACK_CLIP); i++)
        play_clip(pack, i, pose);
    const int32_t legs = ok ? lope_rig_leg_count(lope_pack_rig(pack, 0)) : 0;
    if (legs > 0)
        ok = !(legs == 2 ? walk : trot)(pack, pose, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);

    lope_pose_destroy(pose);
    lope_pack_destroy(pack);
    return !ok;
}
