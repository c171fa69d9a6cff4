/* Whole files, JSON text, and suggestions. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): POSIX's own switch. */

#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/files.h"
#include "support/sketch_io.h"

static const lp_bytes news = {(const uint8_t *)"something new", 13};

static void a_write_that_fails_half_way_leaves_what_was_there(void **state)
{
    (void)state;
    put_text("full.txt", "old");
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){5, before.rlim_max});
    const lope_status status = lp_file_write("full.txt", news, &reported.error);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_int_equal(status, LOPE_ERROR_FILE);
    assert_says(reported.error.message, "full.txt: cannot write");
    assert_string_equal((const char *)get_bytes("full.txt")->bytes, "old");
    glob_t left;
    assert_int_equal(glob(".lope-*", 0, NULL, &left), GLOB_NOMATCH);
    globfree(&left);
}

static void a_link_and_a_mode_survive_a_write(void **state)
{
    (void)state;
    put_text("private.txt", "old");
    chmod("private.txt", 0600);
    unlink("link.txt");
    assert_int_equal(symlink("private.txt", "link.txt"), 0);
    assert_ok(lp_file_write("link.txt", news, NULL));
    assert_string_equal((const char *)get_bytes("private.txt")->bytes, "something new");
    struct stat about;
    assert_int_equal(stat("private.txt", &about), 0);
    assert_int_equal(about.st_mode & 0777, 0600);
}

static void reading_names_the_path_and_keeps_to_the_limit(void **state)
{
    (void)state;
    lp_arena arena = lp_arena_make(NULL);
    lp_bytes bytes;
    assert_int_equal(lp_file_read("absent.glb", &arena, &bytes, &reported.error), LOPE_ERROR_FILE);
    assert_says(reported.error.message, "absent.glb: cannot read");
    assert_int_equal(lp_file_read(".", &arena, &bytes, NULL), LOPE_ERROR_FILE);
    put_text("five.txt", "12345");
    assert_ok(lp_file_read("five.txt", &arena, &bytes, NULL));
    assert_int_equal(bytes.size, 5);
    arena.limit = arena.bytes + 4;
    assert_int_equal(lp_file_read("five.txt", &arena, &bytes, NULL), LOPE_ERROR_MEMORY);
    lp_arena_release(arena);
}

static void json_is_written_with_short_numbers_and_read_strictly(void **state)
{
    (void)state;
    json_t *json = json_pack("[ff]", (double)0.1f, (double)(1 / 3.0f));
    assert_ok(lp_json_write("short.json", json, NULL));
    json_decref(json);
    assert_string_equal((const char *)get_bytes("short.json")->bytes,
                        "[\n  0.1,\n  0.33333334\n]\n");
    put_text("twice.json", "{'a': 1,\r\n'a': 2}");
    assert_int_equal(lp_json_read("twice.json", &json, &reported.error), LOPE_ERROR_DATA);
    assert_says(reported.error.message, "twice.json: line 2");
}

static void the_nearest_name_is_a_likely_one(void **state)
{
    (void)state;
    const char *const names[] = {NULL, "Run", "Armature|Walk", "Runner", "Idle"};
    assert_string_equal(lp_nearest("rnu", names, 5), "Run");
    assert_string_equal(lp_nearest("IDLE", names, 5), "Idle");
    assert_string_equal(lp_nearest("walk", names, 5), "Armature|Walk");
    assert_null(lp_nearest("gallop", names, 5));
    assert_null(lp_nearest("", names, 5));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_write_that_fails_half_way_leaves_what_was_there),
        cmocka_unit_test(a_link_and_a_mode_survive_a_write),
        cmocka_unit_test(reading_names_the_path_and_keeps_to_the_limit),
        cmocka_unit_test(json_is_written_with_short_numbers_and_read_strictly),
        cmocka_unit_test(the_nearest_name_is_a_likely_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
