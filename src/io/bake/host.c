#include "io/bake/host.h"

#include "base/vector.h"
#include "io/bake/floor.h"

/* Seconds, m/s and 1/s at a tempo of 1. Accelerations are the same at any size. */
static const double run_up = 8, longest_update = 1.0 / 240;
static const double top_speed = 14, side_step_speed = 1;
static const double turn_response = 6, acceleration = 4;
/* Seconds at any tempo. Bounds the work for a speck of a model. */
static const double shortest_update = 1.0 / 2000;

static bool find_ground(void *user, lope_point from, lope_ground *ground)
{
    const lp_host *const host = user;
    const lp_stage *const stage = host->stage;
    if (!lp_floor_probe(stage, from, ground)) {
        const double base =
            host->jump.stage == JUMP_FLYING ? host->jump.base : host->place.position.y;
        ground->height = base + (double)stage->stance.y * stage->rig->unit;
        ground->normal = v3(0, 1, 0);
    }
    return true;
}

static lope_status note(lp_host *host, const char *name, double time, lope_error *error)
{
    if (host->moment_count == host->moment_capacity) {
        host->moment_capacity = 2 * host->moment_capacity + 32;
        lp_moment *const grown = LP_NEW(host->stage->arena, lp_moment, host->moment_capacity);
        if (!grown)
            return LP_NO_MEMORY(error);
        for (int32_t i = 0; i < host->moment_count; i++)
            grown[i] = host->moments[i];
        host->moments = grown;
    }
    host->moments[host->moment_count++] = (lp_moment){name, time};
    return LOPE_OK;
}

static lp_planar along_way(const lp_script *script, double length)
{
    const sine_cosine way = sin_cos((float)script->direction);
    length *= script->gait->backward ? -1 : 1;
    return (lp_planar){length * way.cos, length * way.sin};
}

static lp_course wanted_course(const lp_script *script)
{
    return (lp_course){along_way(script, script->speed), script->turn_rate};
}

static lope_status check_speed(const lp_stage *stage, double speed, lope_error *error)
{
    if (speed <= top_speed * stage->tempo)
        return LOPE_OK;
    return LP_BAD_ARGUMENT(error,
                           "%.3g m/s is too fast for hips %.3g m high, which reach %.3g m/s; if "
                           "the model is not in metres, give --unit",
                           speed, stage->rig->hip_height, top_speed * stage->tempo);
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
    lp_jump *const jump = &host->jump;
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
    lp_jump *const jump = &host->jump;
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
    return lope_biped_prepare_jump(host->biped, (float)seconds, (float)jump->climb) == LOPE_OK
               ? LOPE_OK
               : LP_BAD_ARGUMENT(error, "the biped cannot jump like that");
}

static lope_status hit(const lp_host *host, const lp_cue *cue, lope_error *error)
{
    const float source = wrap_angle((float)(host->place.heading + cue->values[0]));
    const vec3 towards = v3_yaw(host->stage->rig->forward, sin_cos(source));
    return lope_biped_hit(host->biped, v3_scale(towards, (float)-cue->values[1])) == LOPE_OK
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
        script->gait = cue->gait;
        script->walk_factor = cue->gait->walk_factor;
        if (!cue->gait->any_speed)
            script->speed = cue->gait->speed * host->stage->tempo;
        return LOPE_OK;
    case CUE_STRAFE:
        return LOPE_OK;
    default:
        if (host->stage->style != LOPE_STYLE_PLANTED)
            return LP_BAD_ARGUMENT(error, "only the planted style jumps and takes hits");
        return cue->kind == CUE_JUMP ? crouch(host, cue, error) : hit(host, cue, error);
    }
}

/* Times this close count as one, since a sliver of an update would be all rounding error. */
static double sliver(const lp_host *host)
{
    return 2e-3 * longest_update * host->stage->tempo;
}

/* Does all that is due now. */
static lope_status take_cues(lp_host *host, lope_error *error)
{
    const double now = host->time + sliver(host);
    lp_jump *const jump = &host->jump;
    if (jump->stage == JUMP_CROUCHING && jump->take_off <= now) {
        aim_jump(host, host->place);
        jump->stage = JUMP_FLYING;
        host->course = jump->course;
        LP_TRY(note(host, "take_off", host->time, error));
    }
    if (jump->stage == JUMP_FLYING && jump->landing <= now) {
        jump->stage = JUMP_NONE;
        LP_TRY(note(host, "landing", host->time, error));
    }
    const lp_script *const script = &host->script;
    while (host->next_cue < script->cue_count && script->cues[host->next_cue].time <= now) {
        const lp_cue *const cue = &script->cues[host->next_cue++];
        const lope_status status = obey(host, cue, error);
        if (status != LOPE_OK) {
            lp_error_prefix(error, "--at '%s'", cue->text);
            return status;
        }
    }
    return LOPE_OK;
}

static double next_change(const lp_host *host)
{
    const lp_script *const script = &host->script;
    const double cue =
        host->next_cue < script->cue_count ? script->cues[host->next_cue].time : INFINITY;
    if (host->jump.stage == JUMP_NONE)
        return cue;
    return fmin(cue, host->jump.stage == JUMP_FLYING ? host->jump.landing : host->jump.take_off);
}

static void follow_ground(lp_host *host)
{
    if (host->jump.stage == JUMP_FLYING) {
        const double t = host->time - host->jump.take_off;
        host->place.position.y = host->jump.base + (host->jump.climb - LP_GRAVITY * t / 2) * t;
    } else if (!lp_floor_settle(host->stage, &host->place) && host->time > 0 &&
               !host->left_ground) {
        host->left_ground = true;
        lp_warn(host->stage->warner, "no-ground",
                "at %.2f s there is no ground below the hips; the character carries on level",
                host->time);
    }
}

static void move(lp_host *host, double dt)
{
    const lp_stage *const stage = host->stage;
    const bool jumping = host->jump.stage != JUMP_NONE;
    const double haste = stage->style == LOPE_STYLE_STEPPED ? INFINITY : 1;
    lp_course mean = lp_course_approach(&host->course,
                                        jumping ? host->jump.course : wanted_course(&host->script),
                                        haste * (jumping ? host->jump.acceleration : acceleration),
                                        haste * turn_response / stage->tempo, dt);
    mean.velocity.left +=
        (side_stepped(host, host->time + dt) - side_stepped(host, host->time)) / dt;
    lp_place_advance(&host->place, mean, stage->rig->forward, dt);
    const lp_planar gone = {mean.velocity.ahead * dt, mean.velocity.left * dt};
    host->covered.ahead += gone.ahead;
    host->covered.left += gone.left;
    host->path += sqrt(gone.ahead * gone.ahead + gone.left * gone.left);
    host->time += dt;
    follow_ground(host);
}

static void time_cycle(lp_host *host, double phase_before, double dt)
{
    const double phase = lope_biped_phase(host->biped);
    if (phase > phase_before - 0.5)
        return;
    const double start = host->time - dt * phase / (phase + 1 - phase_before);
    host->period = host->cycle_count++ > 0 ? start - host->cycle_start : 0;
    host->cycle_start = start;
}

lope_status lp_host_pose(const lp_host *host, double dt)
{
    LP_TRY(lope_biped_pose(host->biped, host->stage->pose));
    return lp_chains_update(&host->chains, host->place, dt, host->stage->pose);
}

/* Tells the biped where the last `dt` seconds have brought it. */
static lope_status update(lp_host *host, double dt, lope_error *error)
{
    lope_biped_input input;
    lope_biped_input_init(&input, sizeof input);
    input.position = host->place.position;
    input.heading = wrap_turns(host->place.heading);
    input.walk_factor = host->script.walk_factor;
    input.airborne =
        host->jump.stage == JUMP_FLYING && host->time < host->jump.landing - sliver(host);
    const double phase = lope_biped_phase(host->biped);
    if (lope_biped_update(host->biped, &input, (float)dt) != LOPE_OK ||
        (host->chains.count > 0 && lp_host_pose(host, dt) != LOPE_OK))
        return LP_BAD_DATA(error, "at %.2f s the character is out of the range of numbers",
                           host->time);
    time_cycle(host, phase, dt);
    for (int32_t i = 0; i < lope_biped_footstep_count(host->biped); i++) {
        const lope_footstep *const step = lope_biped_footstep(host->biped, i);
        LP_TRY(note(host, step->side == LOPE_SIDE_LEFT ? "footstep_left" : "footstep_right",
                    host->time - dt + step->time, error));
    }
    return LOPE_OK;
}

/* Equal updates, none too long, that fill a span. */
static int64_t updates_in(const lp_host *host, double span)
{
    const double longest = fmax(longest_update * host->stage->tempo, shortest_update);
    return (int64_t)fmax(ceil(span / longest - 0.05), 1);
}

lope_status lp_host_advance(lp_host *host, double time, lope_error *error)
{
    while (time - host->time > sliver(host)) {
        LP_TRY(take_cues(host, error));
        const double change = next_change(host);
        const double until = change < time - sliver(host) ? change : time;
        const int64_t count = updates_in(host, until - host->time);
        const double dt = (until - host->time) / (double)count;
        for (int64_t i = 0; i < count; i++) {
            move(host, dt);
            LP_TRY(update(host, dt, error));
        }
        host->time = until;
    }
    return LOPE_OK;
}

/* Follows the ground backwards, so that the run-up is on the same floor as the origin. */
static void back_up(lp_host *host, double seconds)
{
    const int64_t count = updates_in(host, seconds);
    lp_floor_settle(host->stage, &host->place);
    for (int64_t i = 0; i < count; i++) {
        lp_place_advance(&host->place, host->course, host->stage->rig->forward,
                         -seconds / (double)count);
        lp_floor_settle(host->stage, &host->place);
    }
    host->time = -seconds;
}

lope_status lp_host_start(lp_host *host, const lp_stage *stage, const lp_script *script,
                          lope_error *error)
{
    *host = (lp_host){.stage = stage, .script = *script};
    if (script->speed < 0)
        host->script.speed = script->gait->speed * stage->tempo;
    LP_TRY(check_speed(stage, host->script.speed, error));
    host->course = wanted_course(&host->script);

    lope_biped_def def;
    lope_biped_def_init(&def, sizeof def);
    def.rig = stage->rig;
    def.tuning = stage->tuning;
    def.style = stage->style;
    def.ground = find_ground;
    def.user = host;
    LP_TRY(lope_biped_create(&def, &host->biped, error));
    LP_TRY(lp_chains_create(stage, &host->chains, error));

    back_up(host, run_up * stage->tempo);
    LP_TRY(update(host, 0, error));
    return lp_host_advance(host, 0, error);
}

void lp_host_finish(lp_host *host)
{
    lp_chains_destroy(&host->chains);
    lope_biped_destroy(host->biped);
    host->biped = NULL;
}

double lp_host_period(const lp_host *host)
{
    const double cadence = lope_biped_cadence(host->biped);
    if (cadence <= 0)
        return LP_IDLE_SECONDS * host->stage->tempo;
    return host->period > 0 ? host->period : 1 / cadence;
}

double lp_script_end(const lp_stage *stage, const lp_script *script)
{
    double end = 0;
    for (int32_t i = 0; i < script->cue_count; i++) {
        const lp_cue *const cue = &script->cues[i];
        double seconds = cue->kind == CUE_STRAFE ? side_step_seconds(stage, cue) : 0;
        if (cue->kind == CUE_JUMP)
            seconds = LP_CROUCH_SECONDS * stage->tempo + 2 * sqrt(2 * cue->values[0] / LP_GRAVITY);
        end = fmax(end, cue->time + seconds);
    }
    return end;
}
