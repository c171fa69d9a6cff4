/* Unity's files, in and out.
 *
 * In: text.c and serialized.c (through bundle.c) give objects, project.c finds the files that they
 * refer to, prefab.c fills in instances, and import.h's steps make a glTF document of them.
 * Out: export.h. */
#ifndef LP_UNITY_H
#define LP_UNITY_H

#include "io/asset.h"

/* Whether a folder or plain file is for lp_unity_read. A pipe must be read and judged as bytes. */
bool lp_unity_claims_path(const char *path);
bool lp_unity_claims_bytes(lp_bytes bytes);
/* Fills the asset's document from `path`, or if that is NULL from `bytes`. */
lope_status lp_unity_read(lope_asset *asset, const char *path, lp_bytes bytes,
                          const lope_load_def *def, lope_error *error);
/* The one by which a document came from Unity, or else LOPE_MIRROR_DEFAULT. */
lope_mirror lp_unity_recorded_mirror(const lope_asset *asset);

#endif
