/* Decides what goes into a pack, writes it, and loads it once before it is saved. */
#include <string.h>

#include <lope/asset_machine.h>

#include "anim/clip.h"
#include "anim/joints.h"
#include "io/edit.h"
#include "io/files.h"
#include "io/pack/packer.h"
#include "io/rigging.h"
#include "pack/envelope.h"

enum {
    SEVERAL_ROOTS = -2
};

lp_pack_options lp_pack_usual_options(void)
{
    lp_pack_options options = {.tolerance = -1, .root_joint = LOPE_NONE};
    lope_asset_rig_def_init(&options.rig, sizeof options.rig);
    return options;
}

/* Takes the value. */
static void note(lp_packer *packer, json_t *report, const char *key, json_t *value)
{
    packer->arena.failed |= json_object_set_new(report, key, value) != 0;
}

static void put_skeleton(lp_packer *packer)
{
    const lope_skeleton *const skeleton = packer->asset->skeleton;
    const int32_t count = skeleton->joint_count;
    lp_writer *const out = &packer->out;
    lope_transform *const rest = LP_NEW(&packer->arena, lope_transform, count);
    for (int32_t joint = 0; rest && joint < count; joint++)
        rest[joint] = block_get_transform(skeleton->rest, joint);
    const size_t begun = lp_put_begin(out, "skeleton");
    lp_put_integers(out, "parents", skeleton->parents, count);
    lp_put_texts(out, "names", (const char *const *)skeleton->names, count);
    lp_put_floats(out, "rest", rest, (int64_t)count * ROW_COUNT);
    lp_put_integers(out, "morph_joints", skeleton->morph_joints, skeleton->morph_count);
    lp_put_floats(out, "morph_rest", skeleton->morph_rest, skeleton->morph_count);
    lp_put_end(out, begun);
}

static void note_doubt(void *user, const char *code, const char *message)
{
    (void)code;
    (void)message;
    *(bool *)user = true;
}

/* Doubts are told only of a rig that is found, since scenery would raise many. */
static lope_status find_rig(const lope_asset *asset, const lope_asset_rig_def *def, lope_rig **rig,
                            lope_error *error)
{
    bool doubts = false;
    lope_asset quiet = *asset;
    quiet.warner = (lp_warner){note_doubt, &doubts, asset->warner.source};
    LP_TRY(lope_asset_create_rig(&quiet, def, rig, error));
    if (!doubts)
        return LOPE_OK;
    lope_rig_destroy(*rig);
    return lope_asset_create_rig(asset, def, rig, error);
}

static lope_status create_rig(lp_packer *packer, lope_rig **rig, lope_error *error)
{
    if (!packer->options->earlier_rig && packer->options->rig.map_path)
        return lope_asset_create_rig(packer->asset, &packer->options->rig, rig, error);
    if (!packer->options->earlier_rig)
        return find_rig(packer->asset, &packer->options->rig, rig, error);
    lope_rig_def def;
    lope_role_choice choices[MOST_ROLES];
    LP_TRY(lp_asset_rig_evidence(packer->asset, &packer->arena, &def, error));
    lp_rig_settle(packer->options->earlier_rig, choices, &def);
    def.forward = v3(0, 0, 1);
    return lope_rig_create(&def, rig, error);
}

/* A model need not be a character, unless the user has given a rig map for it. */
static lope_status put_rig(lp_packer *packer, json_t *report, lope_error *error)
{
    const lp_pack_options *const options = packer->options;
    const lope_rig_def *const packed = lp_pack_rig_of(packer->asset);
    packer->unit = options->rig.unit > 0 ? options->rig.unit : packed ? packed->unit : 1;
    note(packer, report, "rig", json_null());
    if (options->omit[PART_RIG] && !options->rig.map_path)
        return LOPE_OK;
    lope_rig *rig;
    lope_status status = create_rig(packer, &rig, error);
    if (status != LOPE_OK)
        return options->rig.map_path || status == LOPE_ERROR_MEMORY ? status : LOPE_OK;
    packer->unit = rig->unit;
    if (!options->omit[PART_RIG]) {
        note(packer, report, "rig", json_string(lp_animal_kind(rig->animal.leg_count)));
        status = lp_pack_put_rig(packer, rig, error);
    }
    lope_rig_destroy(rig);
    return status;
}

static bool plays(const lope_graph *graph, const lope_clip *clip)
{
    const lope_graph_motion_def *motion;
    for (int32_t i = 0; graph && (motion = lope_graph_motion(graph, i)); i++)
        if (motion->clip == clip || motion->reference == clip)
            return true;
    return false;
}

static lope_status choose_machine(lp_packer *packer, int32_t machine, lope_error *error)
{
    const lope_asset *const asset = packer->asset;
    LP_TRY(lope_asset_create_graph(asset, machine, &packer->graphs[machine], error));
    for (int32_t i = 0; i < asset->clip_count; i++)
        if (packer->clip_numbers[i] == LOPE_NONE &&
            plays(packer->graphs[machine], asset->clips[i].clip)) {
            lp_warn(&asset->warner, "pack-dropped",
                    "the pack leaves out machine \"%.80s\", since it plays clip %d",
                    lope_asset_machine_name(asset, machine), i);
            lope_graph_destroy(packer->graphs[machine]);
            packer->graphs[machine] = NULL;
        }
    return LOPE_OK;
}

static lope_status choose(lp_packer *packer, lope_error *error)
{
    const lope_asset *const asset = packer->asset;
    const lp_pack_options *const options = packer->options;
    packer->clip_numbers = LP_NEW(&packer->arena, int32_t, asset->clip_count);
    packer->graphs = LP_NEW(&packer->arena, lope_graph *, lope_asset_machine_count(asset));
    if (packer->arena.failed)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0, count = 0; i < asset->clip_count; i++) {
        const bool wanted = !options->omit[PART_CLIPS] && (!options->chosen || options->chosen[i]);
        packer->clip_numbers[i] = wanted ? count++ : LOPE_NONE;
    }
    for (int32_t i = 0; !options->omit[PART_MACHINES] && i < lope_asset_machine_count(asset); i++)
        LP_TRY(choose_machine(packer, i, error));
    return LOPE_OK;
}

/* The clip's own root motion: what was asked for, or what it had in the pack that it came from. */
static lp_root own_root(const lp_packer *packer, int32_t clip)
{
    const lope_pack *const pack = packer->asset->pack;
    const lope_clip *const earlier = pack ? lope_pack_clip(pack, clip) : NULL;
    if (earlier && packer->options->root_joint == LOPE_NONE)
        return earlier->root;
    return (lp_root){.joint = packer->options->root_joint, .mode = packer->options->root_motion};
}

/* The joint that machines take a clip's root motion from, LOPE_NONE or SEVERAL_ROOTS. */
static int32_t machines_root(const lp_packer *packer, const lope_clip *clip)
{
    int32_t root = LOPE_NONE;
    for (int32_t i = 0; i < lope_asset_machine_count(packer->asset); i++) {
        const lope_graph *const graph = packer->graphs[i];
        const int32_t joint = plays(graph, clip) ? lope_graph_about(graph)->root_joint : LOPE_NONE;
        if (joint != LOPE_NONE)
            root = root == LOPE_NONE || root == joint ? joint : SEVERAL_ROOTS;
    }
    return root;
}

static lope_status put_details(lp_packer *packer, int32_t clip, lope_error *error)
{
    const json_t *const details = lp_asset_clip_details(packer->asset, clip);
    lp_bytes text = {NULL, 0};
    if (json_object_size(details) > (json_object_get(details, "version") ? 1U : 0U))
        LP_TRY(lp_json_dump(details, JSON_COMPACT, &packer->arena, &text, error));
    lp_put_bytes(&packer->out, "details", text.data, text.size);
    return LOPE_OK;
}

static lope_status put_clip(lp_packer *packer, int32_t index, lp_precision precision, json_t *rows,
                            lope_error *error)
{
    const lp_asset_clip *const source = &packer->asset->clips[index];
    const lp_root own = own_root(packer, index);
    const int32_t root = own.joint != LOPE_NONE ? own.joint : machines_root(packer, source->clip);
    lope_clip *fitted = NULL;
    if (root != SEVERAL_ROOTS)
        LP_TRY(lp_pack_fit(packer->asset, source->clip, root, precision, &fitted, error));
    const lope_clip *const clip = fitted ? fitted : source->clip;
    const size_t before = packer->out.size,
                 begun = lp_put_named(&packer->out, "clip", source->name);
    lp_put_integer(&packer->out, "root_joint", own.joint, LOPE_NONE);
    if (own.joint != LOPE_NONE)
        lp_put_text(&packer->out, "root_motion", lp_pack_root_motions[own.mode]);
    lp_pack_put_clip(packer, clip);
    const lope_status status = put_details(packer, index, error);
    lp_put_end(&packer->out, begun);
    packer->arena.failed |=
        json_array_append_new(rows, json_pack("{ss?sIsosi}", "name", source->name, "bytes",
                                              (json_int_t)(packer->out.size - before), "error",
                                              lp_json_float(clip->measured_error * packer->unit),
                                              "keyed_tracks", clip->track_count)) != 0;
    lope_clip_destroy(fitted);
    return status;
}

static lope_status put_clips(lp_packer *packer, json_t *report, lope_error *error)
{
    const int32_t count = packer->asset->clip_count;
    void (*const progress)(const char *, int64_t, int64_t) = packer->options->progress;
    lp_precision precision;
    LP_TRY(lp_pack_precision(packer, &precision, error));
    note(packer, report, "tolerance", lp_json_float(precision.tolerance * packer->unit));
    note(packer, report, "clips", json_array());
    for (int32_t i = 0; i < count; i++) {
        if (packer->clip_numbers[i] != LOPE_NONE)
            LP_TRY(put_clip(packer, i, precision, json_object_get(report, "clips"), error));
        if (progress)
            progress("compressing", i + 1, count);
    }
    return LOPE_OK;
}

static void put_graphs(lp_packer *packer, bool has_rig)
{
    const lope_asset *const asset = packer->asset;
    for (int32_t i = 0; i < lope_asset_machine_count(asset); i++) {
        if (!packer->graphs[i])
            continue;
        if (!has_rig && lope_graph_needs_rig(packer->graphs[i]))
            lp_warn(&asset->warner, "machine-unplayable",
                    "machine \"%.80s\" has gaits, but the pack has no rig for them",
                    lope_asset_machine_name(asset, i));
        lp_pack_put_graph(packer, i);
    }
}

static bool is_replaced(const lp_pack_options *options, const lp_pack_extra *old)
{
    for (int32_t i = 0; i < options->extra_count; i++) {
        const lp_pack_extra *const extra = &options->extras[i];
        if (extra->kind == old->kind &&
            strcmp(extra->name ? extra->name : "", old->name ? old->name : "") == 0)
            return true;
    }
    return false;
}

static void put_extras(lp_packer *packer)
{
    const lope_pack *const pack = packer->asset->pack;
    for (int32_t i = 0; i < packer->options->extra_count; i++)
        lp_pack_put_extra(packer, &packer->options->extras[i]);
    for (lope_pack_kind kind = LOPE_PACK_TUNING; pack && kind <= LOPE_PACK_HORSE_PROFILE; kind++)
        for (int32_t i = 0; i < lope_pack_count(pack, kind); i++) {
            const lp_pack_extra old = {kind, lope_pack_name(pack, kind, i),
                                       lp_pack_thing(pack, (int32_t)kind, i)};
            if (!is_replaced(packer->options, &old))
                lp_pack_put_extra(packer, &old);
        }
}

/* Notes the bytes written since the last call. */
static void end_part(lp_packer *packer, json_t *report, const char *name, size_t *mark)
{
    note(packer, json_object_get(report, "parts"), name,
         json_integer((json_int_t)(packer->out.size - *mark)));
    *mark = packer->out.size;
}

static lope_status put_all(lp_packer *packer, json_t *report, lope_error *error)
{
    const lope_asset *const asset = packer->asset;
    const json_t *const about = json_object_get(asset->document.json, "asset");
    size_t mark = 0;
    LP_TRY(choose(packer, error));
    note(packer, report, "parts", json_object());
    lp_put_text(&packer->out, "copyright", json_string_value(json_object_get(about, "copyright")));
    put_skeleton(packer);
    end_part(packer, report, "skeleton", &mark);
    LP_TRY(put_rig(packer, report, error));
    end_part(packer, report, "rig", &mark);
    LP_TRY(put_clips(packer, report, error));
    end_part(packer, report, "clips", &mark);
    if (!packer->options->omit[PART_MESHES])
        lp_pack_put_model(packer);
    end_part(packer, report, "meshes", &mark);
    put_graphs(packer, json_is_string(json_object_get(report, "rig")));
    end_part(packer, report, "machines", &mark);
    put_extras(packer);
    end_part(packer, report, "tunings", &mark);
    note(packer, report, "bytes", json_integer((json_int_t)packer->out.size));
    return packer->arena.failed || packer->out.failed ? LP_NO_MEMORY(error) : LOPE_OK;
}

/* So that a game never meets a pack which the tool wrote and it refuses. */
static lope_status try_loading(lp_packer *packer, json_t *report, lope_error *error)
{
    lope_pack_def def;
    lope_pack_def_init(&def, sizeof def);
    def.allocator = &packer->arena.allocator;
    def.name = "a pack cannot hold this model";
    def.memory_limit = packer->asset->arena.limit;
    lope_pack *pack;
    const lope_status status =
        lope_pack_load(packer->out.bytes, packer->out.size, &def, &pack, error);
    if (status != LOPE_OK) {
        lp_error_prefix(error, "%s", packer->asset->warner.source);
        return status;
    }
    note(packer, report, "memory", json_integer((json_int_t)lope_pack_memory(pack)));
    lope_pack_destroy(pack);
    return packer->arena.failed ? LP_NO_MEMORY(error) : LOPE_OK;
}

static lope_status save(lp_packer *packer, const char *path, json_t *report, lope_error *error)
{
    LP_TRY(put_all(packer, report, error));
    lp_envelope_seal(packer->out.bytes, packer->out.size);
    lp_pack_warn_of_losses(packer);
    LP_TRY(try_loading(packer, report, error));
    return lp_file_write(path, (lp_bytes){packer->out.bytes, packer->out.size}, error);
}

lope_status lp_pack_save(const lope_asset *asset, const char *path, const lp_pack_options *options,
                         json_t **report, lope_error *error)
{
    const lope_allocator *const allocator = &asset->arena.allocator;
    lp_packer packer = {.asset = asset,
                        .options = options,
                        .out = lp_writer_make(allocator),
                        .arena = lp_arena_make(allocator)};
    json_t *const made = json_object();
    const lope_status status = save(&packer, path, made, error);
    for (int32_t i = 0; packer.graphs && i < lope_asset_machine_count(asset); i++)
        lope_graph_destroy(packer.graphs[i]);
    lp_writer_release(&packer.out);
    lp_arena_release(packer.arena);
    if (report)
        *report = status == LOPE_OK ? json_incref(made) : NULL;
    json_decref(made);
    return status;
}
