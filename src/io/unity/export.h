/* An asset becoming Unity's files. They gather in memory, and are written together at the end. */
#ifndef LP_UNITY_EXPORT_H
#define LP_UNITY_EXPORT_H

#include "io/unity/emit.h"
#include "io/unity/import.h"

/* A GameObject to be. */
typedef struct lp_unity_part {
    const char *name;    /* Not empty, without '/', and unlike its siblings'. */
    const char *path;    /* From the prefab's root, which has "". */
    int32_t parent;      /* A part, or LOPE_NONE. */
    lope_transform rest; /* In glTF's space. */
    int64_t game_object, transform;
    /* Its mesh's morph targets, as channels in order. Those of one frame have a full weight of
     * 100; in-betweens that came from Unity are put together again. */
    const lp_unity_shape *shapes;
    int32_t shape_count;
    struct lp_unity_attachment *components;
} lp_unity_part;

typedef struct lp_unity_export {
    lp_arena arena; /* A failure to allocate sticks here, and is checked at the end. */
    const lope_asset *asset;
    lope_error *error;
    lope_mirror mirror; /* Z or X. */
    const char *name;   /* The output's, without folder or extension. */
    /* One for each node, by its number. Where the asset has several top nodes, one more follows,
     * as the root above them. */
    lp_unity_part *parts;
    int32_t part_count, part_capacity, root;
    lp_yaml prefab;
    struct lp_unity_output *outputs;
    json_t *taken; /* The names and ids given out. */
} lp_unity_export;

/* Names the parts. LOPE_MIRROR_DEFAULT is the mirror that the asset came by, or Z. */
lope_status lp_unity_export_create(const lope_asset *asset, const char *path, lope_mirror mirror,
                                   lp_unity_export **export, lope_error *error);
void lp_unity_export_destroy(lp_unity_export *export);

/* A positive fileID that depends only on the two texts, unless they have been used before. */
int64_t lp_unity_export_id(lp_unity_export *export, const char *kind, const char *name);
/* Adds FOLDER/NAME.EXTENSION and its .meta, and gives the reference to its main object. `name` is
 * anyone's text, and is made a safe and unused file name. `extension` includes the dot. */
lp_unity_reference lp_unity_export_file(lp_unity_export *export, const char *folder,
                                        const char *name, const char *extension, int64_t main_id,
                                        lp_bytes bytes);
/* Begins a component of a part in export->prefab, up to and including m_GameObject. Write its
 * other fields next. Returns its fileID. */
int64_t lp_unity_export_component(lp_unity_export *export, int32_t part, int32_t class_id,
                                  const char *type);
/* Adds a part for which the asset has no node, such as an IK target. `rest` is in glTF's space.
 * Moves the array. LOPE_NONE if memory ran out. */
int32_t lp_unity_export_part(lp_unity_export *export, const char *name, int32_t parent,
                             const lope_transform *rest);

/* In anim/. Adds the clips, the controller and the components that play them to a folder. */
lope_status lp_unity_export_animation(lp_unity_export *export);

#endif
