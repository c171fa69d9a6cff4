#include "io/bake/floor.h"

#include "base/vector.h"

/* In hip heights. */
static const double highest_step = 0.6, usual_cell = 0.5;

/* False where a mesh has no ground. */
static bool probe_floor(const lp_stage *stage, lope_point from, lope_ground *ground)
{
    const double unit = stage->rig->unit;
    double height;
    if (!lp_terrain_height(stage->terrain, from.x / unit, from.y / unit, from.z / unit, &height,
                           &ground->normal))
        return false;
    ground->height = height * unit;
    return true;
}

void lp_floor_find(const lp_stage *stage, lope_point from, double base, lope_ground *ground)
{
    if (probe_floor(stage, from, ground))
        return;
    ground->height = base + (double)stage->stance.y * stage->rig->unit;
    ground->normal = v3(0, 1, 0);
}

/* Where heights are sampled: along the model's forward axis, and to its left. */
typedef struct lattice {
    double cell, start;
} lattice;

/* On stairs, samples at the middle of each tread give one straight ramp. */
static lattice lattice_of(const lp_stage *stage)
{
    const lp_terrain_shape *const shape = lp_terrain_describe(stage->terrain);
    const double run = shape->run * stage->rig->unit;
    if (shape->kind == TERRAIN_STAIRS && run < stage->rig->hip_height)
        return (lattice){run, shape->first_step * stage->rig->unit + run / 2};
    return (lattice){usual_cell * stage->rig->hip_height, 0};
}

/* Interpolates the four samples around `from`, leaving out any on a wall or over a drop. */
static double ramp_height(const lp_stage *stage, lope_point from, double below)
{
    const vec3 forward = stage->rig->forward;
    const lattice grid = lattice_of(stage);
    const double ahead = (from.x * forward.x + from.z * forward.z - grid.start) / grid.cell;
    const double left = (from.x * forward.z - from.z * forward.x) / grid.cell;
    double height = below;
    for (int32_t corner = 0; corner < 4; corner++) {
        const double on = floor(ahead) + (corner >= 2) - ahead;
        const double across = floor(left) + corner % 2 - left;
        const lope_point sample = {from.x + (on * forward.x + across * forward.z) * grid.cell,
                                   from.y,
                                   from.z + (on * forward.z - across * forward.x) * grid.cell};
        lope_ground ground;
        if (probe_floor(stage, sample, &ground) &&
            fabs(ground.height - below) < highest_step * stage->rig->hip_height)
            height += (1 - fabs(on)) * (1 - fabs(across)) * (ground.height - below);
    }
    return height;
}

bool lp_floor_settle(const lp_stage *stage, lp_place *place)
{
    const vec3 stance = v3_yaw(v3_scale(stage->stance, stage->rig->unit),
                               sin_cos(wrap_angle((float)place->heading)));
    const lope_point from = {place->position.x + stance.x,
                             place->position.y + stance.y + highest_step * stage->rig->hip_height,
                             place->position.z + stance.z};
    lope_ground ground;
    if (!probe_floor(stage, from, &ground))
        return false;
    const bool plane = lp_terrain_describe(stage->terrain)->kind == TERRAIN_PLANE;
    const double height = plane ? ground.height : ramp_height(stage, from, ground.height);
    place->position.y = height - (double)stage->stance.y * stage->rig->unit;
    return true;
}
