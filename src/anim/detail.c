#include "anim/detail.h"

#include "anim/joints.h"

/* What the plan needs to know of a joint. */
typedef struct node {
    lope_matrix from_anchor; /* Its place in its anchor's space, at rest. */
    int32_t anchor;          /* The nearest joint that moves: itself, or an ancestor. */
    int32_t first_slot;      /* Of those that it is the anchor for. */
    int32_t size;            /* Steps in its branch. */
    int32_t next_step;       /* Where its next child's branch goes. */
    int32_t depth;
    bool moves;
} node;

static void find_anchors(const lope_skeleton *skeleton, const lope_mask *moved, node *nodes)
{
    for (int32_t i = skeleton->joint_count - 1; i >= 0; i--) {
        const lp_link link = skeleton->order[i];
        node *const n = &nodes[link.joint];
        n->moves = n->moves || link.parent == LOPE_NONE || !moved || moved->weights[link.joint] > 0;
        if (n->moves && link.parent != LOPE_NONE)
            nodes[link.parent].moves = true;
    }
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        const lp_link link = skeleton->order[i];
        node *const n = &nodes[link.joint];
        n->first_slot = LOPE_NONE;
        n->anchor = n->moves ? link.joint : nodes[link.parent].anchor;
        n->from_anchor = matrix_identity();
        if (!n->moves) {
            const lope_transform rest = block_get_transform(skeleton->rest, link.joint);
            const lope_matrix local = lp_matrix_compose(&rest);
            n->from_anchor = lp_matrix_mul(&nodes[link.parent].from_anchor, &local);
        }
    }
}

/* A joint gets a step only if some slot depends on it. */
static void order_steps(const lope_skeleton *skeleton, node *nodes, lp_detail *detail)
{
    for (int32_t i = skeleton->joint_count - 1; i >= 0; i--) {
        const lp_link link = skeleton->order[i];
        node *const n = &nodes[link.joint];
        n->size += n->size > 0 || n->first_slot != LOPE_NONE;
        if (link.parent != LOPE_NONE)
            nodes[link.parent].size += n->size;
    }
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        const lp_link link = skeleton->order[i];
        node *const n = &nodes[link.joint];
        if (n->size == 0)
            continue;
        const bool root = link.parent == LOPE_NONE;
        int32_t *const place = root ? &detail->step_count : &nodes[link.parent].next_step;
        n->depth = root ? 0 : nodes[link.parent].depth + 1;
        n->next_step = *place + 1;
        detail->steps[*place] = (lp_step){
            link.joint, n->depth, 0, block_get_vec3(skeleton->rest, link.joint, ROW_TRANSLATION),
            block_get_vec3(skeleton->rest, link.joint, ROW_SCALE)};
        *place += n->size;
        detail->depth_count = maxi(detail->depth_count, n->depth + 1);
        detail->skipped[link.joint / BLOCK_WIDTH] = 0;
    }
}

static bool same_but_for_rounding(const lope_matrix *a, const lope_matrix *b)
{
    for (int32_t column = 0; column < 4; column++) {
        const vec3 own = matrix_column(a, column);
        const float size = v3_length(own) + (column == 3 ? v3_length(matrix_column(a, 0)) : 0);
        if (!(v3_distance(own, matrix_column(b, column)) <= 2e-6f * size))
            return false;
    }
    return true;
}

static const node *node_of_slot(const lope_skin *skin, const node *nodes, int32_t slot)
{
    return &nodes[skin->joints[slot] / matrix_offset(1)];
}

static void bind_slots(const lope_skin *skin, const node *nodes, const int32_t *next_slots,
                       lp_detail *detail)
{
    lp_binding *end = detail->bindings;
    ptrdiff_t *slots = detail->slots;
    for (lp_step *step = detail->steps; step < detail->steps + detail->step_count; step++) {
        for (int32_t slot = nodes[step->joint].first_slot; slot != LOPE_NONE;
             slot = next_slots[slot]) {
            const lope_matrix matrix = lp_matrix_mul(&node_of_slot(skin, nodes, slot)->from_anchor,
                                                     &skin->inverse_binds[slot]);
            if (step->binding_count == 0 || !same_but_for_rounding(&end[-1].matrix, &matrix)) {
                *end++ = (lp_binding){matrix, 0};
                step->binding_count++;
            }
            end[-1].slot_count++;
            *slots++ = matrix_offset(slot);
        }
    }
}

void lp_detail_plan(lp_detail *detail, const lope_skin *skin, const lope_mask *moved,
                    lp_arena *arena)
{
    const lope_skeleton *const skeleton = skin->skeleton;
    lp_arena scratch = lp_arena_make(&arena->allocator);
    node *const nodes = LP_NEW(&scratch, node, skeleton->joint_count);
    int32_t *const next_slots = LP_NEW(&scratch, int32_t, skin->slot_count);
    *detail = (lp_detail){.steps = LP_NEW(arena, lp_step, skeleton->joint_count),
                          .bindings = LP_NEW(arena, lp_binding, skin->slot_count),
                          .slots = LP_NEW(arena, ptrdiff_t, skin->slot_count),
                          .skipped = LP_NEW(arena, uint8_t, skeleton->block_count),
                          .block_count = skeleton->block_count};
    arena->failed = arena->failed || scratch.failed;
    if (!arena->failed) {
        for (int32_t block = 0; block < skeleton->block_count; block++)
            detail->skipped[block] = EVERY_PART;
        find_anchors(skeleton, moved, nodes);
        for (int32_t slot = skin->slot_count - 1; slot >= 0; slot--) {
            node *const anchor = &nodes[node_of_slot(skin, nodes, slot)->anchor];
            next_slots[slot] = anchor->first_slot;
            anchor->first_slot = slot;
        }
        order_steps(skeleton, nodes, detail);
        bind_slots(skin, nodes, next_slots, detail);
    }
    lp_arena_release(scratch);
}
