/* Inertialisation, after Bollo (GDC 2018): at a switch, the difference between the old pose and the
 * new, and between their velocities, dies away along a cubic. */
#include "anim/joints.h"
#include "motion/machine/machine.h"

enum {
    CHANNELS_PER_JOINT = 9 /* Translation, rotation vector and scale. */
};

/* The machine's inertia_poses. */
enum {
    OLD_NOW,
    OLD_EARLIER,
    NEW_NOW,
    NEW_LATER,
};

/* Seconds over which a velocity is measured. */
static const double glance = 1.0 / 120;

typedef struct difference {
    float channels[CHANNELS_PER_JOINT];
} difference;

int64_t lp_inertia_channel_count(const lope_skeleton *skeleton)
{
    return CHANNELS_PER_JOINT * (int64_t)skeleton->joint_count + skeleton->morph_count;
}

static lp_inertia_channel *joint_channels(const lope_machine *machine, int32_t joint)
{
    return machine->inertia_channels + (ptrdiff_t)CHANNELS_PER_JOINT * joint;
}

static void take_pose(lope_machine *machine, int32_t which, lp_machine_moment moment)
{
    lope_pose *const pose = machine->inertia_poses[which];
    lope_pose_reset(pose);
    lp_machine_layer(machine, moment, pose);
    if (which == OLD_NOW || which == OLD_EARLIER)
        lp_inertia_apply(machine, moment.ahead, pose);
}

void lp_inertia_note(lope_machine *machine)
{
    /* A hair early, or a loop that is left at its very end would show its start. */
    take_pose(machine, OLD_NOW, (lp_machine_moment){machine->shown, -LP_SAME_TIME});
    take_pose(machine, OLD_EARLIER, (lp_machine_moment){machine->shown, -glance});
}

static quat turn_between(const lope_pose *old, const lope_pose *fresh, int32_t joint)
{
    return quat_mul(block_get_rotation(old->blocks, joint),
                    quat_inverse(block_get_rotation(fresh->blocks, joint)));
}

/* The turn is taken on the side of `near`, so that differences near half a turn can be compared. */
static difference subtract(const lope_pose *old, const lope_pose *fresh, int32_t joint, quat near)
{
    const lope_transform a = block_get_transform(old->blocks, joint),
                         b = block_get_transform(fresh->blocks, joint);
    const quat turn = quat_near(turn_between(old, fresh, joint), near);
    const float sine = v3_length(quat_vector(turn));
    const vec3 t = v3_sub(a.translation, b.translation), s = v3_sub(a.scale, b.scale);
    const vec3 r =
        v3_scale(quat_vector(turn), sine > 1e-6f ? 2 * arc_tangent(sine, turn.w) / sine : 0);
    return (difference){{t.x, t.y, t.z, r.x, r.y, r.z, s.x, s.y, s.z}};
}

static lp_inertia_channel channel_from(float earlier, float now, float later)
{
    return (lp_inertia_channel){now, (later - earlier) / (float)glance};
}

static void begin_joint(lope_machine *machine, int32_t joint)
{
    lope_pose *const *const poses = machine->inertia_poses;
    const quat near =
        quat_near(turn_between(poses[OLD_NOW], poses[NEW_NOW], joint), quat_identity());
    const difference earlier = subtract(poses[OLD_EARLIER], poses[NEW_NOW], joint, near),
                     now = subtract(poses[OLD_NOW], poses[NEW_NOW], joint, near),
                     later = subtract(poses[OLD_NOW], poses[NEW_LATER], joint, near);
    for (int32_t i = 0; i < CHANNELS_PER_JOINT; i++)
        joint_channels(machine, joint)[i] =
            channel_from(earlier.channels[i], now.channels[i], later.channels[i]);
}

/* The longest inertia that has been asked for by a layer that reaches the joint. */
static double asked_length(const lope_machine *machine, int32_t joint)
{
    double length = 0;
    for (int32_t layer = 0; layer < machine->graph->layer_count; layer++)
        if (graph_mask(machine->graph, layer, joint) > 0)
            length = fmax(length, machine->work[graph_leader(machine->graph, layer)].inertia);
    return length;
}

void lp_inertia_begin(lope_machine *machine)
{
    const lope_skeleton *const skeleton = machine->graph->def.skeleton;
    lp_machine_run *const run = machine->run;
    take_pose(machine, NEW_NOW, (lp_machine_moment){machine->values, 0});
    take_pose(machine, NEW_LATER, (lp_machine_moment){machine->values, glance});
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        const double length = asked_length(machine, joint);
        if (length == 0)
            continue;
        begin_joint(machine, joint);
        machine->inertia_clocks[joint] = (lp_inertia_clock){run->clock, length};
        run->inertia_until = fmax(run->inertia_until, run->clock + length);
    }
    lope_pose *const *const poses = machine->inertia_poses;
    for (int32_t i = 0; i < skeleton->morph_count; i++)
        if (asked_length(machine, skeleton->morph_joints[i]) > 0)
            joint_channels(machine, skeleton->joint_count)[i] =
                channel_from(poses[OLD_EARLIER]->morphs[i] - poses[NEW_NOW]->morphs[i],
                             poses[OLD_NOW]->morphs[i] - poses[NEW_NOW]->morphs[i],
                             poses[OLD_NOW]->morphs[i] - poses[NEW_LATER]->morphs[i]);
    for (int32_t layer = 0; layer < machine->graph->layer_count; layer++)
        machine->work[layer].inertia = 0;
}

/* What is left of an offset and of a velocity: Hermite's curves. False once nothing is. */
static bool remains(const lp_inertia_clock *clock, double now, lp_inertia_channel *left)
{
    if (clock->length == 0 || now >= clock->start + clock->length)
        return false;
    const double t = fmax((now - clock->start) / clock->length, -1), fall = (1 - t) * (1 - t);
    *left = (lp_inertia_channel){(float)(fall * (1 + 2 * t)), (float)(fall * t * clock->length)};
    return true;
}

static float value_of(lp_inertia_channel channel, lp_inertia_channel left)
{
    return channel.offset * left.offset + channel.velocity * left.velocity;
}

static void offset_joint(const lp_inertia_channel *channels, lp_inertia_channel left,
                         lope_pose *pose, int32_t joint)
{
    float values[CHANNELS_PER_JOINT];
    for (int32_t i = 0; i < CHANNELS_PER_JOINT; i++)
        values[i] = value_of(channels[i], left);
    lope_transform local = block_get_transform(pose->blocks, joint);
    const vec3 turn = v3_load(values + 3);
    local.translation = v3_add(local.translation, v3_load(values));
    local.scale = v3_add(local.scale, v3_load(values + 6));
    if (!v3_is_zero(turn))
        local.rotation =
            quat_mul(quat_about(v3_unit(turn), wrap_angle(v3_length(turn))), local.rotation);
    block_set_transform(pose->blocks, joint, &local);
}

void lp_inertia_apply(const lope_machine *machine, double ahead, lope_pose *pose)
{
    const lope_skeleton *const skeleton = pose->skeleton;
    const double now = machine->run->clock + ahead;
    if (!machine->graph->inertial || now >= machine->run->inertia_until)
        return;
    lp_inertia_channel left;
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++)
        if (remains(&machine->inertia_clocks[joint], now, &left))
            offset_joint(joint_channels(machine, joint), left, pose, joint);
    for (int32_t i = 0; i < skeleton->morph_count; i++)
        if (remains(&machine->inertia_clocks[skeleton->morph_joints[i]], now, &left))
            pose->morphs[i] += value_of(joint_channels(machine, skeleton->joint_count)[i], left);
}
