/* Reading glTF goes in steps: the container (read.c), what its URIs name (uri.c, buffers.c,
 * images.c) and compression (meshopt.c, draco.c) give a self-contained document; decode.h then
 * makes the typed view of it. write.c is the way back. */
#ifndef LP_GLTF_H
#define LP_GLTF_H

#include "io/gltf/field.h"

enum {
    GLB_MAGIC = 0x46546C67, /* "glTF" */
    GLB_VERSION = 2,
    GLB_JSON = 0x4E4F534A,
    GLB_BIN = 0x004E4942,
    GLB_HEADER_SIZE = 12,
    GLB_CHUNK_HEADER_SIZE = 8,
};

#define EXTENSION_DRACO "KHR_draco_mesh_compression"
#define EXTENSION_MESHOPT "EXT_meshopt_compression"
#define EXTENSION_MESHOPT_KHR "KHR_meshopt_compression"

/* Where the files that a model names come from. */
typedef struct lp_origin {
    const char *path; /* The model's, or NULL. */
    lope_open_fn *open;
    void *user;
} lp_origin;

/* Fills the asset's document. `bytes` must last as long as the asset. */
lope_status lp_gltf_read(lope_asset *asset, lp_bytes bytes, const lp_origin *origin,
                         lope_error *error);

/* Whether lope_asset_save can write a file of this name. */
bool lp_gltf_can_write(const char *path);

/* The bytes, in the asset's arena, of a data URI or of a file in or below the model's folder. */
lope_status lp_uri_load(lope_asset *asset, const lp_origin *origin, const char *uri,
                        lp_bytes *bytes, lope_error *error);
/* Percent-encodes a file name. */
const char *lp_uri_encode(lp_arena *arena, const char *name);

void lp_gltf_check_extensions(lp_reader *reader);
/* Whether it is known to need no change when a model is scaled or turned. */
bool lp_gltf_extension_is_spaceless(const char *name);
/* Takes an extension off an object, or the root's lists of those used and required. */
void lp_gltf_drop_extension(json_t *object, const char *name);
void lp_gltf_undeclare_extension(lope_asset *asset, const char *name);

/* `bin` is a GLB's binary chunk, if it has one. */
void lp_gltf_load_views(lp_reader *reader, const lp_origin *origin, lp_bytes bin);
void lp_gltf_embed_images(lp_reader *reader, const lp_origin *origin);
lp_bytes lp_meshopt_decode(lp_field extension, lp_bytes packed);
void lp_draco_decode_all(lp_reader *reader);

#endif
