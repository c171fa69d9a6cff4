/* Pairs the joints of two trunks. Chains of unlike length meet by the share of the way along. */
#include "anim/joints.h"
#include "motion/retarget/retargeter.h"
#include "motion/rig/root.h"

typedef struct chain {
    int32_t joints[MOST_PATH_JOINTS], count;
    float places[MOST_PATH_JOINTS]; /* Never decreasing. */
} chain;

void lp_retarget_link(lope_retargeter *r, int32_t target, int32_t source, quat align)
{
    if (target == LOPE_NONE || source == LOPE_NONE)
        return;
    lp_target_joint *const joint = &r->targets[target];
    joint->from = joint->to = source;
    joint->share = 0;
    joint->align = align;
    joint->linked = joint->turned = r->sources[source].used = true;
}

quat lp_retarget_align(quat before, vec3 target, vec3 source)
{
    const vec3 from = v3_unit(quat_rotate(before, target)), to = v3_unit(source);
    return v3_is_zero(from) || v3_is_zero(to) ? before : quat_mul(quat_between(from, to), before);
}

static void add(chain *c, int32_t joint)
{
    if (joint != LOPE_NONE && c->count < MOST_PATH_JOINTS)
        c->joints[c->count++] = joint;
}

/* Joints that coincide still get places of their own. */
static chain measured(const lope_rig *rig, chain c)
{
    for (int32_t i = 1; i < c.count; i++)
        c.places[i] = c.places[i - 1] + 1e-3f * rig->hip_height +
                      v3_distance(rig_rest_position(rig, c.joints[i - 1]),
                                  rig_rest_position(rig, c.joints[i]));
    for (int32_t i = 1; i < c.count; i++)
        c.places[i] /= c.places[c.count - 1];
    return c;
}

/* Both ends, and the bones between. */
static chain chain_between(const lope_rig *rig, int32_t top, int32_t end)
{
    chain upward = {0}, c = {0};
    const bool joined = end != LOPE_NONE && lp_skeleton_within(rig->skeleton, end, top);
    for (int32_t at = end; joined && at != top && upward.count < MOST_PATH_JOINTS - 1;
         at = rig->skeleton->parents[at])
        if (rig->bones[at])
            add(&upward, at);
    add(&c, top);
    while (upward.count > 0)
        add(&c, upward.joints[--upward.count]);
    return measured(rig, c);
}

static chain chain_of(const lope_rig *rig, int32_t first, const lp_joint_list *list, int32_t last)
{
    chain c = {0};
    add(&c, first);
    for (int32_t i = 0; i < list->count; i++)
        add(&c, list->joints[i]);
    add(&c, last);
    return measured(rig, c);
}

static float place_of_pair(const lope_rig *rig, const lp_animal_leg *pair)
{
    return 0.5f * (rig_rest_position(rig, pair[LEFT].bones[0]).z +
                   rig_rest_position(rig, pair[RIGHT].bones[0]).z);
}

/* An animal's trunk need not be a chain, so its bones are ordered from the hind legs (0) to the
 * forelegs (1). */
static chain trunk_of(const lope_rig *rig)
{
    const lp_animal *const animal = &rig->animal;
    const float back = place_of_pair(rig, animal->legs);
    const float front = place_of_pair(rig, &animal->legs[animal->leg_count - SIDE_COUNT]);
    chain c = {0};
    for (int32_t i = -1; i < animal->spine.count; i++) {
        const int32_t joint = i < 0 ? animal->body : animal->spine.joints[i];
        const float place =
            (rig_rest_position(rig, joint).z - back) / maxf(front - back, 0.1f * rig->hip_height) +
            1e-3f * (float)i;
        int32_t at = c.count++;
        for (; at > 0 && c.places[at - 1] > place; at--) {
            c.places[at] = c.places[at - 1];
            c.joints[at] = c.joints[at - 1];
        }
        c.places[at] = place;
        c.joints[at] = joint;
    }
    return c;
}

/* Links the target's joints from `first` on. */
static void link_chain(lope_retargeter *r, chain target, chain source, int32_t first)
{
    for (int32_t i = first; source.count > 0 && i < target.count; i++) {
        int32_t from = 0;
        while (from + 1 < source.count && source.places[from + 1] <= target.places[i])
            from++;
        lp_retarget_link(r, target.joints[i], source.joints[from], quat_identity());
        if (from + 1 == source.count)
            continue;
        lp_target_joint *const joint = &r->targets[target.joints[i]];
        joint->to = source.joints[from + 1];
        joint->share = maxf(target.places[i] - source.places[from], 0) /
                       maxf(source.places[from + 1] - source.places[from], 1e-6f);
        r->sources[joint->to].used = true;
    }
}

static void link_animal(lope_retargeter *r)
{
    const lope_rig *const t = r->target, *const s = r->source;
    link_chain(r, trunk_of(t), trunk_of(s), 0);
    link_chain(r, chain_of(t, t->chest, &t->animal.neck, t->head),
               chain_of(s, s->chest, &s->animal.neck, s->head), 1);
    link_chain(r, chain_of(t, LOPE_NONE, &t->animal.tail, LOPE_NONE),
               chain_of(s, LOPE_NONE, &s->animal.tail, LOPE_NONE), 0);
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        lp_retarget_link(r, t->animal.ears[side], s->animal.ears[side], quat_identity());
}

void lp_retarget_link_trunk(lope_retargeter *r)
{
    const lope_rig *const t = r->target, *const s = r->source;
    if (t->animal.leg_count) {
        link_animal(r);
    } else {
        link_chain(r, chain_between(t, t->hips, t->chest), chain_between(s, s->hips, s->chest), 0);
        link_chain(r, chain_between(t, t->chest, t->head), chain_between(s, s->chest, s->head), 1);
    }
    r->targets[rig_body(t)].placed = r->sources[rig_body(s)].used = true;
    const int32_t source_root = lp_rig_find_root(s), target_root = lp_rig_find_root(t);
    const bool rooted = source_root != LOPE_NONE && target_root != LOPE_NONE;
    r->source_root = rooted ? source_root : LOPE_NONE;
    r->target_root = rooted ? target_root : LOPE_NONE;
    lp_retarget_link(r, r->target_root, r->source_root, quat_identity());
    if (rooted)
        r->targets[r->target_root].placed = true;
}
