/* Plays what was loaded as a game would, in a few long steps. */
#include <lope/biped.h>
#include <lope/horse.h>

#include "fuzz.h"

enum {
    STEPS = 4,
    MOST_TRIED = 8 /* Of the parameters, states or moves that an input has. */
};

static const float dt = 0.15f;

lope_pose *fuzz_pose(const lope_skeleton *skeleton)
{
    lope_pose *pose;
    PROMISE(lope_pose_create(skeleton, NULL, &pose, NULL) == LOPE_OK);
    return pose;
}

void fuzz_play_clip(const lope_clip *clip, lope_pose *pose)
{
    const float duration = lope_clip_duration(clip);
    PROMISE(duration >= 0);
    for (int32_t third = 3; third >= 0; third--)
        PROMISE(lope_clip_sample(clip, duration / 3 * (float)third, pose) == LOPE_OK);
    for (lope_wrap wrap = LOPE_WRAP_CLAMP; wrap <= LOPE_WRAP_PING_PONG; wrap++) {
        PROMISE(lope_clip_sample(clip, lope_clip_wrap(clip, wrap, 2.5), pose) == LOPE_OK);
        lope_clip_root_motion(clip, wrap, -0.5, 2.5);
        int32_t fired;
        if (lope_clip_events(clip, wrap, -0.5, 2.5, &fired, 1) > 0)
            PROMISE(lope_clip_event(clip, fired)->name);
    }
}

static void step_machine(lope_machine *machine, lope_pose *pose)
{
    PROMISE(lope_machine_update(machine, dt) == LOPE_OK);
    PROMISE(lope_machine_pose(machine, pose) == LOPE_OK);
    lope_machine_root_motion(machine);
    for (int32_t i = 0; i < lope_machine_event_count(machine); i++)
        PROMISE(lope_machine_event_at(machine, i)->name);
}

void fuzz_play_graph(const lope_graph *graph, const lope_rig *rig, lope_pose *pose)
{
    lope_machine_def def;
    lope_machine_def_init(&def, sizeof def);
    def.graph = graph;
    def.rig = rig;
    lope_machine *machine;
    lope_error error = {0};
    if (!fuzz_ok(lope_machine_create(&def, &machine, &error), &error))
        return;
    step_machine(machine, pose);
    for (int32_t i = 0; i < MOST_TRIED && lope_machine_set(machine, i, 1) == LOPE_OK; i++)
        step_machine(machine, pose);
    for (int32_t i = 0; i < MOST_TRIED && lope_machine_play(machine, i, dt * 2, 0) == LOPE_OK; i++)
        step_machine(machine, pose);
    lope_machine_destroy(machine);
}

static void play_biped(const lope_rig *rig, lope_pose *pose, const lope_tuning *tuning,
                       lope_style style)
{
    lope_biped_def def;
    lope_biped_def_init(&def, sizeof def);
    def.rig = rig;
    def.tuning = tuning;
    def.style = style;
    lope_biped *biped;
    lope_error error = {0};
    if (!fuzz_ok(lope_biped_create(&def, &biped, &error), &error))
        return;
    lope_biped_input input;
    lope_biped_input_init(&input, sizeof input);
    for (int32_t step = 0; step < STEPS; step++) {
        input.position.z += 0.2 * step;
        input.heading += 0.1f;
        lope_biped_update(biped, &input, dt);
        PROMISE(lope_biped_pose(biped, pose) == LOPE_OK);
    }
    lope_biped_destroy(biped);
}

static void step_horse(lope_horse *horse, lope_pose *pose)
{
    for (int32_t step = 0; step < STEPS; step++)
        PROMISE(lope_horse_update(horse, dt) == LOPE_OK);
    PROMISE(lope_horse_pose(horse, pose) == LOPE_OK);
}

static void play_horse(const lope_rig *rig, lope_pose *pose, const lope_moves *moves,
                       const lope_horse_profile *profile)
{
    lope_horse_def def;
    lope_horse_def_init(&def, sizeof def);
    def.rig = rig;
    def.moves = moves;
    def.profile = profile;
    lope_horse *horse;
    lope_error error = {0};
    if (!fuzz_ok(lope_horse_create(&def, &horse, &error), &error))
        return;
    lope_horse_set_gait(horse, LOPE_GAIT_WALK);
    step_horse(horse, pose);
    if (moves) { /* An input's own come last. */
        lope_horse_set_gait(horse, lope_moves_gait_count(moves) - 1);
        step_horse(horse, pose);
        lope_horse_perform(horse, lope_moves_action_count(moves) - 1, 1);
        step_horse(horse, pose);
        step_horse(horse, pose);
    }
    lope_horse_destroy(horse);
}

void fuzz_play_rig(const lope_rig *rig, lope_pose *pose, const lope_tuning *tuning,
                   const lope_moves *moves, const lope_horse_profile *profile)
{
    if (lope_rig_leg_count(rig) > 2) {
        play_horse(rig, pose, moves, profile);
        return;
    }
    play_biped(rig, pose, tuning, LOPE_STYLE_PLANTED);
    if (tuning)
        play_biped(rig, pose, tuning, LOPE_STYLE_SMOOTH);
}
