#include "io/posed.h"

#include "base/matrix.h"

static void add_surface(lp_posed *posed, const lp_surface *source)
{
    const lp_primitive *const primitive = source->primitive;
    lp_posed_surface *const surface = &posed->surfaces[posed->surface_count++];
    surface->source = source;
    surface->primitive = primitive;
    surface->positions = LP_NEW(&posed->arena, vec3, primitive->vertex_count);
    if (primitive->normals)
        surface->normals = LP_NEW(&posed->arena, vec3, primitive->vertex_count);
    posed->slot_count = maxi(posed->slot_count, lope_skin_slot_count(source->exposed.skin));
}

static lope_status build(lp_posed *posed, const lope_asset *asset, lope_error *error)
{
    posed->asset = asset;
    posed->joint_count = lope_skeleton_joint_count(asset->skeleton);
    posed->model = LP_NEW(&posed->arena, lope_matrix, posed->joint_count);
    posed->surfaces = LP_NEW(&posed->arena, lp_posed_surface, asset->surface_count);
    for (int32_t i = 0; posed->surfaces && i < asset->surface_count; i++)
        if (asset->surfaces[i].in_scene && asset->surfaces[i].primitive->triangle_count > 0)
            add_surface(posed, &asset->surfaces[i]);
    posed->palette = LP_NEW(&posed->arena, lope_matrix, posed->slot_count);
    if (posed->arena.failed)
        return LP_NO_MEMORY(error);
    LP_TRY(lope_pose_create(asset->skeleton, &posed->arena.allocator, &posed->pose, error));
    return lp_posed_sample(posed, NULL, 0, error);
}

lope_status lp_posed_create(const lope_asset *asset, lp_posed **posed, lope_error *error)
{
    *posed = lp_owner_create(&asset->arena.allocator, sizeof **posed);
    if (!*posed)
        return LP_NO_MEMORY(error);
    (*posed)->arena.limit = asset->arena.limit;
    const lope_status status = build(*posed, asset, error);
    if (status != LOPE_OK) {
        lp_posed_destroy(*posed);
        *posed = NULL;
    }
    return status;
}

void lp_posed_destroy(lp_posed *posed)
{
    if (posed)
        lope_pose_destroy(posed->pose);
    lp_owner_destroy(posed);
}

static bool deform(const lp_posed *posed, const lp_posed_surface *surface)
{
    const lope_surface *const exposed = &surface->source->exposed;
    lope_deform_def job;
    lope_deform_def_init(&job, sizeof job);
    job.palette = posed->palette;
    job.slot_count = lope_skin_slot_count(exposed->skin);
    if (exposed->morph_count > 0)
        job.morphs = lope_pose_morphs(posed->pose) + exposed->first_morph;
    job.morph_count = exposed->morph_count;
    job.positions = surface->positions;
    job.normals = surface->normals;
    job.vertex_count = surface->primitive->vertex_count;
    bool sound = lope_skin_palette(exposed->skin, posed->model, posed->joint_count, posed->palette,
                                   posed->slot_count) == LOPE_OK &&
                 lope_mesh_deform(exposed->mesh, &job) == LOPE_OK;
    for (int32_t i = 0; sound && i < job.vertex_count; i++)
        sound = v3_finite(surface->positions[i]);
    return sound;
}

static bool follow_pose(lp_posed *posed)
{
    bool sound = lope_pose_to_model(posed->pose, posed->model, posed->joint_count) == LOPE_OK;
    for (int32_t i = 0; sound && i < posed->joint_count; i++)
        sound = matrix_finite(&posed->model[i]);
    for (int32_t i = 0; sound && i < posed->surface_count; i++)
        sound = deform(posed, &posed->surfaces[i]);
    return sound;
}

bool lp_posed_take(lp_posed *posed, const lope_pose *pose)
{
    return lope_pose_copy(pose, posed->pose) == LOPE_OK && follow_pose(posed);
}

lope_status lp_posed_sample(lp_posed *posed, const lope_clip *clip, float seconds,
                            lope_error *error)
{
    if (!clip)
        lope_pose_reset(posed->pose);
    if ((clip && lope_clip_sample(clip, seconds, posed->pose) != LOPE_OK) || !follow_pose(posed))
        return LP_BAD_DATA(error, "%s: at %g s the model is too large to compute; check its scales",
                           posed->asset->warner.source, (double)seconds);
    return LOPE_OK;
}
