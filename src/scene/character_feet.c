/* Where a character's feet are, and where the gait engine means to put them. */
#include "motion/biped/biped.h"
#include "motion/horse/horse.h"
#include "scene/character.h"

typedef struct view {
    lope_matrix to_scene;
    vec3 origin; /* The gait's, from the model's, in the world's axes. */
    sine_cosine heading;
    float unit;
} view;

static void report_foothold(const view *from, lp_foothold hold, vec3 *at, vec3 *ahead)
{
    const vec3 own = v3_unyaw(v3_add(from->origin, hold.at), from->heading);
    const vec3 way = v3_unyaw(v3_yaw(v3(0, 0, 1), sin_cos(hold.yaw)), from->heading);
    const vec3 uphill = v3(way.x, v3_dot(v3_yaw(way, from->heading), hold.slope), way.z);
    *at = matrix_point(&from->to_scene, v3_scale(own, 1 / from->unit));
    *ahead = v3_unit(matrix_direction(&from->to_scene, uphill));
}

/* The keyed styles plan nothing, so their feet are found in the pose. */
static lp_foot_place keyed_foot(const lp_character *character, const view *from, int32_t side)
{
    const lope_rig *const rig = character->rig;
    const lp_limb *const leg = &rig->legs[side];
    const int32_t joint = leg->end != LOPE_NONE     ? leg->end
                          : leg->lower != LOPE_NONE ? leg->lower
                                                    : leg->upper;
    const lope_matrix foot =
        lp_joint_matrix(character->skeleton, character->pose->blocks, joint, LOPE_NONE);
    vec3 at = matrix_origin(&foot);
    at.y = rig_origin_offset(rig).y / rig->unit;
    return (lp_foot_place){
        matrix_point(&from->to_scene, at), v3_unit(matrix_direction(&from->to_scene, rig->forward)),
        .down = lope_biped_foot_down(character->biped, role_of(LOPE_PART_FOOT, side).side)};
}

int32_t lp_character_feet(const lope_scene *scene, const lp_character *character,
                          lp_foot_place feet[SIDE_COUNT * MOST_PAIRS])
{
    const lope_horse *const horse = character->horse;
    const lope_biped *const biped = character->biped;
    if ((!horse && !biped) || character->lock.on)
        return 0;
    const lp_travel *const travel = horse ? &horse->state.now.travel : &biped->state.travel;
    const lp_gait *const gait = horse ? &horse->state.now.gait : &biped->state.gait;
    const lp_place place = lp_character_place(character);
    const bool airborne = biped && biped->state.reactions.airborne;
    const view from = {lp_character_to_scene(scene, character),
                       point_sub(travel->origin, place.position),
                       sin_cos(wrap_turns(place.heading)), character->rig->unit};
    const int32_t count = lope_rig_leg_count(character->rig);
    for (int32_t i = 0; i < count; i++) {
        if (biped && character->style != LOPE_STYLE_PLANTED) {
            feet[i] = keyed_foot(character, &from, i);
            continue;
        }
        const lope_side side = role_of(LOPE_PART_FOOT, i % SIDE_COUNT).side;
        report_foothold(&from, gait->legs[i].now, &feet[i].at, &feet[i].ahead);
        report_foothold(&from, gait->legs[i].goal, &feet[i].goal, &feet[i].goal_ahead);
        feet[i].down = horse ? lope_horse_hoof_down(horse, side, i / SIDE_COUNT)
                             : lope_biped_foot_down(biped, side);
        feet[i].planned = gait->legs[i].swinging && !airborne;
    }
    return count;
}
