/* How poses, frames and meshes lie in memory: in blocks of eight, one array for each component,
 * so that a kernel loads the same component of several joints or vertices at once. */
#ifndef LP_LAYOUT_H
#define LP_LAYOUT_H

#include <lope/pose.h>
#include <lope/skin.h>

#include "base/arena.h"

enum {
    BLOCK_WIDTH = 8
};

/* Where each part of a transform starts among a block's rows. */
enum {
    ROW_TRANSLATION = 0,
    ROW_ROTATION = 3,
    ROW_SCALE = 7,
    ROW_COUNT = 10
};

static inline int32_t blocks_for(int32_t count)
{
    return count / BLOCK_WIDTH + (count % BLOCK_WIDTH != 0);
}

typedef struct lp_row {
    float lane[BLOCK_WIDTH];
} lp_row;

/* Joint j is lane j % 8 of block j / 8. Spare lanes hold the identity. */
typedef struct lp_pose_block {
    lp_row rows[ROW_COUNT];
} lp_pose_block;

typedef struct lp_link {
    int32_t joint, parent;
} lp_link;

/* Kernels find matrices by byte offset: multiplying indices by 48 was a sixth of their work. */
static inline ptrdiff_t matrix_offset(int32_t index)
{
    return index * (ptrdiff_t)sizeof(lope_matrix);
}

/* Matrix offsets. While the parent is at hand, a slot of its own is filled too, unless negative. */
typedef struct lp_product {
    ptrdiff_t joint, parent, parent_slot;
} lp_product;

/* The hierarchy takes a block's local matrices, then some products, then the next block. A chain of
 * products mostly waits on itself, and the blocks fill those waits. */
typedef struct lp_round {
    int32_t block, product_count;
} lp_round;

struct lope_skeleton {
    lp_arena arena;
    const struct lp_kernels *kernels;
    int32_t joint_count, block_count, morph_count, root_count;
    int32_t *parents;
    /* Every joint, by depth and so roots first. Neighbours then seldom wait for each other. */
    lp_link *order;
    lp_round *rounds;     /* One for each block. */
    lp_product *products; /* The rounds' lists, end to end: every joint but the roots. */
    char **names;
    lp_pose_block *rest;
    float *morph_rest;
    int32_t *morph_joints;
};

struct lope_pose {
    lp_arena arena;
    const lope_skeleton *skeleton;
    lp_pose_block *blocks;
    float *morphs;
};

struct lope_mask {
    lp_arena arena;
    const lope_skeleton *skeleton;
    float *weights; /* Padded to whole blocks. */
};

struct lope_skin {
    lp_arena arena;
    const lope_skeleton *skeleton;
    int32_t slot_count;
    ptrdiff_t *joints; /* Matrix offsets. */
    lope_matrix *inverse_binds;
    lp_product *products; /* The skeleton's, with slots. */
    lp_product *leaves;   /* The slots that those leave, each with its joint as `parent`. */
    int32_t leaf_count;
};

/* The parts of a block, each 1 << its lope_path. */
typedef enum lp_moving {
    MOVING_TRANSLATION = 1,
    MOVING_ROTATION = 2,
    MOVING_SCALE = 4,
    EVERY_PART = 7,
} lp_moving;

/* `skipped` may be NULL. Per block, it flags the parts that nothing will read: all, or not the
 * rotations. */
static inline bool block_is_skipped(const uint8_t *skipped, int32_t block)
{
    return skipped && skipped[block] == EVERY_PART;
}

enum {
    WINDOW_SIZE = 8
};

/* Per joint: the byte of a frame at which its window starts, up to frame_size; 0 if still. */
typedef struct lp_windows {
    uint32_t lane[BLOCK_WIDTH];
    /* If no two joints that move are four lanes apart, one load can serve both lanes: these are
     * then their windows. Otherwise the first is UNFOLDED. */
    uint32_t folded[BLOCK_WIDTH / 2];
} lp_windows;

#define UNFOLDED UINT32_MAX

/* Per joint: the bits of a word that hold one component, and what 1 in that word is worth. */
typedef struct lp_field_row {
    uint32_t masks[BLOCK_WIDTH];
    lp_row steps;
} lp_field_row;

/* Evenly spaced frames, in which each component takes only the bits that it needs, 0 to 24.
 *
 * A joint's translation, rotation or scale is read through a window of two little-endian 32-bit
 * words at bytes[frame * frame_size + window]. The first word holds x and y, the second z and w:
 *
 *     component = centre + step * (int32_t)(word & mask)
 *
 * Windows overlap, and the masks leave out the neighbours' bits. Two frames are interpolated
 * linearly, and a rotation is then normalised; its signs already agree from frame to frame.
 * A joint that is still, in a part that moves, has masks of 0. A part that does not move is just
 * its centres. Parts and their rows go by block, and within one by lope_path.
 *
 * Sampling stays in bounds, whatever the masks and bytes, if the counts agree with `moving`, no
 * window is over frame_size, start <= end, and rate is 0 or (frame_count - 1) / (end - start). */
typedef struct lp_frames {
    lp_pose_block *centres; /* Per block. */
    uint8_t *moving;        /* Per block: lp_moving flags. */
    uint8_t *resting;       /* Likewise: translations and scales that are all the skeleton's own. */
    lp_windows *windows;    /* Per part that moves. */
    lp_field_row *fields;   /* Per row of those parts: 3, 4 or 3. */
    uint8_t *bytes;         /* frames_byte_count of them. */
    int32_t part_count, row_count;
    int32_t frame_size;  /* In bytes; it may be 0. */
    int32_t frame_count; /* At least 2; but 0 in an exact clip, which has only the centres. */
    float start, end;    /* Seconds at the first and last frames, which hold outside them. */
    float rate;          /* Frames a second. */
} lp_frames;

static inline int64_t frames_byte_count(const lp_frames *frames)
{
    return (int64_t)frames->frame_count * frames->frame_size + WINDOW_SIZE;
}

typedef struct lp_vertex_rows {
    lp_row position[3], normal[3];
} lp_vertex_rows;

/* A block lists the slots and morph targets that touch any of its vertices. */
typedef struct lp_vertex_block {
    int32_t influence_count, delta_count;
} lp_vertex_block;

struct lope_mesh {
    lp_arena arena;
    const struct lp_kernels *kernels;
    int32_t vertex_count, slot_count, target_count;
    bool has_normals;
    lp_vertex_block *blocks;
    lp_vertex_rows *vertices; /* Per block. */
    int32_t *influence_slots; /* The blocks' lists, end to end. */
    lp_row *influence_weights;
    int32_t *delta_targets; /* Likewise. */
    lp_vertex_rows *deltas;
};

#endif
