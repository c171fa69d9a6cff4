#include "io/bake/details.h"

#include "base/vector.h"
#include "io/bake/names.h"
#include "io/files.h"
#include "io/json_parts.h"

enum {
    SUMMARY_VERSION = 1
};

/* In hip heights. */
static const float fence_width = 2.4f;

/* Drops the rounding error from what should be zero. */
static json_t *number(double value)
{
    return lp_json_float(fabs(value) < 1e-6 ? 0 : (float)value);
}

static json_t *vector(vec3 v)
{
    return json_pack("[ooo]", number(v.x), number(v.y), number(v.z));
}

static vec3 model_velocity(const lp_take *take, const lope_rig *rig)
{
    const vec3 left = v3(rig->forward.z, 0, -rig->forward.x);
    const double rise =
        take->keys[take->key_count - 1].place.position.y - take->keys[0].place.position.y;
    vec3 velocity = v3(0, (float)(rise / take_duration(take)), 0);
    velocity = v3_madd(velocity, rig->forward, (float)take->course.velocity.ahead);
    velocity = v3_madd(velocity, left, (float)take->course.velocity.left);
    return v3_scale(velocity, 1 / rig->unit);
}

static json_t *ground_details(const lp_stage *stage, const char *spec)
{
    return json_pack("{sssososo}", "spec", spec, "level", number(stage->stance.y), "unit",
                     lp_json_float(stage->rig->unit), "forward", vector(stage->rig->forward));
}

static json_t *fence_details(const lp_take *take, const lp_stage *stage, const lp_fence *fence)
{
    const float time = (float)(fence->time - take->start), unit = stage->rig->unit;
    const lp_take_key *key = take->keys;
    while (key + 2 < take->keys + take->key_count && key[1].time < time)
        key++;
    const lope_point from = key[0].place.position, to = key[1].place.position;
    const vec3 origin = v3_lerp(v3((float)from.x, (float)from.y, (float)from.z),
                                v3((float)to.x, (float)to.y, (float)to.z),
                                (time - key[0].time) / (key[1].time - key[0].time));
    const sine_cosine heading = sin_cos(wrap_turns(key->place.heading));
    return json_pack("{sososososo}", "time", number(time), "position",
                     vector(v3_madd(v3_yaw(stage->stance, heading), origin, 1 / unit)), "forward",
                     vector(v3_yaw(stage->rig->forward, heading)), "height",
                     number(fence->height / unit), "width",
                     number(fence_width * stage->rig->hip_height / unit));
}

static json_t *fences_details(const lp_take *take, const lp_stage *stage)
{
    json_t *fences = json_array();
    for (const lp_fence *fence = take->fences; fence; fence = fence->next)
        fences = with_item(fences, fence_details(take, stage, fence));
    return fences;
}

json_t *lp_take_details(const lp_take *take, const lp_stage *stage, const lp_bake_def *def)
{
    json_t *const details = json_pack(
        "{sssssbsbsosososo}", "kind", lp_bake_kind(def), "motion", take->motion, "loop", take->loop,
        "in_place", def->travel == TRAVEL_NONE, "fps", number(stage->fps), "speed",
        number(take->speed), "velocity", vector(model_velocity(take, stage->rig)), "turn_rate",
        number(take->course.turn_rate / LP_DEGREE));
    const bool flat = !def->ground || strcmp(def->ground, "flat") == 0;
    const bool fenced = take->fences && def->travel != TRAVEL_NONE;
    if ((flat || json_object_set_new(details, "ground", ground_details(stage, def->ground)) == 0) &&
        (!fenced || json_object_set_new(details, "fences", fences_details(take, stage)) == 0))
        return details;
    json_decref(details);
    return NULL;
}

static json_t *take_summary(const lp_take *take, const lp_stage *stage, const lp_bake_def *def)
{
    json_t *events = json_array();
    for (int32_t i = 0; i < take->event_count; i++)
        events = with_item(events, json_pack("{soss}", "time", lp_json_float(take->events[i].time),
                                             "name", take->events[i].name));
    json_t *const summary =
        json_pack("{ssso}", "name", take->name, "duration", lp_json_float(take_duration(take)));
    const bool described = json_object_update_new(summary, lp_take_details(take, stage, def)) == 0;
    if (json_object_set_new(summary, "events", events) == 0 && described)
        return summary;
    json_decref(summary);
    return NULL;
}

json_t *lp_takes_summary(const lp_take *takes, int32_t count, const lp_stage *stage,
                         const lp_bake_def *def, int32_t root)
{
    const lope_rig *const rig = stage->rig;
    json_t *clips = json_array();
    for (int32_t i = 0; i < count; i++)
        clips = with_item(clips, take_summary(&takes[i], stage, def));
    json_t *const joint = root == LOPE_NONE ? json_null()
                                            : json_pack("{siss?}", "node", root, "name",
                                                        lope_skeleton_name(rig->skeleton, root));
    return json_pack("{sisosososo}", "version", SUMMARY_VERSION, "unit", lp_json_float(rig->unit),
                     "forward", vector(rig->forward), "root", joint, "clips", clips);
}
