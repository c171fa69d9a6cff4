/* A horse and its rider go up through the gaits, jump, and stop to rear, with no clips.
 * The host gives commands and dt, and gets a place, two poses and hoof falls.
 *
 *     horse [HORSE [RIDER]]
 */
#include <stdio.h>

#include <lope/lope_io.h>

enum {
    FPS = 60
};

typedef struct model {
    lope_asset *asset;
    lope_rig *rig;
    lope_pose *pose;
} model;

static bool load(const char *path, model *m, lope_error *error)
{
    return !lope_asset_load_file(path, NULL, &m->asset, error) &&
           !lope_asset_create_rig(m->asset, NULL, &m->rig, error) &&
           !lope_pose_create(lope_asset_skeleton(m->asset), NULL, &m->pose, error);
}

static void unload(const model *m)
{
    lope_pose_destroy(m->pose);
    lope_rig_destroy(m->rig);
    lope_asset_destroy(m->asset);
}

static lope_status command(lope_horse *horse, int frame)
{
    switch (frame) {
    case 0:
        return lope_horse_set_gait(horse, LOPE_GAIT_WALK);
    case 2 * FPS:
        return lope_horse_set_gait(horse, LOPE_GAIT_TROT);
    case 4 * FPS:
        return lope_horse_accelerate(horse, 2.5f); /* That makes it a canter. */
    case 5 * FPS:
        return lope_horse_turn(horse, 1, 0);
    case 7 * FPS:
        return lope_horse_jump(horse, 1.2f, 3.3f);
    case 12 * FPS:
        return lope_horse_rear(horse, 0.8f);
    default:
        return LOPE_OK;
    }
}

static bool play(lope_horse *horse, lope_rider *rider, lope_pose *horse_pose, lope_pose *rider_pose)
{
    const float dt = 1.0f / FPS;
    for (int frame = 0; frame < 18 * FPS; frame++) {
        if (command(horse, frame) || lope_horse_update(horse, dt) ||
            lope_rider_update(rider, NULL, dt))
            return false;
        /* Draw the horse at lope_horse_position, turned by lope_horse_heading, and the rider as its
         * child at lope_rider_transform. */
        lope_horse_pose(horse, horse_pose);
        lope_rider_pose(rider, rider_pose, horse_pose);
        for (int32_t i = 0; i < lope_horse_hoof_fall_count(horse); i++) {
            const lope_hoof_fall *fall = lope_horse_hoof_fall(horse, i);
            printf("%5.2f s, %4.1f m/s: %s %s hoof at %.2f %.2f\n", (float)frame * dt + fall->time,
                   lope_horse_current_speed(horse), fall->side == LOPE_SIDE_LEFT ? "left" : "right",
                   fall->pair == 0 ? "hind" : "front", fall->position.x, fall->position.z);
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    model mount = {0}, person = {0};
    lope_horse *horse = NULL;
    lope_rider *rider = NULL;
    lope_error error = {.message = "the horse refused a command"};
    bool ok = load(argc > 1 ? argv[1] : "builtin:horse", &mount, &error) &&
              load(argc > 2 ? argv[2] : "builtin:human", &person, &error);

    lope_horse_def horse_def;
    lope_horse_def_init(&horse_def, sizeof horse_def);
    horse_def.rig = mount.rig;
    ok = ok && !lope_horse_create(&horse_def, &horse, &error);

    lope_rider_def rider_def;
    lope_rider_def_init(&rider_def, sizeof rider_def);
    rider_def.rig = person.rig;
    rider_def.horse = horse;
    ok = ok && !lope_rider_create(&rider_def, &rider, &error) &&
         play(horse, rider, mount.pose, person.pose);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);

    lope_rider_destroy(rider);
    lope_horse_destroy(horse);
    unload(&person);
    unload(&mount);
    return !ok;
}
