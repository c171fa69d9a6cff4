/* Gives roles to the joints of one leg: blade, bones, foot and toe. */
#include "motion/rig/animal.h"

typedef struct leg_maker {
    const lp_survey *survey;
    const lp_leg_choices *chosen;
    lp_bone_path path; /* Shrinks to the leg's bones. */
    float apex;
    lp_animal_leg leg;
} leg_maker;

static const lp_bone *bone_at(const leg_maker *m, int32_t place)
{
    return &m->survey->bones[m->path.joints[place]];
}

/* The start of a segment, or the end of the last one. */
static vec3 point_at(const leg_maker *m, int32_t place)
{
    return place < m->path.count ? bone_at(m, place)->position : m->leg.tip;
}

static vec3 segment(const leg_maker *m, int32_t place)
{
    return v3_sub(point_at(m, place + 1), point_at(m, place));
}

static float height_of(const leg_maker *m, const lp_bone *bone)
{
    return (bone->position.y - m->survey->floor) / m->apex;
}

/* Rigify splits each bone in two at its very middle. */
static bool splits(const lp_bone *above, const lp_bone *bone, const lp_bone *below)
{
    const vec3 middle = v3_lerp(above->position, below->position, 0.5f);
    return v3_distance(middle, bone->position) < 0.02f * v3_distance(middle, below->position);
}

/* The first joint near the ground, once the leg has come down; but not a dog's wrist or a low
 * hock, from which a long bone still drops. Past the end if there is none. */
static int32_t place_of_foot(const leg_maker *m)
{
    int32_t first = 1;
    for (int32_t i = 1; i < m->path.count; i++)
        if (height_of(m, bone_at(m, i)) > 0.5f || m->path.joints[i] == m->chosen->lower)
            first = i + 1;
    for (int32_t i = first; i < m->path.count; i++) {
        const float height = height_of(m, bone_at(m, i));
        const bool last = i + 1 == m->path.count || (bone_at(m, i + 1)->words & WORD_HELPER);
        const bool drops = !last && (height - height_of(m, bone_at(m, i + 1)) > 0.13f ||
                                     splits(bone_at(m, i - 1), bone_at(m, i), bone_at(m, i + 1)));
        if ((height < (last ? 0.3f : 0.22f) && !drops) || m->chosen->lower >= 0)
            return i;
    }
    return m->path.count;
}

/* Its only child that shows. Of several toes, none carries the foot. */
static int32_t only_child(const lp_survey *survey, int32_t joint)
{
    const lp_bone *bone = &survey->bones[joint];
    int32_t child = LOPE_NONE, count = 0;
    for (int32_t at = bone->first + 1; at <= bone->last;
         at = survey->bones[survey->order[at]].last + 1) {
        const lp_bone *below = &survey->bones[survey->order[at]];
        if (bone_shows(survey, below) && !(below->words & WORD_ACCESSORY)) {
            child = survey->order[at];
            count++;
        }
    }
    return count == 1 ? child : LOPE_NONE;
}

static int32_t find_toe(const lp_survey *survey, int32_t foot)
{
    const int32_t toe = foot == LOPE_NONE ? LOPE_NONE : only_child(survey, foot);
    const int32_t next = toe == LOPE_NONE ? LOPE_NONE : only_child(survey, toe);
    const lp_bone *bones = survey->bones;
    return next != LOPE_NONE && splits(&bones[foot], &bones[toe], &bones[next]) ? next : toe;
}

/* A joint with no flesh that marks the end of the last bone. */
static int32_t end_marker(const leg_maker *m)
{
    const lp_bone *last = bone_at(m, m->path.count - 1);
    for (int32_t at = last->first + 1; at <= last->last; at++)
        if (height_of(m, &m->survey->bones[m->survey->order[at]]) < 0.25f)
            return m->survey->order[at];
    return LOPE_NONE;
}

static int32_t find_foot(const leg_maker *m, int32_t place)
{
    const lp_survey *survey = m->survey;
    if (m->chosen->toe >= 0)
        return survey->bones[m->chosen->toe].parent;
    const bool attached = place < m->path.count;
    if (attached && (survey->has_flesh || !bone_is_leaf(bone_at(m, place))))
        return m->path.joints[place];
    const int32_t last = path_last(&m->path);
    const vec3 tip = attached ? survey->bones[last].position : lp_animal_bone_end(survey, last);
    const int32_t loose = lp_animal_loose_foot(survey, m->path.joints[0], tip);
    if (loose != LOPE_NONE && !(attached && bone_is_leaf(&survey->bones[loose])))
        return loose;
    return attached ? last : end_marker(m);
}

static void cut_off_foot(leg_maker *m)
{
    const lp_survey *survey = m->survey;
    lp_animal_leg *leg = &m->leg;
    const int32_t place = place_of_foot(m);
    leg->foot = m->chosen->foot == UNSETTLED ? find_foot(m, place) : m->chosen->foot;
    leg->toe = m->chosen->toe == UNSETTLED ? find_toe(survey, leg->foot) : m->chosen->toe;
    if (!survey_within(survey, leg->foot, m->path.joints[0]) && leg->foot != LOPE_NONE)
        m->path.count = place;
    for (int32_t i = 1; i < m->path.count; i++)
        if (survey_within(survey, m->path.joints[i], leg->foot) ||
            m->path.joints[i - 1] == m->chosen->lower || m->chosen->lower == LOPE_NONE)
            m->path.count = i;
    const int32_t last = path_last(&m->path);
    leg->detached = leg->foot != LOPE_NONE && !survey_within(survey, leg->foot, last);
    leg->tip = leg->foot == LOPE_NONE ? lp_animal_bone_end(survey, last)
                                      : survey->bones[leg->foot].position;
}

static bool is_offset(const leg_maker *m)
{
    float total = 0;
    for (int32_t i = 0; i < m->path.count; i++)
        total += v3_length(segment(m, i));
    const vec3 first = segment(m, 0);
    const float length = v3_length(first);
    return length < 0.05f * total || (length < 0.25f * total && fabsf(first.x) > 0.75f * length);
}

/* How far a joint is off the line between its neighbours, over that line's length. */
static float kink(const leg_maker *m, int32_t place)
{
    const vec3 line = v3_sub(point_at(m, place + 1), point_at(m, place - 1));
    return v3_length(v3_reject(segment(m, place), v3_unit(line))) / maxf(v3_length(line), 1e-15f);
}

static bool is_twist(const leg_maker *m, int32_t place)
{
    const float above = v3_length(segment(m, place - 1)), below = v3_length(segment(m, place));
    const bool halfway = fabsf(above - below) < 0.02f * (above + below) && m->path.count > 3;
    return minf(above, below) < 0.02f * m->apex ||
           (kink(m, place) < 0.004f && (halfway || (bone_at(m, place)->words & WORD_HELPER)));
}

static void drop_twist_bones(leg_maker *m)
{
    for (int32_t i = 1; i < m->path.count; i++)
        if (m->path.joints[i] != m->chosen->lower && is_twist(m, i))
            path_remove(&m->path, i);
}

static void drop_straightest(leg_maker *m)
{
    int32_t straightest = 1;
    for (int32_t i = 2; i < m->path.count - 1; i++)
        if (kink(m, i) < kink(m, straightest))
            straightest = i;
    path_remove(&m->path, straightest);
}

/* A blade slopes forward to the point of the shoulder, from which the humerus slopes back. */
static bool starts_with_blade(const leg_maker *m)
{
    if (m->path.count < 3)
        return false;
    return m->path.count > 3 || (bone_at(m, 0)->words & WORD_GIRDLE) ||
           (v3_unit(segment(m, 0)).z > 0.25f && v3_unit(segment(m, 1)).z < -0.25f);
}

lp_animal_leg lp_animal_make_leg(const lp_survey *survey, const lp_bone_path *path,
                                 const lp_leg_choices *chosen, bool foreleg)
{
    leg_maker m = {survey, chosen, *path, 1e-15f, {.blade = LOPE_NONE}};
    for (int32_t i = 0; i < path->count; i++)
        m.apex = maxf(m.apex, bone_at(&m, i)->position.y - survey->floor);
    cut_off_foot(&m);
    const bool open = chosen->upper == UNSETTLED;
    while (open && m.path.count > 2 && is_offset(&m))
        path_remove(&m.path, 0);
    drop_twist_bones(&m);
    if (open && m.path.count > 1 &&
        (m.path.joints[0] == chosen->blade || (foreleg && starts_with_blade(&m)))) {
        m.leg.blade = m.path.joints[0];
        path_remove(&m.path, 0);
    }
    if (chosen->blade != UNSETTLED)
        m.leg.blade = chosen->blade;
    while (m.path.count > MOST_LEG_BONES)
        drop_straightest(&m);
    for (; m.leg.bone_count < m.path.count; m.leg.bone_count++)
        m.leg.bones[m.leg.bone_count] = m.path.joints[m.leg.bone_count];
    return m.leg;
}
