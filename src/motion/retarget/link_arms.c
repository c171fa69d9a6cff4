/* Pairs two bipeds' arms and fingers. Each bone is first laid as the source's lies at rest, so that
 * a T pose and an A pose can drive one another. */
#include "anim/joints.h"
#include "motion/reach.h"
#include "motion/retarget/retargeter.h"

enum {
    MOST_DIGITS = 8,
    MOST_DIGIT_JOINTS = 6,
    KNUCKLES = 3
};

typedef struct digit {
    int32_t joints[MOST_DIGIT_JOINTS];
    int32_t count, bone_count; /* The last joint may only mark the tip. */
} digit;

typedef struct hand {
    digit thumb, fingers[MOST_DIGITS]; /* From the forefinger on. */
    int32_t finger_count;
    vec3 along, across; /* Zero if there are too few fingers to tell. */
} hand;

typedef struct node_facts {
    int32_t bones_below;
    bool has_flesh;
} node_facts;

static node_facts *gather_facts(const lope_rig *rig, lp_arena *arena)
{
    const lope_skeleton *const skeleton = rig->skeleton;
    node_facts *const facts = LP_NEW(arena, node_facts, skeleton->joint_count);
    for (int32_t i = 0; facts && i < rig->flesh_count; i++)
        facts[rig->flesh[i].joint].has_flesh = true;
    for (int32_t i = skeleton->joint_count - 1; facts && i >= skeleton->root_count; i--) {
        const lp_link link = skeleton->order[i];
        facts[link.parent].bones_below += facts[link.joint].bones_below + rig->bones[link.joint];
    }
    return facts;
}

static int32_t words_of(const lope_rig *rig, int32_t joint)
{
    return lp_name_words(lope_skeleton_name(rig->skeleton, joint));
}

static vec3 span(const lope_rig *rig, int32_t from, int32_t to)
{
    return v3_sub(rig_rest_position(rig, to), rig_rest_position(rig, from));
}

/* The bones from the wrist to this tip. None, for a socket or a prop, or a joint elsewhere. */
static digit digit_to(const lope_rig *rig, const node_facts *facts, int32_t wrist, int32_t tip)
{
    int32_t upward[MOST_DIGIT_JOINTS], count = 0, at = tip;
    for (; at != wrist && at != LOPE_NONE && count < MOST_DIGIT_JOINTS;
         at = rig->skeleton->parents[at])
        upward[count++] = at;
    const int32_t words = words_of(rig, tip);
    digit d = {0};
    if (at != wrist || count < (words & WORD_DIGIT ? 1 : 2) || (words & WORD_ACCESSORY))
        return d;
    bool moves = rig->flesh_count == 0 || (words & WORD_DIGIT);
    while (count > 0) {
        moves |= facts[upward[count - 1]].has_flesh;
        d.joints[d.count++] = upward[--count];
    }
    const bool marker = (words & WORD_HELPER) || (rig->flesh_count > 0 && !facts[tip].has_flesh);
    d.bone_count = d.count - (marker && d.count > KNUCKLES);
    return moves ? d : (digit){0};
}

static vec3 digit_direction(const lope_rig *rig, int32_t wrist, const digit *d)
{
    return v3_unit(span(rig, d->count > 1 ? d->joints[0] : wrist, d->joints[d->count - 1]));
}

/* The one so named, or else the one that most leaves the line of the hand. */
static int32_t find_thumb(const lope_rig *rig, int32_t wrist, const hand *h)
{
    vec3 along = {0};
    for (int32_t i = 0; i < h->finger_count; i++) {
        if (words_of(rig, h->fingers[i].joints[0]) & WORD_THUMB)
            return i;
        along = v3_add(along, span(rig, wrist, h->fingers[i].joints[h->fingers[i].count - 1]));
    }
    int32_t thumb = LOPE_NONE;
    float straightest = 0.93f;
    for (int32_t i = 0; h->finger_count > 1 && i < h->finger_count; i++) {
        const float cosine = v3_dot(digit_direction(rig, wrist, &h->fingers[i]), v3_unit(along));
        thumb = cosine < straightest ? i : thumb;
        straightest = minf(cosine, straightest);
    }
    return thumb;
}

/* A bone of the palm starts near the wrist. */
static void drop_palm(const lope_rig *rig, int32_t wrist, digit *d)
{
    while (d->bone_count > KNUCKLES && v3_length(span(rig, wrist, d->joints[0])) <
                                           0.6f * v3_length(span(rig, wrist, d->joints[1]))) {
        d->count--;
        d->bone_count--;
        memmove(d->joints, d->joints + 1, (size_t)d->count * sizeof *d->joints);
    }
}

/* The forefinger is beside the thumb, or else furthest forward. */
static float finger_order(const lope_rig *rig, const hand *h, const digit *d)
{
    return h->thumb.count ? v3_length(span(rig, h->thumb.joints[h->thumb.count / 2], d->joints[0]))
                          : -rig_rest_position(rig, d->joints[0]).z;
}

static hand find_hand(const lope_rig *rig, const node_facts *facts, int32_t wrist)
{
    hand h = {0};
    for (int32_t joint = 0; joint < rig->skeleton->joint_count && h.finger_count < MOST_DIGITS;
         joint++)
        if (wrist != LOPE_NONE && rig->bones[joint] && facts[joint].bones_below == 0) {
            h.fingers[h.finger_count] = digit_to(rig, facts, wrist, joint);
            h.finger_count += h.fingers[h.finger_count].count > 0;
        }
    const int32_t thumb = find_thumb(rig, wrist, &h);
    if (thumb != LOPE_NONE) {
        h.thumb = h.fingers[thumb];
        h.fingers[thumb] = h.fingers[--h.finger_count];
    }
    for (int32_t i = 0; i < h.finger_count; i++) {
        digit d = h.fingers[i];
        drop_palm(rig, wrist, &d);
        h.along = v3_add(h.along, span(rig, wrist, d.joints[0]));
        int32_t at = i;
        for (; at > 0 && finger_order(rig, &h, &h.fingers[at - 1]) > finger_order(rig, &h, &d);
             at--)
            h.fingers[at] = h.fingers[at - 1];
        h.fingers[at] = d;
    }
    if (h.finger_count > 1)
        h.across = span(rig, h.fingers[0].joints[0], h.fingers[h.finger_count - 1].joints[0]);
    return h;
}

static void link_digit(lope_retargeter *r, const digit *target, const digit *source, quat align)
{
    for (int32_t i = 0; i < mini(mini(target->bone_count, source->bone_count), KNUCKLES); i++) {
        if (i + 1 < target->count && i + 1 < source->count)
            align =
                lp_retarget_align(align, span(r->target, target->joints[i], target->joints[i + 1]),
                                  span(r->source, source->joints[i], source->joints[i + 1]));
        lp_retarget_link(r, target->joints[i], source->joints[i], align);
    }
}

static quat align_hand(quat align, const hand *target, const hand *source)
{
    /* One finger, or a mitten, does not mark the middle of the palm. */
    if (target->finger_count < 2 || source->finger_count < 2)
        return align;
    align = lp_retarget_align(align, target->along, source->along);
    const vec3 along = v3_unit(source->along);
    const vec3 from = v3_reject(quat_rotate(align, target->across), along);
    const vec3 to = v3_reject(source->across, along);
    const float roll = arc_tangent(v3_dot(v3_cross(from, to), along), v3_dot(from, to));
    return quat_unit(quat_mul(quat_about(along, roll), align));
}

static void link_hand(lope_retargeter *r, int32_t side, const hand *target, const hand *source,
                      quat align)
{
    align = align_hand(align, target, source);
    lp_retarget_link(r, r->target->arms[side].end, r->source->arms[side].end, align);
    link_digit(r, &target->thumb, &source->thumb, align);
    const int32_t gaps = maxi(target->finger_count - 1, 1);
    for (int32_t i = 0; source->finger_count > 0 && i < target->finger_count; i++)
        link_digit(r, &target->fingers[i],
                   &source->fingers[(i * (source->finger_count - 1) + gaps / 2) / gaps], align);
}

/* The bone above the upper arm, if it carries nothing else of note. */
static int32_t collarbone(const lope_rig *rig, int32_t side)
{
    const int32_t joint = rig->skeleton->parents[rig->arms[side].upper];
    const int32_t others[] = {rig->chest, rig->head, rig->arms[1 - side].upper};
    for (int32_t i = 0; joint != LOPE_NONE && i < LP_COUNT(others); i++)
        if (others[i] != LOPE_NONE && lp_skeleton_within(rig->skeleton, others[i], joint))
            return LOPE_NONE;
    return joint != LOPE_NONE && rig->bones[joint] ? joint : LOPE_NONE;
}

/* Returns how the forearm is aligned. */
static quat link_arm(lope_retargeter *r, int32_t side)
{
    const lope_rig *const t = r->target, *const s = r->source;
    const lp_limb *const target = &t->arms[side], *const source = &s->arms[side];
    lp_retarget_link(r, collarbone(t, side), collarbone(s, side), quat_identity());
    const vec3 elbow = reach_rest_middle(t, target), source_elbow = reach_rest_middle(s, source);
    const quat upper =
        lp_retarget_align(quat_identity(), v3_sub(elbow, rig_rest_position(t, target->upper)),
                          v3_sub(source_elbow, rig_rest_position(s, source->upper)));
    const quat lower =
        lp_retarget_align(upper, v3_sub(target->tip, elbow), v3_sub(source->tip, source_elbow));
    lp_retarget_link(r, target->upper, source->upper, upper);
    lp_retarget_link(r, target->lower, source->lower, lower);
    if (target->detached) {
        r->targets[target->end].placed = true;
        lp_retarget_link(r, target->end, limb_last(source), lower);
    }
    return lower;
}

lope_status lp_retarget_link_arms(lope_retargeter *r, lope_error *error)
{
    lp_arena scratch = lp_arena_make(&r->arena.allocator);
    const node_facts *const target_facts = gather_facts(r->target, &scratch);
    const node_facts *const source_facts = gather_facts(r->source, &scratch);
    const bool failed = scratch.failed;
    for (int32_t side = 0; !failed && side < SIDE_COUNT; side++) {
        if (r->target->arms[side].upper == LOPE_NONE || r->source->arms[side].upper == LOPE_NONE)
            continue;
        const hand target = find_hand(r->target, target_facts, r->target->arms[side].end);
        const hand source = find_hand(r->source, source_facts, r->source->arms[side].end);
        link_hand(r, side, &target, &source, link_arm(r, side));
    }
    lp_arena_release(scratch);
    return failed ? LP_NO_MEMORY(error) : LOPE_OK;
}
