#include "io/bake/set.h"

#include "base/vector.h"
#include "io/files.h"

typedef enum part {
    PART_LOOP,
    PART_CROUCH,
    PART_FLIGHT,
    PART_LANDING
} part;

typedef struct entry {
    const char *motion, *gait;
    float speed;                /* Of the gait's usual one. */
    float direction, turn_rate; /* Degrees, at a tempo of 1. */
    part part;
} entry;

static const entry entries[] = {
    {"idle", "idle", 1, 0, 0, PART_LOOP},
    {"walk", "walk", 1, 0, 0, PART_LOOP},
    {"run", "run", 1, 0, 0, PART_LOOP},
    {"back", "back", 1, 0, 0, PART_LOOP},
    {"strafe_left", "walk", 0.6f, 90, 0, PART_LOOP},
    {"strafe_right", "walk", 0.6f, -90, 0, PART_LOOP},
    {"forward_left", "walk", 0.85f, 45, 0, PART_LOOP},
    {"forward_right", "walk", 0.85f, -45, 0, PART_LOOP},
    {"back_left", "back", 0.9f, -45, 0, PART_LOOP},
    {"back_right", "back", 0.9f, 45, 0, PART_LOOP},
    {"turn_left", "idle", 1, 0, 90, PART_LOOP},
    {"turn_right", "idle", 1, 0, -90, PART_LOOP},
    {"jump_start", "idle", 1, 0, 0, PART_CROUCH},
    {"jump_air", "idle", 1, 0, 0, PART_FLIGHT},
    {"jump_land", "idle", 1, 0, 0, PART_LANDING},
};

_Static_assert(LP_COUNT(entries) == SET_SIZE, "SET_SIZE is out of date");

enum {
    MOST_KEYS_A_FRAME = 16,
    LEAST_FRAMES = 2
};

/* At a tempo of 1. */
static const double finest_interval = 1.0 / 240, flight_seconds = 0.6, recovery_seconds = 0.8;
/* In hip heights. */
static const float visible_seam = 0.02f;

lope_status lp_set_find(const char *motion, int32_t *member, lope_error *error)
{
    const char *names[SET_SIZE];
    for (*member = 0; *member < SET_SIZE; ++*member) {
        names[*member] = entries[*member].motion;
        if (strcmp(names[*member], motion) == 0)
            return LOPE_OK;
    }
    const char *const nearest = lp_nearest(motion, names, SET_SIZE);
    if (nearest)
        return LP_BAD_ARGUMENT(error, "the set has no clip '%s'; did you mean '%s'?", motion,
                               nearest);
    return LP_BAD_ARGUMENT(error,
                           "the set has no clip '%s'; it has idle, walk, run, back, "
                           "{strafe,forward,back,turn}_{left,right} and jump_{start,air,land}",
                           motion);
}

bool lp_set_suits(int32_t member, lope_style style)
{
    const entry *const wanted = &entries[member];
    return style == LOPE_STYLE_PLANTED ||
           (wanted->direction == 0 && wanted->turn_rate == 0 && wanted->part == PART_LOOP);
}

static int32_t keys_a_frame(const lp_stage *stage)
{
    int32_t count = 1;
    while (stage->style == LOPE_STYLE_PLANTED && count < MOST_KEYS_A_FRAME &&
           count * stage->fps * finest_interval * stage->tempo < 0.9)
        count *= 2;
    return count;
}

/* Records `seconds`, to be played in the nearest whole number of frames. */
static lope_status record_frames(lp_host *host, double seconds, lp_take *take, lope_error *error)
{
    const lp_stage *const stage = host->stage;
    const double frames = fmax(round(seconds * stage->fps), LEAST_FRAMES);
    const lp_take_timing timing = {seconds, seconds / (frames * keys_a_frame(stage)),
                                   frames / stage->fps, take->loop};
    return lp_take_record(take, host, timing, error);
}

static lope_status record_loop(lp_host *host, lp_take *take, lope_error *error)
{
    const double period = lp_host_period(host);
    if (host->period > 0)
        LP_TRY(lp_host_advance(host, host->cycle_start + 2 * period, error));
    LP_TRY(record_frames(host, period, take, error));
    const float seam = lp_take_seam(take, host->stage);
    if (seam > visible_seam && host->stage->style != LOPE_STYLE_STEPPED)
        lp_warn(host->stage->warner, "loop-seam",
                "%s does not repeat exactly; a gap of %.1f%% of hip height is spread over the loop",
                take->motion, 100 * seam);
    if (host->stage->style == LOPE_STYLE_STEPPED)
        memcpy(take->keys[take->key_count - 1].joints, take->keys[0].joints,
               (size_t)take->joint_count * sizeof(lope_transform));
    else
        lp_take_close(take);
    return LOPE_OK;
}

/* The three parts are cut from one jump, so each begins where the last ended. The flight itself
 * is left to the engine. */
static lope_status record_jump(lp_host *host, part wanted, lp_take *take, lope_error *error)
{
    /* The parts before are recorded too, and dropped, so that each is met by the same steps. */
    for (part now = PART_CROUCH; now <= wanted; now++) {
        const double seconds = now == PART_CROUCH   ? LP_CROUCH_SECONDS
                               : now == PART_FLIGHT ? flight_seconds
                                                    : recovery_seconds;
        LP_TRY(record_frames(host, seconds * host->stage->tempo, take, error));
    }
    for (int32_t i = 0; i < take->key_count; i++)
        take->keys[i].place.position.y = 0;
    return LOPE_OK;
}

lope_status lp_set_record(const lp_stage *stage, int32_t member, lp_take *take, lope_error *error)
{
    const entry *const wanted = &entries[member];
    *take = (lp_take){.motion = wanted->motion, .loop = wanted->part == PART_LOOP};
    const lp_named_gait *gait;
    LP_TRY(lp_named_gait_find(wanted->gait, &gait, error));
    const double flight = flight_seconds * stage->tempo;
    const lp_cue jump = {
        .text = "0:jump", .kind = CUE_JUMP, .values = {LP_GRAVITY * flight * flight / 8, 0}};
    lp_script script = lp_script_of(gait);
    script.speed = gait->speed * wanted->speed * stage->tempo;
    script.direction = wanted->direction * LP_DEGREE;
    script.turn_rate = wanted->turn_rate * LP_DEGREE / stage->tempo;
    script.cues = &jump;
    script.cue_count = take->loop ? 0 : 1;

    lp_host host;
    lope_status status = lp_host_start(&host, stage, &script, error);
    if (status == LOPE_OK)
        status = take->loop ? record_loop(&host, take, error)
                            : record_jump(&host, wanted->part, take, error);
    lp_host_finish(&host);
    if (status == LOPE_OK)
        lp_take_thin(take, stage, keys_a_frame(stage));
    return status;
}
