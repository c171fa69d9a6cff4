/* What feet have done: the prints that they leave, and the chart of the driven character's. */
#include <stdlib.h>

#include "inside.h"

enum {
    MOST_PRINTS = 96,
    MOST_FEET = SIDE_COUNT * MOST_PAIRS,
    MOST_WALKERS = 16
};

/* As the skeleton's sides are coloured. */
static const vec3 side_colours[SIDE_COUNT] = {{0.95f, 0.22f, 0.02f}, {0.02f, 0.25f, 0.90f}};
static const vec3 contact_colour = {0.02f, 0.55f, 0.16f};

struct studio_trail {
    lp_oval prints[MOST_PRINTS]; /* A ring. */
    int64_t print_count;
    uint8_t lifted[MOST_WALKERS]; /* A bit for each foot. */
};

struct studio_trail *studio_trail_create(void)
{
    return calloc(1, sizeof(struct studio_trail));
}

void studio_trail_clear(studio *app)
{
    *app->trail = (struct studio_trail){0};
    app->chart = (studio_chart){0};
}

typedef struct walker {
    const lp_character *character;
    lp_foot_place feet[MOST_FEET];
    int32_t foot_count;
    float size;
} walker;

static bool find_walker(const studio *app, int32_t index, walker *found)
{
    const int32_t node = index < MOST_WALKERS ? studio_character_at(app, index).node : NOBODY;
    found->character = studio_find_character(app, node);
    if (!found->character)
        return false;
    found->foot_count = lp_character_feet(app->console->world.scene, found->character, found->feet);
    found->size = studio_stance_of(app, found->character).size;
    return true;
}

/* A hoof is round, and a foot lies ahead of its ankle. */
static lp_oval sole_at(const walker *who, vec3 at, vec3 ahead, vec3 colour)
{
    const bool hoof = who->character->horse;
    const float length = (hoof ? 0.14f : 0.3f) * who->size;
    return (lp_oval){v3_madd(at, ahead, (hoof ? 0.25f : 0.22f) * length), ahead, length,
                     (hoof ? 0.9f : 0.42f) * length,
                     .colour = {colour.x, colour.y, colour.z, 0.9f}};
}

static void chart(studio_chart *ring, const walker *who, uint8_t lifted)
{
    ring->leg_count = who->foot_count;
    ring->down[ring->oldest] = (uint8_t)~lifted;
    ring->bob[ring->oldest] = who->character->horse ? lope_horse_bob(who->character->horse) : 0;
    ring->oldest = (ring->oldest + 1) % CHART_SAMPLES;
}

void studio_trail_note(studio *app)
{
    struct studio_trail *const trail = app->trail;
    walker who;
    for (int32_t i = 0; find_walker(app, i, &who); i++) {
        uint32_t lifted = 0;
        for (int32_t k = 0; k < who.foot_count; k++) {
            const lp_foot_place *const foot = &who.feet[k];
            lifted |= (uint32_t)!foot->down << k;
            if (foot->down && (trail->lifted[i] & 1U << k))
                trail->prints[trail->print_count++ % MOST_PRINTS] =
                    sole_at(&who, foot->at, foot->ahead, side_colours[k % SIDE_COUNT]);
        }
        trail->lifted[i] = (uint8_t)lifted;
        if (who.character->node == app->driven && who.foot_count > 0)
            chart(&app->chart, &who, trail->lifted[i]);
    }
}

static void mark_foot(const studio *app, const walker *who, int32_t index, lp_marks *marks)
{
    const lp_foot_place *const foot = &who->feet[index];
    if (foot->planned && app->overlays.plans) {
        lp_oval plan = sole_at(who, foot->goal, foot->goal_ahead, side_colours[index % SIDE_COUNT]);
        plan.hole = 0.7f;
        lp_marks_add(marks, &plan);
    }
    if (foot->down && app->overlays.contacts) {
        lp_oval contact = sole_at(who, foot->at, foot->ahead, contact_colour);
        contact.width += 0.4f * contact.length;
        contact.length *= 1.4f;
        contact.hole = 0.82f;
        lp_marks_add(marks, &contact);
    }
}

void studio_trail_mark(const studio *app, lp_marks *marks)
{
    const struct studio_trail *const trail = app->trail;
    const lp_character *const driven = studio_find_character(app, app->driven);
    marks->corner_count = 0;
    if (driven && driven->lock.on)
        return;
    for (int32_t age = 0; app->overlays.footprints && age < MOST_PRINTS && age < trail->print_count;
         age++) {
        lp_oval print = trail->prints[(trail->print_count - 1 - age) % MOST_PRINTS];
        print.colour[3] = 0.75f * (1 - (float)age / MOST_PRINTS);
        lp_marks_add(marks, &print);
    }
    walker who;
    for (int32_t i = 0; find_walker(app, i, &who); i++)
        for (int32_t k = 0; k < who.foot_count; k++)
            mark_foot(app, &who, k, marks);
}
