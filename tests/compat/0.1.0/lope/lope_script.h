/* All the public headers of release 0.1.0, without their comments. Never edit it. */
#ifndef LOPE_0_1_0_H
#define LOPE_0_1_0_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#define LOPE_VERSION_MAJOR 0
#define LOPE_VERSION_MINOR 1
#define LOPE_VERSION_PATCH 0
#define LOPE_VERSION_NUMBER                                                                        \
    (LOPE_VERSION_MAJOR * 1000000 + LOPE_VERSION_MINOR * 1000 + LOPE_VERSION_PATCH)
#ifdef __cplusplus
#define LOPE_LINKAGE extern "C"
#else
#define LOPE_LINKAGE extern
#endif
#if defined(__GNUC__) && !defined(_WIN32)
#define LOPE_API LOPE_LINKAGE __attribute__((visibility("default")))
#else
#define LOPE_API LOPE_LINKAGE
#endif
#define LOPE_NONE (-1)
typedef enum lope_status {
    LOPE_OK = 0,
    LOPE_ERROR_ARGUMENT = 1,
    LOPE_ERROR_MEMORY = 2,
    LOPE_ERROR_FILE = 3,
    LOPE_ERROR_DATA = 4,
    LOPE_ERROR_UNSUPPORTED = 5,
    LOPE_ERROR_BUSY = 6,
} lope_status;
typedef char lope_enums_are_32_bits[sizeof(lope_status) == sizeof(int32_t) ? 1 : -1];
typedef struct lope_error {
    lope_status status;
    char message[1020];
} lope_error;
typedef void lope_warn_fn(void *user, const char *code, const char *message);
typedef struct lope_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    void *user;
} lope_allocator;
typedef struct lope_vec3 {
    float x, y, z;
} lope_vec3;
typedef struct lope_quat {
    float x, y, z, w;
} lope_quat;
typedef struct lope_transform {
    lope_vec3 translation;
    lope_quat rotation;
    lope_vec3 scale;
} lope_transform;
typedef struct lope_matrix {
    float rows[3][4];
} lope_matrix;
typedef enum lope_isa {
    LOPE_ISA_BEST = 0,
    LOPE_ISA_PORTABLE = 1,
} lope_isa;
LOPE_API const char *lope_version(void);
LOPE_API int32_t lope_version_number(void);
LOPE_API const char *lope_status_name(lope_status status);
LOPE_API const char *lope_isa_name(lope_isa isa);
typedef struct lope_skeleton lope_skeleton;
typedef struct lope_skeleton_def {
    size_t size;
    const lope_allocator *allocator;
    const int32_t *parents;
    const lope_transform *rest;
    const char *const *names;
    const float *morph_rest;
    const int32_t *morph_joints;
    int32_t joint_count;
    int32_t morph_count;
    lope_isa isa;
    int32_t reserved;
} lope_skeleton_def;
LOPE_API void lope_skeleton_def_init(lope_skeleton_def *def, size_t size);
LOPE_API lope_status lope_skeleton_create(const lope_skeleton_def *def, lope_skeleton **skeleton,
                                          lope_error *error);
LOPE_API void lope_skeleton_destroy(lope_skeleton *skeleton);
LOPE_API int32_t lope_skeleton_joint_count(const lope_skeleton *skeleton);
LOPE_API int32_t lope_skeleton_morph_count(const lope_skeleton *skeleton);
LOPE_API int32_t lope_skeleton_parent(const lope_skeleton *skeleton, int32_t joint);
LOPE_API const char *lope_skeleton_name(const lope_skeleton *skeleton, int32_t joint);
LOPE_API int32_t lope_skeleton_find(const lope_skeleton *skeleton, const char *name);
typedef struct lope_pose lope_pose;
LOPE_API lope_status lope_pose_create(const lope_skeleton *skeleton,
                                      const lope_allocator *allocator, lope_pose **pose,
                                      lope_error *error);
LOPE_API void lope_pose_destroy(lope_pose *pose);
LOPE_API const lope_skeleton *lope_pose_skeleton(const lope_pose *pose);
LOPE_API void lope_pose_reset(lope_pose *pose);
LOPE_API lope_status lope_pose_copy(const lope_pose *from, lope_pose *to);
LOPE_API lope_transform lope_pose_get(const lope_pose *pose, int32_t joint);
LOPE_API lope_status lope_pose_set(lope_pose *pose, int32_t joint, const lope_transform *local);
LOPE_API float *lope_pose_morphs(lope_pose *pose);
LOPE_API const float *lope_pose_get_morphs(const lope_pose *pose);
LOPE_API lope_status lope_pose_to_model(const lope_pose *pose, lope_matrix *model, int32_t count);
typedef struct lope_mask lope_mask;
LOPE_API lope_status lope_mask_create(const lope_skeleton *skeleton,
                                      const lope_allocator *allocator, lope_mask **mask,
                                      lope_error *error);
LOPE_API void lope_mask_destroy(lope_mask *mask);
LOPE_API lope_status lope_mask_set(lope_mask *mask, int32_t joint, float weight);
LOPE_API lope_status lope_mask_set_branch(lope_mask *mask, int32_t joint, float weight);
typedef enum lope_layer_mode {
    LOPE_LAYER_MIX = 0,
    LOPE_LAYER_OVERRIDE = 1,
    LOPE_LAYER_ADD = 2,
} lope_layer_mode;
typedef struct lope_layer {
    const lope_pose *pose;
    const lope_mask *mask;
    float weight;
    lope_layer_mode mode;
} lope_layer;
LOPE_API lope_status lope_pose_blend(const lope_layer *layers, int32_t count, lope_pose *out);
LOPE_API lope_status lope_pose_difference(const lope_pose *pose, const lope_pose *reference,
                                          lope_pose *out);
typedef struct lope_clip lope_clip;
typedef enum lope_path {
    LOPE_PATH_TRANSLATION = 0,
    LOPE_PATH_ROTATION = 1,
    LOPE_PATH_SCALE = 2,
    LOPE_PATH_MORPH = 3,
} lope_path;
typedef enum lope_interpolation {
    LOPE_LINEAR = 0,
    LOPE_STEP = 1,
    LOPE_CUBICSPLINE = 2,
} lope_interpolation;
typedef struct lope_track {
    const float *times;
    const float *values;
    int32_t key_count;
    int32_t target;
    lope_path path;
    lope_interpolation interpolation;
} lope_track;
typedef struct lope_event {
    const char *name;
    float time;
} lope_event;
typedef enum lope_root_motion {
    LOPE_ROOT_TRAVEL = 0,
    LOPE_ROOT_TRAVEL_AND_YAW = 1,
} lope_root_motion;
typedef struct lope_clip_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_skeleton *skeleton;
    const lope_track *tracks;
    const lope_event *events;
    int32_t track_count;
    int32_t event_count;
    float duration;
    int32_t root_joint;
    lope_root_motion root_motion;
    int32_t reserved;
} lope_clip_def;
LOPE_API void lope_clip_def_init(lope_clip_def *def, size_t size);
LOPE_API lope_status lope_clip_create(const lope_clip_def *def, lope_clip **clip,
                                      lope_error *error);
LOPE_API lope_status lope_clip_create_with_root(const lope_clip *source, int32_t root_joint,
                                                lope_root_motion root_motion,
                                                const lope_allocator *allocator, lope_clip **clip,
                                                lope_error *error);
LOPE_API void lope_clip_destroy(lope_clip *clip);
typedef struct lope_compress_def {
    size_t size;
    const lope_allocator *allocator;
    float tolerance;
    float shell;
} lope_compress_def;
LOPE_API void lope_compress_def_init(lope_compress_def *def, size_t size);
LOPE_API lope_status lope_clip_compress(const lope_clip *source, const lope_compress_def *def,
                                        lope_clip **clip, lope_error *error);
LOPE_API float lope_clip_duration(const lope_clip *clip);
LOPE_API float lope_clip_measured_error(const lope_clip *clip);
LOPE_API size_t lope_clip_memory(const lope_clip *clip);
LOPE_API lope_status lope_clip_sample(const lope_clip *clip, float seconds, lope_pose *pose);
LOPE_API lope_status lope_clip_mix(const lope_clip *first, float first_seconds,
                                   const lope_clip *second, float second_seconds, float share,
                                   lope_pose *scratch, lope_pose *pose);
typedef enum lope_wrap {
    LOPE_WRAP_CLAMP = 0,
    LOPE_WRAP_LOOP = 1,
    LOPE_WRAP_PING_PONG = 2,
} lope_wrap;
LOPE_API float lope_clip_wrap(const lope_clip *clip, lope_wrap wrap, double time);
LOPE_API int32_t lope_clip_event_count(const lope_clip *clip);
LOPE_API const lope_event *lope_clip_event(const lope_clip *clip, int32_t index);
LOPE_API int64_t lope_clip_events(const lope_clip *clip, lope_wrap wrap, double from, double to,
                                  int32_t *fired, int32_t capacity);
LOPE_API lope_transform lope_clip_root_motion(const lope_clip *clip, lope_wrap wrap, double from,
                                              double to);
typedef struct lope_horse_profile {
    size_t size;
    float stride, knee_action, bob, nod;
    float head_carriage, tail_carriage;
    float hip_height;
    float stockiness;
    float neck_length, head_length;
    float mane_length, tail_length;
    lope_vec3 coat, points, hair;
    float dapples, dorsal_stripe;
    float blaze;
    float socks[4];
    lope_vec3 leather, cloth;
} lope_horse_profile;
LOPE_API void lope_horse_profile_init(lope_horse_profile *profile, size_t size);
LOPE_API lope_status lope_horse_profile_make(lope_horse_profile *profile, uint32_t seed,
                                             lope_vec3 leather, lope_vec3 cloth);
typedef struct lope_skin lope_skin;
typedef struct lope_skin_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_skeleton *skeleton;
    const int32_t *joints;
    const lope_matrix *inverse_binds;
    int32_t slot_count;
    int32_t reserved;
} lope_skin_def;
LOPE_API void lope_skin_def_init(lope_skin_def *def, size_t size);
LOPE_API lope_status lope_skin_create(const lope_skin_def *def, lope_skin **skin,
                                      lope_error *error);
LOPE_API void lope_skin_destroy(lope_skin *skin);
LOPE_API int32_t lope_skin_slot_count(const lope_skin *skin);
LOPE_API lope_status lope_skin_palette(const lope_skin *skin, const lope_matrix *model,
                                       int32_t model_count, lope_matrix *palette,
                                       int32_t palette_count);
LOPE_API lope_status lope_pose_to_palette(const lope_pose *pose, const lope_skin *skin,
                                          lope_matrix *model, int32_t model_count,
                                          lope_matrix *palette, int32_t palette_count);
typedef struct lope_mesh lope_mesh;
typedef struct lope_morph_target {
    const lope_vec3 *positions;
    const lope_vec3 *normals;
} lope_morph_target;
typedef struct lope_mesh_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_vec3 *positions;
    const lope_vec3 *normals;
    const int32_t *slots;
    const float *weights;
    const lope_morph_target *targets;
    int32_t vertex_count;
    int32_t influence_count;
    int32_t target_count;
    lope_isa isa;
} lope_mesh_def;
LOPE_API void lope_mesh_def_init(lope_mesh_def *def, size_t size);
LOPE_API lope_status lope_mesh_create(const lope_mesh_def *def, lope_mesh **mesh,
                                      lope_error *error);
LOPE_API void lope_mesh_destroy(lope_mesh *mesh);
LOPE_API int32_t lope_mesh_vertex_count(const lope_mesh *mesh);
typedef enum lope_normals {
    LOPE_NORMALS_EXACT = 0,
    LOPE_NORMALS_FAST = 1,
} lope_normals;
typedef struct lope_deform_def {
    size_t size;
    const lope_matrix *palette;
    const float *morphs;
    lope_vec3 *positions;
    lope_vec3 *normals;
    int32_t slot_count;
    int32_t morph_count;
    int32_t vertex_count;
    lope_normals normal_mode;
} lope_deform_def;
LOPE_API void lope_deform_def_init(lope_deform_def *def, size_t size);
LOPE_API lope_status lope_mesh_deform(const lope_mesh *mesh, const lope_deform_def *def);
typedef struct lope_surface {
    const lope_mesh *mesh;
    const lope_skin *skin;
    const lope_mesh_def *vertices;
    const float *uvs;
    const float *colours;
    const uint32_t *triangles;
    const char *const *target_names;
    int32_t triangle_count;
    int32_t node, primitive;
    int32_t first_morph, morph_count;
    int32_t material;
    bool hidden;
} lope_surface;
typedef enum lope_texture_wrap {
    LOPE_TEXTURE_REPEAT = 0,
    LOPE_TEXTURE_CLAMP = 1,
    LOPE_TEXTURE_MIRROR = 2,
} lope_texture_wrap;
typedef struct lope_material {
    const char *name;
    const void *image;
    size_t image_size;
    const char *image_type;
    float colour[4];
    float metallic, roughness;
    float alpha_cutoff;
    lope_texture_wrap wrap_u, wrap_v;
    bool nearest;
    bool blended, unlit, double_sided;
} lope_material;
typedef struct lope_asset lope_asset;
typedef bool lope_open_fn(void *user, const char *path, const void **bytes, size_t *size);
typedef enum lope_mirror {
    LOPE_MIRROR_DEFAULT = 0,
    LOPE_MIRROR_Z = 1,
    LOPE_MIRROR_X = 2,
} lope_mirror;
typedef enum lope_up_axis {
    LOPE_UP_GUESS = 0,
    LOPE_UP_Y = 1,
    LOPE_UP_Z = 2,
    LOPE_UP_X = 3,
    LOPE_UP_MINUS_Y = 4,
    LOPE_UP_MINUS_Z = 5,
    LOPE_UP_MINUS_X = 6,
} lope_up_axis;
typedef struct lope_load_def {
    size_t size;
    const lope_allocator *allocator;
    const char *name;
    lope_open_fn *open;
    lope_warn_fn *warn;
    void *user;
    size_t memory_limit;
    lope_mirror mirror;
    const lope_horse_profile *horse_profile;
    const char *prefab;
    size_t file_size_limit;
    size_t expansion_limit;
    size_t nesting_limit;
    size_t node_limit, vertex_limit, key_limit, clip_limit;
    size_t pixel_limit;
    float bvh_unit;
    lope_up_axis bvh_up;
} lope_load_def;
LOPE_API void lope_load_def_init(lope_load_def *def, size_t size);
LOPE_API lope_status lope_asset_load_file(const char *path, const lope_load_def *def,
                                          lope_asset **asset, lope_error *error);
LOPE_API lope_status lope_asset_load_memory(const void *bytes, size_t size,
                                            const lope_load_def *def, lope_asset **asset,
                                            lope_error *error);
LOPE_API void lope_asset_destroy(lope_asset *asset);
LOPE_API lope_status lope_asset_save(const lope_asset *asset, const char *path, lope_error *error);
LOPE_API lope_status lope_asset_save_unity(const lope_asset *asset, const char *folder,
                                           lope_mirror mirror, lope_error *error);
LOPE_API const lope_skeleton *lope_asset_skeleton(const lope_asset *asset);
LOPE_API int32_t lope_asset_clip_count(const lope_asset *asset);
LOPE_API const lope_clip *lope_asset_clip(const lope_asset *asset, int32_t index);
LOPE_API const char *lope_asset_clip_name(const lope_asset *asset, int32_t index);
LOPE_API int32_t lope_asset_find_clip(const lope_asset *asset, const char *name);
LOPE_API lope_status lope_asset_add_clip(lope_asset *asset, const char *name, const lope_clip *clip,
                                         lope_error *error);
LOPE_API int32_t lope_asset_surface_count(const lope_asset *asset);
LOPE_API const lope_surface *lope_asset_surface(const lope_asset *asset, int32_t index);
LOPE_API int32_t lope_asset_material_count(const lope_asset *asset);
LOPE_API const lope_material *lope_asset_material(const lope_asset *asset, int32_t index);
typedef struct lope_graph lope_graph;
typedef struct lope_graph_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_skeleton *skeleton;
    const char *name;
    int32_t root_joint;
    lope_root_motion root_motion;
} lope_graph_def;
LOPE_API void lope_graph_def_init(lope_graph_def *def, size_t size);
LOPE_API lope_status lope_graph_create(const lope_graph_def *def, lope_graph **graph,
                                       lope_error *error);
LOPE_API void lope_graph_destroy(lope_graph *graph);
typedef enum lope_parameter_type {
    LOPE_PARAMETER_FLOAT = 0,
    LOPE_PARAMETER_INT = 1,
    LOPE_PARAMETER_BOOL = 2,
    LOPE_PARAMETER_TRIGGER = 3,
} lope_parameter_type;
typedef struct lope_graph_parameter_def {
    size_t size;
    const char *name;
    double value;
    lope_parameter_type type;
    int32_t reserved;
} lope_graph_parameter_def;
typedef struct lope_amount {
    float scale;
    int32_t parameter;
} lope_amount;
typedef struct lope_graph_layer_def {
    size_t size;
    const char *name;
    const float *mask;
    lope_amount weight;
    int32_t sync;
    bool sync_timing;
    bool additive;
    uint8_t reserved[2];
} lope_graph_layer_def;
typedef struct lope_graph_state_def {
    size_t size;
    const char *name;
    int32_t layer;
    int32_t parent;
    lope_amount speed;
    lope_amount cycle_offset;
    lope_amount mirror;
    int32_t time_parameter;
    bool group;
    bool keep;
    uint8_t reserved[2];
} lope_graph_state_def;
typedef enum lope_motion_kind {
    LOPE_MOTION_CLIP = 0,
    LOPE_MOTION_1D = 1,
    LOPE_MOTION_SIMPLE_DIRECTIONAL = 2,
    LOPE_MOTION_FREEFORM_DIRECTIONAL = 3,
    LOPE_MOTION_FREEFORM_CARTESIAN = 4,
    LOPE_MOTION_DIRECT = 5,
    LOPE_MOTION_BIPED = 6,
    LOPE_MOTION_HORSE = 7,
} lope_motion_kind;
typedef struct lope_graph_motion_def {
    size_t size;
    const lope_clip *clip;
    const lope_clip *reference;
    const char *gait, *action;
    lope_motion_kind kind;
    int32_t parent;
    int32_t state;
    int32_t layer;
    lope_wrap wrap;
    float reference_time;
    int32_t x_parameter, y_parameter;
    float x, y;
    lope_amount weight;
    float time_scale;
    float cycle_offset;
    lope_amount speed, strafe, turn_rate;
    lope_amount strength, distance;
    bool mirror;
    bool normalise;
    uint8_t reserved[6];
} lope_graph_motion_def;
typedef enum lope_comparison {
    LOPE_EQUAL = 0,
    LOPE_NOT_EQUAL = 1,
    LOPE_GREATER = 2,
    LOPE_LESS = 3,
    LOPE_AT_LEAST = 4,
    LOPE_AT_MOST = 5,
} lope_comparison;
typedef struct lope_condition {
    int32_t parameter;
    lope_comparison comparison;
    double value;
} lope_condition;
typedef enum lope_transition_kind {
    LOPE_TRANSITION_FROM = 0,
    LOPE_TRANSITION_ANY = 1,
    LOPE_TRANSITION_ENTRY = 2,
} lope_transition_kind;
typedef enum lope_interruption {
    LOPE_INTERRUPT_NONE = 0,
    LOPE_INTERRUPT_SOURCE = 1,
    LOPE_INTERRUPT_TARGET = 2,
    LOPE_INTERRUPT_SOURCE_THEN_TARGET = 3,
    LOPE_INTERRUPT_TARGET_THEN_SOURCE = 4,
} lope_interruption;
typedef struct lope_graph_transition_def {
    size_t size;
    const lope_condition *conditions;
    int32_t condition_count;
    lope_transition_kind kind;
    int32_t layer;
    int32_t from;
    int32_t to;
    float exit_time;
    float duration;
    float offset;
    lope_interruption interruption;
    bool relative;
    bool ordered;
    bool to_self;
    bool inertial;
} lope_graph_transition_def;
LOPE_API void lope_graph_parameter_def_init(lope_graph_parameter_def *def, size_t size);
LOPE_API void lope_graph_layer_def_init(lope_graph_layer_def *def, size_t size);
LOPE_API void lope_graph_state_def_init(lope_graph_state_def *def, size_t size);
LOPE_API void lope_graph_motion_def_init(lope_graph_motion_def *def, size_t size);
LOPE_API void lope_graph_transition_def_init(lope_graph_transition_def *def, size_t size);
LOPE_API lope_status lope_graph_add_parameter(lope_graph *graph,
                                              const lope_graph_parameter_def *def,
                                              lope_error *error);
LOPE_API lope_status lope_graph_add_layer(lope_graph *graph, const lope_graph_layer_def *def,
                                          lope_error *error);
LOPE_API lope_status lope_graph_add_state(lope_graph *graph, const lope_graph_state_def *def,
                                          lope_error *error);
LOPE_API lope_status lope_graph_add_motion(lope_graph *graph, const lope_graph_motion_def *def,
                                           lope_error *error);
LOPE_API lope_status lope_graph_add_transition(lope_graph *graph,
                                               const lope_graph_transition_def *def,
                                               lope_error *error);
LOPE_API lope_status lope_graph_finish(lope_graph *graph, lope_error *error);
LOPE_API int32_t lope_graph_parameter_count(const lope_graph *graph);
LOPE_API int32_t lope_graph_layer_count(const lope_graph *graph);
LOPE_API int32_t lope_graph_state_count(const lope_graph *graph);
LOPE_API int32_t lope_graph_motion_count(const lope_graph *graph);
LOPE_API int32_t lope_graph_transition_count(const lope_graph *graph);
LOPE_API const lope_graph_def *lope_graph_about(const lope_graph *graph);
LOPE_API const lope_graph_parameter_def *lope_graph_parameter(const lope_graph *graph,
                                                              int32_t index);
LOPE_API const lope_graph_layer_def *lope_graph_layer(const lope_graph *graph, int32_t index);
LOPE_API const lope_graph_state_def *lope_graph_state(const lope_graph *graph, int32_t index);
LOPE_API const lope_graph_motion_def *lope_graph_motion(const lope_graph *graph, int32_t index);
LOPE_API const lope_graph_transition_def *lope_graph_transition(const lope_graph *graph,
                                                                int32_t index);
LOPE_API const char *lope_graph_state_path(const lope_graph *graph, int32_t state);
LOPE_API int32_t lope_graph_find_parameter(const lope_graph *graph, const char *name);
LOPE_API int32_t lope_graph_find_layer(const lope_graph *graph, const char *name);
LOPE_API int32_t lope_graph_find_state(const lope_graph *graph, int32_t layer, const char *path);
LOPE_API bool lope_graph_needs_rig(const lope_graph *graph);
typedef struct lope_point {
    double x, y, z;
} lope_point;
typedef struct lope_ground {
    double height;
    uint64_t platform;
    lope_vec3 normal;
} lope_ground;
typedef bool lope_ground_fn(void *user, lope_point from, lope_ground *ground);
typedef bool lope_platform_fn(void *user, uint64_t platform, lope_point *position,
                              lope_quat *rotation);
typedef struct lope_moves lope_moves;
enum {
    LOPE_GAIT_IDLE = 0,
    LOPE_GAIT_WALK = 1,
    LOPE_GAIT_TROT = 2,
    LOPE_GAIT_CANTER = 3,
    LOPE_GAIT_GALLOP = 4,
    LOPE_GAIT_BACK = 5,
};
enum {
    LOPE_ACTION_REAR = 0,
    LOPE_ACTION_KICK_HIND = 1,
    LOPE_ACTION_KICK_FORE = 2,
    LOPE_ACTION_BUCK = 3,
    LOPE_ACTION_JUMP = 4,
};
typedef struct lope_curve_key {
    float time;
    float value;
} lope_curve_key;
typedef struct lope_curve {
    const char *channel;
    const lope_curve_key *keys;
    int32_t key_count;
} lope_curve;
typedef struct lope_gait_def {
    size_t size;
    const char *name;
    const float *touchdowns;
    const lope_curve *curves;
    int32_t leg_count, curve_count;
    float speed;
    float stride_time;
    float duty;
    float quickening;
    float front_lift, hind_lift;
    float sink;
    float flourish;
    bool leads;
    uint8_t reserved[7];
} lope_gait_def;
typedef struct lope_action_def {
    size_t size;
    const char *name;
    const lope_curve *curves;
    int32_t curve_count;
    bool halts;
    uint8_t reserved[3];
} lope_action_def;
LOPE_API lope_status lope_moves_create(const lope_allocator *allocator, lope_moves **moves,
                                       lope_error *error);
LOPE_API void lope_moves_destroy(lope_moves *moves);
LOPE_API void lope_gait_def_init(lope_gait_def *def, size_t size);
LOPE_API lope_status lope_moves_add_gait(lope_moves *moves, const lope_gait_def *def,
                                         lope_error *error);
LOPE_API void lope_action_def_init(lope_action_def *def, size_t size);
LOPE_API lope_status lope_moves_add_action(lope_moves *moves, const lope_action_def *def,
                                           lope_error *error);
LOPE_API int32_t lope_moves_gait_count(const lope_moves *moves);
LOPE_API int32_t lope_moves_action_count(const lope_moves *moves);
LOPE_API int32_t lope_moves_find_gait(const lope_moves *moves, const char *name);
LOPE_API int32_t lope_moves_find_action(const lope_moves *moves, const char *name);
LOPE_API const char *lope_moves_gait_name(const lope_moves *moves, int32_t gait);
LOPE_API const char *lope_moves_action_name(const lope_moves *moves, int32_t action);
typedef struct lope_rig lope_rig;
typedef enum lope_part {
    LOPE_PART_HIPS = 0,
    LOPE_PART_CHEST = 1,
    LOPE_PART_HEAD = 2,
    LOPE_PART_THIGH = 3,
    LOPE_PART_SHIN = 4,
    LOPE_PART_FOOT = 5,
    LOPE_PART_TOE = 6,
    LOPE_PART_UPPER_ARM = 7,
    LOPE_PART_FOREARM = 8,
    LOPE_PART_HAND = 9,
    LOPE_PART_BLADE = 10,
    LOPE_PART_SPINE = 11,
    LOPE_PART_NECK = 12,
    LOPE_PART_TAIL = 13,
    LOPE_PART_MANE = 14,
    LOPE_PART_EAR = 15,
} lope_part;
typedef enum lope_species {
    LOPE_SPECIES_UNKNOWN = 0,
    LOPE_SPECIES_OTHER = 1,
    LOPE_SPECIES_HORSE = 2,
} lope_species;
typedef enum lope_side {
    LOPE_SIDE_CENTRE = 0,
    LOPE_SIDE_LEFT = 1,
    LOPE_SIDE_RIGHT = 2,
} lope_side;
typedef struct lope_role {
    lope_part part;
    lope_side side;
    int32_t index;
} lope_role;
typedef struct lope_role_choice {
    lope_role role;
    int32_t joint;
} lope_role_choice;
typedef struct lope_rig_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_skeleton *skeleton;
    const bool *bones;
    const lope_vec3 *points;
    const int32_t *point_joints;
    const lope_role_choice *choices;
    lope_warn_fn *warn;
    void *user;
    int32_t point_count;
    int32_t choice_count;
    lope_vec3 forward;
    float unit;
    int32_t leg_count;
    lope_species species;
} lope_rig_def;
LOPE_API void lope_rig_def_init(lope_rig_def *def, size_t size);
LOPE_API lope_status lope_rig_create(const lope_rig_def *def, lope_rig **rig, lope_error *error);
LOPE_API void lope_rig_destroy(lope_rig *rig);
LOPE_API const lope_skeleton *lope_rig_skeleton(const lope_rig *rig);
LOPE_API float lope_rig_unit(const lope_rig *rig);
LOPE_API int32_t lope_rig_joint(const lope_rig *rig, lope_role role);
LOPE_API int32_t lope_rig_leg_count(const lope_rig *rig);
LOPE_API lope_species lope_rig_species(const lope_rig *rig);
LOPE_API lope_vec3 lope_rig_forward(const lope_rig *rig);
LOPE_API float lope_rig_hip_height(const lope_rig *rig);
typedef struct lope_tuning lope_tuning;
typedef struct lope_parameter {
    const char *name;
    const char *help;
    float low, high, usual;
    bool angle;
} lope_parameter;
LOPE_API int32_t lope_tuning_parameter_count(void);
LOPE_API const lope_parameter *lope_tuning_parameter(int32_t index);
LOPE_API int32_t lope_tuning_find(const char *name);
LOPE_API lope_status lope_tuning_create(const lope_allocator *allocator, lope_tuning **tuning,
                                        lope_error *error);
LOPE_API void lope_tuning_destroy(lope_tuning *tuning);
LOPE_API float lope_tuning_get(const lope_tuning *tuning, int32_t index);
LOPE_API lope_status lope_tuning_set(lope_tuning *tuning, int32_t index, float value);
typedef struct lope_machine lope_machine;
typedef struct lope_machine_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_graph *graph;
    const lope_rig *rig;
    const lope_tuning *tuning;
    const lope_moves *moves;
    lope_ground_fn *ground;
    lope_platform_fn *platform;
    void *user;
    int32_t event_capacity;
    int32_t reserved;
} lope_machine_def;
LOPE_API void lope_machine_def_init(lope_machine_def *def, size_t size);
LOPE_API lope_status lope_machine_create(const lope_machine_def *def, lope_machine **machine,
                                         lope_error *error);
LOPE_API void lope_machine_destroy(lope_machine *machine);
LOPE_API lope_status lope_machine_set(lope_machine *machine, int32_t parameter, double value);
LOPE_API double lope_machine_get(const lope_machine *machine, int32_t parameter);
LOPE_API lope_status lope_machine_set_weight(lope_machine *machine, int32_t layer, float weight);
LOPE_API lope_status lope_machine_play(lope_machine *machine, int32_t state, float seconds,
                                       float offset);
LOPE_API lope_status lope_machine_place(lope_machine *machine, lope_point position, float heading);
LOPE_API lope_status lope_machine_update(lope_machine *machine, float dt);
LOPE_API lope_status lope_machine_pose(lope_machine *machine, lope_pose *pose);
LOPE_API lope_status lope_machine_apply(lope_machine *machine, lope_pose *pose);
LOPE_API lope_transform lope_machine_root_motion(const lope_machine *machine);
typedef struct lope_layer_status {
    double time;
    int32_t state;
    int32_t previous;
    float fade;
    float weight;
} lope_layer_status;
LOPE_API const lope_layer_status *lope_machine_status(lope_machine *machine, int32_t layer);
typedef enum lope_machine_event_kind {
    LOPE_MACHINE_CLIP_EVENT = 0,
    LOPE_MACHINE_ENTER = 1,
    LOPE_MACHINE_LEAVE = 2,
    LOPE_MACHINE_FOOTSTEP = 3,
} lope_machine_event_kind;
typedef struct lope_machine_event {
    const char *name;
    lope_machine_event_kind kind;
    int32_t layer, state;
    float time;
    float weight;
} lope_machine_event;
LOPE_API int32_t lope_machine_event_count(const lope_machine *machine);
LOPE_API const lope_machine_event *lope_machine_event_at(const lope_machine *machine,
                                                         int32_t index);
LOPE_API size_t lope_machine_state_size(const lope_machine *machine);
LOPE_API lope_status lope_machine_save(const lope_machine *machine, void *state, size_t size);
LOPE_API lope_status lope_machine_restore(lope_machine *machine, const void *state, size_t size);
typedef struct lope_biped lope_biped;
typedef enum lope_style {
    LOPE_STYLE_PLANTED = 0,
    LOPE_STYLE_SMOOTH = 1,
    LOPE_STYLE_STEPPED = 2,
} lope_style;
typedef struct lope_biped_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_rig *rig;
    const lope_tuning *tuning;
    lope_ground_fn *ground;
    lope_platform_fn *platform;
    void *user;
    lope_style style;
    int32_t reserved;
} lope_biped_def;
LOPE_API void lope_biped_def_init(lope_biped_def *def, size_t size);
LOPE_API lope_status lope_biped_create(const lope_biped_def *def, lope_biped **biped,
                                       lope_error *error);
LOPE_API void lope_biped_destroy(lope_biped *biped);
LOPE_API void lope_biped_tune(lope_biped *biped, const lope_tuning *tuning);
#define LOPE_BY_SPEED (-1.0f)
typedef struct lope_biped_input {
    size_t size;
    lope_point position;
    lope_point look_at;
    float heading;
    float walk_factor;
    float look_weight;
    bool airborne;
    bool teleported;
    uint8_t reserved[2];
} lope_biped_input;
LOPE_API void lope_biped_input_init(lope_biped_input *input, size_t size);
LOPE_API lope_status lope_biped_update(lope_biped *biped, const lope_biped_input *input, float dt);
LOPE_API lope_status lope_biped_pose(const lope_biped *biped, lope_pose *pose);
LOPE_API lope_status lope_biped_prepare_jump(lope_biped *biped, float seconds, float speed);
LOPE_API lope_status lope_biped_hit(lope_biped *biped, lope_vec3 push);
LOPE_API float lope_biped_phase(const lope_biped *biped);
LOPE_API float lope_biped_cadence(const lope_biped *biped);
LOPE_API float lope_biped_walk_factor(const lope_biped *biped);
LOPE_API bool lope_biped_foot_down(const lope_biped *biped, lope_side side);
typedef struct lope_footstep {
    lope_point position;
    uint64_t platform;
    float time;
    lope_side side;
} lope_footstep;
LOPE_API int32_t lope_biped_footstep_count(const lope_biped *biped);
LOPE_API const lope_footstep *lope_biped_footstep(const lope_biped *biped, int32_t index);
LOPE_API size_t lope_biped_state_size(const lope_biped *biped);
LOPE_API lope_status lope_biped_save(const lope_biped *biped, void *state, size_t size);
LOPE_API lope_status lope_biped_restore(lope_biped *biped, const void *state, size_t size);
typedef struct lope_horse lope_horse;
typedef enum lope_thresholds {
    LOPE_THRESHOLDS_GAME = 0,
    LOPE_THRESHOLDS_NATURAL = 1,
} lope_thresholds;
typedef struct lope_horse_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_rig *rig;
    const lope_moves *moves;
    const lope_horse_profile *profile;
    lope_ground_fn *ground;
    lope_platform_fn *platform;
    void *user;
    lope_thresholds thresholds;
    int32_t reserved;
} lope_horse_def;
LOPE_API void lope_horse_def_init(lope_horse_def *def, size_t size);
LOPE_API lope_status lope_horse_create(const lope_horse_def *def, lope_horse **horse,
                                       lope_error *error);
LOPE_API void lope_horse_destroy(lope_horse *horse);
LOPE_API lope_status lope_horse_set_gait(lope_horse *horse, int32_t gait);
LOPE_API lope_status lope_horse_set_pace(lope_horse *horse, int32_t gait, float speed);
LOPE_API lope_status lope_horse_set_speed(lope_horse *horse, float speed);
LOPE_API lope_status lope_horse_accelerate(lope_horse *horse, float speed);
LOPE_API lope_status lope_horse_decelerate(lope_horse *horse, float speed);
LOPE_API lope_status lope_horse_set_lead(lope_horse *horse, lope_side lead);
LOPE_API lope_status lope_horse_turn(lope_horse *horse, float yaw, float banking);
LOPE_API lope_status lope_horse_set_turn_rate(lope_horse *horse, float rate);
LOPE_API lope_status lope_horse_side_step(lope_horse *horse, lope_side side, float distance);
LOPE_API lope_status lope_horse_rear(lope_horse *horse, float height);
LOPE_API lope_status lope_horse_kick(lope_horse *horse, bool hind, float power);
LOPE_API lope_status lope_horse_buck(lope_horse *horse, float intensity);
LOPE_API lope_status lope_horse_jump(lope_horse *horse, float height, float distance);
LOPE_API lope_status lope_horse_perform(lope_horse *horse, int32_t action, float strength);
LOPE_API lope_status lope_horse_place(lope_horse *horse, lope_point position, float heading);
LOPE_API lope_status lope_horse_update(lope_horse *horse, float dt);
LOPE_API lope_status lope_horse_follow(lope_horse *horse, lope_point position, float heading,
                                       float dt);
LOPE_API lope_status lope_horse_pose(const lope_horse *horse, lope_pose *pose);
LOPE_API lope_point lope_horse_position(const lope_horse *horse);
LOPE_API float lope_horse_heading(const lope_horse *horse);
LOPE_API int32_t lope_horse_gait(const lope_horse *horse);
LOPE_API float lope_horse_speed(const lope_horse *horse);
LOPE_API int32_t lope_horse_current_gait(const lope_horse *horse);
LOPE_API float lope_horse_current_speed(const lope_horse *horse);
LOPE_API float lope_horse_phase(const lope_horse *horse);
LOPE_API float lope_horse_bob(const lope_horse *horse);
LOPE_API float lope_horse_stride_cycle(const lope_horse *horse);
LOPE_API lope_side lope_horse_lead(const lope_horse *horse);
LOPE_API int32_t lope_horse_action(const lope_horse *horse);
LOPE_API bool lope_horse_hoof_down(const lope_horse *horse, lope_side side, int32_t pair);
typedef struct lope_hoof_fall {
    lope_point position;
    uint64_t platform;
    float time;
    lope_side side;
    int32_t pair;
} lope_hoof_fall;
LOPE_API int32_t lope_horse_hoof_fall_count(const lope_horse *horse);
LOPE_API const lope_hoof_fall *lope_horse_hoof_fall(const lope_horse *horse, int32_t index);
LOPE_API size_t lope_horse_state_size(const lope_horse *horse);
LOPE_API lope_status lope_horse_save(const lope_horse *horse, void *state, size_t size);
LOPE_API lope_status lope_horse_restore(lope_horse *horse, const void *state, size_t size);
typedef struct lope_rider lope_rider;
typedef struct lope_rider_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_rig *rig;
    lope_horse *horse;
    const lope_vec3 *saddle;
    float scale;
    float rest_slack;
} lope_rider_def;
LOPE_API void lope_rider_def_init(lope_rider_def *def, size_t size);
LOPE_API lope_status lope_rider_create(const lope_rider_def *def, lope_rider **rider,
                                       lope_error *error);
LOPE_API void lope_rider_destroy(lope_rider *rider);
typedef struct lope_rider_input {
    size_t size;
    lope_point look_at;
    float look_weight;
    float speed;
    lope_side weapon_side;
    bool has_target;
    bool attacking;
    bool sitting;
    uint8_t reserved;
} lope_rider_input;
LOPE_API void lope_rider_input_init(lope_rider_input *input, size_t size);
LOPE_API lope_status lope_rider_update(lope_rider *rider, const lope_rider_input *input, float dt);
LOPE_API lope_status lope_rider_pose(const lope_rider *rider, lope_pose *pose,
                                     lope_pose *horse_pose);
LOPE_API lope_transform lope_rider_transform(const lope_rider *rider);
LOPE_API float lope_rider_rein_tension(const lope_rider *rider);
LOPE_API float lope_rider_rein_slack(const lope_rider *rider);
LOPE_API lope_vec3 lope_rider_rein_point(const lope_rider *rider, lope_side side, float along);
LOPE_API size_t lope_rider_state_size(const lope_rider *rider);
LOPE_API lope_status lope_rider_save(const lope_rider *rider, void *state, size_t size);
LOPE_API lope_status lope_rider_restore(lope_rider *rider, const void *state, size_t size);
typedef struct lope_scene lope_scene;
typedef struct lope_node_id {
    uint64_t bits;
} lope_node_id;
typedef struct lope_driver_id {
    uint64_t bits;
} lope_driver_id;
typedef struct lope_scene_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_skeleton *skeleton;
    int32_t event_capacity;
    int32_t reserved;
} lope_scene_def;
LOPE_API void lope_scene_def_init(lope_scene_def *def, size_t size);
LOPE_API lope_status lope_scene_create(const lope_scene_def *def, lope_scene **scene,
                                       lope_error *error);
LOPE_API void lope_scene_destroy(lope_scene *scene);
LOPE_API lope_node_id lope_scene_find(const lope_scene *scene, const char *path);
LOPE_API lope_node_id lope_scene_node(const lope_scene *scene, int32_t joint);
LOPE_API int32_t lope_scene_joint(const lope_scene *scene, lope_node_id node);
LOPE_API size_t lope_scene_path(const lope_scene *scene, lope_node_id node, char *text,
                                size_t size);
LOPE_API lope_status lope_scene_place(lope_scene *scene, lope_node_id node,
                                      const lope_transform *local);
LOPE_API lope_status lope_scene_update(lope_scene *scene, double dt);
LOPE_API double lope_scene_time(const lope_scene *scene);
LOPE_API const lope_pose *lope_scene_pose(const lope_scene *scene);
typedef struct lope_scene_event {
    const char *name;
    lope_driver_id driver;
    double time;
} lope_scene_event;
LOPE_API int32_t lope_scene_event_count(const lope_scene *scene);
LOPE_API const lope_scene_event *lope_scene_event_at(const lope_scene *scene, int32_t index);
typedef enum lope_driver_kind {
    LOPE_DRIVER_NONE = 0,
    LOPE_DRIVER_COMPONENT = 1,
    LOPE_DRIVER_PLAYER = 2,
    LOPE_DRIVER_MACHINE = 3,
    LOPE_DRIVER_CONSTRAINT = 4,
    LOPE_DRIVER_CHARACTER = 5,
} lope_driver_kind;
LOPE_API lope_driver_id lope_scene_next_driver(const lope_scene *scene, lope_node_id node,
                                               lope_driver_id after);
LOPE_API lope_driver_kind lope_scene_driver_kind(const lope_scene *scene, lope_driver_id driver);
LOPE_API lope_node_id lope_scene_driver_node(const lope_scene *scene, lope_driver_id driver);
LOPE_API lope_status lope_scene_enable(lope_scene *scene, lope_driver_id driver, bool enabled);
LOPE_API bool lope_scene_enabled(const lope_scene *scene, lope_driver_id driver);
LOPE_API lope_status lope_scene_remove(lope_scene *scene, lope_driver_id driver);
typedef enum lope_component_kind {
    LOPE_COMPONENT_ROTATE = 0,
    LOPE_COMPONENT_HOVER = 1,
    LOPE_COMPONENT_BOB = 2,
    LOPE_COMPONENT_SPIN = 3,
    LOPE_COMPONENT_OSCILLATE = 4,
} lope_component_kind;
typedef enum lope_oscillation {
    LOPE_OSCILLATE_POSITION = 0,
    LOPE_OSCILLATE_ROTATION = 1,
    LOPE_OSCILLATE_SCALE = 2,
} lope_oscillation;
typedef struct lope_component_def {
    size_t size;
    double speed;
    double acceleration;
    double frequency;
    double tilt_frequency;
    double amplitude;
    double tilt_angle;
    lope_vec3 axis;
    lope_vec3 tilt_axis;
    lope_component_kind kind;
    lope_oscillation mode;
    bool active;
    uint8_t reserved[7];
} lope_component_def;
LOPE_API void lope_component_def_init(lope_component_def *def, size_t size,
                                      lope_component_kind kind);
LOPE_API lope_status lope_scene_add_component(lope_scene *scene, lope_node_id node,
                                              const lope_component_def *def, lope_driver_id *driver,
                                              lope_error *error);
LOPE_API lope_status lope_scene_get_component(const lope_scene *scene, lope_driver_id driver,
                                              lope_component_def *def);
LOPE_API lope_status lope_scene_set_component(lope_scene *scene, lope_driver_id driver,
                                              const lope_component_def *def, lope_error *error);
typedef struct lope_player_def {
    size_t size;
    const lope_clip *clip;
    float speed;
    lope_wrap wrap;
} lope_player_def;
LOPE_API void lope_player_def_init(lope_player_def *def, size_t size);
LOPE_API lope_status lope_scene_add_player(lope_scene *scene, lope_node_id node,
                                           const lope_player_def *def, lope_driver_id *driver,
                                           lope_error *error);
LOPE_API lope_status lope_scene_add_machine(lope_scene *scene, lope_node_id node,
                                            const lope_machine_def *def, lope_driver_id *driver,
                                            lope_error *error);
LOPE_API lope_machine *lope_scene_machine(lope_scene *scene, lope_driver_id driver);
typedef enum lope_constraint_kind {
    LOPE_CONSTRAINT_TWO_BONE = 0,
    LOPE_CONSTRAINT_AIM = 1,
} lope_constraint_kind;
typedef struct lope_constraint_def {
    size_t size;
    lope_node_id target;
    lope_node_id upper, middle;
    lope_node_id pole;
    lope_constraint_kind kind;
    float weight;
    float rotation_weight;
    float max_angle;
    lope_vec3 forward, up;
} lope_constraint_def;
LOPE_API void lope_constraint_def_init(lope_constraint_def *def, size_t size);
LOPE_API lope_status lope_scene_add_constraint(lope_scene *scene, lope_node_id node,
                                               const lope_constraint_def *def,
                                               lope_driver_id *driver, lope_error *error);
typedef struct lope_character_def {
    size_t size;
    const lope_rig_def *rig;
    const lope_tuning *tuning;
    const lope_moves *moves;
    const lope_horse_profile *profile;
    lope_ground_fn *ground;
    void *user;
    lope_driver_id mount;
    lope_style style;
    int32_t reserved;
} lope_character_def;
LOPE_API void lope_character_def_init(lope_character_def *def, size_t size);
LOPE_API lope_status lope_scene_add_character(lope_scene *scene, lope_node_id node,
                                              const lope_character_def *def, lope_driver_id *driver,
                                              lope_error *error);
LOPE_API lope_status lope_scene_steer(lope_scene *scene, lope_driver_id driver, float speed,
                                      float turn_rate);
LOPE_API lope_status lope_scene_jump(lope_scene *scene, lope_driver_id driver, float height);
LOPE_API lope_status lope_scene_set_rider_input(lope_scene *scene, lope_driver_id driver,
                                                const lope_rider_input *input);
LOPE_API lope_biped *lope_scene_biped(lope_scene *scene, lope_driver_id driver);
LOPE_API lope_horse *lope_scene_horse(lope_scene *scene, lope_driver_id driver);
LOPE_API lope_rider *lope_scene_rider(lope_scene *scene, lope_driver_id driver);
LOPE_API lope_status lope_asset_create_scene(const lope_asset *asset, lope_scene **scene,
                                             lope_error *error);
LOPE_API lope_status lope_asset_add_character(const lope_asset *asset, lope_scene *scene,
                                              lope_node_id node, const lope_character_def *def,
                                              lope_driver_id *driver, lope_error *error);
LOPE_API lope_status lope_asset_save_scene(const lope_asset *asset, const lope_scene *scene,
                                           const char *path, lope_error *error);
typedef struct lope_scene_bake_def {
    size_t size;
    const char *name;
    double seconds;
    double fps;
} lope_scene_bake_def;
LOPE_API void lope_scene_bake_def_init(lope_scene_bake_def *def, size_t size);
LOPE_API lope_status lope_asset_bake_scene(const lope_asset *asset, lope_scene *scene,
                                           const lope_scene_bake_def *def, const char *path,
                                           lope_error *error);
typedef struct lope_console lope_console;
typedef void lope_print_fn(void *user, const char *line);
typedef struct lope_console_def {
    size_t size;
    lope_scene *scene;
    const lope_asset *asset;
    const lope_character_def *characters;
    lope_print_fn *print;
    lope_warn_fn *warn;
    void *user;
    const char *read_folder, *write_folder;
    size_t memory_limit;
    uint64_t instruction_limit;
    float time_limit;
    bool trust_commands;
    uint8_t reserved[3];
    const lope_load_def *load_limits;
} lope_console_def;
LOPE_API void lope_console_def_init(lope_console_def *def, size_t size);
LOPE_API lope_status lope_console_create(const lope_console_def *def, lope_console **console,
                                         lope_error *error);
LOPE_API void lope_console_destroy(lope_console *console);
LOPE_API lope_status lope_console_open(lope_console *console, const char *path, lope_error *error);
LOPE_API lope_scene *lope_console_scene(lope_console *console);
LOPE_API const lope_asset *lope_console_asset(const lope_console *console);
LOPE_API lope_status lope_console_execute(lope_console *console, const char *line,
                                          lope_error *error);
LOPE_API lope_status lope_console_run_lua(lope_console *console, const char *name, const char *text,
                                          size_t size, lope_error *error);
LOPE_API size_t lope_console_complete(lope_console *console, const char *line, lope_print_fn *offer,
                                      void *user);
LOPE_API int32_t lope_asset_machine_count(const lope_asset *asset);
LOPE_API const char *lope_asset_machine_name(const lope_asset *asset, int32_t index);
LOPE_API int32_t lope_asset_machine_node(const lope_asset *asset, int32_t index);
LOPE_API lope_status lope_asset_create_graph(const lope_asset *asset, int32_t index,
                                             lope_graph **graph, lope_error *error);
LOPE_API lope_status lope_asset_load_machine(lope_asset *asset, const char *path, int32_t node,
                                             lope_error *error);
LOPE_API lope_status lope_asset_add_machine(lope_asset *asset, const lope_graph *graph,
                                            int32_t node, lope_error *error);
LOPE_API lope_status lope_asset_save_machine(const lope_asset *asset, int32_t index,
                                             const char *path, lope_error *error);
typedef struct lope_asset_rig_def {
    size_t size;
    const char *map_path;
    float unit;
    int32_t reserved;
} lope_asset_rig_def;
LOPE_API void lope_asset_rig_def_init(lope_asset_rig_def *def, size_t size);
LOPE_API lope_status lope_asset_create_rig(const lope_asset *asset, const lope_asset_rig_def *def,
                                           lope_rig **rig, lope_error *error);
typedef struct lope_pack lope_pack;
typedef struct lope_pack_def {
    size_t size;
    const lope_allocator *allocator;
    const char *name;
    size_t memory_limit;
    const lope_skeleton *skeleton;
    lope_isa isa;
    int32_t reserved;
} lope_pack_def;
LOPE_API void lope_pack_def_init(lope_pack_def *def, size_t size);
LOPE_API lope_status lope_pack_load(const void *bytes, size_t size, const lope_pack_def *def,
                                    lope_pack **pack, lope_error *error);
LOPE_API void lope_pack_destroy(lope_pack *pack);
LOPE_API size_t lope_pack_memory(const lope_pack *pack);
typedef enum lope_pack_kind {
    LOPE_PACK_CLIP = 0,
    LOPE_PACK_SURFACE = 1,
    LOPE_PACK_MATERIAL = 2,
    LOPE_PACK_RIG = 3,
    LOPE_PACK_GRAPH = 4,
    LOPE_PACK_TUNING = 5,
    LOPE_PACK_MOVES = 6,
    LOPE_PACK_HORSE_PROFILE = 7,
} lope_pack_kind;
LOPE_API int32_t lope_pack_count(const lope_pack *pack, lope_pack_kind kind);
LOPE_API const char *lope_pack_name(const lope_pack *pack, lope_pack_kind kind, int32_t index);
LOPE_API int32_t lope_pack_find(const lope_pack *pack, lope_pack_kind kind, const char *name);
LOPE_API const lope_skeleton *lope_pack_skeleton(const lope_pack *pack);
LOPE_API const lope_clip *lope_pack_clip(const lope_pack *pack, int32_t index);
LOPE_API const lope_rig *lope_pack_rig(const lope_pack *pack, int32_t index);
LOPE_API const lope_graph *lope_pack_graph(const lope_pack *pack, int32_t index);
LOPE_API const lope_tuning *lope_pack_tuning(const lope_pack *pack, int32_t index);
LOPE_API const lope_moves *lope_pack_moves(const lope_pack *pack, int32_t index);
LOPE_API const lope_horse_profile *lope_pack_horse_profile(const lope_pack *pack, int32_t index);
LOPE_API const lope_surface *lope_pack_surface_at(const lope_pack *pack, int32_t index);
LOPE_API const lope_material *lope_pack_material_at(const lope_pack *pack, int32_t index);
typedef lope_surface lope_pack_surface;
typedef lope_material lope_pack_material;
typedef struct lope_asset_pack_def {
    size_t size;
    const lope_asset_rig_def *rig;
    const bool *clips;
    const lope_tuning *tuning;
    const lope_moves *moves;
    const lope_horse_profile *profile;
    float tolerance;
    int32_t root_joint;
    lope_root_motion root_motion;
    bool omit_meshes, omit_images, omit_rig, omit_machines;
} lope_asset_pack_def;
LOPE_API void lope_asset_pack_def_init(lope_asset_pack_def *def, size_t size);
LOPE_API lope_status lope_asset_save_pack(const lope_asset *asset, const lope_asset_pack_def *def,
                                          const char *path, lope_error *error);
typedef struct lope_binding lope_binding;
typedef enum lope_match_rule {
    LOPE_MATCH_NONE = 0,
    LOPE_MATCH_EXACT_PATH = 1,
    LOPE_MATCH_LAST_SEGMENT = 2,
    LOPE_MATCH_IGNORING_CASE = 3,
} lope_match_rule;
typedef struct lope_match {
    lope_match_rule rule;
    int32_t joint;
    int32_t rival;
    int32_t displaced_by;
} lope_match;
typedef struct lope_binding_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_skeleton *source, *target;
    const char *const *source_morph_names, *const *target_morph_names;
} lope_binding_def;
LOPE_API void lope_binding_def_init(lope_binding_def *def, size_t size);
LOPE_API lope_status lope_binding_create(const lope_binding_def *def, lope_binding **binding,
                                         lope_error *error);
LOPE_API void lope_binding_destroy(lope_binding *binding);
LOPE_API const lope_match *lope_binding_match(const lope_binding *binding, int32_t source_joint);
LOPE_API int32_t lope_binding_morph(const lope_binding *binding, int32_t source_morph);
LOPE_API lope_status lope_binding_create_clip(const lope_binding *binding, const lope_clip *source,
                                              lope_clip **clip, lope_error *error);
LOPE_API lope_status lope_binding_copy_pose(const lope_binding *binding, const lope_pose *source,
                                            lope_pose *target);
typedef struct lope_crowd lope_crowd;
typedef struct lope_crowd_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_skin *skin;
    const lope_mask *const *details;
    int32_t detail_count;
    int32_t worker_count;
    int32_t layer_limit;
    int32_t reserved;
} lope_crowd_def;
LOPE_API void lope_crowd_def_init(lope_crowd_def *def, size_t size);
LOPE_API lope_status lope_crowd_create(const lope_crowd_def *def, lope_crowd **crowd,
                                       lope_error *error);
LOPE_API void lope_crowd_destroy(lope_crowd *crowd);
typedef struct lope_clip_layer {
    const lope_clip *clip;
    const lope_mask *mask;
    const lope_pose *reference;
    float seconds;
    float weight;
    lope_layer_mode mode;
} lope_clip_layer;
typedef struct lope_member {
    const lope_clip_layer *layers;
    lope_biped *biped;
    const lope_biped_input *input;
    lope_horse *horse;
    int32_t layer_count;
    uint16_t detail;
    uint16_t interval;
} lope_member;
typedef void lope_finish_fn(void *user, int32_t member, lope_pose *pose);
typedef struct lope_batch_def {
    size_t size;
    const lope_member *members;
    size_t member_size;
    size_t member_stride;
    lope_matrix *palettes;
    size_t matrix_count;
    lope_finish_fn *finish;
    void *user;
    int32_t member_count;
    int32_t palette_stride;
    float dt;
    uint32_t tick;
} lope_batch_def;
LOPE_API void lope_batch_def_init(lope_batch_def *def, size_t size);
LOPE_API lope_status lope_crowd_run(lope_crowd *crowd, const lope_batch_def *batch, int32_t first,
                                    int32_t count, int32_t worker, lope_error *error);
typedef struct lope_holder lope_holder;
LOPE_API lope_status lope_holder_create(const lope_rig *rig, const lope_allocator *allocator,
                                        lope_holder **holder, lope_error *error);
LOPE_API void lope_holder_destroy(lope_holder *holder);
LOPE_API float lope_holder_reach(const lope_holder *holder);
typedef struct lope_grip {
    lope_vec3 position;
    lope_quat rotation;
    float curl;
    float weight;
} lope_grip;
typedef struct lope_hold_def {
    size_t size;
    const lope_mask *mask;
    lope_vec3 position;
    lope_quat rotation;
    lope_grip left, right;
    float steady;
    float weight;
    int32_t reserved;
} lope_hold_def;
typedef enum lope_hold_preset {
    LOPE_HOLD_TORCH = 0,
    LOPE_HOLD_SWORD = 1,
    LOPE_HOLD_RIFLE = 2,
    LOPE_HOLD_BOX = 3,
} lope_hold_preset;
LOPE_API void lope_hold_def_init(lope_hold_def *def, size_t size);
LOPE_API lope_status lope_hold_def_preset(lope_hold_def *def, lope_hold_preset preset);
LOPE_API lope_status lope_holder_apply(const lope_holder *holder, const lope_hold_def *def,
                                       lope_pose *pose, lope_matrix *prop);
typedef enum lope_socket {
    LOPE_SOCKET_LEFT_HAND = 0,
    LOPE_SOCKET_RIGHT_HAND = 1,
    LOPE_SOCKET_LEFT_HIP = 2,
    LOPE_SOCKET_RIGHT_HIP = 3,
    LOPE_SOCKET_BACK = 4,
    LOPE_SOCKET_HEAD = 5,
} lope_socket;
LOPE_API lope_status lope_holder_socket(const lope_holder *holder, const lope_pose *pose,
                                        lope_socket socket, lope_matrix *matrix);
typedef enum lope_region {
    LOPE_REGION_UPPER_BODY = 0,
    LOPE_REGION_LEFT_ARM = 1,
    LOPE_REGION_RIGHT_ARM = 2,
} lope_region;
LOPE_API lope_status lope_mask_set_region(lope_mask *mask, const lope_rig *rig, lope_region region,
                                          float weight);
typedef struct lope_two_bone_def {
    size_t size;
    int32_t upper, middle, end;
    lope_vec3 target;
    lope_vec3 pole;
    lope_vec3 hinge;
    float soften;
    float weight;
} lope_two_bone_def;
LOPE_API void lope_two_bone_def_init(lope_two_bone_def *def, size_t size);
LOPE_API lope_status lope_ik_two_bone(const lope_two_bone_def *def, lope_pose *pose, float *miss);
typedef struct lope_aim_def {
    size_t size;
    int32_t joint;
    lope_vec3 target;
    lope_vec3 forward;
    lope_vec3 offset;
    lope_vec3 up;
    lope_vec3 pole;
    float max_angle;
    float weight;
} lope_aim_def;
LOPE_API void lope_aim_def_init(lope_aim_def *def, size_t size);
LOPE_API lope_status lope_ik_aim(const lope_aim_def *def, lope_pose *pose);
typedef struct lope_planter lope_planter;
typedef struct lope_planter_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_rig *rig;
    lope_ground_fn *ground;
    lope_platform_fn *platform;
    void *user;
} lope_planter_def;
LOPE_API void lope_planter_def_init(lope_planter_def *def, size_t size);
LOPE_API lope_status lope_planter_create(const lope_planter_def *def, lope_planter **planter,
                                         lope_error *error);
LOPE_API void lope_planter_destroy(lope_planter *planter);
typedef struct lope_planter_input {
    size_t size;
    lope_point position;
    float heading;
    float weight;
    bool teleported;
    uint8_t reserved[7];
} lope_planter_input;
LOPE_API void lope_planter_input_init(lope_planter_input *input, size_t size);
LOPE_API lope_status lope_planter_update(lope_planter *planter, const lope_planter_input *input,
                                         float dt, lope_pose *pose);
LOPE_API bool lope_planter_foot_down(const lope_planter *planter, lope_side side);
LOPE_API size_t lope_planter_state_size(const lope_planter *planter);
LOPE_API lope_status lope_planter_save(const lope_planter *planter, void *state, size_t size);
LOPE_API lope_status lope_planter_restore(lope_planter *planter, const void *state, size_t size);
typedef struct lope_retargeter lope_retargeter;
typedef struct lope_retargeter_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_rig *source, *target;
} lope_retargeter_def;
LOPE_API void lope_retargeter_def_init(lope_retargeter_def *def, size_t size);
LOPE_API lope_status lope_retargeter_create(const lope_retargeter_def *def,
                                            lope_retargeter **retargeter, lope_error *error);
LOPE_API void lope_retargeter_destroy(lope_retargeter *retargeter);
LOPE_API lope_status lope_retargeter_pose(lope_retargeter *retargeter, const lope_pose *source,
                                          lope_pose *target);
LOPE_API lope_transform lope_retargeter_motion(const lope_retargeter *retargeter,
                                               const lope_transform *motion);
LOPE_API lope_status lope_retargeter_create_clip(lope_retargeter *retargeter,
                                                 const lope_clip *source, float fps,
                                                 lope_clip **clip, lope_error *error);
typedef struct lope_spring lope_spring;
typedef struct lope_spring_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_skeleton *skeleton;
    int32_t first, last;
    lope_vec3 tip;
    lope_vec3 gravity;
    float frequency;
    float damping;
    float taper;
    float max_angle;
    float unit;
    int32_t reserved;
} lope_spring_def;
LOPE_API void lope_spring_def_init(lope_spring_def *def, size_t size);
LOPE_API lope_status lope_spring_create(const lope_spring_def *def, lope_spring **spring,
                                        lope_error *error);
LOPE_API void lope_spring_destroy(lope_spring *spring);
typedef struct lope_spring_input {
    size_t size;
    lope_point position;
    float heading;
    bool teleported;
    uint8_t reserved[3];
} lope_spring_input;
LOPE_API void lope_spring_input_init(lope_spring_input *input, size_t size);
LOPE_API lope_status lope_spring_update(lope_spring *spring, const lope_spring_input *input,
                                        float dt, lope_pose *pose);
LOPE_API size_t lope_spring_state_size(const lope_spring *spring);
LOPE_API lope_status lope_spring_save(const lope_spring *spring, void *state, size_t size);
LOPE_API lope_status lope_spring_restore(lope_spring *spring, const void *state, size_t size);
LOPE_API lope_status lope_moves_load_file(lope_moves *moves, const char *path, lope_error *error);
LOPE_API lope_status lope_moves_load_memory(lope_moves *moves, const void *text, size_t size,
                                            lope_error *error);
LOPE_API lope_status lope_moves_save(const lope_moves *moves, const char *path, lope_error *error);
#define lope_moves_load lope_moves_load_file
LOPE_API lope_status lope_tuning_load_file(lope_tuning *tuning, const char *path,
                                           lope_error *error);
LOPE_API lope_status lope_tuning_load_memory(lope_tuning *tuning, const void *text, size_t size,
                                             lope_error *error);
LOPE_API lope_status lope_tuning_save(const lope_tuning *tuning, const char *path,
                                      lope_error *error);

#endif
