/* A locked pose is found by running a stand-in up to it on level ground, so it is just what the
 * style gives at that phase, and the character itself can carry on afterwards. */
#include "scene/character.h"

/* For a human: m/s, and seconds. */
static const float walking_speed = 1.4f, running_speed = 3.5f, tick = 1.0f / 60;
static const float close_enough = 5e-4f; /* Cycles. */

enum {
    SETTLING_TICKS = 300,
    MOST_TICKS = SETTLING_TICKS + 600
};

static void run_to_phase(lope_biped *biped, const lope_rig *rig, lp_pose_lock lock)
{
    const float tempo = sqrtf(rig->hip_height / (float)LP_HUMAN_HIP_HEIGHT);
    const float speed = tempo * lerpf(running_speed, walking_speed, lock.walk_factor);
    lope_biped_input input;
    lope_biped_input_init(&input, sizeof input);
    input.walk_factor = lock.walk_factor;
    for (int32_t i = 0; i < MOST_TICKS; i++) {
        /* Aims just past the phase, which for the stepped style may be a key's threshold. */
        const float left = fraction(lock.phase + close_enough - lope_biped_phase(biped));
        const bool settled = i >= SETTLING_TICKS;
        if (settled && left <= close_enough)
            return;
        const float cadence = maxf(lope_biped_cadence(biped), 1e-3f);
        const float dt = minf(tick * tempo, settled ? 0.8f * left / cadence : INFINITY);
        input.position.x += speed * dt * rig->forward.x;
        input.position.z += speed * dt * rig->forward.z;
        lope_biped_update(biped, &input, dt);
    }
}

lope_status lp_character_pose_locked(lp_character *character, const lope_tuning *tuning,
                                     lope_error *error)
{
    lope_biped_def def;
    lope_biped_def_init(&def, sizeof def);
    def.allocator = &character->arena.allocator;
    def.rig = character->rig;
    def.tuning = tuning;
    def.style = character->lock.style;
    lope_biped *stand_in;
    LP_TRY(lope_biped_create(&def, &stand_in, error));
    run_to_phase(stand_in, character->rig, character->lock);
    lope_biped_pose(stand_in, character->pose);
    lope_biped_destroy(stand_in);
    return LOPE_OK;
}
