/* Follows the host in short steps, and finds the hips' height. */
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
static const float pelvis_omega = 16, velocity_omega = 25, weight_omega = 30;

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

static float foot_ceiling(const lp_planted_foot *foot)
{
    const lope_transform move = lp_planter_foot_move(foot);
    return lp_planter_reach_ceiling(&foot->clip, planter_moved(&move, foot->clip.ankle));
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
        pelvis->value =
            minf(pelvis->value, foot_ceiling(&feet[side]) + lp_planter_slack(&feet[side]));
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
    if (weight >= 1e-4f)
        lp_planter_write_pose(planter, pose, yaw, weight);
    return LOPE_OK;
}
