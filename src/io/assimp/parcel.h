/* What comes back from the conversion, besides its asset's document and views. */
#ifndef LP_ASSIMP_PARCEL_H
#define LP_ASSIMP_PARCEL_H

#include "io/assimp/assimp.h"

typedef struct lp_picture {
    const char *path; /* As the file has it. */
    lp_bytes bytes;   /* Empty unless it is embedded. */
} lp_picture;

typedef struct lp_parcel {
    lope_asset *asset;
    bool as_is; /* Asks for the bones as they were saved, rather than as they were bound. */
    lp_picture *pictures;
    int32_t picture_count, picture_capacity;
    lp_assimp_facts facts;
    bool skin_spans_roots;
} lp_parcel;

/* parcel.c. Converts the file apart from the caller, and fills the parcel and its asset's document.
 * Warnings are passed on to that asset. */
lope_status lp_parcel_fetch(lp_parcel *parcel, lp_bytes file, lope_error *error);
/* Gives its index, or LOPE_NONE if memory ran out. */
int32_t lp_parcel_add_picture(lp_parcel *parcel, lp_picture picture);

/* convert.c. Does the same in place. The pictures last as long as the asset. */
lope_status lp_assimp_convert(lp_parcel *parcel, lp_bytes file, lope_error *error);

/* pictures.c. Finds the pictures, and points the materials to those that can be used. */
lope_status lp_parcel_attach_pictures(const lp_parcel *parcel, const lp_origin *origin,
                                      lope_error *error);
/* What follows the last slash of either kind. */
const char *lp_picture_name(const char *path);

#endif
