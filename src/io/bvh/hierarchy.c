/* The HIERARCHY section. It is read without recursion, so any depth is safe. */
#include "io/bvh/capture.h"
#include "io/scratch.h"
#include "io/text.h"

static lope_status read_offset(lp_bvh_joint *joint, lp_bvh_words *words)
{
    double xyz[3];
    for (int32_t axis = 0; axis < 3; axis++)
        LP_TRY(lp_bvh_take_number(words, &xyz[axis]));
    joint->offset = v3((float)xyz[0], (float)xyz[1], (float)xyz[2]);
    return LOPE_OK;
}

static bool take_channel(lp_bvh_words *words, lp_bvh_channel *channel)
{
    static const lope_path paths[] = {LOPE_PATH_TRANSLATION, LOPE_PATH_ROTATION, LOPE_PATH_SCALE};
    static const char *const names[] = {"xposition", "yposition", "zposition",
                                        "xrotation", "yrotation", "zrotation",
                                        "xscale",    "yscale",    "zscale"};
    for (int32_t i = 0; i < LP_COUNT(names); i++)
        if (lp_bvh_take(words, names[i])) {
            *channel = (lp_bvh_channel){paths[i / 3], i % 3};
            return true;
        }
    return false;
}

static lope_status read_channels(lp_bvh_joint *joint, lp_bvh_words *words)
{
    LP_TRY(lp_bvh_take_count(words, BVH_MOST_CHANNELS, "a count of channels from 0 to 9",
                             &joint->channel_count));
    for (int32_t i = 0; i < joint->channel_count; i++)
        if (!take_channel(words, &joint->channels[i]))
            return lp_bvh_expected(words, "a channel such as Xposition or Zrotation");
    return LOPE_OK;
}

/* What a joint says of itself, which comes before its children. */
static lope_status read_fields(lp_bvh_joint *joint, lp_bvh_words *words)
{
    if (!lp_bvh_take(words, "{"))
        return lp_bvh_expected(words, "'{'");
    const bool channels_first = lp_bvh_take(words, "channels");
    if (channels_first)
        LP_TRY(read_channels(joint, words));
    if (!lp_bvh_take(words, "offset"))
        return lp_bvh_expected(words, "OFFSET");
    LP_TRY(read_offset(joint, words));
    return !channels_first && lp_bvh_take(words, "channels") ? read_channels(joint, words)
                                                             : LOPE_OK;
}

static lope_status read_name(lp_bvh_capture *capture, lp_bvh_joint *joint, lp_bvh_words *words)
{
    const int32_t line = words->line;
    const bool end_site = lp_bvh_is(words, "end") || lp_bvh_is(words, "endsite");
    const lp_bytes name = lp_bvh_take_name(words);
    if (!lp_text_is_utf8(name) || name.size > INT32_MAX)
        return LP_BAD_DATA(words->error, "line %d: the joint's name " LP_NOT_UTF8, line);
    joint->name =
        end_site ? lp_arena_format(capture->arena, "%s_end", capture->joints[joint->parent].name)
                 : lp_arena_format(capture->arena, "%.*s", (int)name.size, name.data);
    return LOPE_OK;
}

static lope_status open_joint(lp_bvh_capture *capture, int32_t parent, lp_bvh_words *words)
{
    lp_bvh_joint joint = {.parent = parent};
    LP_TRY(lp_limit_check(capture->limits, LIMIT_NODES, (uint64_t)capture->joint_count + 1,
                          words->error));
    LP_TRY(read_name(capture, &joint, words));
    LP_TRY(read_fields(&joint, words));
    capture->joints = lp_arena_grow(capture->arena, capture->joints, capture->joint_count,
                                    &capture->joint_capacity, sizeof joint);
    if (capture->arena->failed || capture->channel_count > INT32_MAX - BVH_MOST_CHANNELS)
        return LP_NO_MEMORY(words->error);
    capture->joints[capture->joint_count++] = joint;
    capture->channel_count += joint.channel_count;
    return LOPE_OK;
}

static bool at_child(const lp_bvh_words *words)
{
    return lp_bvh_is(words, "joint") || lp_bvh_is(words, "end") || lp_bvh_is(words, "endsite");
}

static lope_status read_tree(lp_bvh_capture *capture, lp_bvh_words *words)
{
    int32_t open = LOPE_NONE;
    do {
        if (open == LOPE_NONE || at_child(words)) {
            LP_TRY(open_joint(capture, open, words));
            open = capture->joint_count - 1;
        } else if (lp_bvh_take(words, "}")) {
            open = capture->joints[open].parent;
        } else {
            return lp_bvh_expected(words, lp_arena_format(capture->arena,
                                                          "JOINT, End Site or the '}' of '%s'",
                                                          capture->joints[open].name));
        }
    } while (open != LOPE_NONE);
    return LOPE_OK;
}

/* Parents come first, so a joint that does not follow its parent is a second child. */
static int32_t first_fork(const lp_bvh_capture *capture)
{
    int32_t fork = capture->joint_count;
    for (int32_t i = 1; i < capture->joint_count && capture->joints[i].parent != LOPE_NONE; i++)
        if (capture->joints[i].parent != i - 1)
            fork = mini(fork, capture->joints[i].parent);
    return fork < capture->joint_count ? fork : 0;
}

lope_status lp_bvh_read_hierarchy(lp_bvh_capture *capture, lp_bvh_words *words)
{
    do {
        lp_bvh_take(words, "hierarchy");
        if (!lp_bvh_is(words, "root"))
            return lp_bvh_expected(words, "ROOT");
        LP_TRY(read_tree(capture, words));
    } while (lp_bvh_is(words, "root") || lp_bvh_is(words, "hierarchy"));
    capture->hips = first_fork(capture);
    return LOPE_OK;
}
