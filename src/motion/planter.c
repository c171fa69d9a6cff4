/* Follows the host in short steps, finds the hips' height, and solves the legs. */
#include "motion/planter.h"

#include "base/def.h"
#include "base/error.h"
#include "motion/gait/fingerprint.h"

LP_NO_TAIL_PADDING(lope_planter_def, user);
LP_NO_TAIL_PADDING(lope_planter_input, reserved);

/* Times are a human's, and scale with the rig. */

static const float longest_step = 1 / 115.0f, longest_update = 0.25f, shortest_update = 1e-6f;
static const double farthest = 1e12;    /* Metres. */
static const float fastest_travel = 25; /* Hip heights a second. */
/* In leg lengths. */
static const float deepest_dip = 0.22f, tightest_fold = 0.3f, swing_slack = 0.12f;
static const float pelvis_omega = 16, velocity_omega = 25, weight_omega = 30;

struct lope_planter {
    lp_arena arena;
    const lope_rig *rig;
    lp_outline outlines[SIDE_COUNT];
    float foot_lengths[SIDE_COUNT];
    vec3 knee_hinges[SIDE_COUNT];
    bool stiff; /* A leg has no knee, so only the hips can move. */

    /* From here on is the state that is saved, all but the scene's world. */
    uint64_t fingerprint;
    bool placed;
    lp_planter_scene scene;
    lp_anchor platform;
    lp_planted_foot feet[SIDE_COUNT];
    lp_clip_leg earlier[SIDE_COUNT]; /* The clip's legs an update before the feet's. */
    float earlier_seconds;           /* 0 if there was none. */
    lp_eased pelvis;                 /* Its height, less the clip's. */
    lp_eased weight;
};

enum {
    STATE_START = offsetof(lope_planter, fingerprint),
    STATE_SIZE = sizeof(lope_planter) - STATE_START,
    WORLD_IN_STATE = offsetof(lope_planter, scene.world) - STATE_START
};

void lope_planter_def_init(lope_planter_def *def, size_t size)
{
    const lope_planter_def defaults = {0};
    def_write(def, size, &defaults, sizeof defaults);
}

void lope_planter_input_init(lope_planter_input *input, size_t size)
{
    const lope_planter_input defaults = {.weight = 1};
    def_write(input, size, &defaults, sizeof defaults);
}

static void measure_leg(lope_planter *planter, int32_t side)
{
    const lope_rig *const rig = planter->rig;
    const lp_limb *const leg = &rig->legs[side];
    lp_outline *const outline = &planter->outlines[side];
    lp_planter_find_outline(rig, leg, outline);
    float heel = INFINITY, toe = -INFINITY;
    for (int32_t i = 0; i < outline->count; i++) {
        heel = minf(heel, outline->points[i].position.z);
        toe = maxf(toe, outline->points[i].position.z);
    }
    planter->foot_lengths[side] = toe - heel;
    planter->knee_hinges[side] = lp_reach_rest_hinge(rig, leg, v3(0, 0, 1));
    planter->stiff |= leg->lower == LOPE_NONE;
    /* A usual walk, until the clip has shown its own. */
    planter->feet[side].swing_seconds = 0.45f * planter->scene.tempo;
    planter->feet[side].landing_lead = 0.35f * rig->hip_height;
}

lope_status lope_planter_create(const lope_planter_def *def, lope_planter **planter,
                                lope_error *error)
{
    *planter = NULL;
    lope_planter_def full;
    if (!LP_READ_DEF(lope_planter_def, full, def))
        return LP_UNINITIALISED(error, lope_planter_def);
    if (!full.rig)
        return LP_BAD_ARGUMENT(error, "a planter needs a rig");
    LP_TRY(lp_rig_require_biped(full.rig, "a planter", error));
    lope_planter *const made = lp_owner_create(full.allocator, sizeof *made);
    if (!made)
        return LP_NO_MEMORY(error);
    made->rig = full.rig;
    made->scene =
        (lp_planter_scene){.world = {full.ground, full.platform, full.user},
                           .size = full.rig->hip_height,
                           .tempo = sqrtf(full.rig->hip_height / (float)LP_HUMAN_HIP_HEIGHT)};
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        measure_leg(made, side);
    const float facts[] = {(float)STATE_SIZE,
                           (float)rig_bone_count(made->rig),
                           made->rig->hip_height,
                           made->foot_lengths[LEFT],
                           (float)made->outlines[LEFT].count,
                           (float)made->outlines[RIGHT].count};
    made->fingerprint = lp_fingerprint(facts, LP_COUNT(facts));
    *planter = made;
    return LOPE_OK;
}

void lope_planter_destroy(lope_planter *planter)
{
    lp_owner_destroy(planter);
}

bool lope_planter_foot_down(const lope_planter *planter, lope_side side)
{
    return (side == LOPE_SIDE_LEFT || side == LOPE_SIDE_RIGHT) &&
           planter->feet[side == LOPE_SIDE_LEFT ? LEFT : RIGHT].contact >= 0.5f;
}

size_t lope_planter_state_size(const lope_planter *planter)
{
    return planter ? STATE_SIZE : 0;
}

lope_status lope_planter_save(const lope_planter *planter, void *state, size_t size)
{
    if (!planter || !state || size < STATE_SIZE)
        return LOPE_ERROR_ARGUMENT;
    memcpy(state, (const char *)planter + STATE_START, STATE_SIZE);
    memset((char *)state + WORLD_IN_STATE, 0, sizeof(lp_world));
    return LOPE_OK;
}

lope_status lope_planter_restore(lope_planter *planter, const void *state, size_t size)
{
    if (!planter || !state || size < STATE_SIZE)
        return LOPE_ERROR_ARGUMENT;
    if (memcmp(state, &planter->fingerprint, sizeof planter->fingerprint) != 0)
        return LOPE_ERROR_DATA;
    const lp_world world = planter->scene.world;
    memcpy((char *)planter + STATE_START, state, STATE_SIZE);
    planter->scene.world = world;
    return LOPE_OK;
}

/* From the last update's space to the one at `origin`: a turn about +Y, then a move. */
typedef struct rebase {
    sine_cosine yaw;
    vec3 move;
} rebase;

/* Whatever stood on the platform has gone with it. */
static rebase find_rebase(lope_planter *planter, lope_point origin)
{
    const lp_planter_scene *const scene = &planter->scene;
    lp_carry carry;
    if (!lp_anchor_follow(&planter->platform, &scene->world, &carry))
        return (rebase){{0, 1}, point_sub(scene->origin, origin)};
    return (rebase){sin_cos(carry.yaw), point_sub(lp_carry_point(&carry, scene->origin), origin)};
}

/* Leaves the height, as the clip's are above its own floor. */
static vec3 rebase_point(const rebase *r, vec3 point)
{
    return v3_add(v3_yaw(point, r->yaw), v3_flat(r->move));
}

static void rebase_leg(const rebase *r, lp_clip_leg *clip)
{
    for (int32_t i = 0; i < clip->count; i++)
        clip->points[i] = rebase_point(r, clip->points[i]);
    clip->hip = rebase_point(r, clip->hip);
    clip->ankle = rebase_point(r, clip->ankle);
    clip->anchor = rebase_point(r, clip->anchor);
    clip->across = v3_yaw(clip->across, r->yaw);
}

static void rebase_foot(const rebase *r, lp_planted_foot *foot)
{
    rebase_leg(r, &foot->clip);
    const vec3 shift = v3_yaw(v3(foot->shift_x.value, 0, foot->shift_z.value), r->yaw);
    foot->shift_x.value = shift.x;
    foot->shift_z.value = shift.z;
    foot->height.value += r->move.y;
    foot->landing = v3_add(v3_yaw(foot->landing, r->yaw), r->move);
}

/* The most that the hips can rise from the clip's and still leave the leg at `ankle`. Rather than
 * crouch deeply for a foot that is far out, they let it fall short. */
static float reach_ceiling(const lp_clip_leg *clip, vec3 ankle)
{
    const vec3 leg = v3_sub(ankle, clip->hip);
    const float least_drop = maxf(clip->hip.y - clip->ankle.y - deepest_dip * clip->longest, 0);
    const float drop_squared = squared(clip->longest) - v3_dot(v3_flat(leg), v3_flat(leg));
    return leg.y + sqrtf(maxf(drop_squared, squared(least_drop)));
}

/* The least that the hips can rise and not fold the leg double. */
static float reach_floor(const lp_clip_leg *clip, vec3 ankle)
{
    return ankle.y - clip->hip.y + minf(clip->hip.y - clip->ankle.y, tightest_fold * clip->longest);
}

/* A foot in the air may trail behind its goal, so it binds the hips less. */
static float slack_of(const lp_planted_foot *foot)
{
    return (1 - foot->press) * swing_slack * foot->clip.longest;
}

static float foot_ceiling(const lp_planted_foot *foot)
{
    const lope_transform move = lp_planter_foot_move(foot);
    return reach_ceiling(&foot->clip, planter_moved(&move, foot->clip.ankle));
}

static float pelvis_goal(const lope_planter *planter)
{
    const lp_planted_foot *const feet = planter->feet;
    if (planter->stiff)
        return maxf(feet[LEFT].height.value, feet[RIGHT].height.value);
    float goal = 0.5f * (feet[LEFT].height.value + feet[RIGHT].height.value);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const lp_planted_foot *const foot = &feet[side];
        goal = minf(goal, foot_ceiling(foot));
        /* The hips start down for a lower landing while the foot is still over the tread above. */
        const float drop =
            foot->landing.y - v3_dot(foot->gradient, v3_sub(foot->landing, planter->scene.body));
        const float nearness = smoothstep(0.2f, 0.8f, foot->swung / foot->swing_seconds);
        goal = minf(goal, lerpf(goal, drop, nearness));
    }
    return goal;
}

static void step_pelvis(lope_planter *planter, float dt)
{
    lp_eased *const pelvis = &planter->pelvis;
    const lp_planted_foot *const feet = planter->feet;
    const vec3 gradient = v3_lerp(feet[LEFT].gradient, feet[RIGHT].gradient, 0.5f);
    pelvis->value += v3_dot(gradient, planter->scene.velocity) * dt;
    ease(pelvis, pelvis_goal(planter), easing_for(pelvis_omega / planter->scene.tempo, dt));
    for (int32_t side = 0; side < SIDE_COUNT && !planter->stiff; side++)
        pelvis->value = minf(pelvis->value, foot_ceiling(&feet[side]) + slack_of(&feet[side]));
}

static void replant(lope_planter *planter, const lp_clip_leg *clips)
{
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        lp_planter_replant(&planter->feet[side], &planter->scene, &clips[side]);
    planter->pelvis = (lp_eased){pelvis_goal(planter), 0};
    planter->earlier_seconds = 0;
}

/* Weights for the earlier, last and new legs that trace a parabola through them. A foot then slows
 * and lands between two updates much as it would have with more of them. */
static vec3 curve_weights(float share, float dt, float earlier_seconds)
{
    if (dt > 2 * earlier_seconds)
        return v3(0, 1 - share, share);
    const float sag = share * (1 - share) * dt / (dt + earlier_seconds),
                ratio = dt / earlier_seconds;
    return v3(-sag * ratio, 1 - share + sag * (1 + ratio), share - sag);
}

/* Cuts an update into short steps along the clip, so that its length matters little. */
static void advance(lope_planter *planter, const lp_clip_leg *clips, vec3 from, float dt)
{
    lp_planter_scene *const scene = &planter->scene;
    const int32_t steps = (int32_t)ceilf(dt / (longest_step * scene->tempo));
    const float step = dt / (float)steps, lag = exponential(-velocity_omega * step / scene->tempo);
    const lp_clip_leg paths[SIDE_COUNT][3] = {
        {planter->earlier[LEFT], planter->feet[LEFT].clip, clips[LEFT]},
        {planter->earlier[RIGHT], planter->feet[RIGHT].clip, clips[RIGHT]}};
    for (int32_t i = 1; i <= steps; i++) {
        const float share = (float)i / (float)steps;
        scene->body = v3_scale(from, 1 - share);
        scene->velocity = v3_lerp(v3_scale(v3_flat(from), -1 / dt), scene->velocity, lag);
        for (int32_t side = 0; side < SIDE_COUNT; side++) {
            lp_planted_foot *const foot = &planter->feet[side];
            const bool was_swinging = foot->swinging;
            lp_clip_leg clip;
            lp_planter_mix_legs(paths[side], curve_weights(share, dt, planter->earlier_seconds),
                                &clip);
            lp_planter_step_foot(foot, scene, &clip, step);
            if (planter->stiff)
                foot->shift_x = foot->shift_z = foot->yaw = (lp_eased){0};
            if (foot->swinging && (i == steps || !was_swinging))
                lp_planter_aim_foot(foot, scene, planter->foot_lengths[side]);
        }
        step_pelvis(planter, step);
    }
    planter->earlier[LEFT] = paths[LEFT][1];
    planter->earlier[RIGHT] = paths[RIGHT][1];
    planter->earlier_seconds = dt;
}

static void follow_host(lope_planter *planter, const lope_planter_input *input, lope_point origin,
                        const lp_clip_leg *clips, float dt)
{
    lp_planter_scene *const scene = &planter->scene;
    rebase r = find_rebase(planter, origin);
    const float beats = dt / scene->tempo;
    const bool lost = !planter->placed || input->teleported || beats > longest_update ||
                      !(v3_length(r.move) < scene->size * (1 + fastest_travel * beats));
    scene->origin = origin;
    scene->body = v3(0, 0, 0);
    const lp_spot below = lp_planter_probe(scene, scene->body);
    /* With nothing to stand on, the legs rise and fall with the body. */
    r.move.y = below.found ? r.move.y : 0;
    if (lost) {
        planter->weight = (lp_eased){input->weight, 0};
        replant(planter, clips);
    } else {
        for (int32_t side = 0; side < SIDE_COUNT; side++) {
            rebase_foot(&r, &planter->feet[side]);
            rebase_leg(&r, &planter->earlier[side]);
        }
        planter->pelvis.value += r.move.y;
        if (beats > shortest_update)
            advance(planter, clips, r.move, dt);
        for (int32_t side = 0; side < SIDE_COUNT; side++)
            planter->feet[side].clip = clips[side];
        ease(&planter->weight, input->weight, easing_for(weight_omega, beats));
    }
    planter->placed = true;
    lp_anchor_attach(&planter->platform, &scene->world, below.platform);
}

/* How far a moved foot must rise to have no point in the ground; negative if it is clear. */
static float depth_in_ground(const lope_planter *planter, int32_t side, const lope_transform *move)
{
    const lp_clip_leg *const clip = &planter->feet[side].clip;
    float depth = -INFINITY;
    for (int32_t i = 0; i < clip->count; i++) {
        const vec3 point = planter_moved(move, clip->points[i]);
        depth = maxf(depth, lp_planter_probe(&planter->scene, point).height - point.y);
    }
    return depth;
}

static void raise_hips(const lope_rig *rig, lope_pose *pose, float rise)
{
    const int32_t joints[] = {rig->hips, rig->arms[LEFT].end, rig->arms[RIGHT].end};
    for (int32_t i = 0; i < LP_COUNT(joints); i++)
        if (i == 0 ||
            (joints[i] != LOPE_NONE && !lp_skeleton_within(rig->skeleton, joints[i], rig->hips)))
            lp_reach_move(rig, pose, joints[i],
                          v3_add(lp_reach_position(rig, pose, joints[i]), v3(0, rise, 0)));
}

/* In character space. `shin_end` is where the clip's ankle is now that the hips have moved. */
static void solve_leg(const lope_planter *planter, lope_pose *pose, int32_t side, vec3 shin_end,
                      vec3 ankle, quat turn)
{
    const lope_rig *const rig = planter->rig;
    const lp_limb *const leg = &rig->legs[side];
    const quat foot = lp_reach_carrier(rig, pose, reach_last_joint(leg)).turn;
    const vec3 hip = lp_reach_position(rig, pose, leg->upper),
               knee = lp_reach_position(rig, pose, leg->lower);
    /* The knee keeps the clip's plane; a straight one has none, and takes the thigh's. */
    const vec3 carried =
        quat_rotate(lp_reach_carrier(rig, pose, leg->upper).turn, planter->knee_hinges[side]);
    const vec3 bend = v3_cross(v3_unit(v3_sub(knee, hip)), v3_unit(v3_sub(shin_end, knee)));
    const vec3 hinge = v3_lerp(carried, v3_unit(bend), smoothstep(0, 0.15f, v3_dot(bend, carried)));
    const vec3 span = v3_sub(ankle, hip);
    const float reachable = minf(planter->feet[side].clip.longest, v3_length(span));
    const lp_reach limb = {.upper = leg->upper,
                           .lower = leg->lower,
                           .end = shin_end,
                           .upper_hinge = hinge,
                           .lower_hinge = hinge,
                           .target = v3_madd(hip, v3_unit(span), reachable),
                           .pole = v3_cross(span, hinge)};
    const vec3 reached = lp_reach_solve(rig, pose, &limb);
    if (leg->end == LOPE_NONE)
        return;
    if (leg->detached)
        lp_reach_move(rig, pose, leg->end, reached);
    const quat now = lp_reach_carrier(rig, pose, leg->end).turn;
    lp_reach_turn(rig, pose, leg->end, quat_mul(quat_mul(turn, foot), quat_inverse(now)));
}

static void write_stiff_pose(const lope_planter *planter, lope_pose *pose, float weight)
{
    lope_transform move = transform_identity();
    move.translation.y = planter->pelvis.value;
    const float depth =
        maxf(depth_in_ground(planter, LEFT, &move), depth_in_ground(planter, RIGHT, &move));
    raise_hips(planter->rig, pose, weight * (planter->pelvis.value + maxf(depth, 0)));
}

static void write_pose(const lope_planter *planter, lope_pose *pose, sine_cosine yaw, float weight)
{
    vec3 ankles[SIDE_COUNT];
    quat turns[SIDE_COUNT];
    float rise = weight * planter->pelvis.value, least_rise = -INFINITY;
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const lp_clip_leg *const clip = &planter->feet[side].clip;
        const lope_transform move = lp_planter_foot_move(&planter->feet[side]);
        vec3 ankle = planter_moved(&move, clip->ankle);
        ankle.y += maxf(depth_in_ground(planter, side, &move), 0);
        ankles[side] = v3_lerp(clip->ankle, ankle, weight);
        turns[side] = quat_slerp(quat_identity(), move.rotation, weight);
        rise = minf(rise, reach_ceiling(clip, ankles[side]) + slack_of(&planter->feet[side]));
        least_rise = maxf(least_rise, reach_floor(clip, ankles[side]));
    }
    rise = maxf(rise, least_rise);
    raise_hips(planter->rig, pose, rise);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const lp_clip_leg *const clip = &planter->feet[side].clip;
        const vec3 shin_end = v3_add(clip->ankle, v3(0, rise, 0));
        /* A foot that is out of reach rises; drawn toward the hip, it could enter a riser. */
        ankles[side].y += maxf(rise - reach_ceiling(clip, ankles[side]), 0);
        solve_leg(planter, pose, side, v3_unyaw(shin_end, yaw), v3_unyaw(ankles[side], yaw),
                  quat_from_parts(v3_unyaw(quat_vector(turns[side]), yaw), turns[side].w));
    }
}

static bool leg_finite(const lp_clip_leg *clip)
{
    return v3_finite(clip->anchor) && v3_finite(clip->across) && isfinite(clip->longest) &&
           isfinite(clip->lowest) && isfinite(v3_length(clip->hip));
}

lope_status lope_planter_update(lope_planter *planter, const lope_planter_input *input, float dt,
                                lope_pose *pose)
{
    const lope_rig *const rig = planter->rig;
    lope_planter_input full;
    if (!LP_READ_DEF(lope_planter_input, full, input) || pose->skeleton != rig->skeleton ||
        !(fabs(full.position.x) + fabs(full.position.y) + fabs(full.position.z) < farthest) ||
        !isfinite(full.heading) || !(full.weight >= 0 && full.weight <= 1) ||
        !(dt >= 0 && isfinite(dt)))
        return LOPE_ERROR_ARGUMENT;
    const float heading = wrap_turns(full.heading);
    const sine_cosine yaw = sin_cos(heading + arc_tangent(rig->forward.x, rig->forward.z));
    lp_clip_leg clips[SIDE_COUNT];
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        lp_planter_read_leg(rig, pose, &rig->legs[side], &planter->outlines[side], yaw,
                            &clips[side]);
        if (!leg_finite(&clips[side]))
            return LOPE_ERROR_ARGUMENT;
    }
    const vec3 model_origin = v3_yaw(matrix_origin(&rig->to_character), yaw);
    const lope_point origin = {full.position.x - model_origin.x, full.position.y - model_origin.y,
                               full.position.z - model_origin.z};
    follow_host(planter, &full, origin, clips, dt);

    const float weight = minf(planter->weight.value, 1);
    if (weight < 1e-4f)
        return LOPE_OK;
    if (planter->stiff)
        write_stiff_pose(planter, pose, weight);
    else
        write_pose(planter, pose, yaw, weight);
    return LOPE_OK;
}
