/* The horse's gaits, on the left lead. Legs are left hind, right hind, left fore, right fore.
 * The walk's timing and bob follow measurements of led horses (Niknejad et al. 2023), and the
 * gallop's duty and stride those of Witte et al. 2006. The rest were set by eye. */
#include "base/vector.h"
#include "motion/horse/moves.h"
#include "motion/horse/seats.h"

/* Two breaths, with a flick of each ear and a swish of the tail. */
static const lope_curve idle[] = {
    LP_CURVE("croup", {0, -0.0035f}, {0.22f, 0.0035f}, {0.5f, -0.0035f}, {0.72f, 0.0035f}),
    LP_CURVE("withers", {0, -0.004f}, {0.22f, 0.004f}, {0.5f, -0.004f}, {0.72f, 0.004f}),
    LP_CURVE("sway", {0.1f, 0.005f}, {0.6f, -0.005f}),
    LP_CURVE("neck", {0.05f, -0.05f}, {0.3f, 0}, {0.55f, -0.04f}, {0.8f, -0.02f}),
    LP_CURVE("head", {0.1f, 0}, {0.38f, 0.04f}, {0.7f, -0.03f}),
    LP_CURVE("look", {0.05f, 0}, {0.3f, 0.09f}, {0.45f, 0.08f}, {0.75f, -0.06f}),
    LP_CURVE("tail", {0.5f, 0}, {0.6f, 0.25f}, {0.78f, 0}),
    LP_CURVE("swish", {0.53f, 0}, {0.594f, 0.55f}, {0.656f, -0.5f}, {0.72f, 0.2f}, {0.8f, 0}),
    LP_CURVE("left_ear", {0.156f, 0}, {0.19f, -0.6f}, {0.31f, -0.5f}, {0.345f, 0.1f}, {0.6f, 0.1f}),
    LP_CURVE("right_ear", {0.25f, 0.1f}, {0.69f, 0}, {0.72f, -0.7f}, {0.81f, -0.55f}, {0.845f, 0}),
};

/* Each end is highest over its own standing leg, and the head falls as the withers rise. */
static const lope_curve walk[] = {
    LP_CURVE("croup", {0.08f, -0.05f}, {0.33f, -0.005f}, {0.58f, -0.05f}, {0.83f, -0.005f}),
    LP_CURVE("withers", {0.05f, -0.012f}, {0.3f, -0.035f}, {0.55f, -0.012f}, {0.8f, -0.035f}),
    LP_CURVE("sway", {0.42f, 0.01f}, {0.92f, -0.01f}),
    LP_CURVE("roll", {0.2f, -0.05f}, {0.7f, 0.05f}),
    LP_CURVE("bend", {0.02f, 0.09f}, {0.52f, -0.09f}),
    LP_CURVE("neck", {0.07f, -0.44f}, {0.32f, -0.13f}, {0.57f, -0.44f}, {0.82f, -0.13f}),
    LP_CURVE("head", {0.1f, 0.29f}, {0.35f, 0.11f}, {0.6f, 0.29f}, {0.85f, 0.11f}),
    LP_CURVE("look", {0.05f, -0.06f}, {0.55f, 0.06f}),
    LP_CURVE("tail", {0, 0.12f}),
    LP_CURVE("swish", {0.25f, 0.07f}, {0.75f, -0.07f}),
};

static const lope_curve trot[] = {
    LP_CURVE("croup", {0.2f, -0.072f}, {0.45f, -0.018f}, {0.7f, -0.072f}, {0.95f, -0.018f}),
    LP_CURVE("withers", {0.2f, -0.062f}, {0.45f, -0.012f}, {0.7f, -0.062f}, {0.95f, -0.012f}),
    LP_CURVE("roll", {0.22f, -0.035f}, {0.72f, 0.035f}),
    LP_CURVE("bend", {0.45f, -0.04f}, {0.95f, 0.04f}),
    LP_CURVE("neck", {0.01f, -0.06f}, {0.26f, -0.1f}, {0.51f, -0.06f}, {0.76f, -0.1f}),
    LP_CURVE("tail", {0, 0.4f}),
    LP_CURVE("swish", {0.25f, 0.05f}, {0.75f, -0.05f}),
    LP_CURVE("left_ear", {0, 0.15f}),
    LP_CURVE("right_ear", {0, 0.15f}),
};

/* A rocking horse: the croup sinks over the hind legs, then the withers over the fore. */
static const lope_curve canter[] = {
    LP_CURVE("croup", {0.02f, -0.04f}, {0.3f, -0.15f}, {0.58f, -0.055f}, {0.81f, 0.055f}),
    LP_CURVE("withers", {0.02f, 0.06f}, {0.27f, -0.045f}, {0.58f, -0.095f}, {0.82f, -0.035f}),
    LP_CURVE("arch", {0.48f, -0.04f}, {0.97f, 0.16f}),
    LP_CURVE("bend", {0, 0.04f}),
    LP_CURVE("roll", {0.1f, 0.035f}, {0.55f, -0.035f}),
    LP_CURVE("neck", {0.14f, -0.13f}, {0.64f, -0.27f}),
    LP_CURVE("head", {0.16f, -0.02f}, {0.66f, 0.2f}),
    LP_CURVE("tail", {0, 0.8f}),
};

static const lope_curve gallop[] = {
    LP_CURVE("croup", {0, -0.055f}, {0.22f, -0.15f}, {0.45f, -0.07f}, {0.78f, 0.025f}),
    LP_CURVE("withers", {0.01f, 0.03f}, {0.3f, -0.06f}, {0.55f, -0.1f}, {0.76f, -0.045f}),
    LP_CURVE("arch", {0.4f, -0.08f}, {0.9f, 0.22f}),
    LP_CURVE("roll", {0.05f, 0.03f}, {0.45f, -0.03f}),
    LP_CURVE("neck", {0.08f, -0.34f}, {0.6f, -0.52f}),
    LP_CURVE("head", {0.1f, 0.26f}, {0.62f, 0.52f}),
    LP_CURVE("tail", {0, 1.2f}),
    LP_CURVE("left_ear", {0, -0.45f}),
    LP_CURVE("right_ear", {0, -0.45f}),
};

static const lope_curve back[] = {
    LP_CURVE("croup", {0.07f, -0.06f}, {0.32f, -0.04f}, {0.57f, -0.06f}, {0.82f, -0.04f}),
    LP_CURVE("withers", {0.07f, -0.02f}, {0.32f, -0.005f}, {0.57f, -0.02f}, {0.82f, -0.005f}),
    LP_CURVE("arch", {0, 0.1f}),
    LP_CURVE("roll", {0.3f, -0.04f}, {0.8f, 0.04f}),
    LP_CURVE("neck", {0.1f, 0.02f}, {0.35f, 0.08f}, {0.6f, 0.02f}, {0.85f, 0.08f}),
    LP_CURVE("head", {0, -0.25f}),
    LP_CURVE("left_ear", {0, -0.5f}),
    LP_CURVE("right_ear", {0, -0.5f}),
};

#define GAIT(table)                                                                                \
    .size = sizeof(lope_gait_def), .name = #table, .curves = (table), .curve_count = LP_COUNT(table)
#define FOOTFALLS(...) .touchdowns = (const float[]){__VA_ARGS__}, .leg_count = 4

static const lope_gait_def gaits[] = {
    {GAIT(idle), .stride_time = 8, .duty = 0.9f},
    {GAIT(walk), FOOTFALLS(0, 0.5f, 0.25f, 0.75f), .speed = 1.5f, .stride_time = 1.2f,
     .duty = 0.61f, .quickening = 0.5f, .front_lift = 0.052f, .hind_lift = 0.04f, .sink = 0.16f},
    {GAIT(trot), FOOTFALLS(0, 0.5f, 0.5f, 0), .speed = 4, .stride_time = 0.7f, .duty = 0.39f,
     .quickening = 0.3f, .front_lift = 0.11f, .hind_lift = 0.1f, .sink = 0.42f, .flourish = 0.05f},
    {GAIT(canter), FOOTFALLS(0.25f, 0, 0.5f, 0.25f), .speed = 6.5f, .stride_time = 0.56f,
     .duty = 0.32f, .quickening = 0.2f, .front_lift = 0.17f, .hind_lift = 0.13f, .sink = 0.52f,
     .flourish = 0.1f, .leads = true},
    {GAIT(gallop), FOOTFALLS(0.15f, 0, 0.49f, 0.29f), .speed = 10, .stride_time = 0.485f,
     .duty = 0.255f, .quickening = 0.22f, .front_lift = 0.22f, .hind_lift = 0.24f, .sink = 0.62f,
     .flourish = 0.35f, .leads = true},
    {GAIT(back), FOOTFALLS(0, 0.5f, 0.5f, 0), .speed = -0.8f, .stride_time = 1.3f, .duty = 0.64f,
     .quickening = 0.5f, .front_lift = 0.04f, .hind_lift = 0.05f, .sink = 0.1f},
};

lope_gait_def lp_own_gait(int32_t gait)
{
    return gaits[gait];
}
