#include "motion/horse/frame.h"

_Static_assert(4 + 4 * MOST_CHAIN_JOINTS + MOST_LEGS * (MOST_LEG_BONES + 3) <= MOST_HANDLES,
               "an animal may need more handles");

/* In hip heights. A horse has no collarbone: its whole shoulder slides over the ribs. */
static const float blade_height = 1.05f, shoulder_slide = 0.055f, hip_slide = 0.03f;

/* LOPE_NONE for a joint that is absent, or has a handle already. */
static int32_t add_handle(lp_frame *frame, int32_t joint, bool placed)
{
    for (int32_t i = 0; i < frame->handle_count; i++)
        joint = frame->handles[i].joint == joint ? LOPE_NONE : joint;
    if (joint == LOPE_NONE)
        return LOPE_NONE;
    frame->handles[frame->handle_count] = (lp_handle){.joint = joint, .placed = placed};
    return frame->handle_count++;
}

/* Leaves out joints that the trunk does not carry, which a rig map may name. */
static int32_t add_carried(lp_frame *frame, const lope_rig *rig, int32_t joint)
{
    const bool carried =
        joint != LOPE_NONE && lp_skeleton_within(rig->skeleton, joint, rig->animal.body);
    return carried ? add_handle(frame, joint, false) : LOPE_NONE;
}

static lp_handle_run add_run(lp_frame *frame, const lope_rig *rig, const lp_joint_list *list)
{
    const int32_t first = frame->handle_count;
    for (int32_t i = 0; i < list->count; i++)
        add_carried(frame, rig, list->joints[i]);
    return (lp_handle_run){first, frame->handle_count - first};
}

typedef struct flesh_facts {
    vec3 middle;
    float lowest;
    int32_t count;
} flesh_facts;

static flesh_facts flesh_of(const lope_rig *rig, int32_t joint)
{
    flesh_facts facts = {v3(0, 0, 0), INFINITY, 0};
    for (const lp_flesh *flesh = rig->flesh; flesh < rig->flesh + rig->flesh_count; flesh++) {
        if (flesh->joint != joint)
            continue;
        facts.middle = v3_lerp(facts.middle, flesh->position, 1 / (float)++facts.count);
        facts.lowest = minf(facts.lowest, flesh->position.y);
    }
    return facts;
}

/* A pastern turns apart from its hoof only if none of its own flesh could meet the ground. */
static bool has_pastern(const lope_rig *rig, const lp_animal_leg *leg)
{
    if (leg->foot == LOPE_NONE || leg->toe == LOPE_NONE)
        return false;
    const float rise = leg->tip.y - rig_rest_position(rig, leg->toe).y;
    return rise > 0.03f * rig->hip_height &&
           flesh_of(rig, leg->foot).lowest > 0.02f * rig->hip_height;
}

/* The points of the last bone's flesh that come lowest as it leans forward and back. */
static void measure_stump(const lope_rig *rig, const lp_animal_leg *leg, lp_leg_frame *made)
{
    static const float leans[STUMP_CORNERS] = {-1.1f, -0.6f, -0.2f, 0.2f, 0.6f, 1.1f};
    for (int32_t i = 0; i < STUMP_CORNERS; i++) {
        const sine_cosine lean = sin_cos(leans[i]);
        float lowest = INFINITY;
        for (const lp_flesh *flesh = rig->flesh; flesh < rig->flesh + rig->flesh_count; flesh++) {
            const vec3 off = v3_sub(flesh->position, leg->tip);
            const float height = off.y * lean.cos + off.z * lean.sin;
            if (flesh->joint != leg->bones[leg->bone_count - 1] || height >= lowest)
                continue;
            lowest = height;
            made->stump[i] = v3(fabsf(off.x), off.y, off.z);
            made->has_stump = true;
        }
    }
}

static void measure_foot(const lope_rig *rig, const lp_animal_leg *leg, lp_frame *frame,
                         lp_leg_frame *made)
{
    const bool pastern = has_pastern(rig, leg);
    const vec3 hoof = pastern ? rig_rest_position(rig, leg->toe) : leg->tip;
    made->foot = add_handle(frame, leg->foot, leg->detached);
    made->hoof = pastern ? add_handle(frame, leg->toe, false) : LOPE_NONE;
    made->pastern = v3_sub(leg->tip, hoof);
    made->home = v3_flat(hoof);
    const int32_t fleshed = pastern ? leg->toe : leg->foot;
    if (fleshed != LOPE_NONE && flesh_of(rig, fleshed).count + flesh_of(rig, leg->toe).count > 0) {
        lp_sole_measure(rig, fleshed, hoof, LOPE_NONE, &made->sole);
    } else {
        lp_sole_point(hoof.y, &made->sole);
        measure_stump(rig, leg, made);
    }
}

static void measure_leg(const lope_rig *rig, int32_t index, lp_frame *frame)
{
    const lp_animal_leg *const leg = &rig->animal.legs[index];
    lp_leg_frame *const made = &frame->legs[index];
    const int32_t pair = index / SIDE_COUNT, last_pair = frame->leg_count / SIDE_COUNT - 1;
    const bool front = pair == last_pair;
    made->fore = (float)pair / (float)last_pair;
    made->name_bit = 1U << (uint32_t)(front ? MOST_LEGS - SIDE_COUNT + index % SIDE_COUNT : index);
    made->top = made->pivot = rig_rest_position(rig, leg->bones[0]);
    made->fetlock = leg->tip;
    const vec3 line = v3_sub(made->top, made->fetlock);
    const bool upright = made->upright = fabsf(line.x) < 0.4f * line.y;
    lp_jointed_measure(rig, leg, front, &made->limb);

    made->blade = add_handle(frame, leg->blade, true);
    if (made->blade != LOPE_NONE)
        made->pivot = rig_rest_position(rig, leg->blade);
    else if (front && upright)
        made->pivot.y = clampf(blade_height * frame->size, made->top.y, 1.6f * made->top.y);
    made->swings_blade = v3_distance(made->pivot, made->top) > 0;
    made->first_bone = frame->handle_count;
    for (int32_t i = 0; i < leg->bone_count; i++)
        frame->handles[frame->handle_count++] =
            (lp_handle){.joint = leg->bones[i], .placed = i == 0 && made->blade == LOPE_NONE};
    measure_foot(rig, leg, frame, made);

    made->length = maxf(v3_distance(made->pivot, made->fetlock), 0.01f * frame->size);
    made->longest = made->length + made->limb.stretch +
                    (made->limb.pillar ? shoulder_slide : hip_slide) * frame->size;
    made->shortest = clampf(made->length - made->limb.range - shoulder_slide * frame->size,
                            0.3f * made->length, 0.9f * made->length);
    /* On the move, a leg swings evenly about its pivot, and nearer the middle line: the fores most,
     * so that the hinds pass outside them. */
    made->moving_home = upright ? v3(lerpf(0.9f, 0.66f, made->fore) * made->home.x, 0,
                                     made->home.z + 0.75f * (made->pivot.z - made->fetlock.z) -
                                         0.05f * frame->size * (1 - made->fore))
                                : made->home;
}

static void measure_trunk(const lope_rig *rig, lp_frame *frame)
{
    const lp_leg_frame *const front = &frame->legs[frame->leg_count - SIDE_COUNT];
    frame->hips = v3_lerp(frame->legs[LEFT].pivot, frame->legs[RIGHT].pivot, 0.5f);
    frame->shoulders = v3_lerp(front[LEFT].pivot, front[RIGHT].pivot, 0.5f);
    frame->length = maxf(frame->shoulders.z - frame->hips.z, 0.2f * frame->size);
    for (int32_t i = 0; i < frame->trunk.count; i++) {
        const flesh_facts flesh = flesh_of(rig, frame->handles[i].joint);
        const float z = flesh.count > 0 ? flesh.middle.z : frame->handles[i].rest_position.z;
        frame->stations[i] = clampf((z - frame->hips.z) / frame->length - 0.5f, -0.5f, 0.5f);
        frame->saddle = frame->handles[i].joint == rig->animal.saddle_joint ? i : frame->saddle;
    }
    const bool necked = frame->neck.count > 0 && frame->head != LOPE_NONE;
    const vec3 neck = necked ? v3_sub(frame->handles[frame->head].rest_position,
                                      frame->handles[frame->neck.first].rest_position)
                             : v3(0, 1, 0);
    frame->neck_rise = lerpf(0.35f, 1, smoothstep(0.3f, 0.65f, v3_unit(neck).y));
    const lp_handle *const tail = &frame->handles[frame->tail.first];
    const vec3 hang = frame->tail.count > 1
                          ? v3_sub(tail[frame->tail.count - 1].rest_position, tail->rest_position)
                          : v3(0, -1, 0);
    frame->tail_droop = clampf(-v3_unit(hang).y, 0.1f, 1);
}

/* The trunk's handle that a handle moves with. */
static int32_t carrier_of(const lp_frame *frame, int32_t handle)
{
    while (handle >= frame->trunk.count)
        handle = frame->handles[handle].anchor;
    return maxi(handle, 0);
}

void lp_frame_measure(const lope_rig *rig, lp_frame *frame)
{
    const lp_animal *const animal = &rig->animal;
    frame->size = rig->hip_height;
    frame->tempo = sqrtf(rig->hip_height / (float)LP_HORSE_HIP_HEIGHT);
    frame->leg_count = animal->leg_count;
    add_handle(frame, animal->body, true);
    frame->trunk = (lp_handle_run){0, 1 + add_run(frame, rig, &animal->spine).count};
    frame->neck = add_run(frame, rig, &animal->neck);
    frame->head = add_carried(frame, rig, rig->head);
    for (int32_t i = 0; i < frame->handle_count; i++)
        frame->handles[i].located = true;
    frame->tail = add_run(frame, rig, &animal->tail);
    frame->mane = add_run(frame, rig, &animal->mane);
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        frame->ears[side] = add_carried(frame, rig, animal->ears[side]);
    for (int32_t i = 0; i < frame->leg_count; i++)
        measure_leg(rig, i, frame);
    lp_poser_bind(rig, frame->handles, frame->handle_count, &frame->poser);
    for (lp_leg_frame *leg = frame->legs; leg < frame->legs + frame->leg_count; leg++)
        leg->carrier = carrier_of(frame, leg->first_bone);
    measure_trunk(rig, frame);
}
