/* Stretches the usual horse to a profile's build. Each bone is thickened or lengthened, and
 * whatever it carries follows by its weights, so the tack still fits. */
#include "io/builtin/horse_parts.h"

#define ELBOW_HEIGHT 900.0f
#define COB_DROP 60.0f /* A cob's legs are this much shorter, and its body as much deeper. */

/* How one bone changes. Each amount is a share added to the size. */
typedef struct stretch {
    vec3 origin, axis, shift;
    float longer, wider, deeper;
} stretch;

static vec3 bone_axis(int32_t joint)
{
    return v3_unit(v3_sub(lp_horse_joint(joint + 1).position, lp_horse_joint(joint).position));
}

static stretch stretch_of(const lope_horse_profile *profile, int32_t joint)
{
    const float s = profile->stockiness;
    const int32_t left = joint >= FIRST_RIGHT ? joint - TO_RIGHT : joint;
    if (left >= NECK1 && left <= NECK4)
        return (stretch){
            .axis = bone_axis(left), .longer = profile->neck_length - 1, 0.2f * s, 0.11f * s};
    if (left >= MANE1 && left <= MANE4)
        return stretch_of(profile, lp_horse_joint(left).parent);
    if (left == HEAD || left == FORELOCK)
        return (stretch){.axis = lp_frame_ahead(&HEAD_FRAME),
                         .longer = profile->head_length - 1,
                         0.08f * s,
                         0.07f * s};
    if (left >= TAIL3 && left <= TAIL5)
        return (stretch){
            .axis = v3(0, 1, 0), .longer = profile->tail_length - 1, 0.15f * s, 0.1f * s};
    if (left == FORE_HOOF || left == HIND_HOOF)
        return (stretch){.axis = v3(0, 1, 0), .wider = 0.15f * s, 0.15f * s};
    if (left >= FOREARM && left <= HIND_PASTERN && left != THIGH)
        return (stretch){.axis = bone_axis(joint), .wider = 0.17f * s, 0.13f * s};
    return (stretch){.axis = v3(0, 0, 1), .wider = left == EAR || left == STIRRUP ? 0 : 0.11f * s};
}

static vec3 displacement(const stretch *bone, vec3 point)
{
    const vec3 offset = v3_sub(point, bone->origin), aside = v3_reject(offset, bone->axis);
    const vec3 thickened = v3_mul(aside, v3(bone->wider, bone->deeper, bone->deeper));
    return v3_madd(v3_add(bone->shift, thickened), v3_sub(offset, aside), bone->longer);
}

/* The ground and the hip stay where they are, until the whole is scaled. */
static vec3 proportion(const lope_horse_profile *profile, vec3 point)
{
    const float hip = lp_horse_joint(THIGH).position.y;
    const float share = minf(point.y / ELBOW_HEIGHT, (hip - point.y) / (hip - ELBOW_HEIGHT));
    point.y -= COB_DROP * profile->stockiness * maxf(share, 0);
    return v3_scale(point, profile->hip_height / (hip / 1000));
}

static void stretch_bones(const lope_horse_profile *profile, stretch *bones)
{
    for (int32_t j = 0; j < HORSE_JOINTS; j++) {
        const lp_figure_joint joint = lp_horse_joint(j);
        bones[j] = stretch_of(profile, j);
        bones[j].origin = joint.position;
        if (j != ROOT)
            bones[j].shift = displacement(&bones[joint.parent], joint.position);
    }
}

void lp_horse_build_joints(const lope_horse_profile *profile, lp_figure_joint *joints)
{
    stretch bones[HORSE_JOINTS];
    stretch_bones(profile, bones);
    for (int32_t j = 0; j < HORSE_JOINTS; j++) {
        joints[j] = lp_horse_joint(j);
        joints[j].position = proportion(profile, v3_add(bones[j].origin, bones[j].shift));
    }
}

void lp_horse_build_surface(const lope_horse_profile *profile, lp_cage *cage)
{
    stretch bones[HORSE_JOINTS];
    stretch_bones(profile, bones);
    for (int32_t i = 0; i < cage->vertex_count; i++) {
        lp_cage_vertex *vertex = &cage->vertices[i];
        const vec3 usual = v3_scale(vertex->position, 1 / MILLIMETRE);
        vec3 point = usual;
        for (int32_t j = 0; j < HORSE_JOINTS; j++)
            if (vertex->weights[j] > 0)
                point = v3_madd(point, displacement(&bones[j], usual), vertex->weights[j]);
        point.y = usual.y > 0 ? point.y : 0; /* Rounding must not lift a sole. */
        vertex->position = v3_scale(proportion(profile, point), MILLIMETRE);
    }
}
