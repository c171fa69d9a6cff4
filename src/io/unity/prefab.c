/* Nested prefabs and variants. Each instance is a copy of its prefab's objects, whose references
 * resolve within that copy; afterwards the hierarchy reads as if it had been written out in full.
 * Where two names are tried for a field, the second is that of editors before 2018.3. */
#include <string.h>

#include "io/unity/fbx/fbx.h"
#include "io/unity/project.h"

typedef struct instancer {
    lp_unity_stray_fn *stray;
    void *user;
    int32_t depth;
} instancer;

static lp_unity_file *instantiate(lp_unity_file *source, instancer how);

static lp_unity_value either(const lp_unity_object *object, const char *name, const char *older)
{
    const lp_unity_value value = LP_UNITY_FIELD(object, name);
    return lp_unity_has(value) ? value : LP_UNITY_FIELD(object, older);
}

/* Assets stored in a prefab's file are shared by its instances. */
static bool is_shared(int32_t class_id)
{
    return class_id == UNITY_MESH || class_id == UNITY_MATERIAL || class_id == UNITY_TEXTURE ||
           class_id == UNITY_AVATAR || lp_unity_is_animation(class_id);
}

static lp_unity_file *copy_file(const lp_unity_file *source)
{
    lp_unity_store *const store = source->store;
    for (int32_t i = 0; i < source->record_count; i++)
        store->instanced_count +=
            lp_unity_is_transform(&source->records[i]->object) && !source->records[i]->stripped;
    if (lp_unity_ok(store))
        lp_unity_adopt(store, lp_limit_check(&store->asset->limits, LIMIT_NODES,
                                             store->instanced_count, store->error));
    const lp_unity_place place = {.name = source->name, .source = source->source};
    lp_unity_file *const file = lp_unity_file_create(&place, store, source->record_count);
    if (!file)
        return NULL;
    file->editor = source->editor;
    file->externals = source->externals;
    file->external_count = source->external_count;
    for (int32_t i = 0; i < source->record_count; i++) {
        lp_unity_record *const from = source->records[i];
        lp_unity_record *const record = lp_unity_file_add(file, from->object.id, 0);
        if (!record)
            return NULL;
        *record = *from;
        record->object.file = file;
        record->parsed = false;
        if (is_shared(from->object.class_id))
            file->records[i] = file->slots[i].record = from;
    }
    lp_unity_file_index(file);
    return file;
}

static lp_unity_record *target_in(const lp_unity_file *inner, lp_unity_value reference)
{
    const lp_unity_slot *const slot =
        inner ? lp_unity_file_find(inner, lp_unity_id_of(reference)) : NULL;
    return slot && slot->record->original != slot->record ? slot->record : NULL;
}

static lp_unity_file *open_instance(const lp_unity_object *instance, instancer how)
{
    const lp_unity_value reference = either(instance, "m_SourcePrefab", "m_ParentPrefab");
    if (lp_unity_is_null(reference))
        return NULL;
    lp_unity_place *const place = lp_unity_place_of(reference);
    lp_unity_file *const source = place ? lp_unity_open_referenced(instance->store, place) : NULL;
    if (!source)
        lp_unity_report_missing(reference);
    else if (source->instancing)
        LP_UNITY_FAULT(reference, "the prefab contains itself");
    how.depth++;
    return source && lp_unity_within(reference, LIMIT_NESTING, (uint64_t)how.depth)
               ? instantiate(source, how)
               : NULL;
}

static void pass_stray(instancer how, lp_unity_value reference)
{
    const lp_unity_object *const controller = lp_unity_follow(reference, 0);
    if (controller)
        how.stray(how.user, controller);
}

static void apply_override(lp_unity_file *inner, lp_unity_value change, bool sizes, instancer how)
{
    const char *const path = lp_unity_text(lp_unity_get(change, "propertyPath"), "");
    const lp_unity_value reference = lp_unity_get(change, "objectReference");
    const lp_unity_value value = lp_unity_get(change, "value");
    lp_unity_record *const target = target_in(inner, lp_unity_get(change, "target"));
    if ((strstr(path, ".Array.size") != NULL) != sizes)
        return;
    if (target) /* An empty value serves for a null reference and for empty text alike. */
        lp_unity_override(target, path, lp_unity_is_null(reference) ? value : reference);
    else if (strcmp(path, "m_Controller") == 0)
        pass_stray(how, reference);
}

static void apply_changes(const lp_unity_object *instance, lp_unity_file *inner, instancer how)
{
    static const char *const removals[] = {"m_RemovedComponents", "m_RemovedGameObjects"};
    const lp_unity_value changes = LP_UNITY_FIELD(instance, "m_Modification");
    const lp_unity_value overrides = lp_unity_get(changes, "m_Modifications");
    /* Lists take their sizes before their items. */
    for (int32_t pass = 0; pass < 2; pass++)
        for (int32_t i = 0; i < lp_unity_count(overrides); i++)
            apply_override(inner, lp_unity_item(overrides, i), pass == 0, how);
    for (size_t kind = 0; kind < sizeof removals / sizeof *removals; kind++) {
        const lp_unity_value list = lp_unity_get(changes, removals[kind]);
        for (int32_t i = 0; i < lp_unity_count(list); i++) {
            lp_unity_record *const target = target_in(inner, lp_unity_item(list, i));
            if (target)
                target->removed = true;
        }
    }
}

/* `converted` of a PrefabInstance is its copy of the prefab. */
static void resolve_stand_ins(lp_unity_file *file)
{
    for (int32_t i = 0; i < file->slot_count; i++) {
        const lp_unity_object *const object = &file->slots[i].record->object;
        if (!record_of(object)->stripped)
            continue;
        const lp_unity_object *const instance =
            lp_unity_peek(either(object, "m_PrefabInstance", "m_PrefabInternal"));
        if (!instance || instance->class_id != UNITY_PREFAB_INSTANCE)
            continue;
        lp_unity_record *const real =
            target_in(record_of(instance)->converted,
                      either(object, "m_CorrespondingSourceObject", "m_PrefabParentObject"));
        if (real)
            file->slots[i].record = real;
    }
}

static const lp_unity_file *inner_of(const lp_unity_record *record)
{
    return record->object.class_id == UNITY_PREFAB_INSTANCE ? record->converted : NULL;
}

/* Lists the instances' objects, under the ids by which an outer prefab would name them. */
static void take_in_instances(lp_unity_file *file)
{
    const int32_t own_count = file->record_count;
    int64_t most = file->slot_count;
    for (int32_t i = 0; i < own_count; i++)
        most += inner_of(file->records[i]) ? inner_of(file->records[i])->slot_count : 0;
    const lp_unity_file own = *file;
    lp_unity_slot *const slots = LP_UNITY_NEW(file->store, lp_unity_slot, most);
    lp_unity_record **const records = LP_UNITY_NEW(file->store, lp_unity_record *, most);
    if (!slots || !records)
        return;
    file->slots = memcpy(slots, own.slots, (size_t)own.slot_count * sizeof *slots);
    file->records = memcpy(records, own.records, (size_t)own_count * sizeof(lp_unity_record *));
    for (int32_t i = 0; i < own_count; i++) {
        const lp_unity_file *const inner = inner_of(records[i]);
        for (int32_t k = 0; inner && k < inner->slot_count; k++) {
            const int64_t id = (records[i]->object.id ^ inner->slots[k].id) & INT64_MAX;
            if (!lp_unity_file_find(&own, id))
                slots[file->slot_count++] = (lp_unity_slot){id, inner->slots[k].record};
        }
        for (int32_t k = 0; inner && k < inner->record_count; k++)
            if (!inner_of(inner->records[k]) && file->record_count < most)
                records[file->record_count++] = inner->records[k];
    }
    lp_unity_file_sort(file);
}

/* The walk of the hierarchy ignores a child that is listed twice. */
static void attach(lp_unity_record *child, lp_unity_value parent, const char *list)
{
    const lp_unity_object *const object = lp_unity_peek(parent);
    if (object && record_of(object)->original != record_of(object))
        lp_unity_override_append(record_of(object), list, lp_unity_pointer(child));
}

static void attach_instance(const lp_unity_record *instance)
{
    const lp_unity_file *const inner = inner_of(instance);
    const lp_unity_value parent =
        LP_UNITY_FIELD(&instance->object, "m_Modification.m_TransformParent");
    for (int32_t i = 0; inner && !lp_unity_is_null(parent) && i < inner->record_count; i++) {
        if (lp_unity_is_root(&inner->records[i]->object)) {
            lp_unity_override(inner->records[i], "m_Father", parent);
            attach(inner->records[i], parent, "m_Children");
        }
    }
}

/* An object that was added to an instance names its owner, which does not list it. */
static void attach_added(lp_unity_record *record, instancer how)
{
    const lp_unity_object *const object = &record->object;
    const bool transform = lp_unity_is_transform(object);
    const lp_unity_value owner = LP_UNITY_FIELD(object, transform ? "m_Father" : "m_GameObject");
    const lp_unity_object *const found = lp_unity_peek(owner);
    if (found && found->file != object->file)
        attach(record, owner, transform ? "m_Children" : "m_Component");
    else if (!found && object->class_id == UNITY_ANIMATOR)
        pass_stray(how, LP_UNITY_FIELD(object, "m_Controller"));
}

static lp_unity_file *instantiate(lp_unity_file *source, instancer how)
{
    lp_unity_file *const file = copy_file(source);
    if (!file)
        return NULL;
    bool nests = false;
    source->instancing = true;
    for (int32_t i = 0; i < file->record_count; i++) {
        lp_unity_record *const record = file->records[i];
        if (record->object.class_id == UNITY_PREFAB_INSTANCE) {
            record->converted = open_instance(&record->object, how);
            apply_changes(&record->object, record->converted, how);
            nests = true;
        }
    }
    source->instancing = false;
    if (nests) {
        resolve_stand_ins(file);
        take_in_instances(file);
    }
    for (int32_t i = 0; nests && i < source->record_count; i++) {
        lp_unity_record *const record = file->records[i];
        if (record->object.class_id == UNITY_PREFAB_INSTANCE)
            attach_instance(record);
        else if (!record->stripped && record->original != record)
            attach_added(record, how);
    }
    return lp_unity_ok(file->store) ? file : NULL;
}

lp_unity_file *lp_unity_instantiate(lp_unity_file *source, lp_unity_stray_fn *stray, void *user)
{
    return instantiate(source, (instancer){stray, user, 0});
}
