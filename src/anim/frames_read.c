/* Takes single tracks out of a clip's frames, for storing them in another layout. */
#include "anim/frames.h"
#include "anim/joints.h"

/* A field at the top of its word is signed. */
static uint32_t sign_of(uint32_t mask)
{
    return mask & UINT32_C(1) << 31;
}

static void describe(const lp_field_row *row, float centre, int32_t lane, int32_t i,
                     lp_framed *framed)
{
    const uint32_t mask = row->masks[lane];
    const double step = (double)row->steps.lane[lane];
    framed->masks[i] = mask;
    framed->bits[i] = __builtin_popcount(mask);
    framed->low[i] = (float)((double)centre - step * sign_of(mask));
    framed->high[i] = (float)((double)centre + step * (mask - sign_of(mask)));
}

bool lp_frames_find(const lp_frames *frames, int32_t joint, lope_path path, lp_framed *framed)
{
    const int32_t block = joint / BLOCK_WIDTH, lane = joint % BLOCK_WIDTH;
    if (frames->row_count == 0 || path == LOPE_PATH_MORPH || !(frames->moving[block] >> path & 1))
        return false;
    int32_t part = 0, row = 0;
    for (int32_t i = 0; i <= block; i++)
        for (lope_path other = LOPE_PATH_TRANSLATION; other <= LOPE_PATH_SCALE; other++)
            if ((i < block || other < path) && frames->moving[i] >> other & 1) {
                part++;
                row += track_width(other);
            }
    *framed = (lp_framed){.window = frames->windows[part].lane[lane]};
    for (int32_t i = 0; i < track_width(path); i++)
        describe(&frames->fields[row + i], block_get(frames->centres, joint, track_row(path) + i),
                 lane, i, framed);
    return framed->masks[0] | framed->masks[1] | framed->masks[2] | framed->masks[3];
}

bool lp_frames_carry(const lp_frames *frames, int32_t joint)
{
    lp_framed framed;
    return lp_frames_find(frames, joint, LOPE_PATH_TRANSLATION, &framed) ||
           lp_frames_find(frames, joint, LOPE_PATH_ROTATION, &framed);
}

uint32_t lp_frames_level(const lp_frames *frames, const lp_framed *framed, int32_t frame,
                         int32_t component)
{
    const uint8_t *const bytes =
        frames->bytes + (ptrdiff_t)frame * frames->frame_size + framed->window + component / 2 * 4;
    const uint32_t mask = framed->masks[component];
    uint32_t word = 0;
    for (int32_t i = 0; i < 4; i++)
        word |= (uint32_t)bytes[i] << 8 * i;
    return mask ? ((word & mask) ^ sign_of(mask)) >> __builtin_ctz(mask) : 0;
}
