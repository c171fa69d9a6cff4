/* Unity's texture formats, decoded to 8-bit RGBA. */
#ifndef LP_UNITY_PIXELS_H
#define LP_UNITY_PIXELS_H

#include "io/asset.h"

/* "image/png" or "image/jpeg", told by content; or NULL. */
const char *lp_unity_media_type(lp_bytes bytes);

/* The bytes of a picture, or 0 for a format that cannot be decoded. */
uint64_t lp_unity_picture_size(int64_t format, int32_t width, int32_t height);
/* Unity's rows run upwards; those of `rgba` run downwards. */
void lp_unity_decode_picture(int64_t format, const uint8_t *data, int32_t width, int32_t height,
                             uint8_t *rgba);

/* False unless it is a TGA file of a usual kind, and long enough for its size. */
bool lp_tga_measure(lp_bytes file, int32_t *width, int32_t *height);
/* Rows run downwards. False if it is damaged. */
bool lp_tga_decode(lp_bytes file, int32_t width, int32_t height, uint8_t *rgba);
/* Into the asset's arena. Empty, without a failure, if it is damaged. */
lope_status lp_tga_to_png(lope_asset *asset, lp_bytes file, lp_bytes *png, lope_error *error);

void lp_bc7_decode(const uint8_t block[16], uint8_t pixels[16][4]);

#endif
