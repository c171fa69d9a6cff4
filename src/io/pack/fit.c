/* Chooses a tolerance that suits a model, and holds its clips to it. */
#include "anim/clip.h"
#include "anim/joints.h"
#include "io/pack/packer.h"
#include "io/posed.h"

enum {
    MOST_ATTEMPTS = 4,
    PROBES_A_SECOND = 120,
    LEAST_PROBES = 32,
    MOST_PROBES = 20000,
};

/* Metres. What is this large gets the library's usual tolerance, and the rest in proportion. */
static const float smallest_human = 1.5f, largest_human = 3;
/* Vertices skinned in measuring one clip, beyond which the probes are spread out. */
static const double most_vertex_probes = 3e7;

typedef struct box {
    vec3 low, high;
} box;

static void enclose(box *bounds, vec3 low, vec3 high)
{
    *bounds = (box){v3_min(bounds->low, low), v3_max(bounds->high, high)};
}

/* A vertex counts for each joint that moves it. */
static void enclose_vertices(const lp_posed *posed, const lp_posed_surface *surface, box *boxes)
{
    const int32_t skin = surface->source->skin;
    const lp_primitive *const primitive = surface->primitive;
    const int32_t width = skin == LOPE_NONE ? 1 : primitive->influence_count;
    for (int64_t i = 0; i < (int64_t)primitive->vertex_count * width; i++) {
        if (skin != LOPE_NONE && primitive->weights[i] == 0)
            continue;
        const int32_t joint = skin == LOPE_NONE
                                  ? surface->source->exposed.node
                                  : posed->asset->skins[skin].joints[primitive->slots[i]];
        enclose(&boxes[joint], surface->positions[i / width], surface->positions[i / width]);
    }
}

static float span_of(box bounds)
{
    const vec3 span = v3_sub(bounds.high, bounds.low);
    return maxf(span.x, maxf(span.y, span.z));
}

/* The whole model's, up to `modest`. Beyond that only what clips move counts, so that scenery does
 * not make a character coarse. */
static float size_of(const lp_posed *posed, float modest, box *boxes)
{
    const lope_asset *const asset = posed->asset;
    const lope_skeleton *const skeleton = asset->skeleton;
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++)
        boxes[joint].low = boxes[joint].high = matrix_origin(&posed->model[joint]);
    for (int32_t i = 0; i < posed->surface_count; i++)
        enclose_vertices(posed, &posed->surfaces[i], boxes);
    for (int32_t i = skeleton->joint_count - 1; i >= skeleton->root_count; i--) {
        const lp_link link = skeleton->order[i];
        enclose(&boxes[link.parent], boxes[link.joint].low, boxes[link.joint].high);
    }
    box whole = skeleton->joint_count > 0 ? boxes[0] : (box){{0, 0, 0}, {0, 0, 0}};
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++)
        enclose(&whole, boxes[joint].low, boxes[joint].high);
    float size = minf(span_of(whole), modest);
    for (int32_t i = 0; i < asset->clip_count; i++)
        for (int32_t k = 0; k < asset->clips[i].clip->track_count; k++) {
            const lope_track *const track = &asset->clips[i].clip->tracks[k];
            if (track->path != LOPE_PATH_MORPH)
                size = maxf(size, span_of(boxes[track->target]));
        }
    return size;
}

lope_status lp_pack_precision(lp_packer *packer, lp_precision *precision, lope_error *error)
{
    box *const boxes = LP_NEW(&packer->arena, box, packer->asset->skeleton->joint_count);
    if (!boxes)
        return LP_NO_MEMORY(error);
    lp_posed *posed;
    LP_TRY(lp_posed_create(packer->asset, &posed, error));
    const float size = size_of(posed, smallest_human / packer->unit, boxes) * packer->unit;
    lp_posed_destroy(posed);
    const float scale =
        size > 1e-6f && isfinite(size) ? size / clampf(size, smallest_human, largest_human) : 1;
    lope_compress_def usual;
    lope_compress_def_init(&usual, sizeof usual);
    const float asked = packer->options->tolerance;
    *precision = (lp_precision){(asked >= 0 ? asked : usual.tolerance * scale) / packer->unit,
                                usual.shell * scale / packer->unit};
    return LOPE_OK;
}

static float furthest_apart(const lp_posed *a, const lp_posed *b)
{
    float most = 0;
    for (int32_t i = 0; i < a->surface_count; i++)
        for (int32_t vertex = 0; vertex < a->surfaces[i].primitive->vertex_count; vertex++) {
            const vec3 gap =
                v3_sub(a->surfaces[i].positions[vertex], b->surfaces[i].positions[vertex]);
            most = maxf(most, v3_dot(gap, gap));
        }
    return sqrtf(most);
}

/* Compression measures near the joints, but the tip of a sword lies further out. */
static lope_status measure_vertices(lp_posed *const posed[2], const lope_clip *exact,
                                    lope_clip *fitted, lope_error *error)
{
    double vertex_count = 0;
    for (int32_t i = 0; i < posed[0]->surface_count; i++)
        vertex_count += posed[0]->surfaces[i].primitive->vertex_count;
    if (vertex_count == 0)
        return LOPE_OK;
    const double duration = (double)exact->duration;
    const int32_t count =
        (int32_t)fmax(LEAST_PROBES, fmin(round(duration * PROBES_A_SECOND),
                                         fmin(most_vertex_probes / vertex_count, MOST_PROBES)));
    for (int32_t i = 0; i <= count; i++) {
        LP_TRY(lp_posed_sample(posed[0], exact, (float)(duration * i / count), error));
        LP_TRY(lp_posed_sample(posed[1], fitted, (float)(duration * i / count), error));
        fitted->measured_error = maxf(fitted->measured_error, furthest_apart(posed[0], posed[1]));
    }
    return LOPE_OK;
}

static lope_status tighten(lp_posed *const posed[2], const lope_clip *exact,
                           const lope_clip *source, lp_precision precision, lope_clip **fitted,
                           lope_error *error)
{
    lope_compress_def def;
    lope_compress_def_init(&def, sizeof def);
    def.allocator = &posed[0]->arena.allocator;
    def.tolerance = precision.tolerance;
    def.shell = precision.shell;
    for (int32_t attempt = 0; attempt < MOST_ATTEMPTS && def.tolerance > 0; attempt++) {
        LP_TRY(lope_clip_compress(source, &def, fitted, error));
        LP_TRY(lp_root_bind(*fitted, LOPE_NONE, LOPE_ROOT_TRAVEL, error));
        LP_TRY(measure_vertices(posed, exact, *fitted, error));
        const float excess = (*fitted)->measured_error / precision.tolerance;
        if (excess < 1)
            break;
        def.tolerance *= 0.9f / excess;
        lope_clip_destroy(*fitted);
        *fitted = NULL;
    }
    return LOPE_OK;
}

lope_status lp_pack_fit(const lope_asset *asset, const lope_clip *exact, int32_t root,
                        lp_precision precision, lope_clip **fitted, lope_error *error)
{
    lp_posed *posed[2] = {NULL, NULL};
    lope_clip *rooted = NULL;
    *fitted = NULL;
    lope_status status = root == LOPE_NONE
                             ? LOPE_OK
                             : lope_clip_create_with_root(exact, root, exact->root.mode,
                                                          &asset->arena.allocator, &rooted, error);
    for (int32_t i = 0; status == LOPE_OK && i < 2; i++)
        status = lp_posed_create(asset, &posed[i], error);
    if (status == LOPE_OK)
        status = tighten(posed, exact, rooted ? rooted : exact, precision, fitted, error);
    *fitted = lp_owner_keep(*fitted, status);
    lope_clip_destroy(rooted);
    lp_posed_destroy(posed[0]);
    lp_posed_destroy(posed[1]);
    return status;
}
