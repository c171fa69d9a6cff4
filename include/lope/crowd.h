/* A crowd turns many characters of one skin into palettes, several to a vector register.
 * It keeps nothing about them: each frame you describe them, and say where the palettes go.
 *
 *     lope_crowd_def def;
 *     lope_crowd_def_init(&def, sizeof def);
 *     def.skin = skin;
 *     lope_crowd_create(&def, &crowd, &error);
 *
 *     layers[i] = (lope_clip_layer){.clip = walk, .seconds = seconds, .weight = 1};
 *     members[i] = (lope_member){.layers = &layers[i], .layer_count = 1};
 *
 *     lope_batch_def batch;
 *     lope_batch_def_init(&batch, sizeof batch);
 *     batch.members = members;
 *     batch.member_size = sizeof *members;
 *     batch.member_count = count;
 *     batch.palettes = mapped_buffer;
 *     batch.matrix_count = count * slot_count;
 *     lope_crowd_run(crowd, &batch, 0, count, 0, &error);
 *
 * Palettes are in model space. Only lope_crowd_create allocates, and no thread is started: give
 * each of yours a range and a worker number. The palettes have the same bits however it is split.
 */
#ifndef LOPE_CROWD_H
#define LOPE_CROWD_H

#include <lope/biped.h>
#include <lope/clip.h>
#include <lope/horse.h>
#include <lope/skin.h>

typedef struct lope_crowd lope_crowd;

typedef struct lope_crowd_def {
    size_t size;
    const lope_allocator *allocator;
    /** Its skeleton must outlive the crowd. */
    const lope_skin *skin;
    /** The joints that move at levels of detail 1, 2 and so on: those with a weight over 0, their
     *  ancestors and the roots. The rest ride along, as at rest. Level 0 moves every joint. */
    const lope_mask *const *details;
    int32_t detail_count;
    /** How many runs may be under way at once, 1 or more. Default 1. */
    int32_t worker_count;
    /** The most layers that a member may have, 0 or more. Default 4. */
    int32_t layer_limit;
    int32_t reserved; /**< Leave as it is. */
} lope_crowd_def;

LOPE_API void lope_crowd_def_init(lope_crowd_def *def, size_t size);
LOPE_API lope_status lope_crowd_create(const lope_crowd_def *def, lope_crowd **crowd,
                                       lope_error *error);
LOPE_API void lope_crowd_destroy(lope_crowd *crowd);

/** A lope_layer that samples its own pose. */
typedef struct lope_clip_layer {
    const lope_clip *clip;
    const lope_mask *mask; /**< NULL for the whole body. */
    /** LOPE_LAYER_ADD adds the clip's difference from this. NULL for the rest pose. */
    const lope_pose *reference;
    float seconds; /**< Clamps to the clip; see lope_clip_wrap. */
    float weight;  /**< 0 or more. */
    lope_layer_mode mode;
} lope_clip_layer;

/** One character. Zero is every field's default, and later releases may add fields. */
typedef struct lope_member {
    const lope_clip_layer *layers;
    /** A biped with its input, or a horse, or neither. Every run updates it by `dt`, whatever the
     *  level of detail or interval. Its pose comes before the layers, as a MIX of weight 1. */
    lope_biped *biped;
    const lope_biped_input *input;
    lope_horse *horse;
    int32_t layer_count;
    /** From 0, every joint, to the crowd's detail_count. */
    uint16_t detail;
    /** Over 1: the palette is written only when `tick` plus the member's index is a multiple of
     *  this, and otherwise left as it is. */
    uint16_t interval;
} lope_member;

/** Changes or replaces a member's local pose: for IK, springs, riders and state machines. It is
 *  called on the thread of the run, in no set order, for each palette that is to be written. */
typedef void lope_finish_fn(void *user, int32_t member, lope_pose *pose);

typedef struct lope_batch_def {
    size_t size;
    const lope_member *members;
    /** Set it to sizeof(lope_member). */
    size_t member_size;
    /** Bytes from one member to the next, if they lie in larger structs. Default 0: member_size. */
    size_t member_stride;
    /** Out: member i's palette starts at palettes[i * palette_stride]. It is never read. */
    lope_matrix *palettes;
    size_t matrix_count; /**< The length of `palettes`. */
    /** Default NULL: none. */
    lope_finish_fn *finish;
    /** Passed to `finish`. */
    void *user;
    int32_t member_count;
    /** In matrices, at least the skin's slot count. Default 0: just that. */
    int32_t palette_stride;
    /** Seconds for bipeds and horses to move on, 0 or more. Default 0. */
    float dt;
    /** Counts frames, for members' intervals. At 0, the default, every palette is written. */
    uint32_t tick;
} lope_batch_def;

LOPE_API void lope_batch_def_init(lope_batch_def *def, size_t size);

/** Does `count` members, from `first`. Runs at the same time need ranges that do not overlap and
 *  different workers, from 0 to worker_count - 1. Ranges of 64 or more are the most efficient.
 *  A faulty member keeps its old palette while the others go on; the result is then
 *  LOPE_ERROR_DATA, and the message names one. */
LOPE_API lope_status lope_crowd_run(lope_crowd *crowd, const lope_batch_def *batch, int32_t first,
                                    int32_t count, int32_t worker, lope_error *error);

#endif
