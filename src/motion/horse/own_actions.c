/* The horse's actions at full strength, set by eye. */
#include "base/vector.h"
#include "motion/horse/moves.h"
#include "motion/horse/seats.h"

/* The hinds step under, it sits on them and rises, paws the air, and comes down. */
static const lope_curve rear[] = {
    LP_CURVE("hind_left.step", {0, 0}, {0.22f, 0.2f}, {1.96f, 0.2f}, {2.2f, 0}),
    LP_CURVE("hind_right.step", {0.2f, 0}, {0.42f, 0.16f}, {1.76f, 0.16f}, {1.98f, 0}),
    LP_CURVE("croup", {0, 0}, {0.5f, -0.17f}, {1.05f, -0.13f}, {1.5f, -0.17f}, {1.8f, -0.12f},
             {2.2f, 0}),
    LP_CURVE("withers", {0, 0}, {0.34f, -0.05f}, {0.55f, -0.02f}, {1.6f, -0.02f}, {1.88f, -0.06f},
             {2.2f, 0}),
    LP_CURVE("shift", {0, 0}, {0.45f, -0.04f}, {1.05f, 0.02f}, {1.8f, 0.03f}, {2.2f, 0}),
    LP_CURVE("rear", {0.36f, 0}, {0.7f, 0.62f}, {1.02f, 0.93f}, {1.3f, 0.9f}, {1.58f, 0.5f},
             {1.84f, 0}),
    LP_CURVE("arch", {0, 0}, {0.45f, 0.2f}, {1.05f, 0.04f}, {1.75f, 0.14f}, {2.2f, 0}),
    LP_CURVE("neck", {0, 0}, {0.28f, -0.22f}, {0.6f, -0.05f}, {1.05f, -0.25f}, {1.4f, -0.3f},
             {1.72f, 0.12f}, {1.96f, -0.2f}, {2.2f, 0}),
    LP_CURVE("head", {0, 0}, {0.3f, -0.1f}, {0.65f, -0.05f}, {1.1f, -0.35f}, {1.5f, -0.2f},
             {1.98f, 0.1f}, {2.2f, 0}),
    LP_CURVE("look", {0.6f, 0}, {1.1f, 0.2f}, {1.7f, 0}),
    LP_CURVE("tail", {0.1f, 0}, {1, 0.6f}, {1.4f, 0.6f}, {2.1f, 0}),
    LP_CURVE("left_ear", {0, 0}, {0.3f, -0.8f}, {1.8f, -0.7f}, {2.2f, 0}),
    LP_CURVE("right_ear", {0, 0}, {0.3f, -0.8f}, {1.8f, -0.7f}, {2.2f, 0}),
    LP_CURVE("front_left.carry", {0.38f, 0}, {0.56f, 1}, {1.6f, 1}, {1.79f, 0}),
    LP_CURVE("front_right.carry", {0.42f, 0}, {0.6f, 1}, {1.64f, 1}, {1.84f, 0}),
    LP_CURVE("front_left.fold", {0.38f, 0}, {0.75f, 0.36f}, {1.02f, 0.17f}, {1.3f, 0.36f},
             {1.72f, 0}),
    LP_CURVE("front_right.fold", {0.42f, 0}, {0.95f, 0.38f}, {1.25f, 0.18f}, {1.45f, 0.28f},
             {1.76f, 0}),
    LP_CURVE("front_left.reach", {0.4f, 0}, {0.68f, -0.15f}, {1, 0.3f}, {1.3f, -0.15f}, {1.8f, 0}),
    LP_CURVE("front_right.reach", {0.42f, 0}, {0.85f, -0.2f}, {1.22f, 0.25f}, {1.5f, -0.1f},
             {1.84f, 0}),
    LP_CURVE("front.curl", {0.4f, 0}, {0.75f, 1.6f}, {1.4f, 1.5f}, {1.76f, 0}),
};

/* It loads the forehand, tucks, and strikes with both hinds. */
static const lope_curve kick_hind[] = {
    LP_CURVE("shift", {0, 0}, {0.3f, 0.07f}, {0.52f, 0.1f}, {0.9f, 0}),
    LP_CURVE("croup", {0, 0}, {0.2f, -0.08f}, {0.36f, 0}, {0.7f, 0}, {0.8f, -0.05f}, {0.9f, 0}),
    LP_CURVE("withers", {0, 0}, {0.3f, -0.04f}, {0.6f, -0.04f}, {0.9f, 0}),
    LP_CURVE("tip", {0.22f, 0}, {0.42f, 0.3f}, {0.55f, 0.38f}, {0.82f, 0}),
    LP_CURVE("arch", {0, 0}, {0.4f, 0.22f}, {0.56f, -0.08f}, {0.76f, 0.1f}, {0.9f, 0}),
    LP_CURVE("neck", {0, 0}, {0.28f, -0.55f}, {0.58f, -0.45f}, {0.9f, 0}),
    LP_CURVE("head", {0, 0}, {0.3f, 0.25f}, {0.6f, 0.4f}, {0.9f, 0}),
    LP_CURVE("tail", {0.05f, 0}, {0.45f, 1.2f}, {0.6f, 1.1f}, {0.9f, 0}),
    LP_CURVE("left_ear", {0, 0}, {0.12f, -1}, {0.7f, -1}, {0.9f, 0}),
    LP_CURVE("right_ear", {0, 0}, {0.12f, -1}, {0.7f, -1}, {0.9f, 0}),
    LP_CURVE("hind.carry", {0.26f, 0}, {0.38f, 1}, {0.69f, 1}, {0.82f, 0}),
    LP_CURVE("hind.fold", {0.26f, 0}, {0.42f, 0.34f}, {0.55f, 0}, {0.68f, 0.2f}, {0.82f, 0}),
    LP_CURVE("hind_left.reach", {0.26f, 0}, {0.4f, 0.18f}, {0.55f, -0.72f}, {0.74f, 0}),
    LP_CURVE("hind_right.reach", {0.26f, 0}, {0.41f, 0.22f}, {0.57f, -0.64f}, {0.76f, 0}),
    LP_CURVE("hind.curl", {0.26f, 0}, {0.42f, 1}, {0.56f, 0.35f}, {0.68f, 0.6f}, {0.8f, 0}),
};

static const lope_curve kick_fore[] = {
    LP_CURVE("shift", {0, 0}, {0.28f, -0.08f}, {0.5f, -0.04f}, {0.8f, 0}),
    LP_CURVE("sway", {0, 0}, {0.22f, 0.035f}, {0.55f, 0.035f}, {0.8f, 0}),
    LP_CURVE("croup", {0, 0}, {0.3f, -0.07f}, {0.5f, -0.06f}, {0.8f, 0}),
    LP_CURVE("withers", {0, 0}, {0.12f, -0.015f}, {0.38f, 0.015f}, {0.7f, -0.015f}, {0.8f, 0}),
    LP_CURVE("neck", {0, 0}, {0.3f, 0.25f}, {0.5f, 0.1f}, {0.68f, -0.08f}, {0.8f, 0}),
    LP_CURVE("head", {0, 0}, {0.3f, 0.1f}, {0.5f, -0.2f}, {0.8f, 0}),
    LP_CURVE("tail", {0, 0}, {0.4f, 0.4f}, {0.8f, 0}),
    LP_CURVE("left_ear", {0, 0}, {0.12f, -1}, {0.6f, -1}, {0.8f, 0}),
    LP_CURVE("right_ear", {0, 0}, {0.12f, -1}, {0.6f, -1}, {0.8f, 0}),
    LP_CURVE("front_right.carry", {0.08f, 0}, {0.22f, 1}, {0.64f, 1}, {0.78f, 0}),
    LP_CURVE("front_right.fold", {0.08f, 0}, {0.32f, 0.36f}, {0.48f, 0.07f}, {0.62f, 0.12f},
             {0.77f, 0}),
    LP_CURVE("front_right.reach", {0.1f, 0}, {0.32f, 0.5f}, {0.47f, 0.95f}, {0.74f, 0}),
    LP_CURVE("front_right.curl", {0.08f, 0}, {0.3f, 1.6f}, {0.48f, 0.2f}, {0.62f, 0.6f},
             {0.76f, 0}),
};

/* Head down, a hop off all four, a kick from the top of it, and the fores land first. */
static const lope_curve buck[] = {
    LP_CURVE("withers", {0, 0}, {0.17f, -0.07f}, {0.29f, 0.08f}, {0.41f, 0.2f}, {0.53f, 0.05f},
             {0.66f, -0.07f}, {1.1f, 0}),
    LP_CURVE("croup", {0, 0}, {0.22f, -0.13f}, {0.43f, 0.2f}, {0.66f, -0.04f}, {0.85f, -0.02f},
             {0.98f, -0.08f}, {1.1f, 0}),
    LP_CURVE("tip", {0.34f, 0}, {0.52f, 0.35f}, {0.67f, 0.5f}, {0.98f, 0}),
    LP_CURVE("arch", {0, 0}, {0.25f, 0.2f}, {0.45f, 0.42f}, {0.68f, 0.08f}, {0.92f, 0.2f},
             {1.1f, 0}),
    LP_CURVE("neck", {0, 0}, {0.25f, -0.7f}, {0.45f, -0.8f}, {0.72f, -0.4f}, {1.1f, 0}),
    LP_CURVE("head", {0, 0}, {0.3f, 0.3f}, {0.7f, 0.45f}, {1.1f, 0}),
    LP_CURVE("roll", {0.4f, 0}, {0.68f, 0.16f}, {0.95f, 0}),
    LP_CURVE("tail", {0.1f, 0}, {0.6f, 1.2f}, {0.75f, 1.1f}, {1.1f, 0}),
    LP_CURVE("left_ear", {0, 0}, {0.12f, -1}, {0.9f, -1}, {1.1f, 0}),
    LP_CURVE("right_ear", {0, 0}, {0.12f, -1}, {0.9f, -1}, {1.1f, 0}),
    LP_CURVE("front.carry", {0.23f, 0}, {0.34f, 1}, {0.46f, 1}, {0.59f, 0}),
    LP_CURVE("front.fold", {0.23f, 0}, {0.38f, 0.1f}, {0.54f, 0}),
    LP_CURVE("front.reach", {0.3f, 0}, {0.52f, 0.42f}, {0.75f, 0}),
    LP_CURVE("front.curl", {0.23f, 0}, {0.38f, 0.8f}, {0.55f, 0}),
    LP_CURVE("hind.carry", {0.3f, 0}, {0.41f, 1}, {0.83f, 1}, {0.97f, 0}),
    LP_CURVE("hind.fold", {0.3f, 0}, {0.5f, 0.32f}, {0.67f, 0}, {0.82f, 0.2f}, {0.97f, 0}),
    LP_CURVE("hind_left.reach", {0.3f, 0}, {0.48f, 0.2f}, {0.66f, -0.6f}, {0.88f, 0}),
    LP_CURVE("hind_right.reach", {0.3f, 0}, {0.5f, 0.24f}, {0.69f, -0.72f}, {0.9f, 0}),
    LP_CURVE("hind.curl", {0.3f, 0}, {0.5f, 1}, {0.68f, 0.35f}, {0.82f, 0.6f}, {0.95f, 0}),
};

/* Times count stages: gather, push, flight, landing and recovery. See jump.c. */
static const lope_curve jump[] = {
    LP_CURVE("croup", {0, 0}, {1, -0.12f}, {1.4f, -0.15f}, {2, -0.04f}, {3, 0}, {4, -0.04f},
             {4.3f, -0.1f}, {5, 0}),
    LP_CURVE("withers", {0, 0}, {0.3f, -0.07f}, {1, -0.05f}, {3, -0.04f}, {3.5f, -0.1f},
             {4.2f, -0.02f}, {5, 0}),
    LP_CURVE("rear", {0.3f, 0}, {1.2f, 0.42f}, {1.95f, 0.62f}, {2.75f, 0}),
    LP_CURVE("tip", {2.25f, 0}, {3.05f, 0.55f}, {4.15f, 0}),
    LP_CURVE("arch", {0, 0}, {1, 0.25f}, {2, -0.05f}, {2.5f, 0.2f}, {3.1f, -0.04f}, {4, 0.25f},
             {5, 0}),
    LP_CURVE("neck", {0, 0}, {0.35f, -0.3f}, {1.1f, -0.2f}, {2, -0.65f}, {2.5f, -0.7f},
             {3.1f, 0.1f}, {4, -0.3f}, {5, 0}),
    LP_CURVE("head", {0, 0}, {1, 0}, {2.4f, 0.45f}, {3.1f, 0.25f}, {4, 0.25f}, {5, 0}),
    LP_CURVE("tail", {0, 0}, {1.5f, 0.9f}, {3.2f, 1.2f}, {5, 0}),
    LP_CURVE("left_ear", {0, 0}, {0.5f, 0.35f}, {4, 0.35f}, {5, 0}),
    LP_CURVE("right_ear", {0, 0}, {0.5f, 0.35f}, {4, 0.35f}, {5, 0}),
    LP_CURVE("front.carry", {0.65f, 0}, {1.2f, 1}, {2.7f, 1}, {3, 0}),
    LP_CURVE("front.fold", {0.4f, 0}, {1.1f, 0.3f}, {2, 0.56f}, {2.38f, 0.56f}, {2.92f, 0}),
    LP_CURVE("front.reach", {0.4f, 0}, {1, -0.4f}, {2.2f, 0.2f}, {2.8f, 1}, {3.5f, 0}),
    LP_CURVE("front.curl", {0.4f, 0}, {1.4f, 2}, {2.35f, 2.2f}, {2.92f, 0}),
    LP_CURVE("hind.carry", {2, 0}, {2.3f, 1}, {3.5f, 1}, {4, 0}),
    LP_CURVE("hind.fold", {2.05f, 0}, {2.8f, 0.38f}, {3.3f, 0.45f}, {4, 0}),
    LP_CURVE("hind.reach", {1.5f, 0}, {2.15f, -1.45f}, {2.65f, -1.1f}, {3.3f, 0.1f}, {3.8f, 0.6f},
             {4.3f, 0}),
    LP_CURVE("hind.curl", {1.8f, 0}, {2.3f, 0.9f}, {3.2f, 1.2f}, {3.95f, 0}),
};

#define ACTION(table)                                                                              \
    .size = sizeof(lope_action_def), .name = #table, .curves = (table),                            \
    .curve_count = LP_COUNT(table)

static const lope_action_def actions[] = {
    {ACTION(rear), .halts = true},      {ACTION(kick_hind), .halts = true},
    {ACTION(kick_fore), .halts = true}, {ACTION(buck), .halts = false},
    {ACTION(jump), .halts = false},
};

lope_action_def lp_own_action(int32_t action)
{
    return actions[action];
}
