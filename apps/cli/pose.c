/* lope pose: world matrices and vertices at given times, from the exact clip.
 * The JSON is streamed, since a tree of it would be a hundred times the size of the vertices. */
#include <string.h>

#include <lope/asset_scene.h>

#include "base/matrix.h"
#include "cli.h"
#include "decimal.h"

#define LATEST_TIME 1e9 /* Seconds. */

typedef struct moment {
    double time;
    lope_matrix *world;
    const float *morphs;
} moment;

typedef struct posing {
    lp_arena arena;
    lope_asset *asset;
    lope_scene *scene; /* Or NULL, to pose by a clip. */
    moment *moments;
    lope_matrix *palette; /* With room for any surface, as has the next. */
    lope_vec3 *vertices;
    int32_t moment_count, node_count;
    int32_t surface_count; /* 0 when vertices are not wanted. */
} posing;

static cli_exit read_times(const cli_call *call, const char *text, posing *job)
{
    job->moment_count = 1;
    for (const char *c = text; *c; c++)
        job->moment_count += *c == ',';
    job->moments = LP_NEW(&job->arena, moment, job->moment_count);
    char *item = lp_arena_string(&job->arena, text);
    if (!job->moments || !item)
        return cli_fail(&(lope_error){LOPE_ERROR_MEMORY, "out of memory"});
    for (int32_t i = 0; i < job->moment_count; i++) {
        const size_t length = strcspn(item, ",");
        item[length] = '\0';
        if (!cli_number(call, "--times", item, -LATEST_TIME, LATEST_TIME, &job->moments[i].time))
            return EXIT_USAGE;
        item += length + 1;
    }
    return EXIT_DONE;
}

/* A scene runs only forward, so an earlier time starts it again. */
static lope_status run_scene(posing *job, double time, lope_pose *pose, lope_error *error)
{
    if (time < lope_scene_time(job->scene)) {
        lope_scene_destroy(job->scene);
        LP_TRY(lope_asset_create_scene(job->asset, &job->scene, error));
    }
    lope_scene_update(job->scene, time - lope_scene_time(job->scene));
    return lope_pose_copy(lope_scene_pose(job->scene), pose);
}

static lope_status sample_moment(posing *job, const lope_clip *clip, lope_pose *pose, moment *at,
                                 lope_error *error)
{
    const lope_skeleton *skeleton = lope_asset_skeleton(job->asset);
    if (job->scene)
        LP_TRY(run_scene(job, fmax(at->time, 0), pose, error));
    else if (clip)
        lope_clip_sample(clip, (float)at->time, pose);
    at->world = LP_NEW(&job->arena, lope_matrix, job->node_count);
    at->morphs =
        LP_COPY(&job->arena, float, lope_pose_morphs(pose), lope_skeleton_morph_count(skeleton));
    if (!at->world || !at->morphs)
        return LP_NO_MEMORY(error);
    lope_pose_to_model(pose, at->world, job->node_count);
    for (int32_t node = 0; node < job->node_count; node++)
        if (!matrix_finite(&at->world[node]))
            return LP_BAD_DATA(error, "nodes[%d]: its matrix overflows at %g s", node, at->time);
    return LOPE_OK;
}

static lope_status sample_moments(posing *job, const lope_clip *clip, lope_error *error)
{
    lope_pose *pose;
    LP_TRY(lope_pose_create(lope_asset_skeleton(job->asset), NULL, &pose, error));
    lope_status status = LOPE_OK;
    for (int32_t i = 0; i < job->moment_count && status == LOPE_OK; i++)
        status = sample_moment(job, clip, pose, &job->moments[i], error);
    lope_pose_destroy(pose);
    return status;
}

/* Leaves the surface's vertices in the job, and returns their count. */
static int32_t deform(const posing *job, const lope_surface *surface, const moment *at)
{
    lope_deform_def def;
    lope_deform_def_init(&def, sizeof def);
    def.palette = job->palette;
    def.slot_count = lope_skin_slot_count(surface->skin);
    def.morphs = surface->morph_count ? at->morphs + surface->first_morph : NULL;
    def.morph_count = surface->morph_count;
    def.positions = job->vertices;
    def.vertex_count = lope_mesh_vertex_count(surface->mesh);
    lope_skin_palette(surface->skin, at->world, job->node_count, job->palette, def.slot_count);
    lope_mesh_deform(surface->mesh, &def);
    return def.vertex_count;
}

static lope_status make_room(posing *job, lope_error *error)
{
    int32_t slot_count = 0, vertex_count = 0;
    for (int32_t i = 0; i < job->surface_count; i++) {
        const lope_surface *surface = lope_asset_surface(job->asset, i);
        slot_count = maxi(slot_count, lope_skin_slot_count(surface->skin));
        vertex_count = maxi(vertex_count, lope_mesh_vertex_count(surface->mesh));
    }
    job->palette = LP_NEW(&job->arena, lope_matrix, slot_count);
    job->vertices = LP_NEW(&job->arena, lope_vec3, vertex_count);
    return job->palette && job->vertices ? LOPE_OK : LP_NO_MEMORY(error);
}

/* JSON has no infinity, and a failure must come before the first byte is printed. */
static lope_status check_surface(const posing *job, const lope_surface *surface, lope_error *error)
{
    for (const moment *at = job->moments; at < job->moments + job->moment_count; at++) {
        const int32_t count = deform(job, surface, at);
        for (int32_t i = 0; i < count; i++)
            if (!v3_finite(job->vertices[i]))
                return LP_BAD_DATA(error, "nodes[%d]: vertex %d of primitive %d overflows at %g s",
                                   surface->node, i, surface->primitive, at->time);
    }
    return LOPE_OK;
}

static lope_status evaluate(posing *job, const lope_clip *clip, lope_error *error)
{
    LP_TRY(sample_moments(job, clip, error));
    LP_TRY(make_room(job, error));
    for (int32_t i = 0; i < job->surface_count; i++)
        LP_TRY(check_surface(job, lope_asset_surface(job->asset, i), error));
    return LOPE_OK;
}

/* Prints up to 16 numbers as item `index` of a list. */
static void print_row(int32_t index, const float *values, int32_t count)
{
    char text[16 * (CLI_DECIMAL_SIZE + 1) + 2], *end = text;
    if (index > 0)
        *end++ = ',';
    for (int32_t i = 0; i < count; i++) {
        *end++ = i ? ',' : '[';
        end = cli_decimal(end, values[i]);
    }
    *end++ = ']';
    fwrite(text, 1, (size_t)(end - text), stdout);
}

/* False if memory ran out. A failed write shows in cli_flush. */
static bool print_names(const posing *job)
{
    const json_t *const nodes = json_object_get(job->asset->document.json, "nodes");
    for (int32_t node = 0; node < job->node_count; node++) {
        const json_t *const name = json_object_get(json_array_get(nodes, (size_t)node), "name");
        fputs(node ? "," : "", stdout);
        if (json_dumpf(name ? name : json_null(), stdout, JSON_ENCODE_ANY) != 0 && !ferror(stdout))
            return false;
    }
    return true;
}

static void print_world(const posing *job)
{
    for (int32_t i = 0; i < job->moment_count; i++) {
        fputs(i ? ",[" : "[", stdout);
        for (int32_t node = 0; node < job->node_count; node++) {
            float columns[16];
            lp_matrix_store(&job->moments[i].world[node], columns);
            print_row(node, columns, 16);
        }
        putchar(']');
    }
}

static void print_vertices(const posing *job)
{
    for (int32_t s = 0; s < job->surface_count; s++) {
        const lope_surface *surface = lope_asset_surface(job->asset, s);
        printf("%s\"%d/%d\":[", s ? "," : "", surface->node, surface->primitive);
        for (int32_t i = 0; i < job->moment_count; i++) {
            fputs(i ? ",[" : "[", stdout);
            const int32_t count = deform(job, surface, &job->moments[i]);
            for (int32_t v = 0; v < count; v++) {
                const vec3 p = job->vertices[v];
                print_row(v, (const float[]){p.x, p.y, p.z}, 3);
            }
            putchar(']');
        }
        putchar(']');
    }
}

static lope_status print_poses(const posing *job, lope_error *error)
{
    fputs("{\"times\":[", stdout);
    for (int32_t i = 0; i < job->moment_count; i++)
        printf("%s%.15g", i ? "," : "", job->moments[i].time);
    fputs("],\"names\":[", stdout);
    if (!print_names(job))
        return LP_NO_MEMORY(error);
    fputs("],\"world\":[", stdout);
    print_world(job);
    fputs("],\"vertices\":{", stdout);
    print_vertices(job);
    puts("}}");
    return LOPE_OK;
}

static lope_status pose_file(posing *job, const char *file, const char *clip_text, bool as_scene,
                             bool with_vertices, lope_error *error)
{
    LP_TRY(cli_load(file, &job->asset, error));
    if (as_scene)
        LP_TRY(lope_asset_create_scene(job->asset, &job->scene, error));
    int32_t clip = LOPE_NONE;
    if (clip_text)
        LP_TRY(cli_find_clip(job->asset, clip_text, &clip, error));
    job->node_count = lope_skeleton_joint_count(lope_asset_skeleton(job->asset));
    job->surface_count = with_vertices ? lope_asset_surface_count(job->asset) : 0;
    const lope_clip *const packed = clip == LOPE_NONE ? NULL : job->asset->clips[clip].packed;
    const lope_status status =
        evaluate(job, packed ? packed : lope_asset_clip(job->asset, clip), error);
    if (status == LOPE_OK)
        return print_poses(job, error);
    lp_error_prefix(error, "%s", file);
    return status;
}

static cli_exit run(cli_call *call)
{
    const char *file = NULL, *clip = NULL, *times = "0";
    int no_vertices = 0, scene = 0;
    const struct poptOption options[] = {
        {"clip", 0, POPT_ARG_STRING, &clip, 0, "a clip's name or number (default: the rest pose)",
         "C"},
        {"scene", 0, POPT_ARG_NONE, &scene, 0, "run the saved scene instead of a clip", NULL},
        {"times", 0, POPT_ARG_STRING, &times, 0, "seconds, clamped to the clip (default: 0)",
         "T,T"},
        {"no-vertices", 0, POPT_ARG_NONE, &no_vertices, 0, "leave out the vertices", NULL},
        POPT_TABLEEND};
    cli_exit status;
    if (!cli_parse(call, options, &file, 1, 1, &status))
        return status;

    if (scene && clip)
        return cli_usage_error(call, "give --clip or --scene, not both");

    posing job = {.arena = lp_arena_make(NULL)};
    lope_error error;
    status = read_times(call, times, &job);
    if (status == EXIT_DONE && pose_file(&job, file, clip, scene, !no_vertices, &error) != LOPE_OK)
        status = cli_fail(&error);
    lope_scene_destroy(job.scene);
    lope_asset_destroy(job.asset);
    lp_arena_release(job.arena);
    return status;
}

const cli_command cli_pose_command = {
    .name = "pose",
    .usage = "FILE [--clip C | --scene] [--times T,T] [--no-vertices]",
    .summary = "Print exact world matrices and skinned vertices as JSON",
    .examples = "lope pose knight.glb --clip Walk --times 0,0.5\n"
                "lope pose builtin:human --no-vertices",
    .run = run,
};
