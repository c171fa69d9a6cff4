#include "io/rigging.h"

#include "anim/joints.h"
#include "base/def.h"
#include "base/vector.h"
#include "io/gltf/vrm.h"
#include "io/pack/pack.h"
#include "io/posed.h"

LP_NO_TAIL_PADDING(lope_asset_rig_def, reserved);

void lope_asset_rig_def_init(lope_asset_rig_def *def, size_t size)
{
    const lope_asset_rig_def defaults = {0};
    def_write(def, size, &defaults, sizeof defaults);
}

int32_t lp_vertex_owner(const lope_asset *asset, const lp_surface *surface, int32_t vertex)
{
    const lp_primitive *primitive = surface->primitive;
    if (surface->skin == LOPE_NONE || primitive->influence_count == 0)
        return surface->exposed.node;
    const int64_t first = (int64_t)vertex * primitive->influence_count;
    int64_t heaviest = first;
    for (int64_t i = first + 1; i < first + primitive->influence_count; i++)
        if (primitive->weights[i] > primitive->weights[heaviest])
            heaviest = i;
    return asset->skins[surface->skin].joints[primitive->slots[heaviest]];
}

static lope_status copy_points(const lp_posed *posed, lp_arena *scratch, lope_rig_def *def,
                               lope_error *error)
{
    int64_t total = 0;
    for (int32_t i = 0; i < posed->surface_count; i++)
        total += posed->surfaces[i].primitive->vertex_count;
    vec3 *points = LP_NEW(scratch, vec3, total);
    int32_t *owners = LP_NEW(scratch, int32_t, total);
    if (scratch->failed || total > INT32_MAX)
        return LP_NO_MEMORY(error);
    const int32_t rider = lp_asset_find_rider(posed->asset);
    for (int32_t i = 0; i < posed->surface_count; i++) {
        const lp_posed_surface *surface = &posed->surfaces[i];
        for (int32_t vertex = 0; vertex < surface->primitive->vertex_count; vertex++) {
            const int32_t owner = lp_vertex_owner(posed->asset, surface->source, vertex);
            if (rider != LOPE_NONE && lp_skeleton_within(posed->asset->skeleton, owner, rider))
                continue;
            points[def->point_count] = surface->positions[vertex];
            owners[def->point_count++] = owner;
        }
    }
    def->points = points;
    def->point_joints = owners;
    return LOPE_OK;
}

static lope_status gather_points(const lope_asset *asset, lp_arena *scratch, lope_rig_def *def,
                                 lope_error *error)
{
    lp_posed *posed;
    LP_TRY(lp_posed_create(asset, &posed, error));
    const lope_status status = copy_points(posed, scratch, def, error);
    lp_posed_destroy(posed);
    return status;
}

lope_status lp_asset_rig_evidence(const lope_asset *asset, lp_arena *scratch, lope_rig_def *def,
                                  lope_error *error)
{
    lope_rig_def_init(def, sizeof *def);
    def->allocator = &asset->arena.allocator;
    def->skeleton = asset->skeleton;
    LP_TRY(lp_asset_mark_bones(asset, scratch, &def->bones, error));
    return gather_points(asset, scratch, def, error);
}

static void pass_warning(void *user, const char *code, const char *message)
{
    lp_warn(user, code, "%s", message);
}

/* A pack has settled its roles, and has its flesh even if its meshes were left out. */
static void take_from_pack(const lope_rig_def *packed, bool with_roles, lope_rig_def *def)
{
    def->bones = packed->bones;
    def->points = packed->points;
    def->point_joints = packed->point_joints;
    def->point_count = packed->point_count;
    def->unit = packed->unit;
    if (!with_roles)
        return;
    def->choices = packed->choices;
    def->choice_count = packed->choice_count;
    def->forward = packed->forward;
    def->leg_count = packed->leg_count;
    def->species = packed->species;
}

/* A VRM's humanoid settles the roles that the map leaves open, unless together they make no body.
 */
static lope_status create_with_humanoid(const lope_asset *asset, lp_rig_map map, lope_rig_def def,
                                        lope_rig **rig, lope_error *error)
{
    const lope_rig_def without = def;
    if (!lp_vrm_add_roles(asset, &map))
        return lope_rig_create(&without, rig, error);
    def.choices = map.choices;
    def.choice_count = map.choice_count;
    lope_error fault;
    const lope_status status = lope_rig_create(&def, rig, &fault);
    if (status == LOPE_OK)
        return LOPE_OK;
    if (status == LOPE_ERROR_MEMORY)
        return LP_NO_MEMORY(error);
    if (without.choice_count == 0)
        lp_warn(&asset->warner, "vrm-humanoid", "its VRM humanoid is not used: %s", fault.message);
    return lope_rig_create(&without, rig, error);
}

static lope_status create_rig(const lope_asset *asset, const lope_asset_rig_def *options,
                              lp_arena *scratch, lope_rig **rig, lope_error *error)
{
    lp_warner warner = asset->warner;
    lp_rig_map map = {0};
    lope_rig_def def;
    lope_rig_def_init(&def, sizeof def);
    LP_TRY(lp_asset_mark_bones(asset, scratch, &def.bones, error));
    if (options->map_path)
        LP_TRY(lp_rig_map_read(options->map_path, asset, def.bones, &map, error));
    def.allocator = &asset->arena.allocator;
    def.skeleton = asset->skeleton;
    def.choices = map.choices;
    def.choice_count = map.choice_count;
    def.forward = map.forward;
    def.leg_count = map.leg_count;
    def.species = map.species;
    const lope_rig_def *const packed = lp_pack_rig_of(asset);
    if (packed)
        take_from_pack(packed, !options->map_path, &def);
    else
        LP_TRY(gather_points(asset, scratch, &def, error));
    if (options->unit != 0 || map.unit != 0)
        def.unit = options->unit != 0 ? options->unit : map.unit;
    def.warn = pass_warning;
    def.user = &warner;
    const lope_status status = packed && !options->map_path
                                   ? lope_rig_create(&def, rig, error)
                                   : create_with_humanoid(asset, map, def, rig, error);
    if (status != LOPE_OK && options->map_path)
        lp_error_prefix(error, "%s, with %s", warner.source, options->map_path);
    else if (status != LOPE_OK)
        lp_error_prefix(error, "%s", warner.source);
    return status;
}

lope_status lope_asset_create_rig(const lope_asset *asset, const lope_asset_rig_def *def,
                                  lope_rig **rig, lope_error *error)
{
    lope_asset_rig_def options;
    lope_asset_rig_def_init(&options, sizeof options);
    if (rig)
        *rig = NULL;
    if (!asset || !rig)
        return LP_BAD_ARGUMENT(error, "a rig needs an asset, and somewhere to be put");
    if (def && !def_read(&options, sizeof options, def))
        return LP_UNINITIALISED(error, lope_asset_rig_def);
    lp_arena scratch = lp_arena_like(&asset->arena);
    const lope_status status = create_rig(asset, &options, &scratch, rig, error);
    lp_arena_release(scratch);
    return status;
}
