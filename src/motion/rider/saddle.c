/* Measures a horse by its vertices, of which there may be very few, or none. */
#include "motion/rider/saddle.h"

#include "motion/rider/tack.h"

static const float usual_seat_height = 1.6f;

/* A leg's first bone carries the shoulder or the haunch, which a knee can meet. */
static bool in_lower_leg(const lope_rig *rig, int32_t joint)
{
    for (const lp_animal_leg *leg = rig->animal.legs;
         leg < rig->animal.legs + rig->animal.leg_count; leg++)
        if (lp_skeleton_within(rig->skeleton, joint, leg->foot) ||
            (leg->bone_count > 1 && lp_skeleton_within(rig->skeleton, joint, leg->bones[1])))
            return true;
    return false;
}

static bool is_solid(const lope_rig *rig, int32_t joint)
{
    return !lp_tack_is_loose(rig, joint) && !in_lower_leg(rig, joint);
}

static float topline_step(const lp_saddle *saddle)
{
    return 5 * saddle->rig->hip_height / TOPLINE_STEPS;
}

static float topline_place(const lp_saddle *saddle, float z)
{
    return clampf(z / topline_step(saddle) + 0.5f * TOPLINE_STEPS, 0, TOPLINE_STEPS - 1.001f);
}

/* Rolls a ball along the highest vertices. It bridges the gaps between those of a coarse mesh,
 * and still finds the hollow of the back. */
static void trace_topline(lp_saddle *saddle)
{
    const lope_rig *const rig = saddle->rig;
    float highest[TOPLINE_STEPS] = {0}, ball[TOPLINE_STEPS] = {0};
    for (const lp_flesh *f = rig->flesh; f < rig->flesh + rig->flesh_count; f++) {
        float *const top = &highest[(int32_t)(topline_place(saddle, f->position.z) + 0.5f)];
        if (f->position.y > *top && is_solid(rig, f->joint))
            *top = f->position.y;
    }
    const float curve = squared(topline_step(saddle)) / (1.4f * rig->hip_height);
    for (int32_t at = 0; at < TOPLINE_STEPS; at++)
        for (int32_t i = 0; i < TOPLINE_STEPS; i++)
            ball[at] = maxf(ball[at], highest[i] - curve * squared((float)(i - at)));
    for (int32_t at = 0; at < TOPLINE_STEPS; at++) {
        float low = ball[at];
        for (int32_t i = 0; i < TOPLINE_STEPS; i++)
            low = minf(low, ball[i] + curve * squared((float)(i - at)));
        saddle->topline[at] =
            rig->flesh_count > 0 ? low
                                 : usual_seat_height / (float)LP_HORSE_HIP_HEIGHT * rig->hip_height;
    }
}

float lp_saddle_topline(const lp_saddle *saddle, float z)
{
    const float place = topline_place(saddle, z), *const at = &saddle->topline[(int32_t)place];
    return lerpf(at[0], at[1], fraction(place));
}

static vec3 find_seat(const lp_saddle *saddle)
{
    const lope_rig *const rig = saddle->rig;
    const int32_t joint = lp_tack_find(rig, TACK_SADDLE);
    if (joint != LOPE_NONE)
        return rig_rest_position(rig, joint);
    const lp_animal_leg *const legs = rig->animal.legs;
    const lp_animal_leg *const front = &legs[rig->animal.leg_count - SIDE_COUNT];
    const float hips = 0.5f * (rig_rest_position(rig, legs[LEFT].bones[0]).z +
                               rig_rest_position(rig, legs[RIGHT].bones[0]).z);
    const float z = lerpf(hips, 0.5f * (front[LEFT].tip.z + front[RIGHT].tip.z), 0.58f);

    /* The traced line bridges the very bottom of the hollow. */
    return v3(0, lp_saddle_topline(saddle, z) - 0.015f * rig->hip_height, z);
}

static vec3 face_normal(int32_t face)
{
    const sine_cosine angle = sin_cos(LP_PI * (float)face / (BARREL_FACES - 1));
    return v3(angle.sin, -angle.cos, 0);
}

static vec3 from_seat(const lp_saddle *saddle, vec3 point)
{
    return v3(fabsf(point.x - saddle->seat.x), point.y - saddle->seat.y, point.z - saddle->seat.z);
}

/* Takes in the flesh from `behind` the seat to `ahead` of it. Returns how many points that is. */
static int32_t wrap_barrel(lp_saddle *saddle, float behind, float ahead)
{
    const lope_rig *const rig = saddle->rig;
    vec3 normals[BARREL_FACES];
    for (int32_t face = 0; face < BARREL_FACES; face++)
        normals[face] = face_normal(face);
    int32_t count = 0;
    for (const lp_flesh *f = rig->flesh; f < rig->flesh + rig->flesh_count; f++) {
        const vec3 p = from_seat(saddle, f->position);
        if (p.z < -behind || p.z > ahead || p.y > 0 || !is_solid(rig, f->joint))
            continue;
        for (int32_t face = 0; face < BARREL_FACES; face++)
            saddle->barrel[face] = maxf(saddle->barrel[face], v3_dot(p, normals[face]));
        count++;
    }
    return count;
}

static void measure_barrel(lp_saddle *saddle)
{
    for (int32_t widening = 1; widening <= 3; widening++) {
        const float span = (float)widening * saddle->size;
        if (wrap_barrel(saddle, 0.15f * span, 0.28f * span) >= 8 &&
            saddle->barrel[0] > 0.2f * saddle->size)
            return;
    }
    /* The usual horse's ellipse. */
    const float half_width = 0.29f * saddle->size, half_depth = 0.37f * saddle->size;
    for (int32_t face = 0; face < BARREL_FACES; face++) {
        const vec3 n = face_normal(face);
        saddle->barrel[face] =
            v3_length(v3(half_width * n.x, half_depth * n.y, 0)) - half_depth * n.y;
    }
}

float lp_saddle_clearance(const lp_saddle *saddle, vec3 point)
{
    float clearance = -INFINITY;
    for (int32_t face = 0; face < BARREL_FACES; face++)
        clearance = maxf(clearance, v3_dot(from_seat(saddle, point), face_normal(face)) -
                                        saddle->barrel[face]);
    return clearance;
}

/* Between the outermost vertices nearby, above and below it, ahead and behind. */
float lp_saddle_neck_width(const lp_saddle *saddle, vec3 point)
{
    const lope_rig *const rig = saddle->rig;
    struct corner {
        float merit, width, weight;
    } corners[4] = {{0, 0, 0}};
    for (const lp_flesh *f = rig->flesh; f < rig->flesh + rig->flesh_count; f++) {
        const vec3 gap = v3_scale(v3_sub(f->position, point), 1 / saddle->size);
        const float distance = sqrtf(squared(gap.y) + squared(gap.z)), width = fabsf(f->position.x);
        const float merit = 0.5f + width / saddle->size - 4 * squared(distance);
        struct corner *const corner = &corners[2 * (gap.y > 0) + (gap.z > 0)];
        if (merit > corner->merit && is_solid(rig, f->joint))
            *corner = (struct corner){merit, width, 1 / (distance + 0.01f)};
    }
    float sum = 0, weights = 1e-6f;
    for (int32_t i = 0; i < LP_COUNT(corners); i++) {
        sum += corners[i].weight * corners[i].width;
        weights += corners[i].weight;
    }
    return sum / weights;
}

/* The left corner of the mouth: most of the way from the head's joint to its furthest flesh. */
static vec3 find_mouth(const lp_saddle *saddle)
{
    const lope_rig *const rig = saddle->rig;
    if (rig->head == LOPE_NONE)
        return v3_madd(saddle->seat, v3(0.06f, 0, 1.1f), saddle->size);
    const vec3 poll = rig_rest_position(rig, rig->head), forward = v3_unit(v3(0, -0.7f, 1));
    vec3 nose = v3_madd(poll, forward, 0.5f * saddle->size);
    float furthest = 0;
    for (const lp_flesh *f = rig->flesh; f < rig->flesh + rig->flesh_count; f++) {
        const float along = v3_dot(v3_sub(f->position, poll), forward);
        if (along > furthest && lp_skeleton_within(rig->skeleton, f->joint, rig->head)) {
            furthest = along;
            nose = f->position;
        }
    }
    const vec3 mouth = v3_madd(nose, v3_unit(v3_sub(poll, nose)), 0.1f * saddle->size);
    return v3(maxf(lp_saddle_neck_width(saddle, nose), 0.04f * saddle->size), mouth.y, mouth.z);
}

static vec3 piece_or(const lope_rig *rig, int32_t piece, vec3 otherwise)
{
    const int32_t joint = lp_tack_find(rig, piece);
    return joint == LOPE_NONE ? otherwise : rig_rest_position(rig, joint);
}

void lp_saddle_measure(const lope_rig *rig, const vec3 *seat, lp_saddle *saddle)
{
    *saddle = (lp_saddle){.rig = rig};
    trace_topline(saddle);
    saddle->seat = find_seat(saddle);
    saddle->size = maxf(saddle->seat.y, 0.5f * rig->hip_height) / usual_seat_height;
    if (seat)
        saddle->seat = matrix_point(&rig->to_character, *seat);
    measure_barrel(saddle);
    const vec3 mouth = find_mouth(saddle);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const float out = side_sign(side);
        saddle->bars[side] =
            piece_or(rig, TACK_LEATHER + side,
                     v3_madd(saddle->seat, v3(0.14f * out, -0.08f, 0.13f), saddle->size));
        saddle->bits[side] = piece_or(rig, TACK_BIT + side, v3(out * mouth.x, mouth.y, mouth.z));
    }
}
