/* Draws a horse from a seed. A seed's horse is part of the interface, so draws are only ever added
 * after the last. */
#include "motion/horse/profile.h"

#include "base/def.h"
#include "base/error.h"

LP_NO_TAIL_PADDING(lope_horse_profile, cloth);

typedef struct dice {
    uint32_t seed, throws;
} dice;

/* Colours are 0xRRGGBB. A coat lies anywhere from its dark shade to its light one. */
typedef struct coat {
    float share; /* Of all horses. */
    uint32_t dark, light, points, hair;
    float dapples, dorsal_stripe;
} coat;

static const coat coats[] = {
    {0.20f, 0x7a4022, 0xa55c2c, 0x241c1a, 0x1e1918, 0, 0},       /* Bay. */
    {0.08f, 0x452a1e, 0x5a3622, 0x201a18, 0x1a1615, 0, 0},       /* Brown. */
    {0.14f, 0x96481f, 0xbc6a30, 0x8f4a24, 0x6e3216, 0, 0},       /* Chestnut. */
    {0.08f, 0x6e3820, 0xa85826, 0x7a4426, 0xe2c694, 0, 0},       /* Flaxen chestnut. */
    {0.10f, 0x29272b, 0x383335, 0x1f1d20, 0x161518, 0, 0},       /* Black. */
    {0.10f, 0x8d9096, 0xb2b4b8, 0x4a4b50, 0x55555a, 1, 0},       /* Dapple grey. */
    {0.06f, 0xd8d6d2, 0xebe8e2, 0xb4b2b0, 0xf2eee4, 0.25f, 0},   /* Light grey. */
    {0.08f, 0xb08f60, 0xcbae7e, 0x33271f, 0x2a211c, 0, 1},       /* Dun. */
    {0.08f, 0xc99655, 0xdcb47c, 0xc4975a, 0xf4ead2, 0, 0},       /* Palomino. */
    {0.04f, 0xb6824a, 0xcc9e66, 0x241c1a, 0x1e1918, 0, 0},       /* Buckskin. */
    {0.04f, 0x5f6570, 0x7c818b, 0x222227, 0x1b1b1f, 0.3f, 0.3f}, /* Blue roan. */
};

/* The fields, as runs of floats that share a range. */
#define RUN(first, last, low, high)                                                                \
    {                                                                                              \
        offsetof(lope_horse_profile, first), offsetof(lope_horse_profile, last), (low), (high)     \
    }

static const struct {
    size_t first, last;
    float low, high;
} ranges[] = {
    RUN(stride, nod, 0.5f, 1.5f),
    RUN(head_carriage, tail_carriage, -0.5f, 0.5f),
    RUN(hip_height, hip_height, 0.5f, 2),
    RUN(stockiness, stockiness, -1, 1),
    RUN(neck_length, head_length, 0.9f, 1.1f),
    RUN(mane_length, tail_length, 0.7f, 1.3f),
    RUN(coat.x, cloth.z, 0, 1),
};

void lope_horse_profile_init(lope_horse_profile *profile, size_t size)
{
    const lope_horse_profile usual = {
        .stride = 1,
        .knee_action = 1,
        .bob = 1,
        .nod = 1,
        .hip_height = 1.3f,
        .neck_length = 1,
        .head_length = 1,
        .mane_length = 1,
        .tail_length = 1,
        .coat = colour_from_hex(0x8e4a27),
        .points = colour_from_hex(coats[0].points),
        .hair = colour_from_hex(coats[0].hair),
        .blaze = 0.6f,
        .socks = {0, 0, 0.5f, 0.5f},
        .leather = colour_from_hex(0x4a2e1e),
        .cloth = colour_from_hex(0x24508f),
    };
    def_write(profile, size, &usual, sizeof usual);
}

/* False if a number is not finite. */
static bool clamp_fields(lope_horse_profile *profile)
{
    for (int32_t i = 0; i < LP_COUNT(ranges); i++)
        for (size_t at = ranges[i].first; at <= ranges[i].last; at += sizeof(float)) {
            float *value = (float *)((char *)profile + at);
            if (!isfinite(*value))
                return false;
            *value = clampf(*value, ranges[i].low, ranges[i].high);
        }
    return true;
}

lope_status lp_horse_profile_read(const lope_horse_profile *theirs, lope_horse_profile *full,
                                  lope_error *error)
{
    lope_horse_profile_init(full, sizeof *full);
    if (theirs && !def_read(full, sizeof *full, theirs))
        return LP_BAD_ARGUMENT(error, "call lope_horse_profile_init on the profile first");
    return clamp_fields(full) ? LOPE_OK
                              : LP_BAD_ARGUMENT(error, "a number in the profile is not finite");
}

static float between(dice *luck, float low, float high)
{
    return lerpf(low, high, hashed_share(luck->seed, luck->throws++));
}

/* With this chance, a value from `low` to 1; otherwise 0. */
static float marking(dice *luck, float chance, float low)
{
    const float thrown = between(luck, 0, 1);
    return thrown < chance ? lerpf(low, 1, thrown / chance) : 0;
}

static void draw_build(dice *luck, lope_horse_profile *horse)
{
    horse->stockiness = between(luck, -1, 1);
    horse->hip_height = between(luck, 1.24f, 1.36f);
    horse->neck_length = between(luck, 0.96f, 1.04f) - 0.04f * horse->stockiness;
    horse->head_length = between(luck, 0.97f, 1.03f) + 0.04f * horse->stockiness;
    horse->mane_length = between(luck, 0.8f, 1.2f) + 0.1f * horse->stockiness;
    horse->tail_length = between(luck, 0.85f, 1.15f);
}

static void draw_coat(dice *luck, lope_horse_profile *horse)
{
    const coat *kind = coats;
    float thrown = between(luck, 0, 1);
    for (; kind < coats + LP_COUNT(coats) - 1 && thrown >= kind->share; kind++)
        thrown -= kind->share;
    horse->coat =
        v3_lerp(colour_from_hex(kind->dark), colour_from_hex(kind->light), between(luck, 0, 1));
    horse->points = colour_from_hex(kind->points);
    horse->hair = colour_from_hex(kind->hair);
    horse->dapples = kind->dapples;
    horse->dorsal_stripe = kind->dorsal_stripe;
    horse->blaze = marking(luck, 0.65f, 0.15f);
    for (int32_t leg = 0; leg < LP_COUNT(horse->socks); leg++)
        horse->socks[leg] = marking(luck, leg < 2 ? 0.3f : 0.45f, 0.25f);
}

/* A cob steps short and high; an Arab floats, with its head and tail up. */
static void draw_going(dice *luck, lope_horse_profile *horse)
{
    const float stockiness = horse->stockiness;
    horse->stride = between(luck, 0.975f, 1.025f) - 0.02f * stockiness;
    horse->knee_action = between(luck, 0.92f, 1.08f) + 0.07f * stockiness;
    horse->bob = between(luck, 0.9f, 1.1f);
    horse->nod = between(luck, 0.88f, 1.12f) + 0.05f * stockiness;
    horse->head_carriage = between(luck, -0.05f, 0.05f) - 0.05f * stockiness;
    horse->tail_carriage = between(luck, -0.05f, 0.1f) + 0.25f * maxf(-stockiness, 0);
}

lope_status lope_horse_profile_make(lope_horse_profile *profile, uint32_t seed, lope_vec3 leather,
                                    lope_vec3 cloth)
{
    lope_horse_profile horse;
    if (!LP_READ_DEF(lope_horse_profile, horse, profile))
        return LOPE_ERROR_ARGUMENT;
    dice luck = {seed, 0};
    draw_build(&luck, &horse);
    draw_coat(&luck, &horse);
    draw_going(&luck, &horse);
    horse.leather = leather;
    horse.cloth = cloth;
    if (!clamp_fields(&horse))
        return LOPE_ERROR_ARGUMENT;
    def_write(profile, profile->size, &horse, sizeof horse);
    return LOPE_OK;
}
