/* Puts builtin:horse together. */
#include "io/builtin/horse.h"

#include "io/builtin/horse_parts.h"

static void finish(lp_cage *cage, const void *user)
{
    const lope_horse_profile *profile = user;
    const lp_form smooth = lp_form_make(cage);
    if (cage->arena->failed)
        return;
    lp_horse_loosen_skin(cage);
    lp_horse_paint(&smooth, profile);
    lp_horse_carve(&smooth, profile);
    const lp_form carved = lp_form_make(cage);
    lp_horse_add_face(&carved);
    lp_horse_grow_hair(&carved, profile);
    lp_horse_tack_up(&carved);
    lp_horse_build_surface(profile, cage);
}

static uint32_t hex_from_colour(vec3 colour)
{
    const vec3 steps = v3_madd(v3(0.5f, 0.5f, 0.5f), colour, 255);
    return (uint32_t)steps.x << 16 | (uint32_t)steps.y << 8 | (uint32_t)steps.z;
}

lope_status lp_horse_write(const lope_horse_profile *profile, lope_asset *asset, lope_error *error)
{
    lope_horse_profile full;
    LP_TRY(lp_horse_profile_read(profile, &full, error));
    lp_figure_joint joints[HORSE_JOINTS];
    lp_horse_build_joints(&full, joints);
    const lp_figure_material materials[HORSE_MATERIALS] = {
        [COAT] = {"Coat", FIGURE_PAINTED, 0.55f},
        [HORN] = {"Hooves", FIGURE_PAINTED, 0.45f},
        [HAIR] = {"Hair", FIGURE_PAINTED, 0.6f},
        [EYES] = {"Eyes", FIGURE_PAINTED, 0.15f},
        [LEATHER] = {"Leather", hex_from_colour(full.leather), 0.5f},
        [SEAT] = {"Seat", hex_from_colour(v3_scale(full.leather, 0.75f)), 0.4f},
        [CLOTH] = {"Cloth", hex_from_colour(full.cloth), 0.9f},
        [TRIM] = {"Trim", 0xe9dfc6, 0.9f},
        [STEEL] = {"Steel", 0xc4c8ce, 0.3f},
    };
    const lp_figure horse = {"Horse",         joints,         materials, HORSE_JOINTS,
                             HORSE_MATERIALS, lp_horse_shape, finish,    &full};
    return lp_figure_write(&horse, asset, error);
}
