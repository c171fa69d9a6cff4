/* lope info: what a model holds. */
#include <inttypes.h>

#include <lope/asset_machine.h>

#include "cli.h"
#include "controllers.h"
#include "pack_options.h"
#include "unity_options.h"

typedef struct mesh_size {
    int64_t vertices, triangles;
} mesh_size;

static mesh_size measure(const lp_asset_mesh *mesh)
{
    mesh_size size = {0, 0};
    for (int32_t i = 0; i < mesh->primitive_count; i++) {
        size.vertices += mesh->primitives[i].vertex_count;
        size.triangles += mesh->primitives[i].triangle_count;
    }
    return size;
}

typedef json_t *item_fn(const void *owner, int32_t index);

/* NULL if any item is. */
static json_t *list(const void *owner, int32_t count, item_fn *item)
{
    json_t *items = json_array();
    for (int32_t i = 0; i < count; i++)
        if (json_array_append_new(items, item(owner, i)) != 0) {
            json_decref(items);
            return NULL;
        }
    return items;
}

static json_t *node_json(const void *skeleton, int32_t index)
{
    const int32_t parent = lope_skeleton_parent(skeleton, index);
    return json_pack("{s:s?, s:o}", "name", lope_skeleton_name(skeleton, index), "parent",
                     parent == LOPE_NONE ? json_null() : json_integer(parent));
}

static json_t *joint_json(const void *joints, int32_t index)
{
    return json_integer(((const int32_t *)joints)[index]);
}

static json_t *skin_json(const void *skins, int32_t index)
{
    const lp_asset_skin *skin = (const lp_asset_skin *)skins + index;
    return json_pack("{s:o}", "joints", list(skin->joints, skin->joint_count, joint_json));
}

static json_t *mesh_json(const void *meshes, int32_t index)
{
    const lp_asset_mesh *mesh = (const lp_asset_mesh *)meshes + index;
    const mesh_size size = measure(mesh);
    return json_pack("{s:s?, s:I, s:I}", "name", mesh->name, "vertices", (json_int_t)size.vertices,
                     "triangles", (json_int_t)size.triangles);
}

static json_t *event_json(const void *clip, int32_t index)
{
    const lope_event *event = lope_clip_event(clip, index);
    return json_pack("{s:f, s:s?}", "time", (double)event->time, "name", event->name);
}

static json_t *clip_json(const void *asset, int32_t index)
{
    const lope_clip *clip = lope_asset_clip(asset, index);
    return json_pack("{s:s?, s:f, s:o}", "name", lope_asset_clip_name(asset, index), "duration",
                     (double)lope_clip_duration(clip), "events",
                     list(clip, lope_clip_event_count(clip), event_json));
}

static json_t *controller_json(const void *asset, int32_t index)
{
    return cli_controller_json(asset, index);
}

static json_t *asset_json(const lope_asset *asset)
{
    const int32_t node_count = lope_skeleton_joint_count(asset->skeleton);
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:O*, s:o*}", "nodes",
                     list(asset->skeleton, node_count, node_json), "skins",
                     list(asset->skins, asset->skin_count, skin_json), "meshes",
                     list(asset->meshes, asset->mesh_count, mesh_json), "clips",
                     list(asset, asset->clip_count, clip_json), "controllers",
                     list(asset, lope_asset_machine_count(asset), controller_json), "unity",
                     asset->contents, "pack", cli_pack_json(asset));
}

static void print_count(const char *before, int64_t count, const char *one, const char *many)
{
    printf("%s%" PRId64 " %s", before, count, count == 1 ? one : many);
}

static void begin_row(const char *kind, int32_t index, const char *name)
{
    printf("%s %d", kind, index);
    if (!name)
        return;
    fputs(" \"", stdout);
    cli_print_text(stdout, name);
    putchar('"');
}

static void print_mesh(const lp_asset_mesh *mesh, int32_t index)
{
    const mesh_size size = measure(mesh);
    begin_row("mesh", index, mesh->name);
    print_count(": ", size.vertices, "vertex", "vertices");
    print_count(", ", size.triangles, "triangle", "triangles");
    if (mesh->target_count)
        print_count(", ", mesh->target_count, "morph target", "morph targets");
    putchar('\n');
}

static void print_clip(const lope_asset *asset, int32_t index)
{
    const lope_clip *clip = lope_asset_clip(asset, index);
    begin_row("clip", index, lope_asset_clip_name(asset, index));
    printf(": %.3f s", (double)lope_clip_duration(clip));
    if (lope_clip_event_count(clip))
        print_count(", ", lope_clip_event_count(clip), "event", "events");
    putchar('\n');
}

static void print_machine(const lope_asset *asset, int32_t index)
{
    json_t *const json = cli_controller_json(asset, index);
    const json_t *const parameters = json_object_get(json, "parameters");
    begin_row("machine", index, lope_asset_machine_name(asset, index));
    print_count(": ", (int64_t)json_array_size(json_object_get(json, "layers")), "layer", "layers");
    print_count(", ", (int64_t)json_array_size(json_object_get(json, "states")), "state", "states");
    for (size_t i = 0; i < json_array_size(parameters); i++) {
        fputs(i ? ", " : "; set by ", stdout);
        cli_print_text(stdout,
                       json_string_value(json_object_get(json_array_get(parameters, i), "name")));
    }
    putchar('\n');
    json_decref(json);
}

static void print_summary(const lope_asset *asset)
{
    cli_print_text(stdout, asset->warner.source);
    print_count(": ", lope_skeleton_joint_count(asset->skeleton), "node", "nodes");
    print_count(", ", asset->material_count, "material", "materials");
    print_count(", ", asset->image_count, "image", "images");
    print_count(", ", asset->clip_count, "clip", "clips");
    putchar('\n');
    for (int32_t i = 0; i < asset->skin_count; i++) {
        begin_row("skin", i, NULL);
        print_count(": ", asset->skins[i].joint_count, "joint", "joints");
        putchar('\n');
    }
    for (int32_t i = 0; i < asset->mesh_count; i++)
        print_mesh(&asset->meshes[i], i);
    for (int32_t i = 0; i < asset->clip_count; i++)
        print_clip(asset, i);
    for (int32_t i = 0; i < lope_asset_machine_count(asset); i++)
        print_machine(asset, i);
    cli_print_contents(asset->contents);
    cli_print_pack(asset);
}

static cli_exit run(cli_call *call)
{
    const char *file = NULL;
    int as_json = 0;
    const struct poptOption options[] = {
        {"json", 0, POPT_ARG_NONE, &as_json, 0, "print JSON, with every node and event", NULL},
        POPT_TABLEEND};
    cli_exit status;
    if (!cli_parse(call, options, &file, 1, 1, &status))
        return status;

    lope_asset *asset;
    lope_error error;
    if (cli_load(file, &asset, &error) != LOPE_OK)
        return cli_fail(&error);
    if (as_json)
        status = cli_print_json(asset_json(asset));
    else
        print_summary(asset);
    lope_asset_destroy(asset);
    return status;
}

const cli_command cli_info_command = {
    .name = "info",
    .usage = "FILE [--json]",
    .summary = "List a model's skins, meshes, clips and state machines",
    .examples = "lope info knight.glb\n"
                "lope info builtin:human --json",
    .run = run,
};
