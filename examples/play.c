/* Plays a clip with the core library alone: a figure hops forward, and each landing fires an event.
 * A game would take the skeleton and the clip from a file instead; see <lope/asset.h>. */
#include <stdio.h>
#include <stdlib.h>

#include <lope/lope.h>

enum {
    BODY,
    HEAD,
    JOINT_COUNT
};

static void check(lope_status status, const lope_error *error)
{
    if (status == LOPE_OK)
        return;
    fprintf(stderr, "%s\n", error->message);
    exit(EXIT_FAILURE);
}

static lope_skeleton *make_skeleton(void)
{
    const int32_t parents[JOINT_COUNT] = {LOPE_NONE, BODY};
    const lope_transform rest[JOINT_COUNT] = {{{0, 1, 0}, {0, 0, 0, 1}, {1, 1, 1}},
                                              {{0, 0.6f, 0}, {0, 0, 0, 1}, {1, 1, 1}}};
    lope_skeleton_def def;
    lope_skeleton_def_init(&def, sizeof def);
    def.joint_count = JOINT_COUNT;
    def.parents = parents;
    def.rest = rest;
    lope_skeleton *skeleton;
    lope_error error;
    check(lope_skeleton_create(&def, &skeleton, &error), &error);
    return skeleton;
}

static lope_clip *make_hop(const lope_skeleton *skeleton)
{
    const float times[] = {0, 0.25f, 0.5f};
    const float places[] = {0, 1, 0, 0, 1.3f, 0.4f, 0, 1, 0.8f};
    const lope_track track = {times, places, 3, BODY, LOPE_PATH_TRANSLATION, LOPE_LINEAR};
    const lope_event landing = {"land", 0.5f};
    lope_clip_def def;
    lope_clip_def_init(&def, sizeof def);
    def.skeleton = skeleton;
    def.tracks = &track;
    def.track_count = 1;
    def.events = &landing;
    def.event_count = 1;
    def.root_joint = BODY;
    lope_clip *exact, *fast;
    lope_error error;
    check(lope_clip_create(&def, &exact, &error), &error);
    check(lope_clip_compress(exact, NULL, &fast, &error), &error);
    lope_clip_destroy(exact);
    return fast;
}

int main(void)
{
    lope_skeleton *const skeleton = make_skeleton();
    lope_clip *const hop = make_hop(skeleton);
    lope_pose *pose;
    lope_error error;
    check(lope_pose_create(skeleton, NULL, &pose, &error), &error);

    double time = 0;
    float travelled = 0;
    for (int frame = 0; frame < 12; frame++) {
        const double before = time;
        time += 0.125;
        travelled += lope_clip_root_motion(hop, LOPE_WRAP_LOOP, before, time).translation.z;

        lope_matrix model[JOINT_COUNT];
        lope_clip_sample(hop, lope_clip_wrap(hop, LOPE_WRAP_LOOP, time), pose);
        lope_pose_to_model(pose, model, JOINT_COUNT);
        printf("%.3f s: %.1f m along, head at %.2f m", time, travelled, model[HEAD].rows[1][3]);

        int32_t fired[4];
        const int64_t count = lope_clip_events(hop, LOPE_WRAP_LOOP, before, time, fired, 4);
        for (int i = 0; i < count && i < 4; i++)
            printf(", %s", lope_clip_event(hop, fired[i])->name);
        putchar('\n');
    }

    lope_pose_destroy(pose);
    lope_clip_destroy(hop);
    lope_skeleton_destroy(skeleton);
    return EXIT_SUCCESS;
}
