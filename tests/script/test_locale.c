/* A host that has called setlocale reads, writes and is told just what any other is. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier): for setenv. */
#define _POSIX_C_SOURCE 200809L

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <lope/asset_machine.h>
#include <lope/console.h>
#include <lope/moves_file.h>

#include "base/hash.h"
#include "base/number.h"
#include "base/vector.h"
#include "io/folders.h"
#include "io/scratch.h"
#include "support/exact.h"
#include "support/testing.h"

static const char bvh[] = "HIERARCHY\nROOT Bip\n{\nOFFSET 0 1.5 0.12345678901234567\nCHANNELS 1 "
                          "Xrotation\n}\nMOTION\nFrames: 2\nFrame Time: 0.25\n0.5\n45.5\n";
static const char machine[] = "{\"version\": 1, \"layers\": [{\"name\": \"Base\", \"states\": "
                              "[{\"name\": \"Go\", \"motion\": \"model\", \"speed\": 1.5}]}]}";
static const char moves_text[] = "{\"version\": 1, \"actions\": {\"nod\": {\"curves\": {\"neck\": "
                                 "[[0, 0], [0.5, -40.5], [1.2, 0]]}}}}";
static const char script[] =
    "print(1.5, 2.5 .. '', ('%.2f'):format(0.25), tonumber('1,5'), '0.5' + 1, "
    "'a' < 'B', ('i'):upper()) step(0.25) print(get('Hips').translation[1])";

/* All that a run prints or writes. */
typedef struct record {
    lp_arena arena;
    const char *folder, *text;
} record;

static void note(void *user, const char *line)
{
    record *const d = user;
    d->text = lp_arena_format(&d->arena, "%s%s\n", d->text, line);
}

static void note_warning(void *user, const char *code, const char *message)
{
    (void)code;
    note(user, message);
}

static const char *place(record *d, const char *name)
{
    return lp_path_join(&d->arena, d->folder, name);
}

static void use_files(record *d)
{
    lope_load_def def;
    lope_load_def_init(&def, sizeof def);
    def.warn = note_warning;
    def.user = d;
    lope_asset *asset, *again;
    const lp_output file = {place(d, "go.json"), {(const uint8_t *)machine, sizeof machine - 1}};
    assert_ok(lp_folder_write(d->folder, &file, 1, &d->arena, NULL));
    assert_ok(lope_asset_load_memory(bvh, sizeof bvh - 1, &def, &asset, NULL));
    assert_ok(lope_asset_load_machine(asset, file.path, LOPE_NONE, NULL));
    assert_ok(lope_asset_save(asset, place(d, "TAKE.GLTF"), NULL));
    assert_ok(lope_asset_load_file(place(d, "TAKE.GLTF"), NULL, &again, NULL));
    assert_ok(lope_asset_save_unity(again, place(d, "Unity"), LOPE_MIRROR_Z, NULL));
    lope_asset_destroy(again);
    assert_ok(lope_asset_load_file(place(d, "Unity"), NULL, &again, NULL));
    assert_ok(lope_asset_save(again, place(d, "back.glb"), NULL));
    lope_asset_destroy(again);
    lope_asset_destroy(asset);

    lope_moves *moves;
    assert_ok(lope_moves_create(NULL, &moves, NULL));
    assert_ok(lope_moves_load_memory(moves, moves_text, sizeof moves_text - 1, NULL));
    assert_ok(lope_moves_save(moves, place(d, "moves.json"), NULL));
    lope_moves_destroy(moves);
}

static void use_console(record *d)
{
    const char *const lines[] = {
        "scene.open builtin:horse",
        "horse.look / 3 0.5,0.25,0.125",
        "scene.open builtin:human",
        "ANIM.ROTATE HIPS 0.5,1,0 45.5",
        "biped.drive / 1.5",
        "step 0.25",
        "get Hips",
        "anim.list",
        "help anim.bob",
        "tuning.set planted.bounce 1.25",
        lp_arena_format(&d->arena, "tuning.save %s", place(d, "tuning.json")),
        lp_arena_format(&d->arena, "tuning.load %s", place(d, "tuning.json")),
        lp_arena_format(&d->arena, "rig.save / %s", place(d, "rig.json")),
        lp_arena_format(&d->arena, "save %s", place(d, "scene.glb"))};
    lope_console_def def;
    lope_console_def_init(&def, sizeof def);
    def.print = note;
    def.user = d;
    def.trust_commands = true;
    lope_console *console;
    lope_error error;
    assert_ok(lope_console_create(&def, &console, NULL));
    for (int32_t i = 0; i < LP_COUNT(lines); i++) {
        if (lope_console_execute(console, lines[i], &error) != LOPE_OK)
            fail_msg("%s: %s", lines[i], error.message);
    }
    assert_int_not_equal(lope_console_execute(console, "tuning.set planted.bounce -0.5", &error),
                         LOPE_OK);
    note(d, error.message);
    if (lope_console_run_lua(console, "mod.lua", script, sizeof script - 1, &error) != LOPE_OK)
        fail_msg("%s", error.message);
    lope_console_destroy(console);
}

static void note_files(record *d)
{
    lp_listing listing;
    assert_ok(lp_folder_list(d->folder, true, &d->arena, &listing, NULL));
    for (int32_t i = 0; i < listing.count; i++) {
        lp_bytes bytes;
        assert_ok(lp_file_read(listing.paths[i], &d->arena, &bytes, NULL));
        note(d,
             lp_arena_format(&d->arena, "%s %llx", listing.paths[i],
                             (unsigned long long)hash_bytes(HASH_START, bytes.data, bytes.size)));
        remove(listing.paths[i]);
    }
}

static record run_host(void)
{
    record d = {lp_arena_make(NULL), "files", ""};
    use_files(&d);
    use_console(&d);
    note_files(&d);
    note(&d, lp_arena_format(&d.arena, "%-6.2f|%*d|%.*s|%zu|%lld|%c|%g,%e|100%%", 1.5, -3, 7, 3,
                             "1,5x", (size_t)9, -5LL, ',', 0.25, 1e-9));
    char cut[4];
    assert_int_equal(lp_snprintf(cut, sizeof cut, "%g and %g", 1.25, 0.5), 12);
    note(&d, cut);
    return d;
}

/* Few machines have the locale, so it is compiled into the test's own folder. */
static void enter_locale(const char *language)
{
    char command[128], name[32];
    snprintf(name, sizeof name, "%s.UTF-8", language);
    snprintf(command, sizeof command, "test -d %s || localedef -i %s -f UTF-8 ./%s", name, language,
             name);
    /* NOLINTNEXTLINE(cert-env33-c): the command is the test's own. */
    if (system(command) != 0 || setenv("LOCPATH", ".", 1) != 0 || !setlocale(LC_ALL, name)) {
        print_message("skipped: %s cannot be made; install the package 'locales'\n", name);
        skip();
    }
}

static void compare_with(const char *language)
{
    assert_non_null(setlocale(LC_ALL, "C"));
    const record plain = run_host();
    assert_non_null(strstr(plain.text, "1.5\t2.5\t0.25\tnil\t1.5\tfalse\tI"));
    enter_locale(language);
    const record local = run_host();
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_string_equal(local.text, plain.text);
    lp_arena_release(plain.arena);
    lp_arena_release(local.arena);
}

static void a_decimal_comma_changes_nothing(void **state)
{
    (void)state;
    compare_with("de_DE");
}

/* There, the small letter of I is not i. */
static void nor_do_turkish_letters(void **state)
{
    (void)state;
    compare_with("tr_TR");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_decimal_comma_changes_nothing),
        cmocka_unit_test(nor_do_turkish_letters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
