/* Puts builtin:horse together. */
#include "io/builtin/horse.h"

#include "io/builtin/horse_parts.h"

static void finish(lp_cage *cage, const void *user)
{
    const lope_horse_profile *profile = user;
    for (int32_t i = 0; i < cage->vertex_count; i++)
        cage->vertices[i].colour = profile->coat;
}

lope_status lp_horse_write(const lope_horse_profile *profile, lope_asset *asset, lope_error *error)
{
    lope_horse_profile full;
    LP_TRY(lp_horse_profile_read(profile, &full, error));
    lp_figure_joint joints[HORSE_JOINTS];
    for (int32_t j = 0; j < HORSE_JOINTS; j++)
        joints[j] = lp_horse_joint(j);
    const lp_figure_material materials[] = {
        [COAT] = {"Coat", FIGURE_PAINTED, 0.55f},
        [HORN] = {"Hooves", 0x38322e, 0.45f},
    };
    const lp_figure horse = {"Horse",        joints, materials, HORSE_JOINTS, LP_COUNT(materials),
                             lp_horse_shape, finish, &full};
    return lp_figure_write(&horse, asset, error);
}
