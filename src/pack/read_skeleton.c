/* A pack's skeleton, or the caller's if it is the same. */
#include <string.h>

#include "anim/joints.h"
#include "pack/pack.h"

_Static_assert(sizeof(lope_transform) == ROW_COUNT * sizeof(float), "it is read as ten floats");

/* Making a rotation unit length again changes its last bits. */
static bool alike(float a, float b)
{
    return fabsf(a - b) <= 1e-5f * maxf(1, fabsf(a));
}

static bool same_joint(const lope_skeleton *a, const lope_skeleton *b, int32_t joint)
{
    const char *const ours = a->names[joint], *const theirs = b->names[joint];
    bool same = a->parents[joint] == b->parents[joint] &&
                (ours && theirs ? strcmp(ours, theirs) == 0 : ours == theirs);
    for (int32_t row = 0; same && row < ROW_COUNT; row++)
        same = alike(block_get(a->rest, joint, row), block_get(b->rest, joint, row));
    return same;
}

int32_t lp_first_unlike_joint(const lope_skeleton *a, const lope_skeleton *b)
{
    for (int32_t joint = 0; joint < maxi(a->joint_count, b->joint_count); joint++)
        if (joint == mini(a->joint_count, b->joint_count) || !same_joint(a, b, joint))
            return joint;
    return LOPE_NONE;
}

bool lp_same_morphs(const lope_skeleton *a, const lope_skeleton *b)
{
    bool same = a->morph_count == b->morph_count;
    for (int32_t i = 0; same && i < a->morph_count; i++)
        same =
            a->morph_joints[i] == b->morph_joints[i] && alike(a->morph_rest[i], b->morph_rest[i]);
    return same;
}

static lope_status check_given(const lope_skeleton *own, const lope_skeleton *given,
                               lope_error *error)
{
    const int32_t joint = lp_first_unlike_joint(own, given);
    if (joint != LOPE_NONE)
        return LP_BAD_DATA(error,
                           "joint %d differs from that of the skeleton given; make both packs from "
                           "one model",
                           joint);
    return lp_same_morphs(own, given)
               ? LOPE_OK
               : LP_BAD_DATA(error, "its morphs differ from those of the skeleton given");
}

void lp_pack_read_skeleton(lope_pack *pack, const lp_chunk *file, const lope_skeleton *given)
{
    const lp_chunk record = lp_chunk_find(file, "skeleton");
    lp_arena *const scratch = file->reader->scratch;
    if (!record.data)
        lp_chunk_fault(&record, "it is missing");
    lope_skeleton_def def;
    lope_skeleton_def_init(&def, sizeof def);
    const int32_t count = def.joint_count = lp_chunk_integer_count(&record, "parents");
    def.allocator = &pack->allocator;
    def.isa = pack->isa;
    def.parents = lp_chunk_integers(&record, "parents", count, LOPE_NONE, count - 1, scratch);
    def.rest = (const lope_transform *)lp_chunk_floats(&record, "rest", (int64_t)count * ROW_COUNT,
                                                       scratch);
    def.names = lp_chunk_texts(&record, "names", count, scratch);
    def.morph_count = lp_chunk_integer_count(&record, "morph_joints");
    def.morph_joints =
        lp_chunk_integers(&record, "morph_joints", def.morph_count, 0, count - 1, scratch);
    def.morph_rest = lp_chunk_floats(&record, "morph_rest", def.morph_count, scratch);
    lope_skeleton *own = NULL;
    if (lp_chunk_ok(&record))
        lp_chunk_adopt(&record, lope_skeleton_create(&def, &own, file->reader->error));
    if (own && given) {
        lp_chunk_adopt(&record, check_given(own, given, file->reader->error));
        lope_skeleton_destroy(own);
    }
    pack->skeleton = given ? given : own;
}
