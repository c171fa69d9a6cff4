/* Tells of all that is lost on the way into a pack, or out of one. */
#include <string.h>

#include "anim/clip.h"
#include "base/vector.h"
#include "io/extension.h"
#include "io/pack/packer.h"
#include "io/scratch.h"

/* What they mean is in the pack, or is told of apart. */
static const char *const absorbed_extensions[] = {"KHR_mesh_quantization",
                                                  "KHR_texture_transform",
                                                  "KHR_materials_unlit",
                                                  "EXT_texture_webp",
                                                  "KHR_texture_basisu",
                                                  EXTENSION_SCENE,
                                                  NULL};
static const char *const model_lists[] = {"materials", "meshes", "skins", "images", NULL};

typedef struct losses {
    lp_arena *arena;
    json_t *seen;     /* Its keys are the phrases so far. */
    const char *text; /* NULL at first. */
} losses;

static void lose(losses *lost, const char *format, const char *name)
{
    const char *const phrase = lp_arena_format(lost->arena, "%s%.60s", format, name);
    const bool full = lost->text && strlen(lost->text) > 700;
    if (json_object_get(lost->seen, full ? "more" : phrase))
        return;
    json_object_set_new(lost->seen, full ? "more" : phrase, json_true());
    lost->text = lost->text
                     ? lp_arena_format(lost->arena, "%s; %s", lost->text, full ? "more" : phrase)
                     : phrase;
}

static bool among(const char *name, const char *const *names)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names;
}

/* Every member but those kept. */
static void lose_members(losses *lost, const char *kind, const json_t *object,
                         const char *const *kept)
{
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)object, key, value)
    {
        if (!among(key, kept))
            lose(lost, kind, key);
    }
}

static void lose_of_primitive(losses *lost, const json_t *json, const lp_primitive *primitive)
{
    static const char *const morphed[] = {"POSITION", "NORMAL", NULL};
    static const char *const kept[] = {"POSITION", "NORMAL", "COLOR_0", NULL};
    int32_t uv_sets = 0;
    const char *key;
    json_t *value;
    json_object_foreach(json_object_get(json, "attributes"), key, value)
    {
        if (strncmp(key, "TEXCOORD_", 9) == 0)
            uv_sets++;
        else if (!among(key, kept) && strncmp(key, "JOINTS_", 7) != 0 &&
                 strncmp(key, "WEIGHTS_", 8) != 0)
            lose(lost, "the attribute ", key);
    }
    if (uv_sets > (primitive->uvs ? 1 : 0))
        lose(lost, "further texture coordinates", "");
    const json_t *const targets = json_object_get(json, "targets");
    for (size_t i = 0; i < json_array_size(targets); i++)
        lose_members(lost, "morphs of ", json_array_get(targets, i), morphed);
    const double mode = json_number_value(json_object_get(json, "mode"));
    if (mode >= 1 && mode <= 3)
        lose(lost, "lines, though not their vertices", "");
}

static void lose_of_material(losses *lost, const json_t *json)
{
    static const char *const kept[] = {
        "name",        "pbrMetallicRoughness", "alphaMode",      "alphaCutoff", "extras",
        "doubleSided", "extensions",           "emissiveFactor", NULL};
    static const char *const kept_base[] = {"baseColorFactor", "baseColorTexture", "metallicFactor",
                                            "roughnessFactor", "extensions",       NULL};
    lose_members(lost, "materials' ", json, kept);
    lose_members(lost, "materials' ", json_object_get(json, "pbrMetallicRoughness"), kept_base);
    for (size_t i = 0; i < 3; i++)
        if (json_number_value(json_array_get(json_object_get(json, "emissiveFactor"), i)) != 0)
            lose(lost, "materials' ", "emissiveFactor");
}

static void lose_of_model(losses *lost, const lope_asset *asset, bool with_images)
{
    for (int32_t i = 0; i < asset->mesh_count; i++) {
        const json_t *const list = json_object_get(document_item(asset, "meshes", i), "primitives");
        for (int32_t k = 0; k < asset->meshes[i].primitive_count; k++)
            lose_of_primitive(lost, json_array_get(list, (size_t)k),
                              &asset->meshes[i].primitives[k]);
    }
    for (int32_t i = 0; i < asset->material_count; i++) {
        const int32_t image = asset->materials[i].image;
        lose_of_material(lost, document_item(asset, "materials", i));
        if (with_images && image != LOPE_NONE && asset->images[image].size == 0)
            lose(lost, "links to images that could not be read", "");
    }
}

static void lose_extras(losses *lost, const json_t *root, const char *name, const char *kept)
{
    const json_t *const list = json_object_get(root, name);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *const extras = json_object_get(json_array_get(list, i), "extras");
        const size_t kept_count = kept && json_object_get(extras, kept);
        if (extras && (!json_is_object(extras) || json_object_size(extras) > kept_count))
            lose(lost, "the extras of ", name);
    }
}

static void lose_of_scene(losses *lost, const lope_asset *asset)
{
    static const char *const kept[] = {"version", "machines", NULL};
    const json_t *const root = asset->document.json;
    const json_t *const used = json_object_get(root, "extensionsUsed");
    if (json_array_size(json_object_get(root, "cameras")) > 0)
        lose(lost, "cameras", "");
    if (json_array_size(json_object_get(root, "scenes")) > 1)
        lose(lost, "further scenes, though not their nodes", "");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *const name = json_string_value(json_array_get(used, i));
        if (name && !among(name, absorbed_extensions))
            lose(lost, "the extension ", name);
    }
    for (int32_t node = LOPE_NONE; node < lope_skeleton_joint_count(asset->skeleton); node++)
        lose_members(lost, "the scene's ", lp_extension_find(asset, node), kept);
    if (json_object_get(root, "extras") ||
        json_object_get(json_object_get(root, "asset"), "extras"))
        lose(lost, "the extras of the file", "");
    lose_extras(lost, root, "scenes", NULL);
    lose_extras(lost, root, "nodes", NULL);
    lose_extras(lost, root, "animations", "lope");
}

void lp_pack_warn_of_losses(lp_packer *packer)
{
    const lope_asset *const asset = packer->asset;
    losses lost = {&packer->arena, json_object(), NULL};
    lose_of_scene(&lost, asset);
    if (!packer->options->omit[PART_MESHES]) {
        lose_of_model(&lost, asset, !packer->options->omit[PART_IMAGES]);
        for (const char *const *list = model_lists; *list; list++)
            lose_extras(&lost, asset->document.json, *list, "targetNames");
    }
    json_decref(lost.seen);
    if (lost.text)
        lp_warn(&asset->warner, "pack-dropped", "a pack does not hold: %s", lost.text);
}

void lp_pack_warn_of_gltf(const lope_asset *asset)
{
    static const char *const names[] = {[LOPE_PACK_RIG] = "rig",
                                        [LOPE_PACK_TUNING] = "tunings",
                                        [LOPE_PACK_MOVES] = "moves",
                                        [LOPE_PACK_HORSE_PROFILE] = "horse profile"};
    for (int32_t kind = 0; asset->pack && kind < LP_COUNT(names); kind++)
        if (names[kind] && pack_count(asset->pack, kind) > 0)
            lp_warn(&asset->warner, "pack-dropped", "glTF does not hold the pack's %s%s",
                    names[kind],
                    kind == LOPE_PACK_RIG ? "; `lope rig --json` saves it as a map" : "");
    bool rooted = false;
    for (int32_t i = 0; asset->pack && i < pack_count(asset->pack, LOPE_PACK_CLIP); i++)
        rooted = rooted || lope_pack_clip(asset->pack, i)->root.joint != LOPE_NONE;
    if (rooted)
        lp_warn(&asset->warner, "pack-dropped", "glTF has no root joint, so its clips just travel");
}
