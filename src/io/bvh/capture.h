/* A BVH file once it is parsed. hierarchy.c and motion.c fill it in as the file has it, space.c
 * brings it to metres and +Y up, rest.c stands it up, and import.c makes the document. */
#ifndef LP_BVH_CAPTURE_H
#define LP_BVH_CAPTURE_H

#include "base/matrix.h"
#include "io/bvh/words.h"

enum {
    BVH_MOST_CHANNELS = 9
};

typedef struct lp_bvh_channel {
    lope_path path;
    int32_t axis;
} lp_bvh_channel;

typedef struct lp_bvh_joint {
    const char *name;
    int32_t parent; /* Earlier in the list, or LOPE_NONE. */
    vec3 offset;
    lp_bvh_channel channels[BVH_MOST_CHANNELS];
    int32_t channel_count;
    /* One for each frame, or NULL if it has no such channel. */
    vec3 *translations, *scales;
    quat *rotations;
    lope_transform rest;
} lp_bvh_joint;

typedef struct lp_bvh_capture {
    lp_arena *arena;
    const lp_warner *warner;
    const lp_limits *limits;
    lp_bvh_joint *joints; /* End sites too. */
    int32_t joint_count, joint_capacity;
    int32_t hips; /* The first joint that forks. Any before it only carry the body about. */
    int32_t channel_count, frame_count;
    double frame_time;
    bool calibrated; /* The first frame is the rest pose, and no part of the motion. */
} lp_bvh_capture;

lope_status lp_bvh_read_hierarchy(lp_bvh_capture *capture, lp_bvh_words *words);
lope_status lp_bvh_read_motion(lp_bvh_capture *capture, lp_bvh_words *words);
lope_status lp_bvh_convert_space(lp_bvh_capture *capture, const lope_load_def *def,
                                 lope_error *error);
lope_status lp_bvh_choose_rest(lp_bvh_capture *capture, lope_error *error);

/* A joint in model space. Scale plays no part in judging how a body stands. */
typedef struct lp_bvh_place {
    vec3 position;
    quat rotation;
} lp_bvh_place;

enum {
    BVH_ZERO_POSE = -1, /* The offsets alone. */
    BVH_REST_POSE = -2
};

/* Of a frame, or of one of the poses above. */
lope_transform lp_bvh_local(const lp_bvh_joint *joint, int32_t frame);
void lp_bvh_place_joints(const lp_bvh_capture *capture, int32_t frame, lp_bvh_place *places);

#endif
