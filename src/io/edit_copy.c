/* A copy of an asset's document, to edit while the original stays in use. */
#include "io/edit.h"

static void copy_views(const lp_document *source, lope_asset *copy)
{
    lp_bytes *const views = LP_NEW(&copy->arena, lp_bytes, source->view_count);
    for (int32_t i = 0; views && i < source->view_count; i++) {
        const lp_bytes view = source->views[i];
        views[i] =
            (lp_bytes){LP_COPY(&copy->arena, uint8_t, view.data, (int64_t)view.size), view.size};
    }
    copy->document.views = views;
    copy->document.view_count = copy->document.view_capacity = source->view_count;
}

static void copy_inputs(const lp_input *input, lope_asset *copy)
{
    for (; input && !copy->arena.failed; input = input->next) {
        const lp_input next = {lp_arena_string(&copy->arena, input->path), copy->inputs};
        copy->inputs = LP_COPY(&copy->arena, lp_input, &next, 1);
    }
}

lope_status lp_asset_copy(const lope_asset *asset, lope_asset **copy, lope_error *error)
{
    lope_load_def def;
    lope_load_def_init(&def, sizeof def);
    def.allocator = &asset->arena.allocator;
    def.warn = asset->warner.warn;
    def.user = asset->warner.user;
    lp_limits_store(&asset->limits, &def);
    LP_TRY(lp_asset_begin(&def, asset->warner.source, copy, error));
    lope_asset *const made = *copy;
    json_decref(made->document.json);
    made->document.json = json_deep_copy(asset->document.json);
    made->decoded = asset->decoded;
    copy_views(&asset->document, made);
    copy_inputs(asset->inputs, made);
    /* jansson's copy leaves out, without a word, what it had no memory for. */
    if (!made->arena.failed && json_equal(made->document.json, asset->document.json))
        return LOPE_OK;
    lope_asset_destroy(made);
    *copy = NULL;
    return LP_NO_MEMORY(error);
}
