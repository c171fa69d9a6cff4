/* A biped follows its host, so this works out where it is: its course, side steps and jumps. */
#include "base/vector.h"
#include "io/bake/driver.h"
#include "io/bake/floor.h"
#include "motion/footsteps.h"
#include "motion/gait/easing.h"
#include "motion/tuning.h"

/* Seconds, m/s and 1/s at a tempo of 1. Accelerations are the same at any size. */
static const double run_up = 8, top_speed = 14, side_step_speed = 1;
static const double turn_response = 6, acceleration = 4;

static const char *const gait_names[] = {"idle", "walk", "run", "sprint", "back", "auto"};

static const struct {
    float speed;       /* The usual, at a tempo of 1. */
    float walk_factor; /* Or LOPE_BY_SPEED. */
} gaits[] = {
    [BIPED_IDLE] = {0, LOPE_BY_SPEED}, [BIPED_WALK] = {1.3f, 1},
    [BIPED_RUN] = {3.5f, 0},           [BIPED_SPRINT] = {7, 0},
    [BIPED_BACK] = {1, LOPE_BY_SPEED}, [BIPED_AUTO] = {1.3f, LOPE_BY_SPEED},
};

typedef enum jump_stage {
    JUMP_NONE,
    JUMP_CROUCHING,
    JUMP_FLYING
} jump_stage;

typedef struct lp_jump {
    jump_stage stage;
    double height, distance;
    double take_off, landing; /* Times. */
    double base, climb;       /* Height and upward speed at take-off. */
    double acceleration;      /* That reaches `course` by take-off. */
    lp_course course;
} lp_jump;

struct lp_biped_drive {
    lope_biped *gait;
    lp_jump jump;
};

float lp_biped_usual_speed(int32_t gait)
{
    return gaits[gait].speed;
}

static bool find_ground(void *user, lope_point from, lope_ground *ground)
{
    const lp_host *const host = user;
    const lp_jump *const jump = &host->biped->jump;
    lp_floor_find(host->stage, from,
                  jump->stage == JUMP_FLYING ? jump->base : host->place.position.y, ground);
    return true;
}

static lp_planar along_way(const lp_script *script, double length)
{
    const sine_cosine way = sin_cos((float)script->direction);
    length *= script->gait == BIPED_BACK ? -1 : 1;
    return (lp_planar){length * way.cos, length * way.sin};
}

static lp_course wanted_course(const lp_script *script)
{
    return (lp_course){along_way(script, script->speed), script->turn_rate};
}

static lope_status check_speed(const lp_stage *stage, double speed, lope_error *error)
{
    return lp_stage_check_speed(stage, speed, top_speed * stage->tempo, error);
}

/* An eased move peaks at 1.5 times its mean speed, and accelerates at 6 distance / time^2. */
static double side_step_seconds(const lp_stage *stage, const lp_cue *cue)
{
    const double distance = fabs(cue->values[0]);
    return fmax(1.5 * distance / (side_step_speed * stage->tempo),
                sqrt(6 * distance / acceleration));
}

/* How far left the side steps begun so far have gone by `time`. */
static double side_stepped(const lp_host *host, double time)
{
    double distance = 0;
    for (int32_t i = 0; i < host->next_cue; i++) {
        const lp_cue *const cue = &host->script.cues[i];
        if (cue->kind != CUE_STRAFE)
            continue;
        const double t = fmin(fmax((time - cue->time) / side_step_seconds(host->stage, cue), 0), 1);
        distance += cue->values[0] * t * t * (3 - 2 * t);
    }
    return distance;
}

/* Plans a flight from `from` that peaks the jump's height above the higher of its two ends. */
static void aim_jump(lp_host *host, lp_place from)
{
    lp_jump *const jump = &host->biped->jump;
    const lp_course whole_way = {along_way(&host->script, jump->distance), 0};
    lp_place to = from;
    lp_place_advance(&to, whole_way, host->stage->rig->forward, 1);
    to.position.y += jump->height;
    const double rise = lp_floor_settle(host->stage, &to) ? to.position.y - from.position.y : 0;
    const double up = sqrt(2 * (jump->height + fmax(rise, 0)) / LP_GRAVITY);
    const double down = sqrt(2 * (jump->height + fmax(-rise, 0)) / LP_GRAVITY);
    jump->base = from.position.y;
    jump->climb = LP_GRAVITY * up;
    jump->landing = jump->take_off + up + down;
    jump->course = (lp_course){along_way(&host->script, jump->distance / (up + down)), 0};
}

static lope_status crouch(lp_host *host, const lp_cue *cue, lope_error *error)
{
    lp_jump *const jump = &host->biped->jump;
    if (jump->stage != JUMP_NONE)
        return LP_BAD_ARGUMENT(error, "the jump before it lasts until %.2f s", jump->landing);
    const double seconds = LP_CROUCH_SECONDS * host->stage->tempo;
    *jump = (lp_jump){.stage = JUMP_CROUCHING,
                      .height = cue->values[0],
                      .distance = cue->values[1],
                      .take_off = host->time + seconds};
    aim_jump(host, host->place);
    LP_TRY(check_speed(host->stage, jump->distance / (jump->landing - jump->take_off), error));
    LP_TRY(check_speed(host->stage, jump->climb, error));
    const double ahead = jump->course.velocity.ahead - host->course.velocity.ahead;
    const double left = jump->course.velocity.left - host->course.velocity.left;
    jump->acceleration = fmax(acceleration, sqrt(ahead * ahead + left * left) / seconds);
    return lope_biped_prepare_jump(host->biped->gait, (float)seconds, (float)jump->climb) == LOPE_OK
               ? LOPE_OK
               : LP_BAD_ARGUMENT(error, "the biped cannot jump like that");
}

static lope_status hit(const lp_host *host, const lp_cue *cue, lope_error *error)
{
    const float source = wrap_angle((float)(host->place.heading + cue->values[0]));
    const vec3 towards = v3_yaw(host->stage->rig->forward, sin_cos(source));
    return lope_biped_hit(host->biped->gait, v3_scale(towards, (float)-cue->values[1])) == LOPE_OK
               ? LOPE_OK
               : LP_BAD_ARGUMENT(error, "the biped cannot take that hit");
}

static lope_status obey(lp_host *host, const lp_cue *cue, lope_error *error)
{
    lp_script *const script = &host->script;
    switch (cue->kind) {
    case CUE_SPEED:
        script->speed = cue->values[0];
        return check_speed(host->stage, script->speed, error);
    case CUE_TURN_RATE:
        script->turn_rate = cue->values[0];
        return LOPE_OK;
    case CUE_GAIT:
        script->gait = cue->choice;
        script->walk_factor = gaits[cue->choice].walk_factor;
        if (cue->choice != BIPED_AUTO)
            script->speed = gaits[cue->choice].speed * host->stage->tempo;
        return LOPE_OK;
    case CUE_STRAFE:
        return LOPE_OK;
    default:
        if (host->stage->style != LOPE_STYLE_PLANTED)
            return LP_BAD_ARGUMENT(error, "only the planted style jumps and takes hits");
        return cue->kind == CUE_JUMP ? crouch(host, cue, error) : hit(host, cue, error);
    }
}

static lope_status keep_time(lp_host *host, double now, double *next, lope_error *error)
{
    lp_jump *const jump = &host->biped->jump;
    if (jump->stage == JUMP_CROUCHING && jump->take_off <= now) {
        aim_jump(host, host->place);
        jump->stage = JUMP_FLYING;
        host->course = jump->course;
        LP_TRY(lp_host_note(host, "take_off", host->time, error));
    }
    if (jump->stage == JUMP_FLYING && jump->landing <= now) {
        jump->stage = JUMP_NONE;
        LP_TRY(lp_host_note(host, "landing", host->time, error));
    }
    if (jump->stage != JUMP_NONE)
        *next = jump->stage == JUMP_FLYING ? jump->landing : jump->take_off;
    return LOPE_OK;
}

static void follow_ground(lp_host *host)
{
    if (host->biped->jump.stage == JUMP_FLYING) {
        const double t = host->time - host->biped->jump.take_off;
        host->place.position.y =
            host->biped->jump.base + (host->biped->jump.climb - LP_GRAVITY * t / 2) * t;
    } else if (!lp_floor_settle(host->stage, &host->place)) {
        lp_host_miss_ground(host);
    }
}

static void move(lp_host *host, double dt)
{
    const lp_stage *const stage = host->stage;
    const bool jumping = host->biped->jump.stage != JUMP_NONE;
    const double haste = stage->style == LOPE_STYLE_STEPPED ? INFINITY : 1;
    lp_course mean = lp_course_approach(
        &host->course, jumping ? host->biped->jump.course : wanted_course(&host->script),
        haste * (jumping ? host->biped->jump.acceleration : acceleration),
        haste * turn_response / stage->tempo, dt);
    mean.velocity.left +=
        (side_stepped(host, host->time + dt) - side_stepped(host, host->time)) / dt;
    lp_place_advance(&host->place, mean, stage->rig->forward, dt);
    lp_host_cover(host, mean.velocity, dt);
    follow_ground(host);
}

static lope_status pose(const lp_host *host)
{
    return lope_biped_pose(host->biped->gait, host->stage->pose);
}

/* Tells the biped where the last `dt` seconds have brought it. */
static lope_status update(lp_host *host, double dt, lope_error *error)
{
    lope_biped_input input;
    lope_biped_input_init(&input, sizeof input);
    input.position = host->place.position;
    input.heading = wrap_turns(host->place.heading);
    input.walk_factor = (float)host->script.walk_factor;
    input.airborne = host->biped->jump.stage == JUMP_FLYING &&
                     host->time < host->biped->jump.landing - lp_host_sliver(host);
    if (lope_biped_update(host->biped->gait, &input, (float)dt) != LOPE_OK)
        return lp_host_out_of_range(host, error);
    LP_TRY(lp_host_moved(host, dt, error));
    for (int32_t i = 0; i < lope_biped_footstep_count(host->biped->gait); i++) {
        const lope_footstep *const step = lope_biped_footstep(host->biped->gait, i);
        LP_TRY(lp_host_note(host, footstep_name(step), host->time - dt + step->time, error));
    }
    return LOPE_OK;
}

static lope_status step(lp_host *host, double dt, lope_error *error)
{
    move(host, dt);
    return update(host, dt, error);
}

static lope_status start(lp_host *host, lope_error *error)
{
    const lp_stage *const stage = host->stage;
    lp_script *const script = &host->script;
    host->biped = LP_NEW(stage->arena, lp_biped_drive, 1);
    if (!host->biped)
        return LP_NO_MEMORY(error);
    if (script->speed < 0)
        script->speed = gaits[script->gait].speed * stage->tempo;
    if (script->walk_factor < 0)
        script->walk_factor = gaits[script->gait].walk_factor;
    LP_TRY(check_speed(stage, script->speed, error));
    host->course = wanted_course(script);

    lope_biped_def def;
    lope_biped_def_init(&def, sizeof def);
    def.rig = stage->rig;
    def.tuning = stage->tuning;
    def.style = stage->style;
    def.ground = find_ground;
    def.user = host;
    LP_TRY(lope_biped_create(&def, &host->biped->gait, error));

    lp_host_back_up(host, run_up * stage->tempo);
    LP_TRY(update(host, 0, error));
    return lp_host_advance(host, 0, error);
}

static void finish(lp_host *host)
{
    if (host->biped)
        lope_biped_destroy(host->biped->gait);
}

static float phase(const lp_host *host)
{
    return lope_biped_phase(host->biped->gait);
}

static bool stepping(const lp_host *host)
{
    return lope_biped_cadence(host->biped->gait) > 0;
}

static double cycle(const lp_host *host)
{
    return stepping(host) ? 1 / (double)lope_biped_cadence(host->biped->gait)
                          : LP_IDLE_SECONDS * host->stage->tempo;
}

static bool foot_down(const lp_host *host, int32_t leg)
{
    return lope_biped_foot_down(host->biped->gait, leg == LEFT ? LOPE_SIDE_LEFT : LOPE_SIDE_RIGHT);
}

static lope_status script_end(const lp_stage *stage, const lp_script *script, double *end,
                              lope_error *error)
{
    (void)error;
    *end = 0;
    for (int32_t i = 0; i < script->cue_count; i++) {
        const lp_cue *const cue = &script->cues[i];
        double seconds = cue->kind == CUE_STRAFE ? side_step_seconds(stage, cue) : 0;
        if (cue->kind == CUE_JUMP)
            seconds = LP_CROUCH_SECONDS * stage->tempo + 2 * sqrt(2 * cue->values[0] / LP_GRAVITY);
        *end = fmax(*end, cue->time + seconds);
    }
    return LOPE_OK;
}

static lope_status learn(lp_stage *stage, lope_error *error)
{
    (void)error;
    stage->tempo = sqrt(stage->rig->hip_height / LP_HUMAN_HIP_HEIGHT);
    stage->known = (lp_vocabulary){.gaits = {gait_names, LP_COUNT(gait_names)}};
    for (; stage->leg_count < SIDE_COUNT; stage->leg_count++) {
        const lp_limb *const leg = &stage->rig->legs[stage->leg_count];
        const int32_t foot = leg->end != LOPE_NONE ? leg->end : leg->lower;
        /* A leg of one piece has no foot to hold. */
        stage->legs[stage->leg_count] =
            (lp_stage_leg){.top = leg->upper,
                           .knee = leg->lower,
                           .foot = leg->lower != LOPE_NONE ? foot : LOPE_NONE,
                           .last = leg->toe != LOPE_NONE ? leg->toe : foot,
                           .heel = v3_flat(leg->tip),
                           .length = 0.15f * stage->rig->hip_height};
    }
    return LOPE_OK;
}

const lp_driver lp_biped_driver = {.learn = learn,
                                   .list_set = lp_biped_list_set,
                                   .start = start,
                                   .finish = finish,
                                   .obey = obey,
                                   .keep_time = keep_time,
                                   .step = step,
                                   .pose = pose,
                                   .phase = phase,
                                   .stepping = stepping,
                                   .cycle = cycle,
                                   .foot_down = foot_down,
                                   .script_end = script_end};
