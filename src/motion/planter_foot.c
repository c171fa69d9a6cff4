/* Steps one foot's difference from the clip: held still while down, and carried over the ground to
 * its next landing while up. Lengths here are in hip heights, and times in a human's seconds. */
#include "motion/planter.h"

static const float surely_down = 0.03f, surely_up = 0.055f; /* The sole's height in the clip. */
static const float rolling_band = 0.004f;                   /* Points this low share the load. */
static const float longest_shift = 0.3f, widest_yaw = 40 * LP_DEGREE; /* Beyond, the foot slips. */
static const float skim_height = 0.012f;
static const float slowest_pace = 0.15f;
static const float look_ahead = 0.12f, look_ahead_seconds = 0.1f;
static const float shift_omega = 24, height_omega = 30, tilt_omega = 30, press_omega = 45;

static vec3 shift_of(const lp_planted_foot *foot)
{
    return v3(foot->shift_x.value, 0, foot->shift_z.value);
}

static vec3 centre_of(const lp_planted_foot *foot)
{
    return v3_add(foot->clip.anchor, shift_of(foot));
}

lope_transform lp_planter_foot_move(const lp_planted_foot *foot)
{
    const vec3 up = v3(0, 1, 0), normal = v3_unit(v3_sub(up, foot->gradient));
    const quat turn = quat_mul(quat_between(up, normal), quat_about_y(foot->yaw.value));
    /* Takes out what the clip hovers while down, and what it sinks or scrapes at any time. */
    const float lowest = foot->clip.lowest;
    const float stray = lowest - maxf(lowest * (1 - foot->press), foot->skim);
    const vec3 from = v3_madd(foot->clip.anchor, up, stray);
    const vec3 to = v3_madd(centre_of(foot), up, foot->height.value);
    return (lope_transform){v3_sub(to, quat_rotate(turn, from)), turn, v3(1, 1, 1)};
}

static float pace_floor(const lp_planter_scene *scene)
{
    return slowest_pace * scene->size / scene->tempo;
}

/* The way that the body travels or, as it stops, that the foot points. */
static vec3 way_of(const lp_planted_foot *foot, const lp_planter_scene *scene)
{
    const vec3 pointing = v3_unit(v3_cross(foot->clip.across, v3(0, 1, 0)));
    const float resting = maxf(pace_floor(scene) - v3_length(scene->velocity), 0);
    return v3_unit_or(v3_madd(scene->velocity, pointing, resting), v3(0, 0, 1));
}

/* The ground under a foot, along its way. */
typedef struct footing {
    vec3 centre, way;
    float front; /* How far the foot reaches past its centre. */
    vec3 gradient;
    float height; /* At the centre, of the lowest plane of that gradient that clears the ground. */
} footing;

static float plane_over(const footing *under, const lp_spot *spot, float along)
{
    return spot->height - along * v3_dot(under->gradient, under->way);
}

static footing feel_footing(const lp_planted_foot *foot, const lp_planter_scene *scene)
{
    footing under = {.centre = centre_of(foot), .way = way_of(foot, scene)};
    const lope_transform move = lp_planter_foot_move(foot);
    float back = -1e-3f * scene->size;
    for (int32_t i = 0; i < foot->clip.count; i++) {
        const vec3 point = planter_moved(&move, foot->clip.points[i]);
        const float along = v3_dot(v3_sub(point, under.centre), under.way);
        back = minf(back, along);
        under.front = maxf(under.front, along);
    }
    const lp_spot heel = lp_planter_probe(scene, v3_madd(under.centre, under.way, back)),
                  toe = lp_planter_probe(scene, v3_madd(under.centre, under.way, under.front));
    /* The chord from heel to toe, as far as the normals bear it out: on stairs they do not. */
    const float at_heel = v3_dot(heel.gradient, under.way),
                at_toe = v3_dot(toe.gradient, under.way);
    const float chord = clampf((toe.height - heel.height) / (under.front - back),
                               minf(at_heel, at_toe), maxf(at_heel, at_toe));
    under.gradient =
        v3_madd(v3_reject(v3_lerp(heel.gradient, toe.gradient, 0.5f), under.way), under.way, chord);
    under.height = maxf(plane_over(&under, &heel, back), plane_over(&under, &toe, under.front));
    return under;
}

static float plane_ahead(const footing *under, const lp_planter_scene *scene, float beyond)
{
    const float along = under->front + beyond;
    const lp_spot spot = lp_planter_probe(scene, v3_madd(under->centre, under->way, along));
    return plane_over(under, &spot, along);
}

static float lowness(const lp_clip_leg *clip, const lp_planter_scene *scene)
{
    return 1 - smoothstep(surely_down * scene->size, surely_up * scene->size, clip->lowest);
}

void lp_planter_replant(lp_planted_foot *foot, const lp_planter_scene *scene,
                        const lp_clip_leg *clip)
{
    *foot = (lp_planted_foot){.clip = *clip,
                              .contact = lowness(clip, scene),
                              .press = lowness(clip, scene),
                              .swing_seconds = foot->swing_seconds,
                              .landing_lead = foot->landing_lead};
    /* Tilting the foot moves its ends, so the ground is felt again. */
    for (int32_t pass = 0; pass < 2; pass++) {
        const footing under = feel_footing(foot, scene);
        foot->gradient = under.gradient;
        foot->height.value = under.height;
    }
}

/* The material point that bears the weight, in the clip's leg before and after a step. */
typedef struct pivot {
    vec3 before, after;
} pivot;

static pivot find_pivot(const lp_clip_leg *before, const lp_clip_leg *after, float size)
{
    float heights[OUTLINE_CAPACITY], lowest = INFINITY, total = 0;
    for (int32_t i = 0; i < after->count; i++) {
        heights[i] = 0.5f * (before->points[i].y + after->points[i].y);
        lowest = minf(lowest, heights[i]);
    }
    pivot sum = {0};
    for (int32_t i = 0; i < after->count; i++) {
        const float load = 1 - smoothstep(0, rolling_band * size, heights[i] - lowest);
        sum.before = v3_madd(sum.before, before->points[i], load);
        sum.after = v3_madd(sum.after, after->points[i], load);
        total += load;
    }
    return (pivot){v3_scale(sum.before, 1 / total), v3_scale(sum.after, 1 / total)};
}

/* Height alone does not tell, since a swinging toe skims the floor. But it overtakes the body,
 * and the higher it is, the slower it must be. A foot that is down may roll about its pivot; one
 * that is up must slow as a whole to land. */
static float judge_contact(const lp_planted_foot *foot, const lp_clip_leg *clip,
                           const lp_planter_scene *scene, vec3 pivot_velocity, float dt)
{
    const vec3 whole = v3_scale(v3_sub(clip->anchor, foot->clip.anchor), 1 / dt);
    const vec3 velocity = v3_lerp(whole, pivot_velocity, foot->press);
    const float floor = pace_floor(scene), pace = maxf(v3_length(scene->velocity), floor);
    const vec3 travel = v3_scale(scene->velocity, 1 / pace);
    const float keeping_up = v3_dot(velocity, travel) / pace - 0.25f * foot->press +
                             0.3f * smoothstep(0, 0.02f * scene->size, clip->lowest);
    const float sideways = v3_length(v3_reject(velocity, travel));
    return lowness(clip, scene) * (1 - smoothstep(0.55f, 0.95f, keeping_up)) *
           (1 - smoothstep(pace + 2 * floor, 1.5f * pace + 4 * floor, sideways));
}

static void time_swing(lp_planted_foot *foot, const lp_planter_scene *scene, float dt)
{
    const bool swinging = foot->contact < 0.5f;
    const bool was_a_step = foot->swung > 0.15f * scene->tempo && foot->swung < 1.5f * scene->tempo;
    if (foot->swinging && !swinging && was_a_step) {
        foot->swing_seconds = foot->swung;
        foot->landing_lead = v3_dot(v3_sub(foot->clip.anchor, scene->body), way_of(foot, scene));
    }
    if (swinging && !foot->swinging)
        foot->nudge = 0;
    foot->swung = swinging ? foot->swung + dt : 0;
    foot->swinging = swinging;
}

void lp_planter_aim_foot(lp_planted_foot *foot, const lp_planter_scene *scene, float length)
{
    const vec3 way = way_of(foot, scene);
    const float remaining = maxf(foot->swing_seconds - foot->swung, 0);
    const vec3 body = v3_madd(scene->body, scene->velocity, remaining);
    const float to_go = v3_dot(v3_sub(body, foot->clip.anchor), way) + foot->landing_lead;
    /* Near the end of a swing, and in a step on the spot, the clip's foot is the better guide. */
    const float trust = smoothstep(0, 0.1f * foot->swing_seconds, remaining) *
                        smoothstep(0, pace_floor(scene), v3_length(scene->velocity));
    const vec3 unnudged = v3_madd(foot->clip.anchor, way, trust * to_go);
    foot->nudge = lp_planter_fit_tread(scene, unnudged, way, length, foot->nudge);
    foot->landing = v3_madd(unnudged, way, foot->nudge);
    foot->landing.y = lp_planter_probe(scene, foot->landing).height;
}

/* The height to make for: over what the foot is about to cross, short of where it will land. */
static float height_goal(const lp_planted_foot *foot, const lp_planter_scene *scene,
                         const footing *under, float speed)
{
    if (!foot->swinging)
        return under->height;
    const float to_go = v3_dot(v3_sub(foot->landing, under->centre), under->way);
    const float ahead = clampf(look_ahead * scene->size + look_ahead_seconds * scene->tempo * speed,
                               0, maxf(to_go, 0));
    return maxf(under->height,
                maxf(plane_ahead(under, scene, 0.5f * ahead), plane_ahead(under, scene, ahead)));
}

/* 0 to 1: how far a riser just ahead stops the foot until it has risen. */
static float obstruction(const lp_planted_foot *foot, const lp_planter_scene *scene,
                         const footing *under, float travel)
{
    const float riser = plane_ahead(under, scene, 0.01f * scene->size + maxf(travel, 0));
    const float sole = foot->height.value + maxf(foot->clip.lowest, foot->skim);
    return smoothstep(0, skim_height * scene->size, riser - sole);
}

/* Follows the goal while free, and undoes the clip's `slide` while held. The rate carries over, so
 * a foot that is let go gathers speed smoothly. */
static void follow_or_hold(lp_eased *f, float goal, float omega, float slide, float hold, float dt)
{
    const float before = f->value;
    ease(f, goal, easing_for(omega, dt));
    /* Taken as a rate, a partial hold means the same at any frame rate. */
    const float share =
        hold < 1 ? 1 - exponential(-4 * omega * dt * squared(hold) / (1 - hold)) : 1;
    f->value = lerpf(f->value, before - slide, share);
    f->rate = lerpf(f->rate, -slide / dt, share);
}

static void limit_hold(lp_planted_foot *foot, const lp_planter_scene *scene)
{
    /* A jump in the clip, as at a bad loop seam, must not fling the foot. */
    const float size = scene->size, fastest = v3_length(scene->velocity) + pace_floor(scene);
    const float haste = maxf(v3_length(v3(foot->shift_x.rate, 0, foot->shift_z.rate)) / fastest, 1);
    foot->shift_x.rate /= haste;
    foot->shift_z.rate /= haste;
    foot->yaw.rate = clampf(foot->yaw.rate, -LP_PI / scene->tempo, LP_PI / scene->tempo);
    const float excess = maxf(v3_length(shift_of(foot)) / (longest_shift * size), 1);
    foot->shift_x.value /= excess;
    foot->shift_z.value /= excess;
    foot->yaw.value = clampf(foot->yaw.value, -widest_yaw, widest_yaw);
}

void lp_planter_step_foot(lp_planted_foot *foot, const lp_planter_scene *scene,
                          const lp_clip_leg *clip, float dt)
{
    const float beat = dt / scene->tempo, omega = shift_omega / scene->tempo;
    const pivot bearing = find_pivot(&foot->clip, clip, scene->size);
    const vec3 velocity = v3_scale(v3_flat(v3_sub(bearing.after, bearing.before)), 1 / dt);
    const lope_transform move_before = lp_planter_foot_move(foot);
    const footing under = feel_footing(foot, scene);
    const float speed = v3_dot(velocity, under.way);
    const float turned = arc_tangent(v3_cross(foot->clip.across, clip->across).y,
                                     v3_dot(v3_flat(foot->clip.across), clip->across));
    const float goal = height_goal(foot, scene, &under, speed);
    const vec3 shift_rate = v3(foot->shift_x.rate, 0, foot->shift_z.rate);
    foot->contact = judge_contact(foot, clip, scene, velocity, dt);
    const float hold =
        foot->contact == 1
            ? 1
            : maxf(foot->contact,
                   obstruction(foot, scene, &under, (speed + v3_dot(shift_rate, under.way)) * dt));

    foot->clip = *clip;
    foot->press = lerpf(foot->contact, foot->press, exponential(-press_omega * beat));
    foot->skim = skim_height * scene->size * (1 - smoothstep(0, 0.9f, foot->press));
    foot->gradient = v3_lerp(under.gradient, foot->gradient, exponential(-tilt_omega * beat));
    follow_or_hold(&foot->yaw, 0, omega, turned, foot->contact, dt);
    const lope_transform move = lp_planter_foot_move(foot);
    const vec3 slide =
        v3_sub(planter_moved(&move, bearing.after), planter_moved(&move_before, bearing.before));
    follow_or_hold(&foot->shift_x, foot->nudge * under.way.x, omega, slide.x, hold, dt);
    follow_or_hold(&foot->shift_z, foot->nudge * under.way.z, omega, slide.z, hold, dt);
    limit_hold(foot, scene);

    /* A slope is followed exactly; only what it does not explain is eased. */
    const float haste = goal < foot->height.value ? 1 + lowness(clip, scene) : 1;
    ease(&foot->height, goal, easing_for(haste * height_omega / scene->tempo, dt));
    foot->height.value += v3_dot(under.gradient, v3_sub(centre_of(foot), under.centre));
    time_swing(foot, scene, dt);
}
