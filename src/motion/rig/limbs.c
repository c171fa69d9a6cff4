#include "motion/rig/limbs.h"

enum {
    MOST_STEPS = 4,     /* From one of a limb's joints to the next, through twist bones. */
    KEPT_PER_UPPER = 3, /* So that the variants of one limb cannot crowd out the others. */
    MOST_LOOSE_FEET = 32
};

/* A pair that comes this close to the best puts it in doubt. */
static const float DOUBTFUL_MARGIN = 0.8f;

/* The search for one side's limb. */
typedef struct side_search {
    const lp_limb_search *search;
    int32_t side;
    int32_t upper, lower, end, toe; /* As the caller chose them. */
    bool chosen;
    int32_t loose_feet[MOST_LOOSE_FEET];
    int32_t loose_count;
    lp_shortlist variants; /* Of the upper joint in hand. */
} side_search;

static int32_t choice_at(const lp_limb_search *search, int32_t step, int32_t side)
{
    const bool exists = step < 3 || search->kind->word == WORD_LEG;
    return exists ? search->choices->joints[(int32_t)search->kind->upper + step][side] : LOPE_NONE;
}

bool lp_limb_is_chosen(const lp_limb_search *search, int32_t side)
{
    for (int32_t step = 0; step < 4; step++)
        if (choice_at(search, step, side) >= 0)
            return true;
    return false;
}

static void shortlist_add(lp_shortlist *list, int32_t capacity, const lp_candidate *candidate)
{
    if (list->count == capacity && candidate->score <= list->items[capacity - 1].score)
        return;
    list->count = mini(list->count + 1, capacity);
    int32_t at = list->count - 1;
    for (; at > 0 && list->items[at - 1].score < candidate->score; at--)
        list->items[at] = list->items[at - 1];
    list->items[at] = *candidate;
}

static void consider(side_search *s, int32_t upper, int32_t lower, int32_t end)
{
    const lp_survey *survey = s->search->survey;
    const lp_limb_kind *kind = s->search->kind;
    if (s->toe >= 0 && s->end == UNSETTLED &&
        (end == s->toe || !survey_within(survey, s->toe, end)))
        return;
    if (s->end >= 0 && s->lower == UNSETTLED && survey_within(survey, lower, s->end))
        return;
    lp_candidate candidate = {{upper, lower, end, LOPE_NONE, false, {0, 0, 0}}, 0};
    lp_limb *limb = &candidate.limb;
    limb->detached =
        end != LOPE_NONE && !survey_within(survey, end, lower != LOPE_NONE ? lower : upper);
    limb->tip = lp_limb_tip(survey, limb, kind->word);
    candidate.score = kind->score(survey, limb, s->side) + lp_limb_score(survey, limb, kind->word);
    if (s->end >= 0 && limb->detached && survey->bones[end].parent != LOPE_NONE &&
        !survey_within(survey, upper, survey->bones[end].parent))
        candidate.score -= 3; /* It probably ends another limb. */
    if (isfinite(candidate.score) && (s->chosen || candidate.score > UNFIT / 2))
        shortlist_add(&s->variants, KEPT_PER_UPPER, &candidate);
}

/* The place in the order of the next bone that is at most MOST_STEPS below `top`. */
static int32_t next_near(const lp_survey *survey, int32_t top, int32_t place)
{
    const lp_bone *bone = &survey->bones[survey->order[place]];
    return (bone->depth - survey->bones[top].depth < MOST_STEPS ? place : bone->last) + 1;
}

static void try_ends(side_search *s, int32_t upper, int32_t lower)
{
    const lp_survey *survey = s->search->survey;
    const int32_t top = lower != LOPE_NONE ? lower : upper;
    consider(s, upper, lower, s->end == UNSETTLED ? LOPE_NONE : s->end);
    if (s->end != UNSETTLED)
        return;
    const lp_bone *bone = &survey->bones[top];
    for (int32_t at = bone->first + 1; at <= bone->last; at = next_near(survey, top, at))
        consider(s, upper, lower, survey->order[at]);
    for (int32_t i = 0; i < s->loose_count; i++)
        if (!survey_related(survey, s->loose_feet[i], upper))
            consider(s, upper, lower, s->loose_feet[i]);
}

static void try_lowers(side_search *s, int32_t upper)
{
    const lp_survey *survey = s->search->survey;
    const lp_bone *bone = &survey->bones[upper];
    try_ends(s, upper, s->lower == UNSETTLED ? LOPE_NONE : s->lower);
    for (int32_t at = bone->first + 1; s->lower == UNSETTLED && at <= bone->last;
         at = next_near(survey, upper, at))
        try_ends(s, upper, survey->order[at]);
}

/* A foot that is an IK target: it lies on the floor, and hangs from the root or from controls. */
static bool is_loose_foot(const lp_survey *survey, const lp_bone *bone)
{
    const lp_bone *parent = bone->parent == LOPE_NONE ? NULL : &survey->bones[bone->parent];
    const float low = survey->floor + 0.15f * survey->height;
    if (bone->position.y > low || bone_extent(bone)->high.y > low + 0.1f * survey->height)
        return false;
    if (!survey->has_flesh)
        return (bone->words & WORD_END) && (!parent || parent->depth == 0);
    return bone->own_flesh.count > 0 &&
           (!parent || parent->depth == 0 ||
            parent->branch_flesh.count == bone->branch_flesh.count ||
            parent->branch_flesh.high.y > survey->floor + 0.75f * survey->height);
}

static bool may_be_upper(const side_search *s, int32_t bone)
{
    const lp_survey *survey = s->search->survey;
    const int32_t hips = s->search->choices->joints[LOPE_PART_HIPS][LEFT];
    if (s->upper != UNSETTLED)
        return bone == s->upper;
    if (bone == s->lower || bone == hips || (s->end >= 0 && survey_within(survey, bone, s->end)))
        return false;
    if (s->lower >= 0)
        return survey_within(survey, s->lower, bone);
    return hips < 0 || survey_within(survey, bone, hips);
}

static void list_side(lp_limb_search *search, int32_t side)
{
    const lp_survey *survey = search->survey;
    side_search s = {.search = search,
                     .side = side,
                     .upper = choice_at(search, 0, side),
                     .lower = choice_at(search, 1, side),
                     .end = choice_at(search, 2, side),
                     .toe = choice_at(search, 3, side),
                     .chosen = lp_limb_is_chosen(search, side)};
    for (int32_t i = 0; search->kind->word == WORD_LEG && i < survey->count; i++)
        if (s.loose_count < MOST_LOOSE_FEET &&
            is_loose_foot(survey, &survey->bones[survey->order[i]]))
            s.loose_feet[s.loose_count++] = survey->order[i];

    search->lists[side].count = 0;
    for (int32_t i = 0; i < survey->count; i++) {
        if (!may_be_upper(&s, survey->order[i]))
            continue;
        s.variants.count = 0;
        try_lowers(&s, survey->order[i]);
        for (int32_t v = 0; v < s.variants.count; v++)
            shortlist_add(&search->lists[side], SHORTLIST_SIZE, &s.variants.items[v]);
    }
}

void lp_limbs_list(lp_limb_search *search)
{
    list_side(search, LEFT);
    list_side(search, RIGHT);
}

bool lp_limbs_overlap(const lp_survey *survey, const lp_limb *a, const lp_limb *b)
{
    return survey_related(survey, a->upper, b->upper) || survey_related(survey, a->end, b->end) ||
           survey_related(survey, a->upper, b->end) || survey_related(survey, a->end, b->upper);
}

static float difference(float a, float b)
{
    return fabsf(a - b) / maxf(maxf(a, b), 1e-15f);
}

/* Lengths rather than places, so that a rest pose need not be symmetric. */
static float cost_of_asymmetry(const lp_survey *survey, const lp_limb *a, const lp_limb *b)
{
    const lp_bone *top_a = &survey->bones[a->upper], *top_b = &survey->bones[b->upper];
    const vec3 middle_a = a->lower == LOPE_NONE ? a->tip : survey->bones[a->lower].position;
    const vec3 middle_b = b->lower == LOPE_NONE ? b->tip : survey->bones[b->lower].position;
    const int32_t mismatches = ((a->lower == LOPE_NONE) != (b->lower == LOPE_NONE)) +
                               ((a->end == LOPE_NONE) != (b->end == LOPE_NONE)) +
                               (a->detached != b->detached) + (top_a->depth != top_b->depth) +
                               ((top_a->words & top_b->words & WORD_ANY_SIDE) != 0);
    return (float)mismatches + 20 * fabsf(top_a->position.y - top_b->position.y) / survey->height +
           5 * difference(v3_distance(top_a->position, middle_a),
                          v3_distance(top_b->position, middle_b)) +
           5 * difference(v3_distance(middle_a, a->tip), v3_distance(middle_b, b->tip));
}

lp_limb_pair lp_limbs_pair(const lp_limb_search *search, int32_t a, int32_t b)
{
    const lp_candidate *left = &search->lists[LEFT].items[a],
                       *right = &search->lists[RIGHT].items[b];
    const lp_survey *survey = search->survey;
    lp_limb_pair pair = {{left->limb, right->limb}, left->score + right->score, false};
    const bool settled = choice_at(search, 0, LEFT) >= 0 && choice_at(search, 0, RIGHT) >= 0;
    const float together = lp_limbs_overlap(survey, &left->limb, &right->limb)
                               ? UNFIT
                               : search->kind->score_pair(survey, &left->limb, &right->limb);
    pair.score += together - cost_of_asymmetry(survey, &left->limb, &right->limb);
    pair.found = settled || together > UNFIT / 2;
    return pair;
}

lp_limb_pair lp_limbs_best(const lp_limb_search *search)
{
    lp_limb_pair best = {{limb_absent(), limb_absent()}, UNFIT, false};
    for (int32_t a = 0; a < search->lists[LEFT].count; a++)
        for (int32_t b = 0; b < search->lists[RIGHT].count; b++) {
            const lp_limb_pair pair = lp_limbs_pair(search, a, b);
            if (pair.found && (!best.found || pair.score > best.score))
                best = pair;
        }
    return best;
}

static bool same_joints(const lp_limb *a, const lp_limb *b)
{
    return a->upper == b->upper && a->lower == b->lower && a->end == b->end;
}

static vec3 across(const lp_survey *survey, const lp_limb_pair *pair)
{
    return v3_sub(survey->bones[pair->limbs[LEFT].upper].position,
                  survey->bones[pair->limbs[RIGHT].upper].position);
}

/* The best pair, the same way round as `best`, that has another limb on this side. */
static lp_limb_pair find_rival(const lp_limb_search *search, const lp_limb_pair *best, int32_t side)
{
    lp_limb_pair rival = {.score = best->score - DOUBTFUL_MARGIN};
    for (int32_t a = 0; a < search->lists[LEFT].count; a++)
        for (int32_t b = 0; b < search->lists[RIGHT].count; b++) {
            const lp_limb_pair pair = lp_limbs_pair(search, a, b);
            if (pair.found && pair.score > rival.score &&
                !same_joints(&pair.limbs[side], &best->limbs[side]) &&
                v3_dot(across(search->survey, &pair), across(search->survey, best)) > 0)
                rival = pair;
        }
    return rival;
}

void lp_limbs_warn_of_rivals(const lp_limb_search *search, const lp_limb_pair *best,
                             const lp_warner *warner)
{
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const lp_limb_pair rival = find_rival(search, best, side);
        const lp_limb *taken = &best->limbs[side], *other = &rival.limbs[side];
        const int32_t ours[] = {taken->upper, taken->lower, taken->end};
        const int32_t theirs[] = {other->upper, other->lower, other->end};
        for (int32_t step = 0; rival.found && step < LP_COUNT(ours); step++)
            if (ours[step] != theirs[step]) {
                lp_warn_of_rival(warner, search->survey->rig->skeleton,
                                 (lope_part)((int32_t)search->kind->upper + step), side, ours[step],
                                 theirs[step]);
                break;
            }
    }
}
