/* lope bench: how fast the runtime is on a model, beside a plain scalar one. */
#include <math.h>

#include "base/vector.h"
#include "bench/builtin.h"
#include "bench/measure.h"
#include "cli.h"

typedef struct report {
    bench_subject *subject;
    bench_result *results;
    int32_t result_count;
    lope_isa isa;
    uint64_t chosen; /* A bit for each workload asked for by name; 0 for all that suit the model. */
} report;

/* To four figures, which is more than any run repeats. */
static json_t *figure(double value)
{
    if (!isnormal(value))
        return isfinite(value) ? json_real(0) : json_null();
    const double scale = pow(10, 3 - floor(log10(value)));
    return json_real(round(value * scale) / scale);
}

static json_t *clip_json(const bench_subject *subject, const bench_clip *clip)
{
    return json_pack("{s:i, s:s?, s:I, s:o}", "index", clip->index, "name",
                     lope_asset_clip_name(subject->asset, clip->index), "bytes",
                     (json_int_t)lope_clip_memory(clip->packed), "error",
                     figure((double)lope_clip_measured_error(clip->packed)));
}

static json_t *result_json(const bench_result *result)
{
    return json_pack("{s:o, s:o, s:s, s:o}", "ns", figure(result->ns), "reference_ns",
                     figure(result->reference_ns), "per", result->workload->method->unit,
                     "difference", figure(result->difference));
}

static json_t *report_json(const report *r)
{
    json_t *const clips = json_array(), *const workloads = json_object();
    int failed = 0;
    for (int32_t i = 0; i < r->subject->clip_count; i++)
        failed |= json_array_append_new(clips, clip_json(r->subject, &r->subject->clips[i]));
    for (const bench_result *result = r->results; result < r->results + r->result_count; result++)
        failed |= json_object_set_new(workloads, result->workload->name, result_json(result));
    json_t *const all =
        json_pack("{s:s, s:i, s:i, s:o, s:o}", "isa", lope_isa_name(r->isa), "joints",
                  r->subject->joint_count, "vertices", r->subject->surface->primitive->vertex_count,
                  "clips", clips, "workloads", workloads);
    if (!failed)
        return all;
    json_decref(all);
    return NULL;
}

static void print_clip(const bench_subject *subject, const bench_clip *clip)
{
    const char *const name = lope_asset_clip_name(subject->asset, clip->index);
    printf("clip %d \"", clip->index);
    cli_print_text(stdout, name ? name : "");
    printf("\": %.1f kB compressed, off by at most %.2g units\n",
           (double)lope_clip_memory(clip->packed) / 1000,
           (double)lope_clip_measured_error(clip->packed));
}

static cli_exit print_report(const report *r)
{
    printf("%d joints, %d vertices, %s kernels\n", r->subject->joint_count,
           r->subject->surface->primitive->vertex_count, lope_isa_name(r->isa));
    for (int32_t i = 0; i < r->subject->clip_count; i++)
        print_clip(r->subject, &r->subject->clips[i]);
    printf("\n%-22s %-6s %9s %13s %7s\n", "workload", "per", "lope ns", "reference ns", "faster");
    for (const bench_result *result = r->results; result < r->results + r->result_count; result++) {
        printf("%-22s %-6s %9.2f", result->workload->name, result->workload->method->unit,
               result->ns);
        if (isfinite(result->reference_ns))
            printf(" %13.2f %6.1fx", result->reference_ns, result->reference_ns / result->ns);
        putchar('\n');
    }
    return cli_flush();
}

static lope_status measure_all(lope_asset *asset, report *r, lope_error *error)
{
    LP_TRY(bench_subject_create(asset, r->isa, &r->subject, error));
    r->results = LP_NEW(&r->subject->arena, bench_result, bench_workload_count);
    lope_status status = r->results ? LOPE_OK : LP_NO_MEMORY(error);
    for (int32_t i = 0; status == LOPE_OK && i < bench_workload_count; i++) {
        if (r->chosen && !(r->chosen >> i & 1U))
            continue;
        cli_progress("measuring", i, bench_workload_count);
        status =
            bench_measure(r->subject, &bench_workloads[i], &r->results[r->result_count], error);
        if (status == LOPE_OK)
            r->result_count++;
        else if (status == LOPE_ERROR_UNSUPPORTED && !r->chosen)
            status = LOPE_OK;
    }
    cli_progress("measuring", bench_workload_count, bench_workload_count);
    return status;
}

static bool choose(const cli_call *call, const char *const *wanted, report *r)
{
    const char *names[BENCH_MOST_WORKLOADS];
    for (int32_t i = 0; i < bench_workload_count; i++)
        names[i] = bench_workloads[i].name;
    for (; wanted && *wanted; wanted++) {
        int32_t index = 0;
        if (!cli_choice(call, "--only", *wanted, names, bench_workload_count, &index))
            return false;
        r->chosen |= UINT64_C(1) << index;
    }
    return true;
}

static cli_exit run(cli_call *call)
{
    static const char *const isas[] = {[LOPE_ISA_BEST] = "best", [LOPE_ISA_PORTABLE] = "portable"};
    const char *file = NULL, *isa_name = NULL;
    const char **only = NULL;
    int as_json = 0;
    const struct poptOption options[] = {
        {"json", 0, POPT_ARG_NONE, &as_json, 0, "print the figures as JSON", NULL},
        {"only", 0, POPT_ARG_ARGV, &only, 0, "run just this workload; may be repeated", "NAME"},
        {"isa", 0, POPT_ARG_STRING, &isa_name, 0, "the kernels: best (default) or portable",
         "NAME"},
        POPT_TABLEEND};
    cli_exit status;
    if (!cli_parse(call, options, &file, 0, 1, &status))
        return status;
    report r = {0};
    int32_t isa = LOPE_ISA_BEST;
    if (!choose(call, only, &r) || !cli_choice(call, "--isa", isa_name, isas, LP_COUNT(isas), &isa))
        return EXIT_USAGE;
    r.isa = (lope_isa)isa;

    lope_asset *asset;
    lope_error error;
    if ((file ? cli_load(file, &asset, &error) : bench_builtin_create(&asset, &error)) != LOPE_OK)
        return cli_fail(&error);
    if (measure_all(asset, &r, &error) == LOPE_OK) {
        status = as_json ? cli_print_json(report_json(&r)) : print_report(&r);
    } else {
        lp_error_prefix(&error, "%s", file ? file : "builtin:human");
        status = cli_fail(&error);
    }
    bench_subject_destroy(r.subject);
    lope_asset_destroy(asset);
    return status;
}

const cli_command cli_bench_command = {
    .name = "bench",
    .usage = "[FILE] [--only NAME] [--isa NAME] [--json]",
    .summary = "Time the runtime on built-in data, or a skinned model with clips",
    .examples = "lope bench\n"
                "lope bench knight.glb --isa portable\n"
                "lope bench knight.glb --only frame_1 --only skin --json",
    .run = run,
    .opens_more = true,
};
