/* An animal's head, neck, tail and spine, which follow from where its legs join it. */
#include "anim/joints.h"
#include "motion/rig/animal.h"

typedef struct trunk {
    const lp_survey *survey;
    const lp_choices *choices;
    lope_rig *rig;
    lp_animal *animal;
    float size;        /* The height of the highest leg. */
    float back, front; /* Where the hindmost and the foremost legs are. */
} trunk;

lp_joint_list lp_joint_list_thin(const int32_t *joints, int32_t count)
{
    lp_joint_list list = {.count = mini(count, MOST_CHAIN_JOINTS)};
    for (int32_t i = 0; i < list.count; i++)
        list.joints[i] = joints[i * (count - 1) / maxi(list.count - 1, 1)];
    return list;
}

static int32_t legs_carried(const trunk *t, int32_t joint)
{
    int32_t count = 0;
    for (int32_t i = 0; i < t->animal->leg_count; i++)
        count += survey_within(t->survey, t->animal->legs[i].bones[0], joint);
    return count;
}

static bool in_leg(const trunk *t, int32_t joint)
{
    for (const lp_animal_leg *leg = t->animal->legs; leg < t->animal->legs + t->animal->leg_count;
         leg++)
        if (survey_within(t->survey, joint, leg->bones[0]) ||
            survey_within(t->survey, joint, leg->foot))
            return true;
    return false;
}

static bool is_central(const trunk *t, const lp_bone *bone)
{
    return fabsf(bone->position.x) < 0.06f * t->size && !(bone->words & WORD_ANY_SIDE);
}

/* The head reaches furthest forward and up, has bulk, and carries the jaw and the ears. */
static float score_head(const trunk *t, const lp_bone *bone)
{
    const lp_extent *flesh = &bone->own_flesh;
    const vec3 reach = flesh->count ? flesh->high : bone->position;
    const vec3 size = v3_scale(v3_sub(flesh->high, flesh->low), 1 / t->size);
    const int32_t above =
        bone->parent == LOPE_NONE ? 0 : t->survey->bones[bone->parent].own_flesh.count;
    const float bulk = t->survey->has_flesh
                           ? 10 * minf(power(size.x * size.y * size.z, 1.0f / 3), 0.2f) -
                                 (flesh->count * 2 < above ? 2.0f : 0)
                           : (bone_is_leaf(bone) ? 0 : 1.5f);
    const float name = bone->words & WORD_HELPER ? -4 : (bone->words & WORD_HEAD ? 10.0f : 0);
    return 5 * (reach.z + 0.6f * reach.y) / t->size + bulk + name + (bone->chains >= 2 ? 1.0f : 0);
}

static int32_t find_head(const trunk *t)
{
    const lp_survey *survey = t->survey;
    int32_t head = LOPE_NONE;
    float best = -INFINITY;
    for (int32_t i = 0; i < survey->count; i++) {
        const int32_t joint = survey->order[i];
        const lp_bone *bone = &survey->bones[joint];
        const bool named = bone->words & WORD_HEAD;
        if ((bone->words & WORD_ACCESSORY) || (!named && !is_central(t, bone)) ||
            (!named && bone_extent(bone)->high.z < t->front) || bone->position.z < 0 ||
            (survey->has_flesh && !bone->branch_flesh.count) || legs_carried(t, joint) ||
            in_leg(t, joint) || !(score_head(t, bone) > best))
            continue;
        best = score_head(t, bone);
        head = joint;
    }
    return head;
}

/* From where it leaves the joints that carry legs. */
static lp_bone_path path_from_trunk(const trunk *t, int32_t end)
{
    lp_bone_path path = lp_bone_path_below(t->survey, LOPE_NONE, end);
    while (path.count > 0 && legs_carried(t, path.joints[0]))
        path_remove(&path, 0);
    return path;
}

/* Returns whether any joint has the word; the path then starts at the first that does. */
static bool start_at_word(const lp_survey *survey, lp_bone_path *path, lp_word word)
{
    int32_t first = 0;
    while (first < path->count && !(survey->bones[path->joints[first]].words & (int32_t)word))
        first++;
    if (first == path->count)
        return false;
    while (first-- > 0)
        path_remove(path, 0);
    return true;
}

/* The neck starts ahead of the forelegs, or where it rises from the bone that carries them. */
static bool starts_neck(const trunk *t, const lp_bone_path *path)
{
    const lp_bone *bone = &t->survey->bones[path->joints[0]];
    const vec3 next = t->survey->bones[path->count > 1 ? path->joints[1] : t->rig->head].position;
    const bool on_chest = bone->parent != LOPE_NONE && legs_carried(t, bone->parent) == SIDE_COUNT;
    return bone->position.z > t->front + 0.02f * t->size ||
           (on_chest && v3_unit(v3_sub(next, bone->position)).y > 0.4f);
}

static lp_joint_list find_neck(const trunk *t)
{
    if (t->rig->head == LOPE_NONE)
        return (lp_joint_list){0};
    lp_bone_path path = path_from_trunk(t, t->survey->bones[t->rig->head].parent);
    const bool named = start_at_word(t->survey, &path, WORD_NECK);
    while (!named && path.count > 0 && !starts_neck(t, &path))
        path_remove(&path, 0);
    return lp_joint_list_thin(path.joints, path.count);
}

/* The croup's bone starts over the hips, or rises steeply from just behind them. */
static bool is_croup(const trunk *t, const lp_bone_path *path)
{
    const vec3 start = t->survey->bones[path->joints[0]].position;
    const vec3 next = t->survey->bones[path->joints[path->count > 1]].position;
    const float behind = (t->back - start.z) / t->size;
    return behind < 0.04f || (behind < 0.1f && v3_unit(v3_sub(next, start)).y > 0.9f);
}

static lp_bone_path tail_to(const trunk *t, int32_t end, float *score)
{
    lp_bone_path path = path_from_trunk(t, end);
    const bool named = start_at_word(t->survey, &path, WORD_TAIL);
    while (!named && path.count > 0 && is_croup(t, &path))
        path_remove(&path, 0);
    *score = 0;
    const lp_bone *first = &t->survey->bones[path.count ? path.joints[0] : end];
    if (path.count > 0 && (named || (is_central(t, first) && !(first->words & WORD_ACCESSORY))))
        *score = (float)path.count + (named ? 2.0f * MOST_PATH_JOINTS : 0);
    return path;
}

static lp_joint_list find_tail(const trunk *t)
{
    const lp_survey *survey = t->survey;
    lp_bone_path tail = {0};
    float best = 0, score;
    for (int32_t i = 0; i < survey->count; i++) {
        const int32_t joint = survey->order[i];
        const lp_bone *bone = &survey->bones[joint];
        if (bone->position.z > ((bone->words & WORD_TAIL) ? 0 : t->back) ||
            !bone_shows(survey, bone) || in_leg(t, joint) ||
            survey_related(survey, joint, t->rig->head))
            continue;
        const lp_bone_path path = tail_to(t, joint, &score);
        if (score > best) {
            best = score;
            tail = path;
        }
    }
    return lp_joint_list_thin(tail.joints, tail.count);
}

static int32_t first_of(const lp_joint_list *list, int32_t fallback)
{
    return list->count ? list->joints[0] : fallback;
}

/* The nearest bone that carries the rest, or failing that the nearest node. */
static int32_t find_body(const trunk *t)
{
    const lp_animal *animal = t->animal;
    int32_t carried[MOST_LEGS + MOST_CHAIN_JOINTS + 4] = {
        first_of(&animal->neck, t->rig->head), first_of(&animal->tail, LOPE_NONE),
        t->choices->animal[LOPE_PART_HIPS][LEFT][0], t->choices->animal[LOPE_PART_CHEST][LEFT][0]};
    int32_t count = 4;
    for (int32_t i = 0; i < animal->leg_count; i++)
        carried[count++] = animal->legs[i].bones[0];
    for (int32_t i = 0; i < animal->spine.count; i++)
        carried[count++] = animal->spine.joints[i];
    int32_t bone = animal->legs[0].bones[0], node = bone;
    for (int32_t i = 0; i < count; i++)
        if (carried[i] >= 0) {
            bone = lp_survey_fork(t->survey, bone, carried[i]);
            node = lp_common_node(t->rig->skeleton, node, carried[i]);
        }
    return bone != LOPE_NONE ? bone : node;
}

static int32_t fork_of_pair(const trunk *t, int32_t first_leg)
{
    const lp_animal_leg *pair = &t->animal->legs[first_leg];
    const int32_t fork = lp_survey_fork(t->survey, pair[LEFT].bones[0], pair[RIGHT].bones[0]);
    return fork != LOPE_NONE && lp_skeleton_within(t->rig->skeleton, fork, t->animal->body)
               ? fork
               : t->animal->body;
}

static int32_t find_chest(const trunk *t)
{
    const int32_t fork = fork_of_pair(t, t->animal->leg_count - SIDE_COUNT);
    const int32_t neck = first_of(&t->animal->neck, t->rig->head);
    /* 3ds Max hangs the collarbones from the neck. */
    if ((t->survey->bones[fork].words & WORD_NECK) && fork != t->animal->body &&
        t->survey->bones[fork].parent != LOPE_NONE)
        return t->survey->bones[fork].parent;
    const bool marked = fork != fork_of_pair(t, 0) || neck == LOPE_NONE;
    return marked || t->survey->bones[neck].parent == LOPE_NONE ? fork
                                                                : t->survey->bones[neck].parent;
}

static bool carries_part(const trunk *t, int32_t joint)
{
    return legs_carried(t, joint) >= SIDE_COUNT || survey_within(t->survey, t->rig->head, joint) ||
           survey_within(t->survey, first_of(&t->animal->tail, LOPE_NONE), joint);
}

/* A bone of the trunk lies inside its flesh, where a saddle's lies on top. */
static bool fills_trunk(const trunk *t, const lp_bone *bone)
{
    const lp_extent *flesh = &bone->own_flesh;
    const float depth = flesh->high.y - flesh->low.y;
    return flesh->count > 0 && is_central(t, bone) && !(bone->words & WORD_ACCESSORY) &&
           depth > 0.2f * t->size && bone->position.y < flesh->high.y - 0.15f * depth &&
           flesh->high.y > t->rig->hip_height;
}

static lp_joint_list find_spine(const trunk *t)
{
    const lp_survey *survey = t->survey;
    const int32_t neck = first_of(&t->animal->neck, t->rig->head);
    const int32_t hind = fork_of_pair(t, 0), fore = fork_of_pair(t, t->animal->leg_count - 2);
    const bool chained = hind != fore && survey->bones[fore].own_flesh.count > 0;
    lp_bone_path spine = {0};
    for (int32_t i = 0; i < survey->count && spine.count < MOST_PATH_JOINTS; i++) {
        const int32_t joint = survey->order[i];
        if (joint == t->animal->body || survey_within(survey, joint, neck) ||
            survey_within(survey, joint, first_of(&t->animal->tail, LOPE_NONE)))
            continue;
        const bool belongs = carries_part(t, joint) || (!chained && !legs_carried(t, joint) &&
                                                        fills_trunk(t, &survey->bones[joint]));
        if (belongs && !in_leg(t, joint) &&
            lp_skeleton_within(t->rig->skeleton, joint, t->animal->body))
            spine.joints[spine.count++] = joint;
    }
    return lp_joint_list_thin(spine.joints, spine.count);
}

static float pull_on(const trunk *t, int32_t joint, vec3 seat)
{
    const lope_rig *rig = t->rig;
    /* With no flesh: the nearest joint, and sooner one behind, since bones point forward. */
    float pull =
        -1e-3f * fabsf(t->survey->bones[joint].position.z - seat.z + 0.1f * t->size) / t->size;
    for (int32_t i = 0; i < rig->flesh_count; i++)
        if (rig->flesh[i].joint == joint) {
            const vec3 offset = v3_scale(v3_sub(rig->flesh[i].position, seat), 1 / t->size);
            if (offset.y > 0)
                pull += 1 / squared(1 + 100 * squared(offset.z));
        }
    return pull;
}

static int32_t find_saddle_joint(const trunk *t)
{
    const vec3 seat = v3(0, 0.9f * t->rig->hip_height, (t->back + t->front) / 2);
    int32_t saddle = t->animal->body;
    float best = pull_on(t, saddle, seat);
    for (int32_t i = 0; i < t->animal->spine.count; i++) {
        const float pull = pull_on(t, t->animal->spine.joints[i], seat);
        saddle = pull > best ? t->animal->spine.joints[i] : saddle;
        best = maxf(pull, best);
    }
    return saddle;
}

lope_status lp_animal_find_trunk(lp_analysis *analysis, lope_error *error)
{
    lope_rig *rig = analysis->rig;
    lp_animal *animal = &rig->animal;
    const lp_survey *survey = &analysis->survey;
    const lp_choices *choices = &analysis->choices;
    const lp_animal_leg *fore = &animal->legs[animal->leg_count - 1];
    const float shoulder = leg_top(survey, fore).z;
    const trunk t = {survey,
                     choices,
                     rig,
                     animal,
                     maxf(rig->hip_height, survey->bones[fore->bones[0]].branch_joints.high.y),
                     leg_top(survey, animal->legs).z,
                     minf(shoulder, (shoulder + fore->tip.z) / 2)};
    const int32_t head = choices->animal[LOPE_PART_HEAD][LEFT][0];
    rig->head = head == UNSETTLED ? find_head(&t) : head;
    if (head == UNSETTLED && rig->head == LOPE_NONE)
        lp_warn(&analysis->warner, "rig-missing",
                "found no head; set roles.head in a rig map, to null if there is none");
    if (!lp_joint_list_chosen(choices, LOPE_PART_NECK, &animal->neck))
        animal->neck = find_neck(&t);
    if (!lp_joint_list_chosen(choices, LOPE_PART_TAIL, &animal->tail))
        animal->tail = find_tail(&t);
    const bool has_spine = lp_joint_list_chosen(choices, LOPE_PART_SPINE, &animal->spine);
    animal->body = find_body(&t);
    if (animal->body == LOPE_NONE)
        return LP_BAD_DATA(error, "the legs, neck and tail hang from separate roots, so no joint "
                                  "can be the body; put them under one node");
    if (!has_spine)
        animal->spine = find_spine(&t);
    const int32_t hips = choices->animal[LOPE_PART_HIPS][LEFT][0];
    const int32_t chest = choices->animal[LOPE_PART_CHEST][LEFT][0];
    rig->hips = hips >= 0 ? hips : fork_of_pair(&t, 0);
    rig->chest = chest == UNSETTLED ? find_chest(&t) : (chest >= 0 ? chest : rig->hips);
    animal->saddle_joint = find_saddle_joint(&t);
    return LOPE_OK;
}
