#include "io/builtin/course.h"

#include "base/matrix.h"
#include "io/builtin/props.h"
#include "io/edit.h"

enum {
    SAND = 0xCDBF9F,
    STONE = 0xAEB4BC,
    SLATE = 0x9AA2AD,
    RED = 0xC8452F,
    WHITE = 0xE8E6E1,
    ORANGE = 0xE8863A,
};

enum {
    SLOPE_NODE = 2
};

/* It rises 0.8 m in 5, to meet the deck. */
static const float slope_angle = -0.158655f;

#define STEP(colour, n)                                                                            \
    BOX(colour, 0, 0.08f * (5 - (n)), 0.32f * (n)-0.16f, 3, 0.16f * (5 - (n)), 0.32f)
#define STRIPE(colour, x, y)                                                                       \
    {                                                                                              \
        colour, {x, y, 0}, {0.6f, 0.09f, 0.09f}, AXIS_X, 8, 1                                      \
    }
#define POLE(y, odd, even)                                                                         \
    STRIPE(odd, -1.2f, y), STRIPE(even, -0.6f, y), STRIPE(odd, 0, y), STRIPE(even, 0.6f, y),       \
        STRIPE(odd, 1.2f, y)
#define POST(x)                                                                                    \
    BOX(WHITE, x, 0.55f, 0, 0.1f, 1.1f, 0.1f), BOX(WHITE, x, 0.03f, 0, 0.1f, 0.06f, 0.7f)
#define CONE(x, z)                                                                                 \
    {                                                                                              \
        ORANGE, {x, 0.15f, z}, {0.22f, 0.3f, 0.22f}, AXIS_Y, 10, 0.15f                             \
    }

/* Characters start at the origin and face +Z. That lane is kept clear, for the run's trials. */
/* clang-format off */
static const lp_prop props[] = {
    {"Main Camera", 0, {-5, 2, 6}, -40, 0, NULL},
    {"Ground", 0, {6.5f, 0, 1}, 0, 0, NULL},
    {"Slope", 1, {0, 0.4f, 2.5f}, 0, PARTS(BOX(SAND, 0, -0.4f, 0, 3, 0.8f, 5.0636f))},
    {"Deck", 1, {0, 0, 6}, 0, PARTS(BOX(STONE, 0, 0.4f, 0, 3.01f, 0.8f, 2))},
    {"Stairs", 1, {0, 0, 7}, 0, PARTS(STEP(SLATE, 1), STEP(STONE, 2), STEP(SLATE, 3), STEP(STONE, 4))},
    {"Jump", 0, {2.8f, 0, 11}, 0,
     PARTS(POLE(0.45f, WHITE, RED), POLE(0.8f, RED, WHITE), POST(-1.55f), POST(1.55f))},
    {"Cones", 0, {0, 0, 0}, 0, PARTS(CONE(1, 3), CONE(1, 9), CONE(1, 15), CONE(1, 21))},
};
/* clang-format on */

lope_status lp_course_write(lope_asset *asset, lope_error *error)
{
    LP_TRY(lp_props_write(asset, props, LP_COUNT(props), error));
    const lope_transform tilted = {props[SLOPE_NODE].position, quat_about_x(slope_angle),
                                   v3(1, 1, 1)};
    lp_edit_set_transform(asset, SLOPE_NODE, &tilted);
    return asset->arena.failed ? LP_NO_MEMORY(error) : LOPE_OK;
}
