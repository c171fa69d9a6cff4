/* Walks a model up a hill in a curve, breaks into a run and stops, with no clips.
 * The host gives position, heading and dt, and gets a pose and footsteps.
 *
 *     biped [MODEL]
 */
#include <math.h>
#include <stdio.h>

#include <lope/lope_io.h>

static const double GRADE = 0.15;

static bool hill(void *user, lope_point from, lope_ground *ground)
{
    (void)user;
    ground->height = GRADE * from.z;
    ground->normal = (lope_vec3){0, 1, (float)-GRADE};
    return true;
}

static lope_status play(lope_biped *biped, lope_pose *pose, lope_vec3 forward)
{
    const float dt = 1.0f / 60;
    lope_biped_input input;
    lope_biped_input_init(&input, sizeof input);
    float speed = 0;
    for (int frame = 0; frame < 360; frame++) {
        const float wanted = frame < 150 ? 1.3f : frame < 280 ? 3.5f : 0;
        speed += fmaxf(-6 * dt, fminf(wanted - speed, 4 * dt));
        input.heading += 0.1f * speed * dt;
        const float bearing = input.heading + atan2f(forward.x, forward.z);
        input.position.x += sinf(bearing) * speed * dt;
        input.position.z += cosf(bearing) * speed * dt;
        input.position.y = GRADE * input.position.z;

        const lope_status status = lope_biped_update(biped, &input, dt);
        if (status != LOPE_OK)
            return status;
        lope_biped_pose(biped, pose); /* Draw this at input.position, turned by input.heading. */
        for (int32_t i = 0; i < lope_biped_footstep_count(biped); i++) {
            const lope_footstep *step = lope_biped_footstep(biped, i);
            printf("%.2f s: %s foot at %.2f %.2f %.2f\n", (float)frame * dt + step->time,
                   step->side == LOPE_SIDE_LEFT ? "left" : "right", step->position.x,
                   step->position.y, step->position.z);
        }
    }
    return LOPE_OK;
}

int main(int argc, char **argv)
{
    lope_asset *asset = NULL;
    lope_rig *rig = NULL;
    lope_pose *pose = NULL;
    lope_biped *biped = NULL;
    lope_error error = {.message = "the biped refused its input"};
    bool ok = !lope_asset_load_file(argc > 1 ? argv[1] : "builtin:human", NULL, &asset, &error) &&
              !lope_asset_create_rig(asset, NULL, &rig, &error) &&
              !lope_pose_create(lope_asset_skeleton(asset), NULL, &pose, &error);

    lope_biped_def def;
    lope_biped_def_init(&def, sizeof def);
    def.rig = rig;
    def.ground = hill;
    ok =
        ok && !lope_biped_create(&def, &biped, &error) && !play(biped, pose, lope_rig_forward(rig));
    if (!ok)
        fprintf(stderr, "%s\n", error.message);

    lope_biped_destroy(biped);
    lope_pose_destroy(pose);
    lope_rig_destroy(rig);
    lope_asset_destroy(asset);
    return !ok;
}
