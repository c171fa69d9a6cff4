/* Unity input under a failing allocator, and the memory that a bundle takes. */
#include "support/testing.h"

#include <lzma.h>
#include <stdlib.h>
#include <string.h>

#include "io/unity/source.h"

typedef struct budget {
    int64_t left, live;
} budget;

static void *allocate(void *user, size_t size)
{
    budget *const b = user;
    if (b->left-- == 0)
        return NULL;
    b->live++;
    return malloc(size);
}

static void release(void *user, void *memory)
{
    ((budget *)user)->live--;
    free(memory);
}

static int write_folder(void **state)
{
    (void)state;
    lope_asset *human;
    if (lope_asset_load_file("builtin:human", NULL, &human, NULL) != LOPE_OK)
        return 1;
    const lope_status status = lope_asset_save_unity(human, "Human", LOPE_MIRROR_DEFAULT, NULL);
    lope_asset_destroy(human);
    return (int)status;
}

/* Every one of the first allocations, and then ever fewer. */
static void load_with_failures(const char *path)
{
    lope_status status = LOPE_ERROR_MEMORY;
    for (int64_t allowed = 0; status != LOPE_OK; allowed += 1 + allowed / 16) {
        budget b = {allowed, 0};
        const lope_allocator allocator = {allocate, release, &b};
        lope_load_def def;
        lope_load_def_init(&def, sizeof def);
        def.allocator = &allocator;
        lope_asset *asset;
        status = lope_asset_load_file(path, &def, &asset, NULL);
        assert_int_equal(status, b.left < 0 ? LOPE_ERROR_MEMORY : LOPE_OK);
        lope_asset_destroy(asset);
        assert_int_equal(b.live, 0);
    }
}

static void a_folder_survives_failed_allocations(void **state)
{
    (void)state;
    load_with_failures("Human");
}

static void a_bundle_survives_failed_allocations(void **state)
{
    (void)state;
    require_shared();
    load_with_failures(LOPE_SHARED_DIR "/unity/bundles/statue-2020.bundle");
}

enum {
    AUDIO_SIZE = 16 << 20,
    PACKED_ROOM = 1 << 16,
};

static void audio_before_the_objects_is_not_kept(void **state)
{
    (void)state;
    uint8_t *const plain = calloc(AUDIO_SIZE + 4, 1), packed[PACKED_ROOM], last[4];
    assert_non_null(plain);
    memcpy(plain + AUDIO_SIZE, "end", 4);
    lzma_options_lzma options;
    lzma_lzma_preset(&options, 0);
    const lzma_filter filters[] = {{LZMA_FILTER_LZMA1, &options}, {LZMA_VLI_UNKNOWN, NULL}};
    size_t size = 5;
    assert_int_equal(lzma_properties_encode(filters, packed), LZMA_OK);
    assert_int_equal(
        lzma_raw_buffer_encode(filters, NULL, plain, AUDIO_SIZE + 4, packed, &size, sizeof packed),
        LZMA_OK);
    free(plain);

    lope_asset *asset;
    assert_int_equal(lp_asset_begin(NULL, "loud", &asset, NULL), LOPE_OK);
    lp_unity_store *const store = lp_unity_store_create(asset, NULL);
    lp_unity_block block = {
        .size = AUDIO_SIZE + 4, .packed_size = (uint32_t)size, .compression = COMPRESSION_LZMA};
    lp_unity_member audio = {.name = "CAB-1.resource", .source = {.size = AUDIO_SIZE}};
    lp_unity_bundle bundle = {.store = store,
                              .name = "",
                              .packed = {.memory = packed, .size = size},
                              .members = &audio,
                              .member_count = 1,
                              .blocks = &block,
                              .block_count = 1};
    lp_unity_unpack(&bundle, AUDIO_SIZE, sizeof last, last);
    assert_true(lp_unity_ok(store));
    assert_memory_equal(last, "end", 4);
    assert_true(store->arena.bytes < 1 << 20);
    lp_unity_store_destroy(store);
    lope_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_survives_failed_allocations),
        cmocka_unit_test(a_bundle_survives_failed_allocations),
        cmocka_unit_test(audio_before_the_objects_is_not_kept),
    };
    return cmocka_run_group_tests(tests, write_folder, NULL);
}
