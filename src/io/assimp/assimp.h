/* FBX and COLLADA, through assimp.
 *
 * assimp trusts its input, so it runs apart from the caller: convert.c turns its scene into a glTF
 * document there, and a parcel brings that back. Textures are looked for only afterwards. */
#ifndef LP_ASSIMP_H
#define LP_ASSIMP_H

#include "io/gltf/gltf.h"

typedef enum lp_assimp_format {
    FORMAT_OTHER,
    FORMAT_FBX_BINARY,
    FORMAT_FBX_TEXT,
    FORMAT_COLLADA,
    FORMAT_COLLADA_ZIPPED,
} lp_assimp_format;

/* claim.c. A file's first few thousand bytes are enough, unless it is zipped. */
lp_assimp_format lp_assimp_format_of(lp_bytes bytes);
bool lp_bytes_contain(lp_bytes bytes, const char *text);

typedef struct lp_assimp_facts {
    float unit;            /* The metres in one of the file's lengths. */
    bool begins_with_bone; /* Its first node is one. */
} lp_assimp_facts;

/* read.c. Fills the asset's document, in metres with +Y up, and decodes it. */
lope_status lp_assimp_read(lope_asset *asset, lp_bytes bytes, const lp_origin *origin,
                           lope_error *error);
/* With +Y up too, but with the file's own lengths, scales, pose and names.
 * Clips keep all their keys. In each one's extras.lope, `start` is the second of the file's
 * timeline at which it begins, and `from` and `length` are its take's range within it. */
lope_status lp_assimp_read_as_is(lope_asset *asset, lp_bytes bytes, const lp_origin *origin,
                                 lp_assimp_facts *facts, lope_error *error);

#endif
