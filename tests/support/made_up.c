#include "support/made_up.h"

#include <stdlib.h>

float roll(dice *d, float low, float high)
{
    d->state = d->state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (float)(d->state >> 40U) / 16777216.0f;
}

int32_t roll_index(dice *d, int32_t count)
{
    return (int32_t)roll(d, 0, (float)count) % count;
}

lope_vec3 roll_vec3(dice *d, float size)
{
    const float x = roll(d, -size, size), y = roll(d, -size, size);
    return (lope_vec3){x, y, roll(d, -size, size)};
}

lope_quat roll_quat(dice *d)
{
    const exact_vec axis = exact_from(roll_vec3(d, 1));
    return exact_about(axis, roll(d, 0, 4 * EXACT_PI));
}

static float roll_scale(dice *d)
{
    const float size = roll(d, 0.8f, 1.2f);
    return roll_index(d, 5) ? size : -size;
}

lope_transform roll_transform(dice *d)
{
    lope_transform transform;
    transform.translation = roll_vec3(d, 0.3f);
    transform.rotation = roll_quat(d);
    transform.scale.x = roll_scale(d);
    transform.scale.y = roll_scale(d);
    transform.scale.z = roll_scale(d);
    return transform;
}

lope_transform plain_offset(float x, float y, float z)
{
    return (lope_transform){{x, y, z}, {0, 0, 0, 1}, {1, 1, 1}};
}

static lope_skeleton *build(const int32_t *parents, const lope_transform *rest, int32_t joint_count,
                            lope_isa isa)
{
    static const float morph_rest[MADE_UP_MORPHS] = {0, 0.25f, 1};
    lope_skeleton_def def;
    lope_skeleton_def_init(&def, sizeof def);
    def.joint_count = joint_count;
    def.parents = parents;
    def.rest = rest;
    def.morph_count = MADE_UP_MORPHS;
    def.morph_rest = morph_rest;
    def.isa = isa;
    lope_skeleton *skeleton;
    assert_ok(lope_skeleton_create(&def, &skeleton, NULL));
    return skeleton;
}

lope_skeleton *made_up_skeleton(dice *d, int32_t joint_count, lope_isa isa)
{
    int32_t numbers[MADE_UP_JOINTS] = {0}, parents[MADE_UP_JOINTS];
    lope_transform rest[MADE_UP_JOINTS];
    for (int32_t i = 0; i < joint_count; i++) {
        const int32_t other = roll_index(d, i + 1);
        numbers[i] = numbers[other];
        numbers[other] = i;
    }
    for (int32_t i = 0; i < joint_count; i++) {
        parents[numbers[i]] = i % 11 == 0 ? LOPE_NONE : numbers[roll_index(d, i)];
        rest[i] = roll_transform(d);
    }
    return build(parents, rest, joint_count, isa);
}

lope_skeleton *made_up_chain(const lope_transform *rest, int32_t joint_count)
{
    int32_t parents[MADE_UP_JOINTS];
    for (int32_t i = 0; i < joint_count; i++)
        parents[i] = i - 1;
    return build(parents, rest, joint_count, LOPE_ISA_BEST);
}

lope_pose *rest_pose(const lope_skeleton *skeleton)
{
    lope_pose *pose;
    assert_ok(lope_pose_create(skeleton, NULL, &pose, NULL));
    return pose;
}

lope_pose *made_up_pose(dice *d, const lope_skeleton *skeleton)
{
    lope_pose *const pose = rest_pose(skeleton);
    for (int32_t joint = 0; joint < lope_skeleton_joint_count(skeleton); joint++) {
        const lope_transform local = roll_transform(d);
        assert_ok(lope_pose_set(pose, joint, &local));
    }
    for (int32_t morph = 0; morph < lope_skeleton_morph_count(skeleton); morph++)
        lope_pose_morphs(pose)[morph] = roll(d, 0, 1);
    return pose;
}

lope_track made_up_track(dice *d, int32_t target, lope_path path, made_up_style style,
                         made_up_keys *keys)
{
    static const int32_t widths[] = {3, 4, 3, 1};
    const bool cubic = style.interpolation == LOPE_CUBICSPLINE;
    const int32_t width = widths[path];
    const int32_t count = style.irregular ? 1 + roll_index(d, MADE_UP_KEYS) : MADE_UP_KEYS;
    float value[4], time = 0, *out = keys->values;
    for (int32_t i = 0; i < 4; i++)
        value[i] = path == LOPE_PATH_SCALE ? 1 : roll(d, -0.5f, 0.5f);
    for (int32_t key = 0; key < count; key++) {
        time = style.irregular ? time + roll(d, 0.002f, 0.1f) : (float)key / 30;
        keys->times[key] = time;
        /* A spline passes through the components as they are, so there the sign matters. */
        const float sign = path == LOPE_PATH_ROTATION && !cubic && roll_index(d, 2) ? -1 : 1;
        for (int32_t part = cubic ? -1 : 0; part <= cubic; part++)
            for (int32_t i = 0; i < width; i++) {
                const float change = roll(d, -style.vigour, style.vigour);
                value[i] += part == 0 ? change : 0;
                *out++ = part == 0 ? sign * value[i] : 20 * change;
            }
    }
    return (lope_track){keys->times, keys->values, count, target, path, style.interpolation};
}

lope_clip_def clip_def_of(const lope_skeleton *skeleton, const lope_track *tracks, int32_t count)
{
    lope_clip_def def;
    lope_clip_def_init(&def, sizeof def);
    def.skeleton = skeleton;
    def.tracks = tracks;
    def.track_count = count;
    return def;
}

lope_clip *clip_from(const lope_clip_def *def)
{
    lope_clip *clip;
    lope_error error;
    if (lope_clip_create(def, &clip, &error) != LOPE_OK)
        fail_msg("%s", error.message);
    return clip;
}

static void *tally_allocate(void *user, size_t size)
{
    tally *const count = user;
    if (++count->requests == count->fail_at)
        return NULL;
    count->live++;
    return malloc(size);
}

static void tally_release(void *user, void *memory)
{
    ((tally *)user)->live--;
    free(memory);
}

lope_allocator tally_allocator(tally *count)
{
    return (lope_allocator){tally_allocate, tally_release, count};
}
