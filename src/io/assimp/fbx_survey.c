#include "io/assimp/fbx_survey.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/edit.h"
#include "io/scratch.h"
#include "io/text.h"

enum {
    OLDEST_VERSION = 7100,
    TAG_SIZE = sizeof "Model" - 1,
    MOST_MODELS = 1 << 4 * TAG_SIZE,
    KEY_CONSTANT = 2,
    KEY_CUBIC = 8,
    INHERIT_WITHOUT_SCALE = 2,
};

static const double ticks_per_second = 46186158000.0;

typedef struct object {
    lp_fbx_value id;
    const lp_fbx_record *record;
    lp_fbx_model *model;
    struct object *geometry; /* Of a blend shape deformer. */
    struct object *deformer; /* The one that a geometry keeps. */
    lp_fbx_channel *channels, *last_channel;
    int32_t member_count; /* Shapes, curves, or curve nodes and layers that hold any. */
} object;

typedef struct surveyor {
    lope_asset *asset;
    lp_fbx_survey *survey;
    const lp_fbx_record *root;
    object *objects;
    int32_t object_count;
    bool binary;
} surveyor;

static bool is(const object *o, const char *record, const char *kind)
{
    return o && lp_fbx_named(o->record, record) && (!kind || lp_fbx_says(o->record, 2, kind));
}

/* Binary files have "Name\0\1Class", and text has "Class::Name". */
static const char *name_of(const surveyor *s, const lp_fbx_record *record)
{
    const lp_fbx_value value = lp_fbx_value_at(record, 1);
    const char *const whole = lp_arena_format(&s->asset->arena, "%.*s", (int)value.size,
                                              value.at ? (const char *)value.at : "");
    const char *const mark = s->binary ? NULL : strstr(whole, "::");
    return lp_text_clean(&s->asset->arena, mark ? mark + 2 : whole);
}

static vec3 vector_of(const lp_fbx_record *property, float fallback)
{
    return v3((float)lp_fbx_number(property, 0, fallback),
              (float)lp_fbx_number(property, 1, fallback),
              (float)lp_fbx_number(property, 2, fallback));
}

/* Reads a property, and spoils its name so that assimp will not. */
static vec3 withdraw(const lp_fbx_record *model, const char *name, float fallback)
{
    const lp_fbx_record *const property = lp_fbx_property(model, name);
    if (property)
        property->values[0].at[0] = '_';
    return vector_of(property, fallback);
}

static quat turn_of(vec3 degrees)
{
    const vec3 angles = v3_scale(degrees, LP_DEGREE);
    return quat_mul(quat_about_z(angles.z),
                    quat_mul(quat_about_y(angles.y), quat_about_x(angles.x)));
}

static lp_fbx_model read_model(const lp_fbx_record *record, const lp_fbx_record *usual)
{
    const double active =
        lp_fbx_number(lp_fbx_property(record, "RotationActive"), 0,
                      lp_fbx_number(lp_fbx_property(usual, "RotationActive"), 0, 0));
    const float share = active != 0 ? 1 : 0;
    if (active == 0)
        withdraw(record, "RotationOrder", 0);
    return (lp_fbx_model){
        .pre_rotation = turn_of(v3_scale(withdraw(record, "PreRotation", 0), share)),
        .post_rotation = turn_of(v3_scale(withdraw(record, "PostRotation", 0), share)),
        .rotation_offset = withdraw(record, "RotationOffset", 0),
        .rotation_pivot = withdraw(record, "RotationPivot", 0),
        .scaling_offset = withdraw(record, "ScalingOffset", 0),
        .scaling_pivot = withdraw(record, "ScalingPivot", 0),
        .scaling = vector_of(lp_fbx_property(record, "Lcl Scaling"), 1),
        .geometric = {withdraw(record, "GeometricTranslation", 0),
                      turn_of(withdraw(record, "GeometricRotation", 0)),
                      withdraw(record, "GeometricScaling", 1)},
        .is_bone = lp_fbx_says(record, 2, "LimbNode"),
        .ignores_parent_scale =
            lp_fbx_number(lp_fbx_property(record, "InheritType"), 0, 0) == INHERIT_WITHOUT_SCALE};
}

static const lp_fbx_record *model_template(const surveyor *s)
{
    const lp_fbx_record *type = lp_fbx_first(lp_fbx_child(s->root, "Definitions"));
    while (type && !lp_fbx_says(type, 0, "Model"))
        type = type->next;
    return lp_fbx_child(type, "PropertyTemplate");
}

static void add_model(const surveyor *s, object *o, const lp_fbx_record *usual)
{
    const lp_fbx_value name = lp_fbx_value_at(o->record, 1);
    if (name.size < TAG_SIZE + 2 || s->survey->model_count == MOST_MODELS)
        return;
    uint8_t *const mark = s->binary ? name.at + name.size - TAG_SIZE - 2 : name.at;
    if (memcmp(mark, s->binary ? "\0\1Model" : "Model::", TAG_SIZE + 2) != 0)
        return;
    char tag[16];
    snprintf(tag, sizeof tag, "%05x", (unsigned)s->survey->model_count);
    memcpy(s->binary ? mark + 2 : mark, tag, TAG_SIZE);
    o->model = &s->survey->models[s->survey->model_count++];
    *o->model = read_model(o->record, usual);
}

const lp_fbx_model *lp_fbx_model_of(const lp_fbx_survey *survey, const char **name)
{
    if (strspn(*name, "0123456789abcdef") != TAG_SIZE || strncmp(*name + TAG_SIZE, "::", 2) != 0)
        return NULL;
    const long index = strtol(*name, NULL, 16);
    if (index >= survey->model_count)
        return NULL;
    *name += TAG_SIZE + 2;
    return &survey->models[index];
}

lope_transform lp_fbx_place(const lp_fbx_model *model, lope_transform local)
{
    const quat turn =
        quat_mul(model->pre_rotation, quat_mul(local.rotation, quat_inverse(model->post_rotation)));
    const vec3 scaled = v3_sub(v3_add(model->scaling_offset, model->scaling_pivot),
                               v3_mul(local.scale, model->scaling_pivot));
    const vec3 turned =
        v3_add(model->rotation_pivot, quat_rotate(turn, v3_sub(scaled, model->rotation_pivot)));
    return (lope_transform){v3_add(local.translation, v3_add(model->rotation_offset, turned)), turn,
                            local.scale};
}

static int compare_ids(const void *a, const void *b)
{
    const int64_t x = ((const object *)a)->id.integer, y = ((const object *)b)->id.integer;
    return (x > y) - (x < y);
}

static void note_curve(const surveyor *s, const lp_fbx_record *curve)
{
    const double flags = lp_fbx_element(lp_fbx_child(curve, "KeyAttrFlags"), 0, 0);
    s->survey->has_curves |=
        flags > 0 && flags < INT32_MAX && ((int32_t)flags & (KEY_CONSTANT | KEY_CUBIC)) != 0;
}

/* Moves a time as far as its room allows, and gives where to. Text makes room by losing its label.
 */
static double push_time(const surveyor *s, const lp_fbx_record *property, int64_t direction)
{
    const int32_t most_digits = 17;
    const lp_fbx_value label = lp_fbx_value_at(property, 2), time = lp_fbx_value_at(property, 4);
    if (!time.at || (s->binary ? time.kind != 'L' : label.kind != 'S'))
        return time.number / ticks_per_second;
    const int32_t room =
        s->binary ? 64 : (int32_t)fmin((double)(time.at + time.size - label.at), 64);
    const char *const empty_fields = "\",\"\",";
    int64_t ticks = 0;
    for (int32_t i = 0; i < mini(most_digits, room - (int32_t)strlen(empty_fields) - 1); i++)
        ticks = 10 * ticks + 9 * direction;
    if (ticks == 0 || (double)(ticks * direction) < time.number * (double)direction)
        return time.number / ticks_per_second;
    for (size_t i = 0; s->binary && i < time.size; i++)
        time.at[i] = (uint8_t)((uint64_t)ticks >> 8 * i);
    if (!s->binary) {
        char text[32];
        const int length = snprintf(text, sizeof text, "%s%lld", empty_fields, (long long)ticks);
        memset(label.at, ' ', (size_t)(time.at + time.size - label.at));
        memcpy(label.at, text, (size_t)length);
    }
    return (double)ticks / ticks_per_second;
}

static void add_span(const surveyor *s, const lp_fbx_record *take)
{
    const lp_fbx_record *const start = lp_fbx_property(take, "LocalStart"), *const stop =
                                                                                lp_fbx_property(
                                                                                    take,
                                                                                    "LocalStop");
    const double from = lp_fbx_number(start, 0, 0) / ticks_per_second,
                 to = lp_fbx_number(stop, 0, 0) / ticks_per_second;
    const bool sound = fabs(from) < 1e9 && fabs(to) < 1e9;
    /* Without a range assimp keeps every key, and text has no room to write a wide one. */
    const bool pushed = s->binary || from != 0 || to != 0;
    if (pushed)
        push_time(s, stop, 1);
    const double origin = pushed ? push_time(s, start, -1) : 0;
    lp_edit_append(s->asset, s->survey->spans, name_of(s, take),
                   sound ? json_pack("[fff]", origin, from, to) : json_null());
}

lp_fbx_span lp_fbx_claim_span(const lp_fbx_survey *survey, const char *name)
{
    json_t *const list = json_object_get(survey->spans, name);
    lp_fbx_span span = {0, 0, 0};
    json_unpack(json_array_get(list, 0), "[fff]", &span.origin, &span.start, &span.stop);
    json_array_remove(list, 0);
    return span;
}

static void read_objects(surveyor *s)
{
    const lp_fbx_record *const first = lp_fbx_first(lp_fbx_child(s->root, "Objects"));
    const lp_fbx_record *const usual = model_template(s);
    int64_t count = 0, models = 0;
    for (const lp_fbx_record *record = first; record; record = record->next, count++)
        models += lp_fbx_named(record, "Model");
    s->objects = LP_NEW(&s->asset->arena, object, count);
    s->survey->models = LP_NEW(&s->asset->arena, lp_fbx_model, models);
    if (!s->objects || !s->survey->models)
        return;
    for (const lp_fbx_record *record = first; record; record = record->next) {
        object *const o = &s->objects[s->object_count++];
        *o = (object){.id = lp_fbx_value_at(record, 0), .record = record};
        if (is(o, "Model", NULL))
            add_model(s, o, usual);
        else if (is(o, "AnimationCurve", NULL))
            note_curve(s, record);
        else if (is(o, "AnimationStack", NULL))
            add_span(s, record);
    }
    qsort(s->objects, (size_t)s->object_count, sizeof *s->objects, compare_ids);
}

static object *end_of(const surveyor *s, const lp_fbx_record *connection, int32_t index)
{
    const object key = {.id = lp_fbx_value_at(connection, index)};
    return key.id.at ? bsearch(&key, s->objects, (size_t)s->object_count, sizeof key, compare_ids)
                     : NULL;
}

static void count_members(object *child, object *parent)
{
    if (is(child, "Deformer", "BlendShape") && is(parent, "Geometry", NULL)) {
        child->geometry = parent;
        /* The shortest id can be written over any other. */
        if (!parent->deformer || child->id.size < parent->deformer->id.size)
            parent->deformer = child;
    }
    parent->member_count += is(child, "Geometry", "Shape") || is(child, "AnimationCurve", NULL);
}

static const float *full_weights_of(const surveyor *s, const object *channel)
{
    const lp_fbx_record *const listed =
        channel->member_count > 1 ? lp_fbx_child(channel->record, "FullWeights") : NULL;
    float *const full = LP_NEW(&s->asset->arena, float, channel->member_count);
    for (int32_t i = 0; full && i < channel->member_count; i++) {
        const float even = 100 * (float)(i + 1) / (float)channel->member_count;
        const float least = i > 0 ? full[i - 1] * 1.001f : 1e-3f;
        full[i] = fmaxf(fminf((float)lp_fbx_element(listed, i, even), 1e6f), least);
    }
    return full;
}

static void add_channel(const surveyor *s, const object *channel, object *geometry,
                        lp_fbx_value link)
{
    const lp_fbx_value id = geometry->deformer->id;
    lp_fbx_channel *const made = LP_NEW(&s->asset->arena, lp_fbx_channel, 1);
    if (!made || !id.at || link.size < id.size)
        return;
    memset(link.at, ' ', link.size);
    memcpy(link.at, id.at, id.size);
    const double percent =
        lp_fbx_number(lp_fbx_property(channel->record, "DeformPercent"), 0,
                      lp_fbx_value_at(lp_fbx_child(channel->record, "DeformPercent"), 0).number);
    *made = (lp_fbx_channel){name_of(s, channel->record), fabs(percent) < 1e6 ? (float)percent : 0,
                             full_weights_of(s, channel), channel->member_count, NULL};
    *(geometry->last_channel ? &geometry->last_channel->next : &geometry->channels) = made;
    geometry->last_channel = made;
}

/* assimp passes over a connection between two properties. */
static void add_layer(object *take, lp_fbx_value link_kind)
{
    if (take->member_count++ > 0 && link_kind.size == 2)
        memset(link_kind.at, 'P', 2);
}

static void read_connections(const surveyor *s)
{
    const lp_fbx_record *const first = lp_fbx_first(lp_fbx_child(s->root, "Connections"));
    for (int32_t pass = 0; pass < 3; pass++) {
        for (const lp_fbx_record *link = first; link; link = link->next) {
            object *const child = end_of(s, link, 1), *const parent = end_of(s, link, 2);
            if (!child || !parent)
                continue;
            if (pass == 0)
                count_members(child, parent);
            else if (pass == 1 && parent->geometry && is(child, "Deformer", "BlendShapeChannel"))
                add_channel(s, child, parent->geometry, lp_fbx_value_at(link, 2));
            else if (pass == 1 && is(parent, "AnimationLayer", NULL))
                parent->member_count += child->member_count > 0;
            else if (pass == 2 && is(parent, "AnimationStack", NULL) && child->member_count > 0)
                add_layer(parent, lp_fbx_value_at(link, 0));
            else if (pass == 2 && parent->model && !parent->model->channels)
                parent->model->channels = child->channels;
        }
    }
}

static void report_properties(const surveyor *s)
{
    json_t *const seen = json_pack("{sn sn sn sn}", "Lcl Translation", "Lcl Rotation",
                                   "Lcl Scaling", "DeformPercent");
    const char *list = "";
    for (const lp_fbx_record *link = lp_fbx_first(lp_fbx_child(s->root, "Connections")); link;
         link = link->next) {
        const object *const child = end_of(s, link, 1);
        const lp_fbx_value property = lp_fbx_value_at(link, 3);
        if (!is(child, "AnimationCurveNode", NULL) || !child->member_count || property.kind != 'S')
            continue;
        const char *const name =
            lp_text_clean(&s->asset->arena, lp_arena_format(&s->asset->arena, "%.*s",
                                                            (int)property.size, property.at));
        if (!json_object_get(seen, name))
            list = lp_arena_format(&s->asset->arena, "%.400s%s%s", list, *list ? ", " : "", name);
        lp_edit_set(s->asset, seen, name, json_null());
    }
    json_decref(seen);
    if (*list)
        lp_warn(&s->asset->warner, "property-dropped",
                "the animation of these properties is left out: %s", list);
}

static void report_objects(const surveyor *s)
{
    int32_t constraints = 0, surfaces = 0;
    for (int32_t i = 0; i < s->object_count; i++) {
        const object *const o = &s->objects[i];
        constraints += is(o, "Constraint", NULL);
        surfaces += is(o, "Geometry", NULL) && !is(o, "Geometry", "Mesh") &&
                    !is(o, "Geometry", "Shape") && !is(o, "Geometry", "Line");
        if (is(o, "AnimationStack", NULL) && o->member_count > 1)
            lp_warn(
                &s->asset->warner, "layers-dropped",
                "clip '%s' has %d layers, and keeps only the first; merge them before exporting",
                name_of(s, o->record), o->member_count);
    }
    if (constraints)
        lp_warn(&s->asset->warner, "constraints-dropped",
                "its constraints (%d) are left out; bake the animation when exporting",
                constraints);
    if (surfaces)
        lp_warn(&s->asset->warner, "geometry-dropped",
                "its NURBS and patches (%d) are left out; convert them to polygons", surfaces);
}

static lope_status read_settings(const surveyor *s, lope_error *error)
{
    static const char *const names[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const lp_fbx_record *const settings = lp_fbx_child(s->root, "GlobalSettings");
    for (int32_t row = 0; row < 3; row++) {
        const double axis = lp_fbx_number(lp_fbx_property(settings, names[row][0]), 0, row);
        const double sign = lp_fbx_number(lp_fbx_property(settings, names[row][1]), 0, 1);
        if (axis >= 0 && axis <= 2)
            s->survey->axes.rows[row][(int32_t)axis] = sign < 0 ? -1 : 1;
    }
    if (matrix_determinant(&s->survey->axes) == 0) {
        lp_warn(&s->asset->warner, "axes-guessed", "its axes make no sense; +Y is taken to be up");
        s->survey->axes = matrix_identity();
    }
    const double centimetres = lp_fbx_number(lp_fbx_property(settings, "UnitScaleFactor"), 0, 1);
    if (!(centimetres > 1e-9 && centimetres < 1e12))
        return LP_BAD_DATA(error, "GlobalSettings: no unit is %g cm long", centimetres);
    s->survey->unit = (float)(centimetres / 100);
    return LOPE_OK;
}

lope_status lp_fbx_survey_file(lope_asset *asset, uint8_t *bytes, size_t size, bool binary,
                               lp_fbx_survey *survey, lope_error *error)
{
    lp_fbx_record root;
    surveyor s = {.asset = asset, .survey = survey, .root = &root, .binary = binary};
    *survey = (lp_fbx_survey){.spans = json_object()};
    LP_TRY(lp_fbx_parse(bytes, size, binary, &asset->arena, &root, error));
    const lp_fbx_value version =
        lp_fbx_value_at(lp_fbx_child(lp_fbx_child(&root, "FBXHeaderExtension"), "FBXVersion"), 0);
    if (version.at && version.number < OLDEST_VERSION)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED,
                       "it is FBX version %.0f, and lope reads 7100 (2011) and later; export it "
                       "again as a newer one",
                       version.number);
    if (!lp_fbx_child(&root, "Objects") || !lp_fbx_child(&root, "Connections"))
        return LP_BAD_DATA(error, "it lacks its Objects or their Connections; the file is cut "
                                  "short or damaged");
    LP_TRY(read_settings(&s, error));
    read_objects(&s);
    if (!asset->arena.failed) {
        read_connections(&s);
        report_properties(&s);
        report_objects(&s);
    }
    return asset->arena.failed ? LP_NO_MEMORY(error) : LOPE_OK;
}
