/* Studying a biped's gait: its style, its pose held still, and trial runs. */
#include "io/files.h"
#include "script/commands/drivers.h"

/* For a human. */
static const float trial_speed = 3.5f, trial_radius = 3.5f, standing_seconds = 1,
                   running_seconds = 2;

static const char *const key_words[] = {"reach_right",  "pass_left", "reach_left",  "pass_right",
                                        "stride_right", "neutral",   "stride_left", NULL};
static const char *const trial_words[] = {"straight", "circle", "start", "stop", NULL};

typedef enum trial {
    TRIAL_STRAIGHT,
    TRIAL_CIRCLE,
    TRIAL_START,
    TRIAL_STOP
} trial;

json_t *lp_biped_progress(const lp_character *character)
{
    const lp_pose_lock lock = character->lock;
    const lp_walker *const walker = &character->walker;
    const lope_biped *const biped = character->biped;
    return json_pack("{sososososbsb}", "current_speed",
                     lp_json_float((float)walker->course.velocity.ahead), "heading",
                     lp_json_float(wrap_turns(walker->place.heading) / LP_DEGREE), "phase",
                     lp_json_float(lock.on ? lock.phase : lope_biped_phase(biped)), "walk_factor",
                     lp_json_float(lock.on ? lock.walk_factor : lope_biped_walk_factor(biped)),
                     "by_speed", walker->walk_factor < 0, "locked", lock.on);
}

static lope_status set_style(lp_call *call)
{
    lp_scene_driver *driver;
    LP_TRY(lp_summon(call, 0, CHARACTER_BIPED, &driver));
    const lp_character *const old = driver->character;
    lope_driver_id id;
    LP_TRY(lp_remake_character(call, old, (lope_style)call->values[1].index, &old->corrections,
                               old->rig->unit, &id));
    return lp_conclude_order(call, lp_driver_find(call->scene, id, LOPE_DRIVER_CHARACTER), LOPE_OK);
}

static lope_status set_walk_factor(lp_call *call)
{
    lp_scene_driver *driver;
    LP_TRY(lp_summon(call, 0, CHARACTER_BIPED, &driver));
    driver->character->walker.walk_factor =
        call->values[1].text ? (float)call->values[1].number : LOPE_BY_SPEED;
    return lp_conclude_order(call, driver, LOPE_OK);
}

static lope_status hold(lp_call *call, const lp_scene_driver *driver, lp_pose_lock lock)
{
    lp_character *const character = driver->character;
    const lp_pose_lock before = character->lock;
    character->lock = lock;
    const lope_status status =
        lock.on ? lp_character_pose_locked(character, call->console->tuning, call->error) : LOPE_OK;
    if (status == LOPE_OK)
        return lp_conclude_order(call, driver, LOPE_OK);
    character->lock = before;
    return status;
}

/* Only the stepped style shows a key just as it is written. */
static lope_status lock_key(lp_call *call)
{
    lp_scene_driver *driver;
    LP_TRY(lp_summon(call, 0, CHARACTER_BIPED, &driver));
    const int32_t key = call->values[1].index;
    return hold(call, driver,
                (lp_pose_lock){true, LOPE_STYLE_STEPPED, key >= RUN_KEY_COUNT ? 1.0f : 0.0f,
                               (float)(key % RUN_KEY_COUNT) / RUN_KEY_COUNT});
}

static lope_status lock_phase(lp_call *call)
{
    lp_scene_driver *driver;
    LP_TRY(lp_summon(call, 0, CHARACTER_BIPED, &driver));
    return hold(call, driver,
                (lp_pose_lock){true, driver->character->style, (float)call->values[2].number,
                               (float)call->values[1].number});
}

static lope_status unlock(lp_call *call)
{
    lp_scene_driver *driver;
    LP_TRY(lp_summon(call, 0, CHARACTER_BIPED, &driver));
    return hold(call, driver, (lp_pose_lock){0});
}

static lope_status run_trial(lp_call *call)
{
    lp_scene_driver *driver;
    LP_TRY(lp_summon(call, 0, CHARACTER_BIPED, &driver));
    lp_character *const character = driver->character;
    const trial which = (trial)call->values[1].index;
    const float size = character->rig->hip_height / (float)LP_HUMAN_HIP_HEIGHT, tempo = sqrtf(size);
    const float speed = call->values[2].text ? (float)call->values[2].number : trial_speed * tempo;
    character->lock.on = false;
    character->speed = which == TRIAL_START ? 0 : speed;
    character->turn_rate = which == TRIAL_CIRCLE ? -minf(speed / (trial_radius * size), 4) : 0;
    lp_walker *const walker = &character->walker;
    walker->course = (lp_course){{character->speed, 0}, character->turn_rate};
    walker->cue = which == TRIAL_START  ? call->scene->time + standing_seconds * tempo
                  : which == TRIAL_STOP ? call->scene->time + running_seconds * tempo
                                        : 0;
    walker->cue_speed = which == TRIAL_START ? speed : 0;
    lp_character_start(character);
    return lp_conclude_order(call, driver, LOPE_OK);
}

static lope_status send_home(lp_call *call)
{
    const lp_scene_driver *const driver = lp_character_at(call, call->values[0].index);
    if (!driver)
        return LP_BAD_ARGUMENT(call->error, "it is not being driven; anim.list shows what is");
    lp_character *const character = driver->character;
    lp_character_start(character->mount ? character->mount : character);
    return lp_conclude_order(call, driver, LOPE_OK);
}

const lp_command lp_biped_commands[] = {
    {"character.home", "Puts a biped or a horse back where it started", "Human", send_home,
     .parameters = {BRANCH("path")}},
    {"biped.style", "Changes a biped's style as it goes", "Runner stepped", set_style,
     .parameters = {BRANCH("path"), OF_TYPE(WORD, "style", NULL, .words = lp_style_names)}},
    {"biped.walk_factor", "Makes a biped run, at 0, or walk, at 1; left out, the speed decides",
     "Runner 0.5", set_walk_factor,
     .parameters = {BRANCH("path"), NUMBER("factor", "", NULL, 0, 1, )}},
    {"biped.lock", "Holds a biped in one of the tuning's key poses", "Runner reach_right", lock_key,
     .parameters = {BRANCH("path"), OF_TYPE(WORD, "key", NULL, .words = key_words)}},
    {"biped.phase", "Holds a biped at a phase of its cycle, in its own style", "Runner 0.3",
     lock_phase,
     .parameters = {BRANCH("path"), NUMBER("phase", NULL, NULL, 0, 1, ),
                    NUMBER("walk_factor", "0", NULL, 0, 1, )}},
    {"biped.unlock", "Lets a biped that is held move again", "Runner", unlock,
     .parameters = {BRANCH("path")}},
    {"biped.trial",
     "Runs a biped from where it started: straight, round, from a stand or to a halt",
     "Runner circle", run_trial,
     .parameters = {BRANCH("path"), OF_TYPE(WORD, "trial", NULL, .words = trial_words),
                    NUMBER("speed", "", "m/s", 0.1, 25, )}},
    {0},
};
