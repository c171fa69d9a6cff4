/* A game that moves a biped about, or rides a horse, and changes its mind. */
#ifndef HOST_H
#define HOST_H

#include "motion/seeded/creature.h"

/* For a human: metres and radians a second. */
typedef struct wish {
    float ahead, left, turn;
} wish;

typedef struct host {
    creature *creature;
    lope_biped *biped;
    lope_biped_input input;
    hillside hill;
    wish wanted, now;
    float lift, climb; /* Above the ground. */
} host;

static inline void host_begin(host *h, creature *c, lope_style style)
{
    *h = (host){.creature = c};
    lope_biped_def def;
    lope_biped_def_init(&def, sizeof def);
    def.rig = c->figure.rig;
    def.style = style;
    def.ground = hillside_ground;
    def.user = &h->hill;
    assert_ok(lope_biped_create(&def, &h->biped, NULL));
    lope_biped_input_init(&h->input, sizeof h->input);
}

static inline float approach(float value, float goal, float most)
{
    return value + clampf(goal - value, -most, most);
}

static inline void host_step(host *h, float dt)
{
    const float tempo = h->creature->tempo, change = h->input.airborne ? 0 : 4 * dt / tempo;
    h->now = (wish){approach(h->now.ahead, h->wanted.ahead, change),
                    approach(h->now.left, h->wanted.left, change),
                    approach(h->now.turn, h->wanted.turn, 2 * change)};
    h->input.heading += h->now.turn * dt / tempo;
    const vec3 move = v3_yaw(v3(h->now.left, 0, h->now.ahead), sin_cos(h->input.heading));
    h->input.position.x += move.x * tempo * dt;
    h->input.position.z += move.z * tempo * dt;
    h->lift = maxf(h->lift + h->climb * dt, 0);
    h->climb = h->lift > 0 ? h->climb - 9.81f * dt : 0;
    h->input.airborne = h->lift > 0;
    h->input.position.y = hillside_height(&h->hill, h->input.position) + h->lift;
    assert_ok(lope_biped_update(h->biped, &h->input, dt));
    h->input.teleported = false;
}

/* A walk any way at all, or a run more or less ahead. */
static inline wish roll_wish(dice *d)
{
    const bool runs = roll_index(d, 3) == 0;
    const float speed = runs ? roll(d, 2.8f, 6) : roll(d, 0.7f, 1.4f);
    const float bearing = roll_index(d, 2) ? 0 : roll(d, -1, 1) * (runs ? 0.4f : LP_PI);
    return (wish){speed * cosf(bearing), speed * sinf(bearing), roll(d, -0.8f, 0.8f)};
}

typedef struct ride {
    lope_horse *horse;
    lope_rider *rider;
    lope_rider_input input;
    hillside hill;
} ride;

static inline void ride_begin(ride *r, const creature *steed, const creature *person)
{
    *r = (ride){0};
    lope_horse_def horse;
    lope_horse_def_init(&horse, sizeof horse);
    horse.rig = steed->figure.rig;
    horse.ground = hillside_ground;
    horse.user = &r->hill;
    assert_ok(lope_horse_create(&horse, &r->horse, NULL));
    lope_rider_def rider;
    lope_rider_def_init(&rider, sizeof rider);
    rider.rig = person->figure.rig;
    rider.horse = r->horse;
    assert_ok(lope_rider_create(&rider, &r->rider, NULL));
    lope_rider_input_init(&r->input, sizeof r->input);
}

static inline void ride_on(ride *r, int32_t frames, float dt)
{
    while (frames-- > 0) {
        assert_ok(lope_horse_update(r->horse, dt));
        assert_ok(lope_rider_update(r->rider, &r->input, dt));
    }
}

static inline void ride_pose(const ride *r, creature *steed, creature *person)
{
    assert_ok(lope_horse_pose(r->horse, steed->pose));
    assert_ok(lope_rider_pose(r->rider, person->pose, steed->pose));
}

static inline void ride_end(ride *r)
{
    lope_rider_destroy(r->rider);
    lope_horse_destroy(r->horse);
}

#endif
