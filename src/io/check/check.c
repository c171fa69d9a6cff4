#include "io/check/checker.h"
#include "motion/rig/roles.h"

static const float limits[FIGURE_COUNT] = {
    [FIGURE_SKATE] = 0.01f,  [FIGURE_DRAG] = 0.04f,  [FIGURE_PENETRATION] = 0.005f,
    [FIGURE_HOVER] = 0.015f, [FIGURE_SEAM] = 0.002f, [FIGURE_SEAM_KICK] = 0.06f};
/* Soles guessed from joints do not roll as the real ones would. */
static const float SKATE_LIMIT_WITHOUT_FLESH = 0.03f;

static lope_status measure(const lp_check_def *def, lp_checker *checker, lope_error *error)
{
    lp_measure *figures = checker->check->figures;
    for (int32_t i = 0; i < FIGURE_COUNT; i++)
        figures[i] = (lp_measure){NAN, limits[i], NAN};
    if (!checker->from_flesh)
        figures[FIGURE_SKATE].limit = SKATE_LIMIT_WITHOUT_FLESH;
    LP_TRY(lp_check_travel(def, checker, error));
    LP_TRY(lp_check_seam(checker, error));
    return lp_check_contact(checker, error);
}

lope_status lp_check_create(const lp_check_def *def, lp_check **check, lope_error *error)
{
    *check = NULL;
    lp_check *made = lp_owner_create(&def->asset->arena.allocator, sizeof *made);
    if (!made)
        return LP_NO_MEMORY(error);
    made->arena.limit = def->asset->arena.limit;
    made->seam_joint = LOPE_NONE;
    lp_checker checker;
    lope_status status = lp_checker_begin(def, made, &checker, error);
    if (status == LOPE_OK)
        status = measure(def, &checker, error);
    lp_checker_end(&checker);
    if (status != LOPE_OK && status != LOPE_ERROR_ARGUMENT)
        lp_error_prefix(error, "%s: animations[%d]", def->asset->warner.source, def->clip);
    *check = lp_owner_keep(made, status);
    return status;
}

const char *lp_check_foot_name(const lp_check *check, int32_t foot)
{
    if (check->foot_count > SIDE_COUNT)
        return lp_animal_leg_name(check->foot_count, foot);
    return foot == LEFT ? "left" : "right";
}

void lp_check_destroy(lp_check *check)
{
    lp_owner_destroy(check);
}
