#include "io/builtin/yard.h"

#include <string.h>

#include "base/matrix.h"
#include "io/builtin/props.h"
#include "io/edit.h"

enum {
    RED = 0xC8452F,
    BLUE = 0x3A6EA5,
    YELLOW = 0xE3B23C,
    GREEN = 0x5B8C5A,
    WHITE = 0xE8E6E1,
    STEEL = 0x8D949B,
    TYRE = 0x2B2B2E,
    GLASS = 0xA9D3E3,
    WOOD = 0x9A6B43,
};

#define WHEEL(size)                                                                                \
    PARTS({TYRE, {0, 0, 0}, {0.25f, size, size}, AXIS_X, 16, 1},                                   \
          BOX(WHITE, 0, 0, 0, 0.28f, 0.8f * (size), 0.08f),                                        \
          BOX(YELLOW, 0, 0, 0.2f * (size), 0.28f, 0.08f, 0.4f * (size)))

/* clang-format off */
static const lp_prop props[] = {
    {"Main Camera", 0, {0, 2.5f, 11}, 0, 0, NULL},
    {"Vehicle", 0, {-3.2f, 0, 2}, 150,
     PARTS(BOX(RED, 0, 0.65f, 0, 1.4f, 0.5f, 3), {GLASS, {0, 1.15f, 0.2f}, {1.3f, 0.5f, 1.7f}, AXIS_Y, 4, 0.75f})},
    {"Wheel_FL", 1, {-0.8f, 0.36f, -0.95f}, 0, WHEEL(0.72f)},
    {"Wheel_FR", 1, {0.8f, 0.36f, -0.95f}, 0, WHEEL(0.72f)},
    {"Wheel_RL", 1, {-0.8f, 0.36f, 0.95f}, 0, WHEEL(0.72f)},
    {"Wheel_RR", 1, {0.8f, 0.36f, 0.95f}, 0, WHEEL(0.72f)},
    {"Aircraft", 0, {-2.5f, 0, -2.5f}, 130, PARTS({STEEL, {0, 0.02f, 0}, {3, 0.04f, 3}, AXIS_Y, 24, 1})},
    {"Body", 1, {0, 2.4f, 0}, 0,
     PARTS({YELLOW, {0, 0, 0.3f}, {0.7f, 0.7f, 2.8f}, AXIS_Z, 10, 0.3f}, BOX(WHITE, 0, 0.1f, -0.3f, 3.4f, 0.07f, 0.7f),
           BOX(WHITE, 0, 0.05f, 1.5f, 1.2f, 0.05f, 0.35f), {RED, {0, 0.35f, 1.5f}, {0.05f, 0.6f, 0.45f}, AXIS_Y, 4, 0.6f})},
    {"Propeller", 2, {0, 0, -1.15f}, 0,
     PARTS(BOX(TYRE, 0, 0, 0, 1.3f, 0.12f, 0.04f), {RED, {0, 0, 0}, {0.2f, 0.2f, 0.2f}, AXIS_Z, 10, 1})},
    {"Boat", 0, {3.8f, 0, -1.5f}, 220, PARTS({BLUE, {0, 0.2f, 0}, {4, 0.4f, 4}, AXIS_Y, 24, 1})},
    {"Hull", 1, {0, 0.45f, 0}, 0,
     PARTS({WOOD, {0, 0.05f, 0}, {0.7f, 0.7f, 2}, AXIS_Y, 6, 1.55f}, {WOOD, {0, 1.4f, -0.3f}, {0.08f, 2.2f, 0.08f}, AXIS_Y, 8, 1},
           {WHITE, {0, 1.55f, 0.1f}, {0.03f, 1.7f, 1.5f}, AXIS_Y, 4, 0.2f})},
    {"SomeVehicle", 0, {3.6f, 0, 2.8f}, 240,
     PARTS({GREEN, {0, 0.72f, 0.2f}, {0.5f, 0.35f, 0.7f}, AXIS_Y, 4, 1.5f}, BOX(WOOD, -0.2f, 0.5f, 0.3f, 0.05f, 0.07f, 1.7f),
           BOX(WOOD, 0.2f, 0.5f, 0.3f, 0.05f, 0.07f, 1.7f), BOX(WOOD, 0, 0.25f, 0.55f, 0.45f, 0.5f, 0.05f))},
    {"Wheel", 1, {0, 0.3f, -0.5f}, 0, WHEEL(0.6f)},
    {"SomeObject", 0, {1.5f, 1.3f, 2.5f}, 0,
     PARTS({RED, {0, 0.125f, 0}, {0.35f, 0.25f, 0.35f}, AXIS_Y, 6, 0.3f}, {RED, {0, -0.15f, 0}, {0.035f, 0.3f, 0.035f}, AXIS_Y, 6, 10})},
    {"ParentObject", 0, {0.8f, 0, -3.8f}, 180, PARTS({WHITE, {0, 1.8f, 0}, {0.6f, 3.6f, 0.6f}, AXIS_Y, 10, 0.4f})},
    {"ChildObject", 1, {0, 3.7f, 0}, 0, PARTS(BOX(STEEL, 0, 0, 0, 0.35f, 0.35f, 0.8f))},
    {"Wheel", 2, {0, 0, -0.45f}, 0, PARTS(BOX(WHITE, 0, 0, 0, 2.4f, 0.2f, 0.05f), BOX(RED, 0, 0, 0, 0.2f, 2.4f, 0.06f))},
    {"Armature", 0, {0, 0, 2}, 180, PARTS({STEEL, {0, 0.45f, 0}, {0.6f, 0.9f, 0.6f}, AXIS_Y, 10, 0.4f})},
    {"Spine01", 1, {0, 0.9f, 0}, 0, PARTS({BLUE, {0, 0.3f, 0}, {0.35f, 0.6f, 0.25f}, AXIS_Y, 4, 1.4f})},
    {"Neck", 2, {0, 0.6f, 0}, 0, PARTS({STEEL, {0, 0.06f, 0}, {0.1f, 0.12f, 0.1f}, AXIS_Y, 8, 1})},
    {"Head", 3, {0, 0.25f, 0}, 0, PARTS(BOX(WHITE, 0, 0, 0, 0.3f, 0.28f, 0.28f), BOX(TYRE, 0, 0.03f, -0.14f, 0.24f, 0.07f, 0.04f))},
    {"UpperArm", 2, {-0.32f, 0.52f, 0}, 0, PARTS(BOX(STEEL, 0, -0.2f, 0, 0.12f, 0.5f, 0.12f))},
    {"Forearm", 3, {0, -0.45f, 0}, 0, PARTS(BOX(BLUE, 0, 0, -0.2f, 0.11f, 0.11f, 0.5f))},
    {"Hand", 4, {0, 0, -0.5f}, 0, PARTS({YELLOW, {0, 0, 0}, {0.16f, 0.16f, 0.14f}, AXIS_Z, 8, 1})},
};
/* clang-format on */

enum {
    SWING_KEYS = 5
};

/* A clip that turns one of the robot's joints through these degrees. */
typedef struct swing {
    const char *clip, *joint, *event;
    vec3 axis;
    float seconds, degrees[SWING_KEYS];
} swing;

static const swing swings[] = {
    {"Nod", "Neck", "nod", {1, 0, 0}, 1, {0, -18, -25, -18, 0}},
    {"Wave", "UpperArm", "wave", {1, 0, 0}, 2, {0, 110, 75, 110, 0}},
};

static lope_status add_swing(lope_asset *asset, const swing *motion, lope_error *error)
{
    float times[SWING_KEYS], values[SWING_KEYS][4];
    for (int32_t key = 0; key < SWING_KEYS; key++) {
        const quat turn = quat_about(motion->axis, motion->degrees[key] * LP_DEGREE);
        times[key] = motion->seconds * (float)key / (SWING_KEYS - 1);
        memcpy(values[key], &turn, sizeof turn);
    }
    lope_track track = {times, (const float *)values, SWING_KEYS,
                        0,     LOPE_PATH_ROTATION,    LOPE_LINEAR};
    while (strcmp(props[track.target].name, motion->joint) != 0)
        track.target++;
    const lope_event event = {motion->event, motion->seconds / 2};
    return lp_edit_add_clip(asset, &(lp_new_clip){motion->clip, &track, 1, &event, 1, NULL}, error);
}

lope_status lp_yard_write(lope_asset *asset, lope_error *error)
{
    LP_TRY(lp_props_write(asset, props, LP_COUNT(props), error));
    for (int32_t i = 0; i < LP_COUNT(swings) && !asset->arena.failed; i++)
        LP_TRY(add_swing(asset, &swings[i], error));
    return asset->arena.failed ? LP_NO_MEMORY(error) : LOPE_OK;
}
