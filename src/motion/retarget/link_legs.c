/* Measures both rigs' legs, and pairs their bones. */
#include "anim/joints.h"
#include "motion/retarget/retargeter.h"

static lp_animal_leg leg_at(const lope_rig *rig, int32_t index)
{
    if (rig->animal.leg_count)
        return rig->animal.legs[index];
    const lp_limb *const limb = &rig->legs[index];
    return (lp_animal_leg){LOPE_NONE,
                           {limb->upper, limb->lower},
                           limb->lower == LOPE_NONE ? 1 : 2,
                           limb->end,
                           limb->toe,
                           limb->detached,
                           limb->tip};
}

static vec3 bone_of(const lope_rig *rig, const lp_animal_leg *leg, int32_t bone)
{
    const vec3 end =
        bone + 1 < leg->bone_count ? rig_rest_position(rig, leg->bones[bone + 1]) : leg->tip;
    return v3_sub(end, rig_rest_position(rig, leg->bones[bone]));
}

/* A joint folds the way its rest pose shows, and one that is nearly straight folds as a knee. */
static void find_hinge(const lope_rig *rig, lp_leg_shape *shape, int32_t bone)
{
    const vec3 above = v3_unit(bone_of(rig, &shape->leg, bone - 1));
    const vec3 below = v3_unit(bone_of(rig, &shape->leg, bone));
    const vec3 axis = v3_cross(above, below);
    const bool backward = rig->animal.leg_count && axis.x < -0.05f;
    const vec3 across = v3_unit_or(v3_reject(v3(backward ? -1 : 1, 0, 0), above), v3(0, 0, 1));
    shape->hinges[bone] = v3_length(axis) > 0.45f ? v3_unit(axis) : across;
    shape->bends[bone] = arc_tangent(v3_dot(axis, shape->hinges[bone]), v3_dot(above, below));
}

/* The back and the front of the sole that a joint carries, on the ground. */
static void find_sole(const lope_rig *rig, int32_t joint, lp_carried_point *anchors)
{
    const vec3 below = v3_flat(rig_rest_position(rig, joint));
    float lowest = INFINITY;
    anchors[HEEL] = anchors[BALL] = (lp_carried_point){joint, below};
    for (int32_t pass = 0; pass < 2; pass++)
        for (const lp_flesh *flesh = rig->flesh; flesh < rig->flesh + rig->flesh_count; flesh++) {
            if (flesh->position.y > lowest + 0.02f * rig->hip_height ||
                !lp_skeleton_within(rig->skeleton, flesh->joint, joint))
                continue;
            lowest = minf(lowest, flesh->position.y);
            if (pass == 0)
                continue;
            anchors[HEEL].point.z = minf(anchors[HEEL].point.z, flesh->position.z);
            anchors[BALL].point.z = maxf(anchors[BALL].point.z, flesh->position.z);
        }
}

/* Round the side view, leaning outward and inward by turns. */
static vec3 outline_direction(int32_t index, float outward)
{
    const sine_cosine angle = sin_cos(2 * LP_PI * (float)index / OUTLINE_DIRECTIONS);
    return v3(index % 2 ? (index % 4 == 1 ? 0.3f : -0.3f) * outward : 0, -angle.cos, angle.sin);
}

/* Of the flesh that `joint` carries and `beyond` does not. */
static void add_outline(const lope_rig *rig, int32_t joint, int32_t beyond, lp_leg_shape *shape)
{
    lp_carried_point *const outline = &shape->outline[shape->outline_count];
    vec3 directions[OUTLINE_DIRECTIONS];
    for (int32_t i = 0; i < OUTLINE_DIRECTIONS; i++)
        directions[i] = outline_direction(i, shape->leg.tip.x < 0 ? -1 : 1);
    bool found = false;
    for (const lp_flesh *flesh = rig->flesh; flesh < rig->flesh + rig->flesh_count; flesh++) {
        if (!lp_skeleton_within(rig->skeleton, flesh->joint, joint) ||
            (beyond != LOPE_NONE && lp_skeleton_within(rig->skeleton, flesh->joint, beyond)))
            continue;
        for (int32_t i = 0; i < OUTLINE_DIRECTIONS; i++)
            if (!found || v3_dot(v3_sub(flesh->position, outline[i].point), directions[i]) > 0)
                outline[i] = (lp_carried_point){joint, flesh->position};
        found = true;
    }
    shape->outline_count += found ? OUTLINE_DIRECTIONS : 0;
}

static void find_outline(const lope_rig *rig, lp_leg_shape *shape)
{
    const lp_animal_leg *const leg = &shape->leg;
    if (leg->foot != LOPE_NONE || leg->bone_count == 1)
        add_outline(rig, shape->ankle.joint, leg->toe, shape);
    if (leg->toe != LOPE_NONE)
        add_outline(rig, leg->toe, LOPE_NONE, shape);
    if (shape->outline_count > 0)
        return;
    shape->outline[shape->outline_count++] = shape->anchors[HEEL];
    if (leg->toe == LOPE_NONE)
        return;
    /* A bare skeleton lands on a heel that no joint shows, and leaves by its toe's tip. */
    vec3 tip = v3_flat(rig_rest_position(rig, leg->toe));
    if (!rig->animal.leg_count)
        shape->outline[0].point.z -= 0.4f * maxf(tip.z - shape->outline[0].point.z, 0);
    shape->outline[shape->outline_count++] = (lp_carried_point){leg->toe, tip};
    for (int32_t joint = 0; joint < rig->skeleton->joint_count; joint++)
        if (rig->skeleton->parents[joint] == leg->toe)
            tip.z = maxf(tip.z, rig_rest_position(rig, joint).z);
    shape->outline[shape->outline_count++] = (lp_carried_point){leg->toe, tip};
}

static lp_leg_shape shape_of(const lope_rig *rig, int32_t index)
{
    lp_leg_shape shape = {.leg = leg_at(rig, index)};
    const lp_animal_leg *const leg = &shape.leg;
    for (int32_t bone = 0; bone < leg->bone_count; bone++) {
        shape.length += v3_length(bone_of(rig, leg, bone));
        if (bone > 0)
            find_hinge(rig, &shape, bone);
    }
    const int32_t last = leg->bones[leg->bone_count - 1];
    shape.ankle = (lp_carried_point){leg->foot != LOPE_NONE ? leg->foot : last, leg->tip};
    shape.anchors[HEEL] = shape.anchors[BALL] = shape.ankle;
    /* An animal stands on its toe. A person's foot rolls from its heel onto the toe's joint. */
    const bool on_toe = rig->animal.leg_count && leg->toe != LOPE_NONE;
    if (leg->foot != LOPE_NONE)
        find_sole(rig, on_toe ? leg->toe : leg->foot, shape.anchors);
    if (!on_toe && leg->toe != LOPE_NONE)
        shape.anchors[BALL].point = rig_rest_position(rig, leg->toe);
    find_outline(rig, &shape);
    return shape;
}

static bool fold_alike(const lp_leg_shape *a, const lp_leg_shape *b)
{
    for (int32_t bone = 1; bone < a->leg.bone_count; bone++)
        if (v3_dot(a->hinges[bone], b->hinges[bone]) < 0.5f)
            return false;
    return a->leg.bone_count == b->leg.bone_count;
}

/* Legs of unlike build share only their feet, and the rest is solved. An animal keeps its own
 * stance, where a biped takes the source's. */
static void link_bones(lope_retargeter *r, const lp_leg_link *link)
{
    const lp_animal_leg *const target = &link->target.leg, *const source = &link->source.leg;
    const bool alike = fold_alike(&link->target, &link->source);
    quat align = quat_identity();
    for (int32_t bone = 0; bone < target->bone_count; bone++) {
        if (alike && !r->target->animal.leg_count)
            align = lp_retarget_align(align, bone_of(r->target, target, bone),
                                      bone_of(r->source, source, bone));
        lp_retarget_link(r, target->bones[bone], alike ? source->bones[bone] : LOPE_NONE, align);
        r->targets[target->bones[bone]].turned = true;
    }
    lp_retarget_link(r, target->blade, source->blade, quat_identity());
}

/* A paw's flesh is on the ground, where a pastern's is held above it by the hoof. */
static bool is_paw(const lope_rig *rig, const lp_leg_shape *shape)
{
    for (int32_t i = 0; shape->outline_count >= OUTLINE_DIRECTIONS && i < shape->outline_count; i++)
        if (shape->outline[i].joint == shape->leg.foot &&
            shape->outline[i].point.y < 0.03f * rig->hip_height)
            return true;
    return false;
}

static void link_foot(lope_retargeter *r, const lp_leg_link *link)
{
    const lp_animal_leg *const target = &link->target.leg, *const source = &link->source.leg;
    const int32_t sole = link->source.anchors[HEEL].joint;
    /* A pastern flexes over a still hoof, which would rock a paw. */
    const bool both = target->toe != LOPE_NONE && source->toe != LOPE_NONE &&
                      (!is_paw(r->target, &link->target) || is_paw(r->source, &link->source));
    lp_retarget_link(r, target->foot, both ? source->foot : sole, quat_identity());
    lp_retarget_link(r, target->toe, source->toe, quat_identity());
    if (target->detached)
        r->targets[target->foot].placed = true;
    r->sources[sole].used = r->sources[link->source.ankle.joint].used = true;
    r->sources[source->bones[0]].used = true;
    for (int32_t i = 0; i < link->source.outline_count; i++)
        r->sources[link->source.outline[i].joint].used = true;
}

static vec3 top_of(const lope_rig *rig, const lp_leg_shape *shape)
{
    return rig_rest_position(rig, shape->leg.bones[0]);
}

static void find_offsets(lope_retargeter *r, lp_leg_link *link)
{
    const vec3 top = top_of(r->target, &link->target),
               source_top = top_of(r->source, &link->source);
    vec3 ankle = link->target.leg.tip, hip = top;
    if (!r->target->animal.leg_count) {
        /* Where they would be if the leg stood as the source's does at rest. */
        const vec3 leg = v3_scale(v3_sub(link->source.leg.tip, source_top), r->scale);
        ankle = v3(top.x + leg.x, ankle.y, top.z + leg.z);
        hip.y = ankle.y - leg.y;
    }
    const vec3 shift = v3_sub(ankle, link->target.leg.tip);
    for (int32_t i = 0; i < ANCHOR_COUNT; i++)
        link->offsets[i] = v3_madd(v3_add(link->target.anchors[i].point, shift),
                                   link->source.anchors[i].point, -r->scale);
    r->body_offset =
        v3_madd(r->body_offset, v3_madd(hip, source_top, -r->scale), 1 / (float)r->leg_count);
}

static float foot_length(const lope_rig *rig, const lp_leg_shape *shape)
{
    if (shape->outline_count < OUTLINE_DIRECTIONS)
        return (rig->animal.leg_count ? 0.15f : 0.28f) * rig->hip_height; /* The usual. */
    float back = INFINITY, front = -INFINITY;
    for (int32_t i = 0; i < shape->outline_count; i++) {
        back = minf(back, shape->outline[i].point.z);
        front = maxf(front, shape->outline[i].point.z);
    }
    return front - back;
}

static float oversize_of(const lope_retargeter *r, const lp_leg_link *link)
{
    const float allowed = 1.1f * r->scale * foot_length(r->source, &link->source);
    const float length = foot_length(r->target, &link->target);
    return length > allowed ? 1 - allowed / length : 0;
}

void lp_retarget_link_legs(lope_retargeter *r)
{
    float target_length = 0, source_length = 0;
    r->leg_count = lope_rig_leg_count(r->target);
    for (int32_t i = 0; i < r->leg_count; i++) {
        lp_leg_link *const link = &r->legs[i];
        *link = (lp_leg_link){.source = shape_of(r->source, i), .target = shape_of(r->target, i)};
        link_bones(r, link);
        link_foot(r, link);
        /* Animals' legs are folded to unlike degrees, so theirs are measured as they stand. */
        const bool animal = r->target->animal.leg_count;
        target_length +=
            animal ? v3_distance(top_of(r->target, &link->target), link->target.anchors[HEEL].point)
                   : link->target.length;
        source_length +=
            animal ? v3_distance(top_of(r->source, &link->source), link->source.anchors[HEEL].point)
                   : link->source.length;
    }
    r->scale = source_length > 0 ? target_length / source_length : 1;
    for (int32_t i = 0; i < r->leg_count; i++) {
        find_offsets(r, &r->legs[i]);
        r->legs[i].oversize = oversize_of(r, &r->legs[i]);
    }
}
