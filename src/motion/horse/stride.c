/* Blends gaits into one stride, and plans the footfalls. Each gait that is still felt is a strand,
 * with its own weight and its own offset from the engine's phase, which is never reset. */
#include "motion/horse/horse.h"

/* In hip heights. */
static const float longest_stance = 1, reach_behind = 0.58f, side_stride = 0.32f,
                   turning_stride = 0.5f, crossing_gap = 0.125f;
/* At the usual size. */
static const float longest_swing = 0.56f, shortest_swing = 0.32f; /* Seconds. */
static const float stirring = 0.03f;                              /* Metres a second. */
static const float lead_turn = 0.12f;                             /* Radians a second. */
static const float stance_ahead = 0.46f;

static lp_phase table_touchdown(const lope_horse *horse, const lp_strand *strand, int32_t leg)
{
    return phase_from_float(
        horse_gait(horse, strand->gait)->touchdowns[strand->mirrored ? leg ^ 1 : leg]);
}

static float signed_share(lp_phase phase)
{
    return (float)(int32_t)phase * 0x1p-32f;
}

static void offset_newest(lp_horse_stride *stride, lp_phase told_before, lp_phase offset)
{
    stride->strands[stride->newest].offset = offset;
    stride->phase_lag = signed_share(offset - told_before);
}

/* The engine's phase, less this, is the phase that is told. */
static lp_phase told_offset(const lp_horse_stride *stride)
{
    return stride->strands[stride->newest].offset - phase_from_float(stride->phase_lag);
}

/* The offset that asks the least of the legs, by the sum of the squares of their shifts. */
static lp_phase best_offset(const lope_horse *horse, const lp_strand *strand)
{
    const lp_leg *const legs = horse->state.now.gait.legs;
    const int32_t count = horse->frame.leg_count;
    lp_phase best = 0;
    float least = INFINITY;
    for (int32_t kept = 0; kept < count; kept++) {
        const lp_phase offset = legs[kept].touchdown - table_touchdown(horse, strand, kept);
        float sum = 0, squares = 0;
        for (int32_t i = 0; i < count; i++) {
            const float shift =
                signed_share(legs[i].touchdown - table_touchdown(horse, strand, i) - offset);
            sum += shift;
            squares += squared(shift);
        }
        const float cost = squares - squared(sum) / (float)count;
        if (cost < least - 1e-4f) {
            least = cost;
            best = offset + phase_from_float(sum / (float)count);
        }
    }
    return best;
}

void lp_horse_stride_align(lope_horse *horse)
{
    lp_horse_stride *const stride = &horse->state.now.stride;
    offset_newest(stride, told_offset(stride),
                  best_offset(horse, &stride->strands[stride->newest]));
}

static void add_strand(lope_horse *horse, int32_t gait, bool mirrored)
{
    lp_horse_stride *const stride = &horse->state.now.stride;
    const lp_strand before = stride->strands[stride->newest];
    const lp_phase told = told_offset(stride);
    int32_t lightest = stride->newest == 0 ? 1 : 0;
    for (int32_t i = 0; i < MOST_STRANDS; i++)
        if (i != stride->newest &&
            stride->strands[i].weight.value < stride->strands[lightest].weight.value)
            lightest = i;
    /* It takes over what little weight was left there, so that the sum stays 1. */
    lp_strand *const strand = &stride->strands[stride->newest = lightest];
    strand->gait = gait;
    strand->mirrored = mirrored;
    offset_newest(stride, told, gait == before.gait ? before.offset : best_offset(horse, strand));
}

/* A flying change begins as the first leg of a stride lifts, so that all four swap in one flight.
 */
static bool may_change_lead(const lope_horse *horse, float dt)
{
    const lp_horse_tick *const now = &horse->state.now;
    const lp_strand *const strand = &now->stride.strands[now->stride.newest];
    int32_t first = 0;
    for (int32_t i = 1; i < horse->frame.leg_count; i++)
        first =
            table_touchdown(horse, strand, i) < table_touchdown(horse, strand, first) ? i : first;
    const lp_leg *const leg = &now->gait.legs[first];
    return !horse_is_jumping(horse) && !leg->swinging &&
           now->stride.right_lead == strand->mirrored &&
           leg->phase + 2 * now->gait.cadence * dt >= now->stride.duty;
}

static void choose_strand(lope_horse *horse, float dt)
{
    lp_horse_tick *const now = &horse->state.now;
    lp_horse_stride *const stride = &now->stride;
    const float turn = now->travel.turn_rate * horse->frame.tempo;
    if (now->orders.lead != LOPE_SIDE_CENTRE)
        stride->wants_right_lead = now->orders.lead == LOPE_SIDE_RIGHT;
    else if (fabsf(turn) > lead_turn)
        stride->wants_right_lead = turn < 0;

    const lp_strand *const newest = &stride->strands[stride->newest];
    const int32_t gait = lp_horse_choose_gait(horse);
    const bool leads = horse_gait(horse, gait)->leads, led = horse_gait(horse, newest->gait)->leads;
    if (gait != newest->gait) {
        const bool mirrored = leads && (led ? newest->mirrored : stride->wants_right_lead);
        stride->right_lead = led ? stride->right_lead : mirrored;
        add_strand(horse, gait, mirrored);
    } else if (leads && newest->mirrored != stride->wants_right_lead &&
               may_change_lead(horse, dt)) {
        add_strand(horse, gait, stride->wants_right_lead);
    }
    if (now->down == 0 || horse_gait(horse, gait)->duty > 0.45f)
        stride->right_lead = stride->strands[stride->newest].mirrored;
}

typedef struct timing {
    float cadence, duty, vigour;
} timing;

/* Within a gait, speed comes mostly from a longer stride, while a stance keeps its length. */
static timing timing_at(const lope_horse *horse, const lope_gait_def *gait, float speed,
                        float slope)
{
    const float tempo = horse->frame.tempo, usual = fabsf(gait->speed) * tempo,
                ratio = speed / usual;
    const float quickened = lerpf(1, ratio, gait->quickening), length = ratio / quickened;
    const float usual_cadence = 1 / (gait->stride_time * tempo * horse->profile.stride);
    const float duty = length < 1 ? minf(gait->duty + 0.1f * (1 - length), 0.9f)
                                  : maxf(gait->duty * lerpf(1, 1 / length, 0.85f),
                                         gait->duty > 0.55f ? 0.55f : 0.8f * gait->duty);
    const float budget =
        maxf(longest_stance * horse->frame.size, 1.14f * gait->duty * usual / usual_cadence) /
        (1 + 1.2f * fabsf(slope));
    return (timing){maxf(usual_cadence * quickened, duty * speed / budget), duty,
                    lerpf(0.25f, 1, minf(length, 1))};
}

/* Strides to the side are short. */
static float sideways_cadence(const lope_horse *horse)
{
    const lp_travel *const travel = &horse->state.now.travel;
    const lp_frame *const frame = &horse->frame;
    return (fabsf(travel->mean_velocity.x) / side_stride +
            fabsf(travel->mean_turn_rate) * 0.5f * frame->length / turning_stride) /
           frame->size;
}

static void blend(lope_horse *horse, float dt)
{
    lp_horse_tick *const now = &horse->state.now;
    lp_horse_stride *const stride = &now->stride;
    const float tempo = horse->frame.tempo,
                slope = sqrtf(squared(stride->slope_x.value) + squared(stride->slope_z.value));
    const float speed = fabsf(now->travel.mean_velocity.z) * sqrtf(1 + squared(slope));
    /* This settles within a stride, and in no less than 0.3 s. */
    const lp_easing by = easing_for(6 * clampf(stride->cadence * tempo, 1.2f, 3) / tempo, dt);
    timing sum = {0, 0, 0};
    stride->front_lift = stride->hind_lift = stride->sink = stride->flourish = 0;
    for (int32_t i = 0; i < MOST_STRANDS; i++) {
        lp_strand *const strand = &stride->strands[i];
        if (i != stride->newest && strand->weight.value == 0)
            continue;
        ease(&strand->weight, i == stride->newest ? 1 : 0, by);
        const lope_gait_def *const gait = horse_gait(horse, strand->gait);
        const timing own = timing_at(horse, gait, speed, slope);
        const float weight = strand->weight.value;
        sum = (timing){sum.cadence + weight * own.cadence, sum.duty + weight * own.duty,
                       sum.vigour + weight * own.vigour};
        stride->front_lift += weight * gait->front_lift;
        stride->hind_lift += weight * gait->hind_lift;
        stride->sink += weight * gait->sink;
        stride->flourish += weight * gait->flourish;
    }
    stride->duty = clampf(sum.duty, 0.1f, 0.9f);
    stride->cadence = maxf(maxf(sum.cadence, sideways_cadence(horse)),
                           (1 - stride->duty) / (longest_swing * tempo));
    ease(&stride->vigour, sum.vigour, by);
    ease(&stride->active, stride->resting ? 0 : 1, by);
}

void lp_horse_stride_begin(lope_horse *horse)
{
    lp_horse_stride *const stride = &horse->state.now.stride;
    stride->strands[0] = (lp_strand){.gait = LOPE_GAIT_WALK, .weight = {1, 0}};
    stride->intensity.value = horse->state.intensity = 1;
    stride->resting = horse->state.now.gait.standing = true;
    blend(horse, 0);
}

void lp_horse_stride_step(lope_horse *horse, float dt)
{
    lp_horse_tick *const now = &horse->state.now;
    lp_horse_stride *const stride = &now->stride;
    const float tempo = horse->frame.tempo;
    const float stir = v3_length(now->travel.mean_velocity) +
                       fabsf(now->travel.mean_turn_rate) * horse->frame.length;
    /* However slowly it goes, it is not at rest unless it is stopping. */
    const bool stopping = stir < v3_length(v3(stride->left.value, 0, stride->speed.value)) * 0.7f +
                                     fabsf(stride->turn.value) * 0.7f * horse->frame.length;
    stride->resting = !horse_is_jumping(horse) &&
                      stir < (stopping || stride->resting ? 1 : 0.3f) * stirring * tempo;
    choose_strand(horse, dt);
    blend(horse, dt);
    const float catching_up = 0.5f * now->gait.cadence * dt;
    stride->phase_lag -= clampf(stride->phase_lag, -catching_up, catching_up);
    stride->idle_phase +=
        phase_from_float(dt / (horse_gait(horse, LOPE_GAIT_IDLE)->stride_time * tempo));
}

/* Going sideways, a trailing leg crosses in front of its fellow. */
static vec3 crossed(const lope_horse *horse, int32_t leg, vec3 home, float slowness)
{
    const lp_frame *const frame = &horse->frame;
    const lp_travel *const travel = &horse->state.now.travel;
    if (slowness == 0 || !frame->legs[leg].upright)
        return home;
    const float sideways =
        (travel->velocity.x + travel->turn_rate * frame->legs[leg].home.z) / frame->tempo;
    const float ahead =
        copysignf(crossing_gap * frame->size, -sideways) * side_sign(leg % SIDE_COUNT);
    const float share = smoothstep(0.02f, 0.25f, fabsf(sideways)) * slowness;
    return v3(home.x * (1 - 0.5f * share), 0, home.z + ahead * share);
}

void lp_horse_stride_plan(const lope_horse *horse, lp_gait_plan *plan)
{
    const lp_horse_stride *const stride = &horse->state.now.stride;
    const lp_frame *const frame = &horse->frame;
    const lp_strand *const strand = &stride->strands[stride->newest];
    const float swing = 1 - stride->duty,
                striding = smoothstep(0, 1.2f, fabsf(stride->speed.value) / frame->tempo);
    /* Uphill of the hips, a stance is as long before them as behind. */
    const bool level = stride->slope_x.value == 0 && stride->slope_z.value == 0;
    const vec3 uphill = level
                            ? v3(0, 0, 0)
                            : v3_scale(horse_slope(horse, sin_cos(horse->state.now.travel.heading)),
                                       0.5f * frame->size * striding);
    const float slowness = smoothstep(1.5f, 0.5f, fabsf(stride->speed.value) / frame->tempo);
    plan->leg_count = frame->leg_count;
    plan->cadence = stride->resting ? 0 : stride->cadence;
    plan->lead = stance_ahead;
    plan->reach = maxf(reach_behind * frame->size,
                       0.58f * stride->duty * fabsf(stride->speed.value) / stride->cadence);
    plan->longest_swing = longest_swing * frame->tempo;
    plan->quickest = 3 / frame->tempo;
    plan->late_swing = 0;
    /* A swing may be cut short to change the order, but a slow one must not become a twitch. */
    const float cadence = maxf(stride->cadence, horse->state.now.gait.cadence);
    plan->fewest_cycles =
        clampf(shortest_swing * frame->tempo * cadence, 0.6f * swing,
               lerpf(0.95f, 0.6f, smoothstep(1.3f, 1.6f, stride->cadence * frame->tempo)) * swing);
    plan->most_cycles = minf(1.4f * swing, 0.98f);
    plan->resting = stride->resting;
    plan->sparing = true;
    for (int32_t i = 0; i < frame->leg_count; i++) {
        const lp_leg_frame *const leg = &frame->legs[i];
        const vec3 home = v3_add(
            crossed(horse, i, v3_lerp(leg->home, leg->moving_home, striding), slowness), uphill);
        plan->legs[i] = (lp_leg_plan){
            &leg->sole, strand->offset + table_touchdown(horse, strand, i), stride->duty, home, 0};
    }
}

void lp_horse_stride_sample(const lope_horse *horse, float weight, float channels[BODY_CHANNELS])
{
    const lp_horse_tick *const now = &horse->state.now;
    const lp_horse_stride *const stride = &now->stride;
    const float moving = weight * stride->active.value * stride->vigour.value,
                idling = weight * (1 - stride->active.value);
    if (idling != 0)
        lp_gait_table_sample(horse->moves->gaits[LOPE_GAIT_IDLE],
                             phase_to_float(stride->idle_phase), false, idling, channels);
    for (const lp_strand *strand = stride->strands; strand < stride->strands + MOST_STRANDS;
         strand++)
        if (strand->weight.value * moving != 0)
            lp_gait_table_sample(horse->moves->gaits[strand->gait],
                                 phase_to_float(now->gait.phase - strand->offset), strand->mirrored,
                                 strand->weight.value * moving, channels);
}

float lope_horse_phase(const lope_horse *horse)
{
    return horse
               ? phase_to_float(horse->state.now.gait.phase - told_offset(&horse->state.now.stride))
               : 0;
}
