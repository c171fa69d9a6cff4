#include "support/throng.h"

#include <string.h>

#include "anim/joints.h"

static void make_clips(throng *t, dice *d)
{
    static made_up_keys keys[MADE_UP_JOINTS];
    lope_track tracks[MADE_UP_JOINTS];
    for (int32_t clip = 0; clip < 2; clip++) {
        for (int32_t joint = 0; joint < t->joint_count; joint++)
            tracks[joint] = made_up_track(d, joint, (lope_path)roll_index(d, 3),
                                          (made_up_style){LOPE_LINEAR, false, 0.01f}, &keys[joint]);
        const lope_clip_def def = clip_def_of(t->skeleton, tracks, t->joint_count);
        t->clips[clip] = clip_from(&def);
    }
    lope_clip *const exact = t->clips[1];
    lope_compress_def def;
    lope_compress_def_init(&def, sizeof def);
    def.tolerance = 0.05f;
    assert_ok(lope_clip_compress(exact, &def, &t->clips[1], NULL));
    lope_clip_destroy(exact);
}

/* Half the slots are bound at rest, as most skins are, and so share work at low detail. */
static void make_skin(throng *t, dice *d)
{
    lope_matrix rest[MADE_UP_JOINTS];
    lp_skeleton_rest_model(t->skeleton, rest);
    for (int32_t slot = 0; slot < THRONG_SLOTS; slot++) {
        const lope_transform bind = roll_transform(d);
        t->joints[slot] = roll_index(d, t->joint_count);
        t->inverse_binds[slot] = lp_matrix_compose(&bind);
        if (slot < THRONG_SLOTS / 2)
            lp_matrix_invert(&rest[t->joints[slot]], &t->inverse_binds[slot]);
    }
    lope_skin_def def;
    lope_skin_def_init(&def, sizeof def);
    def.skeleton = t->skeleton;
    def.joints = t->joints;
    def.inverse_binds = t->inverse_binds;
    def.slot_count = THRONG_SLOTS;
    assert_ok(lope_skin_create(&def, &t->skin, NULL));
}

static void make_masks(throng *t, dice *d)
{
    for (int32_t level = 0; level < THRONG_DETAILS; level++) {
        assert_ok(lope_mask_create(t->skeleton, NULL, &t->masks[level], NULL));
        for (int32_t joint = 0; joint < t->joint_count; joint++) {
            t->kept[level][joint] = level == 0 ? roll_index(d, 2) : joint == 0;
            assert_ok(lope_mask_set(t->masks[level], joint, t->kept[level][joint] ? 0.7f : 0));
        }
    }
}

static void make_members(throng *t, dice *d)
{
    for (int32_t i = 0; i < THRONG_SIZE; i++) {
        for (lope_clip_layer *layer = t->layers[i]; layer < t->layers[i] + THRONG_LAYERS; layer++) {
            layer->clip = t->clips[roll_index(d, 2)];
            layer->mask = roll_index(d, 4) ? NULL : t->masks[0];
            layer->reference = roll_index(d, 2) ? NULL : t->reference;
            layer->seconds = roll(d, -0.1f, 1.2f);
            layer->weight = roll(d, 0, 1.5f);
            layer->mode = (lope_layer_mode)(roll_index(d, 5) % 3);
        }
        /* The usual pair, which takes a shorter way. */
        for (int32_t k = 0; i % 4 == 0 && k < 2; k++)
            t->layers[i][k] = (lope_clip_layer){
                .clip = t->clips[1], .seconds = roll(d, 0, 1), .weight = roll(d, 0.5f, 1)};
        t->members[i].layers = t->layers[i];
        t->members[i].layer_count = roll_index(d, THRONG_LAYERS + 1);
        t->members[i].detail = (uint16_t)roll_index(d, THRONG_DETAILS + 1);
    }
}

void throng_create(throng *t, int32_t joint_count, lope_isa isa, const lope_allocator *allocator)
{
    dice d = {(uint64_t)joint_count};
    memset(t, 0, sizeof *t);
    t->joint_count = joint_count;
    t->skeleton = made_up_skeleton(&d, joint_count, isa);
    t->reference = made_up_pose(&d, t->skeleton);
    make_clips(t, &d);
    make_skin(t, &d);
    make_masks(t, &d);
    make_members(t, &d);
    lope_crowd_def_init(&t->def, sizeof t->def);
    t->def.allocator = allocator;
    t->def.skin = t->skin;
    t->def.details = (const lope_mask *const *)t->masks;
    t->def.detail_count = THRONG_DETAILS;
    t->def.worker_count = THRONG_WORKERS;
    t->def.layer_limit = THRONG_LAYERS;
    assert_ok(lope_crowd_create(&t->def, &t->crowd, NULL));
    lope_batch_def_init(&t->batch, sizeof t->batch);
    t->batch.members = t->members;
    t->batch.member_size = sizeof *t->members;
    t->batch.member_count = THRONG_SIZE;
    t->batch.palettes = (lope_matrix *)t->palettes;
    t->batch.matrix_count = (size_t)THRONG_SIZE * THRONG_STRIDE;
    t->batch.palette_stride = THRONG_STRIDE;
    throng_blank(t);
}

void throng_destroy(throng *t)
{
    lope_crowd_destroy(t->crowd);
    lope_skin_destroy(t->skin);
    for (int32_t level = 0; level < THRONG_DETAILS; level++)
        lope_mask_destroy(t->masks[level]);
    lope_clip_destroy(t->clips[0]);
    lope_clip_destroy(t->clips[1]);
    lope_pose_destroy(t->reference);
    lope_skeleton_destroy(t->skeleton);
    memset(t, 0, sizeof *t);
}

void throng_blank(throng *t)
{
    memset(t->palettes, 0xff, sizeof t->palettes);
}

bool throng_is_blank(const lope_matrix *matrix)
{
    return isnan(matrix->rows[0][0]) && isnan(matrix->rows[2][3]);
}
