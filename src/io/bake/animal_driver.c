/* An animal steers itself, so this passes the commands on and watches where it goes. */
#include "base/vector.h"
#include "io/bake/driver.h"
#include "io/bake/floor.h"
#include "motion/footsteps.h"

enum {
    MOST_APPROACHES = 4
};

/* Seconds at a tempo of 1: to reach its pace, and to settle again after being placed. */
static const double run_up = 10, approach_seconds = 6;
/* Seconds at a tempo of 1: how often to ask whether a command is over, and when to stop asking. */
static const double poll_seconds = 1.0 / 60, patience = 120;
/* In hip heights, or in those a second, or in radians a second. */
static const double negligible = 1e-4, still = 2e-3;
/* Radians a second at a tempo of 1, as lope_horse_set_turn_rate says. */
static const double fastest_turn = 4;
static const float endless = 1000;

struct lp_animal_drive {
    lope_horse *horse;
    lope_rider *rider; /* Or NULL. */
    lope_rider_input riding;
    bool running_up; /* On level ground, wherever that takes it. */
    /* Of the jump under way: when the last hoof left the ground, and the longest flight so far. */
    double airborne_since, take_off, landing;
    double jump_height;
};

static bool find_ground(void *user, lope_point from, lope_ground *ground)
{
    const lp_host *const host = user;
    if (host->animal->running_up)
        ground->height = (double)host->stage->stance.y * host->stage->rig->unit;
    else
        lp_floor_find(host->stage, from, host->place.position.y, ground);
    return true;
}

static lope_side side_of(int32_t leg)
{
    return leg % SIDE_COUNT == LEFT ? LOPE_SIDE_LEFT : LOPE_SIDE_RIGHT;
}

static bool foot_down(const lp_host *host, int32_t leg)
{
    return lope_horse_hoof_down(host->animal->horse, side_of(leg), leg / SIDE_COUNT);
}

static lope_status set_pace(const lp_host *host, int32_t gait, double speed, lope_error *error)
{
    lope_horse *const horse = host->animal->horse;
    const lope_status status = gait == LOPE_NONE ? lope_horse_set_speed(horse, (float)speed)
                               : speed < 0       ? lope_horse_set_gait(horse, gait)
                                                 : lope_horse_set_pace(horse, gait, (float)speed);
    if (status != LOPE_OK)
        return LP_BAD_ARGUMENT(error, "the animal has no gait for %.3g m/s", speed);
    const double granted = fabsf(lope_horse_speed(horse));
    return speed * 0.9999 > granted ? lp_stage_check_speed(host->stage, speed, granted, error)
                                    : LOPE_OK;
}

static lope_status set_turn_rate(lp_host *host, double rate, lope_error *error)
{
    const double most = fastest_turn / host->stage->tempo;
    if (fabs(rate) > most)
        return LP_BAD_ARGUMENT(error,
                               "%.4g deg/s is too fast a turn for this animal, which reaches %.4g",
                               fabs(rate) / LP_DEGREE, floor(most / LP_DEGREE));
    host->script.turn_rate = rate;
    return lope_horse_set_turn_rate(host->animal->horse, (float)rate);
}

static bool is_auto(const lp_stage *stage, int32_t gait)
{
    return gait == stage->known.gaits.count - 1;
}

/* The thresholds pick only among the forward gaits of a horse, so any other is kept. */
static lope_status change_speed(const lp_host *host, double speed, lope_error *error)
{
    const int32_t gait = host->script.gait;
    const bool by_speed = gait <= LOPE_GAIT_GALLOP || is_auto(host->stage, gait);
    return set_pace(host, by_speed ? LOPE_NONE : gait, speed, error);
}

static lope_status change_gait(lp_host *host, int32_t gait, lope_error *error)
{
    host->script.gait = gait;
    return is_auto(host->stage, gait)
               ? change_speed(host, fabsf(lope_horse_speed(host->animal->horse)), error)
               : set_pace(host, gait, -1, error);
}

static lope_status command(lp_host *host, const lp_cue *cue)
{
    lope_horse *const horse = host->animal->horse;
    const float first = (float)cue->values[0], second = (float)cue->values[1];
    switch (cue->kind) {
    case CUE_STRAFE:
        return lope_horse_side_step(horse, first > 0 ? LOPE_SIDE_LEFT : LOPE_SIDE_RIGHT,
                                    fabsf(first));
    case CUE_JUMP:
        host->animal->jump_height = first;
        return lope_horse_jump(horse, first, second);
    case CUE_ACCELERATE:
        return lope_horse_accelerate(horse, first);
    case CUE_DECELERATE:
        return lope_horse_decelerate(horse, first);
    case CUE_LEAD:
        return lope_horse_set_lead(horse, (lope_side)cue->choice);
    case CUE_TURN:
        return lope_horse_turn(horse, first, second);
    default:
        return lope_horse_perform(horse, cue->choice, first);
    }
}

static lope_status tell_rider(lp_animal_drive *drive, const lp_cue *cue, lope_error *error)
{
    if (!drive->rider)
        return LP_BAD_ARGUMENT(error, "there is no rider; give --rider FILE");
    bool *const flags[] = {[RIDER_ATTACK] = &drive->riding.attacking,
                           [RIDER_TARGET] = &drive->riding.has_target,
                           [RIDER_SIT] = &drive->riding.sitting};
    if (cue->choice == RIDER_SPEED)
        drive->riding.speed = (float)cue->values[0];
    else
        *flags[cue->choice] = cue->values[0] != 0;
    return LOPE_OK;
}

static lope_status obey(lp_host *host, const lp_cue *cue, lope_error *error)
{
    if (cue->kind == CUE_SPEED)
        return change_speed(host, cue->values[0], error);
    if (cue->kind == CUE_TURN_RATE)
        return set_turn_rate(host, cue->values[0], error);
    if (cue->kind == CUE_GAIT)
        return change_gait(host, cue->choice, error);
    if (cue->kind == CUE_RIDER)
        return tell_rider(host->animal, cue, error);
    const lope_status status = command(host, cue);
    if (status == LOPE_ERROR_BUSY)
        return LP_BAD_ARGUMENT(error, "the %s before it is not over; one action runs at a time",
                               lope_moves_action_name(host->stage->breeding.moves,
                                                      lope_horse_action(host->animal->horse)));
    if (status == LOPE_OK)
        return LOPE_OK;
    return LP_BAD_ARGUMENT(error, "that is beyond an animal whose hips are %.3g m high",
                           host->stage->rig->hip_height);
}

/* Takes the place that the horse has reached, and the course that led there. */
static void catch_up(lp_host *host, double dt)
{
    const lope_horse *const horse = host->animal->horse;
    const double turn = wrap_angle(lope_horse_heading(horse) - wrap_turns(host->place.heading));
    const lp_place reached = {lope_horse_position(horse), host->place.heading + turn};
    host->course = lp_course_between(host->place, reached, host->stage->rig->forward, dt);
    host->place = reached;
    lp_host_cover(host, host->course.velocity, dt);
    lp_place below = reached;
    if (!lp_floor_settle(host->stage, &below))
        lp_host_miss_ground(host);
}

/* The strides around a jump leave the ground too, so its flight is known only once it is over. */
static lope_status watch_jump(lp_host *host, lope_error *error)
{
    lp_animal_drive *const drive = host->animal;
    bool grounded = lope_horse_action(drive->horse) != LOPE_ACTION_JUMP;
    const bool over = grounded && drive->landing > drive->take_off;
    for (int32_t leg = 0; leg < host->stage->leg_count; leg++)
        grounded = grounded || foot_down(host, leg);
    if (grounded) {
        drive->airborne_since = host->time;
    } else if (host->time - drive->airborne_since > drive->landing - drive->take_off) {
        drive->take_off = drive->airborne_since;
        drive->landing = host->time;
    }
    if (!over)
        return LOPE_OK;
    LP_TRY(lp_host_note(host, "take_off", drive->take_off, error));
    LP_TRY(lp_host_note(host, "landing", drive->landing, error));
    lp_fence **last = &host->fences;
    while (*last)
        last = &(*last)->next;
    const lp_fence fence = {(drive->take_off + drive->landing) / 2, drive->jump_height, NULL};
    *last = LP_COPY(host->stage->arena, lp_fence, &fence, 1);
    drive->take_off = drive->landing = 0;
    return *last ? LOPE_OK : LP_NO_MEMORY(error);
}

static lope_status step(lp_host *host, double dt, lope_error *error)
{
    lope_horse *const horse = host->animal->horse;
    lope_rider *const rider = host->animal->rider;
    if (lope_horse_update(horse, (float)dt) != LOPE_OK ||
        (rider && lope_rider_update(rider, &host->animal->riding, (float)dt) != LOPE_OK))
        return lp_host_out_of_range(host, error);
    catch_up(host, dt);
    LP_TRY(lp_host_moved(host, dt, error));
    for (int32_t i = 0; i < lope_horse_hoof_fall_count(horse); i++) {
        const lope_hoof_fall *const fall = lope_horse_hoof_fall(horse, i);
        LP_TRY(lp_host_note(host, hoof_fall_name(fall, host->stage->leg_count),
                            host->time - dt + fall->time, error));
    }
    return watch_jump(host, error);
}

lope_status lp_animal_create(const lp_stage *stage, lp_host *host, lope_horse **horse,
                             lope_error *error)
{
    lope_horse_def def;
    lope_horse_def_init(&def, sizeof def);
    def.rig = stage->rig;
    def.moves = stage->breeding.moves;
    def.profile = stage->breeding.profile;
    def.thresholds = stage->breeding.thresholds;
    def.ground = host ? find_ground : NULL;
    def.user = host;
    return lope_horse_create(&def, horse, error);
}

lope_status lp_animal_create_rider(const lp_stage *stage, lope_horse *horse, lope_rider **rider,
                                   lope_error *error)
{
    lope_rider_def def;
    lope_rider_def_init(&def, sizeof def);
    def.rig = stage->rider.rig;
    def.horse = horse;
    def.scale = stage->rider.scale;
    return lope_rider_create(&def, rider, error);
}

static lope_status set_off(lp_host *host, lope_error *error)
{
    lope_horse *const horse = host->animal->horse;
    const lp_script *const script = &host->script;
    const bool automatic = is_auto(host->stage, script->gait);
    if (automatic && script->speed < 0)
        LP_TRY(set_pace(host, LOPE_GAIT_WALK, -1, error));
    else
        LP_TRY(set_pace(host, automatic ? LOPE_NONE : script->gait, script->speed, error));
    lope_horse_set_lead(horse, script->lead);
    LP_TRY(set_turn_rate(host, script->turn_rate, error));
    if (script->aside != LOPE_SIDE_CENTRE)
        lope_horse_side_step(horse, script->aside, endless * host->stage->rig->hip_height);
    return LOPE_OK;
}

static lope_status approach_from(lp_host *host, lp_place from, lope_error *error)
{
    lp_floor_settle(host->stage, &from);
    host->place = from;
    host->time = -approach_seconds * host->stage->tempo;
    host->moment_count = host->cycle_count = 0;
    host->period = 0;
    if (lope_horse_place(host->animal->horse, from.position, wrap_turns(from.heading)) != LOPE_OK)
        return lp_host_out_of_range(host, error);
    return lp_host_advance(host, 0, error);
}

/* Placing it replants the hooves, so it is placed some strides short of the origin. If the ground
 * changes its pace and it misses, it tries again from as much further. */
static lope_status approach(lp_host *host, lope_error *error)
{
    const lp_stage *const stage = host->stage;
    host->animal->running_up = false;
    host->place = (lp_place){{0, 0, 0}, 0};
    lp_host_back_up(host, approach_seconds * stage->tempo);
    lp_place from = host->place;
    for (int32_t i = 0; i < MOST_APPROACHES; i++) {
        LP_TRY(approach_from(host, from, error));
        const lp_place miss = host->place;
        if (hypot(miss.position.x, miss.position.z) < negligible * stage->rig->hip_height &&
            fabs(miss.heading) < negligible)
            break;
        from = lp_place_from(miss, from);
    }
    return LOPE_OK;
}

static lope_status start(lp_host *host, lope_error *error)
{
    const lp_stage *const stage = host->stage;
    host->animal = LP_NEW(stage->arena, lp_animal_drive, 1);
    if (!host->animal)
        return LP_NO_MEMORY(error);
    host->animal->running_up = true;
    LP_TRY(lp_animal_create(stage, host, &host->animal->horse, error));
    lope_rider_input_init(&host->animal->riding, sizeof host->animal->riding);
    if (stage->rider.rig)
        LP_TRY(lp_animal_create_rider(stage, host->animal->horse, &host->animal->rider, error));
    LP_TRY(set_off(host, error));
    host->time = -(run_up + approach_seconds) * stage->tempo;
    LP_TRY(lp_host_advance(host, -approach_seconds * stage->tempo, error));
    return approach(host, error);
}

static void finish(lp_host *host)
{
    if (!host->animal)
        return;
    lope_rider_destroy(host->animal->rider);
    lope_horse_destroy(host->animal->horse);
}

static lope_status pose(const lp_host *host)
{
    const lp_stage *const stage = host->stage;
    const lope_rider *const rider = host->animal->rider;
    LP_TRY(lope_horse_pose(host->animal->horse, stage->pose));
    return rider ? lope_rider_pose(rider, stage->rider.pose, stage->pose) : LOPE_OK;
}

static float phase(const lp_host *host)
{
    return lope_horse_phase(host->animal->horse);
}

static bool sidling(const lp_host *host)
{
    return fabs(host->course.velocity.left) > still * host->stage->rig->hip_height ||
           fabs(host->course.turn_rate) > still;
}

static bool stepping(const lp_host *host)
{
    return lope_horse_current_speed(host->animal->horse) != 0 || sidling(host);
}

static double cycle(const lp_host *host)
{
    return lope_horse_stride_cycle(host->animal->horse);
}

static lope_status play_out(lp_host *host, lope_error *error)
{
    const lp_script *const script = &host->script;
    const double tempo = host->stage->tempo, last = script->cues[script->cue_count - 1].time;
    LP_TRY(lp_host_advance(host, last + 2 * poll_seconds * tempo, error));
    while (host->time < last + patience * tempo &&
           (lope_horse_action(host->animal->horse) != LOPE_NONE ||
            (script->turn_rate == 0 && sidling(host))))
        LP_TRY(lp_host_advance(host, host->time + poll_seconds * tempo, error));
    return LOPE_OK;
}

/* Only the animal knows how long it takes over a thing, so it is given a rehearsal. */
static lope_status script_end(const lp_stage *stage, const lp_script *script, double *end,
                              lope_error *error)
{
    const lp_warner mute = {0};
    lp_stage rehearsal = *stage;
    rehearsal.warner = &mute;
    lp_host host;
    lope_status status = lp_host_start(&host, &rehearsal, script, error);
    if (status == LOPE_OK)
        status = play_out(&host, error);
    *end = host.time;
    lp_host_finish(&host);
    return status;
}

static void learn_legs(lp_stage *stage)
{
    const lope_rig *const rig = stage->rig;
    for (; stage->leg_count < rig->animal.leg_count; stage->leg_count++) {
        const lp_animal_leg *const leg = &rig->animal.legs[stage->leg_count];
        const int32_t lowest = leg->bones[leg->bone_count - 1];
        const int32_t foot = leg->toe != LOPE_NONE    ? leg->toe
                             : leg->foot != LOPE_NONE ? leg->foot
                                                      : lowest;
        stage->legs[stage->leg_count] = (lp_stage_leg){
            .top = leg->bones[0],
            .knee = lowest,
            .last = foot,
            .foot = leg->bone_count > 1 ? foot : LOPE_NONE,
            .heel = v3_flat(foot == lowest ? leg->tip : rig_rest_position(rig, foot)),
            .length = 0.05f * rig->hip_height};
    }
}

/* A gait for another number of legs keeps its number, but loses its name. */
static lope_status learn_words(lp_stage *stage, lope_horse *horse, lope_error *error)
{
    const lope_moves *const moves = stage->breeding.moves;
    int32_t gait_count = 0, action_count = 0;
    while (lope_moves_gait_name(moves, gait_count))
        gait_count++;
    while (lope_moves_action_name(moves, action_count))
        action_count++;
    const char **const gaits = LP_NEW(stage->arena, const char *, gait_count + 1);
    const char **const actions = LP_NEW(stage->arena, const char *, action_count);
    if (!gaits || !actions)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < gait_count; i++)
        if (lope_horse_set_gait(horse, i) == LOPE_OK)
            gaits[i] = lope_moves_gait_name(moves, i);
    gaits[gait_count] = "auto";
    for (int32_t i = 0; i < action_count; i++)
        actions[i] = lope_moves_action_name(moves, i);
    stage->known = (lp_vocabulary){true, {gaits, gait_count + 1}, {actions, action_count}};
    return LOPE_OK;
}

static lope_status learn(lp_stage *stage, lope_error *error)
{
    stage->tempo = sqrt(stage->rig->hip_height / LP_HORSE_HIP_HEIGHT);
    learn_legs(stage);
    lope_horse *horse;
    LP_TRY(lp_animal_create(stage, NULL, &horse, error));
    const lope_status status = learn_words(stage, horse, error);
    lope_horse_destroy(horse);
    return status;
}

const lp_driver lp_animal_driver = {.learn = learn,
                                    .list_set = lp_animal_list_set,
                                    .script_end = script_end,
                                    .start = start,
                                    .finish = finish,
                                    .obey = obey,
                                    .step = step,
                                    .pose = pose,
                                    .phase = phase,
                                    .stepping = stepping,
                                    .cycle = cycle,
                                    .foot_down = foot_down};
