/* The MOTION section. Its numbers are counted first, since the count that a file states is often
 * wrong, and memory should follow what is really there. */
#include "io/bvh/capture.h"

typedef struct census {
    int64_t numbers;
    int32_t last_line;
    int32_t odd_line; /* The first that does not hold one frame, or 0. */
    int64_t odd_numbers;
    bool ragged; /* Some line holds parts of two frames. */
} census;

static census take_census(lp_bvh_words words, int32_t channel_count)
{
    census found = {0};
    while (words.size > 0) {
        int64_t on_line = 0;
        for (found.last_line = words.line; words.size > 0 && words.line == found.last_line;
             lp_bvh_next(&words))
            on_line++;
        const int64_t begun = channel_count > 0 ? found.numbers % channel_count : 0;
        found.ragged |= channel_count == 0 || (begun + on_line > channel_count &&
                                               (begun > 0 || on_line % channel_count != 0));
        found.numbers += on_line;
        if (on_line != channel_count && !found.odd_line) {
            found.odd_line = found.last_line;
            found.odd_numbers = on_line;
        }
    }
    return found;
}

/* A word that is no number says more than the count that it upsets. */
static lope_status refuse_odd_line(const lp_bvh_capture *capture, lp_bvh_words words,
                                   const census *found)
{
    while (words.size > 0 && words.line <= found->odd_line)
        LP_TRY(lp_bvh_take_number(&words, &(double){0}));
    return LP_BAD_DATA(words.error,
                       "line %d: the frame has %lld numbers, but the joints have %d channels",
                       found->odd_line, (long long)found->odd_numbers, capture->channel_count);
}

static lope_status count_frames(lp_bvh_capture *capture, const lp_bvh_words *words, int32_t stated,
                                int32_t stated_line)
{
    const int32_t channels = capture->channel_count;
    const census found = take_census(*words, channels);
    /* Where the total is right, a frame may be wrapped over several lines, or share one. */
    if (found.numbers == (int64_t)stated * channels && !found.ragged) {
        capture->frame_count = channels > 0 ? stated : 0;
        return LOPE_OK;
    }
    const bool cut = found.odd_line == found.last_line && found.odd_numbers < channels &&
                     found.numbers > channels;
    if (channels == 0 || (found.odd_line && !cut))
        return refuse_odd_line(capture, *words, &found);
    if (found.numbers / channels > INT32_MAX)
        return LP_NO_MEMORY(words->error);
    capture->frame_count = (int32_t)(found.numbers / channels);
    if (cut)
        lp_warn(capture->warner, "bvh-frames",
                "line %d: the file is cut short inside a frame; the %d whole frames are used, of "
                "the %d that it states",
                found.last_line, capture->frame_count, stated);
    else
        lp_warn(capture->warner, "bvh-frames",
                "line %d: it states %d frames, but holds %d, which are used", stated_line, stated,
                capture->frame_count);
    return LOPE_OK;
}

static void make_room(lp_bvh_capture *capture, lp_bvh_joint *joint)
{
    for (int32_t i = 0; i < joint->channel_count; i++) {
        const lope_path path = joint->channels[i].path;
        if (path == LOPE_PATH_TRANSLATION && !joint->translations)
            joint->translations = LP_NEW(capture->arena, vec3, capture->frame_count);
        if (path == LOPE_PATH_ROTATION && !joint->rotations)
            joint->rotations = LP_NEW(capture->arena, quat, capture->frame_count);
        if (path == LOPE_PATH_SCALE && !joint->scales)
            joint->scales = LP_NEW(capture->arena, vec3, capture->frame_count);
    }
}

static quat turn_about(int32_t axis, double degrees)
{
    const float angle =
        (float)(fabs(degrees) > 180 ? remainder(degrees, 360) : degrees) * LP_DEGREE;
    return quat_about(v3((float)(axis == 0), (float)(axis == 1), (float)(axis == 2)), angle);
}

/* A position takes the place of the offset. The first rotation listed is the outermost. */
static lope_status read_key(lp_bvh_joint *joint, int32_t frame, lp_bvh_words *words)
{
    float position[] = {joint->offset.x, joint->offset.y, joint->offset.z}, scale[] = {1, 1, 1};
    quat rotation = quat_identity();
    for (int32_t i = 0; i < joint->channel_count; i++) {
        const lp_bvh_channel channel = joint->channels[i];
        double value;
        LP_TRY(lp_bvh_take_number(words, &value));
        if (channel.path == LOPE_PATH_ROTATION)
            rotation = quat_mul(rotation, turn_about(channel.axis, value));
        else
            (channel.path == LOPE_PATH_SCALE ? scale : position)[channel.axis] = (float)value;
    }
    if (joint->translations)
        joint->translations[frame] = v3_load(position);
    if (joint->rotations)
        joint->rotations[frame] = rotation;
    if (joint->scales)
        joint->scales[frame] = v3_load(scale);
    return LOPE_OK;
}

static lope_status read_frames(lp_bvh_capture *capture, lp_bvh_words *words)
{
    /* Listed apart, so that joints without channels cost nothing in each frame. */
    int32_t *const moving = LP_NEW(capture->arena, int32_t, capture->joint_count);
    int32_t count = 0;
    for (int32_t i = 0; moving && i < capture->joint_count; i++)
        if (capture->joints[i].channel_count > 0)
            moving[count++] = i;
    LP_TRY(lp_limit_check(capture->limits, LIMIT_KEYS,
                          (uint64_t)count * (uint64_t)capture->frame_count, words->error));
    for (int32_t i = 0; i < count; i++)
        make_room(capture, &capture->joints[moving[i]]);
    if (capture->arena->failed)
        return LP_NO_MEMORY(words->error);
    for (int32_t frame = 0; frame < capture->frame_count; frame++)
        for (int32_t i = 0; i < count; i++)
            LP_TRY(read_key(&capture->joints[moving[i]], frame, words));
    return LOPE_OK;
}

/* A few exporters write positions that add to the offsets. Read the usual way, such a body would
 * fold into a point, which is how it is told. */
static void add_offsets_if_meant(lp_bvh_capture *capture)
{
    float offsets = 0, positions = 0;
    int32_t count = 0;
    for (int32_t i = 0; i < capture->joint_count; i++) {
        const lp_bvh_joint *const joint = &capture->joints[i];
        if (joint->parent == LOPE_NONE || !joint->translations ||
            capture->joints[joint->parent].parent == LOPE_NONE)
            continue;
        offsets += v3_length(joint->offset);
        positions += v3_length(joint->translations[0]);
        count++;
    }
    if (count < 2 || positions >= 0.1f * offsets)
        return;
    lp_warn(capture->warner, "bvh-positions",
            "the joints' positions are near zero, so they are taken to add to their offsets");
    for (int32_t i = 0; i < capture->joint_count; i++) {
        const lp_bvh_joint *const joint = &capture->joints[i];
        for (int32_t frame = 0; joint->translations && frame < capture->frame_count; frame++)
            joint->translations[frame] = v3_add(joint->translations[frame], joint->offset);
    }
}

static lope_status read_frame_time(lp_bvh_capture *capture, lp_bvh_words *words, int32_t *line)
{
    if (!lp_bvh_take(words, "frametime") &&
        !(lp_bvh_take(words, "frame") && lp_bvh_take(words, "time")))
        return lp_bvh_expected(words, "'Frame Time:'");
    lp_bvh_take(words, ":");
    *line = words->line;
    return lp_bvh_take_number(words, &capture->frame_time);
}

lope_status lp_bvh_read_motion(lp_bvh_capture *capture, lp_bvh_words *words)
{
    if (words->size == 0)
        return LOPE_OK;
    if (!lp_bvh_take(words, "motion"))
        return lp_bvh_expected(words, "MOTION or another ROOT");
    const int32_t count_line = words->line;
    if (!lp_bvh_take(words, "frames"))
        return lp_bvh_expected(words, "'Frames:'");
    lp_bvh_take(words, ":");
    int32_t stated = 0, time_line = 0;
    LP_TRY(lp_bvh_take_count(words, INT32_MAX, "a count of frames", &stated));
    LP_TRY(read_frame_time(capture, words, &time_line));
    LP_TRY(count_frames(capture, words, stated, count_line));
    if (capture->frame_count > 1 && !(capture->frame_time >= 1e-6 && capture->frame_time < 10))
        return LP_BAD_DATA(
            words->error,
            "line %d: the frame time is %g, but should be the seconds from one frame "
            "to the next, such as 0.0333333",
            time_line, capture->frame_time);
    if (capture->frame_count == 0)
        return LOPE_OK;
    LP_TRY(read_frames(capture, words));
    add_offsets_if_meant(capture);
    return LOPE_OK;
}
