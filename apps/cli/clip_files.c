#include "clip_files.h"

#include <string.h>

#include "base/vector.h"
#include "io/bind.h"
#include "io/files.h"
#include "io/json_parts.h"
#include "io/unity/anim/stand_ins.h"

lope_status cli_add_clip_files(lope_asset *asset, const char *const *paths, json_t *reports,
                               lope_error *error)
{
    for (; *paths; paths++) {
        lope_asset *source;
        json_t *report;
        LP_TRY(cli_load(*paths, &source, error));
        lope_status status = lp_unity_place_stand_ins(source, asset, error);
        if (status == LOPE_OK)
            status = lp_asset_bind_clips(asset, source, &report, error);
        lope_asset_destroy(source);
        LP_TRY(status);
        /* A path need not be UTF-8, which JSON must be. */
        json_t *const file =
            lp_json_check_text(*paths, NULL) == LOPE_OK ? json_string(*paths) : json_null();
        const bool named = json_object_set_new(report, "file", file) == 0;
        if (json_array_append_new(reports, report) != 0 || !named)
            return LP_NO_MEMORY(error);
    }
    return LOPE_OK;
}

static void print_after(const char *words, const char *text)
{
    if (!text)
        return;
    fputs(words, stdout);
    cli_print_text(stdout, text);
}

static void print_counts(const json_t *nodes)
{
    static const char *const rules[][2] = {{"exact_path", "by exact path"},
                                           {"last_segment", "by last segment"},
                                           {"ignoring_case", "ignoring case"},
                                           {"", "unmatched"}};
    for (int32_t r = 0; r < LP_COUNT(rules); r++) {
        int32_t count = 0;
        for (size_t i = 0; i < json_array_size(nodes); i++) {
            const char *const rule = text_member(json_array_get(nodes, i), "rule");
            count += strcmp(rule ? rule : "", rules[r][0]) == 0;
        }
        printf("%s%d %s", r ? ", " : "", count, rules[r][1]);
    }
    puts(".");
}

/* Only the nodes that need a look get a line. */
static void print_report(const json_t *report)
{
    const json_t *const nodes = json_object_get(report, "nodes");
    const size_t clip_count = json_array_size(json_object_get(report, "clips"));
    print_after("", text_member(report, "file"));
    printf(": added %zu clip%s. Nodes: ", clip_count, clip_count == 1 ? "" : "s");
    print_counts(nodes);
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *const node = json_array_get(nodes, i);
        const char *const rule = text_member(node, "rule"), *const rival =
                                                                text_member(node, "rival");
        if (rule && !rival && strcmp(rule, "ignoring_case") != 0)
            continue;
        print_after(!rule ? "  unmatched: " : (rival ? "  ambiguous: " : "  ignoring case: "),
                    text_member(node, "path"));
        print_after(" drives ", text_member(node, "target"));
        print_after(", not ", rival);
        print_after(", whose match went to ", text_member(node, "displaced_by"));
        putchar('\n');
    }
}

cli_exit cli_print_clip_reports(json_t *reports, bool as_json)
{
    if (as_json)
        return cli_print_json(json_pack("{sO}", "bindings", reports));
    for (size_t i = 0; i < json_array_size(reports); i++)
        print_report(json_array_get(reports, i));
    return cli_flush();
}
