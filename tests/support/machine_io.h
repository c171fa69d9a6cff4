/* A machine, written in a test's own text with ' for ", playing on a model whose clips give away
 * their time and weight in Root's x. */
#ifndef MACHINE_IO_H
#define MACHINE_IO_H

#include <lope/asset_machine.h>
#include <lope/machine.h>

#include "support/sketch_io.h"

enum {
    NODE_ROOT,
    NODE_LEFT,
    NODE_RIGHT,
    NODE_HIPS,
    NODE_FACE
};

/* Clips of a second, but for Slow's two:
 *   Zero, Ten, Hundred  hold Root at that x      Ramp, Slow  take it from 0 to 1, with events
 *   Wave    lifts and turns Arm.L                Smile       takes the morph from 0 to 1
 *   Stride  takes Hips 2 along Z                 Veer        does too, turning a quarter left */
lope_asset *machine_model(void);

typedef struct player {
    lope_asset *asset;
    lope_graph *graph;
    lope_machine *machine;
    lope_pose *pose;
} player;

/* `members` follow the version and these parameters: floats x and y, int n, bools a and b, and
 * triggers t and u. */
lope_status machine_try(lope_asset *asset, const char *members);
player player_make(const char *members);
/* Plays the asset's first machine. `def` may be NULL. */
player player_of(lope_asset *asset, lope_machine_def *def);
/* The members of a machine's only layer, which is called Base. */
player player_of_layer(const char *members);
void player_release(player *p);

void player_set(const player *p, const char *parameter, double value);
double player_get(const player *p, const char *parameter);
void player_step(const player *p, float dt);
lope_transform player_joint(const player *p, int32_t joint);
float player_x(const player *p);
const char *player_state(const player *p, int32_t layer);
/* The last update's, such as "-A +B tick". Good until the next call. */
const char *player_events(const player *p);

#define assert_state(p, path) assert_string_equal(player_state((p), 0), (path))

/* Every feature but gaits, for the tests that hold of any machine. */
extern const char machine_of_everything[];
/* Changes some of its parameters at random. */
void player_meddle(const player *p, dice *d);

#endif
