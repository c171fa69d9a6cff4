#include "io/bake/names.h"

#include <stdio.h>

#include "base/spelling.h"
#include "base/vector.h"
#include "io/edit.h"

enum {
    NAME_SIZE = 64
};

typedef struct namer {
    const lope_asset *asset;
    const lp_bake_def *def;
    const lp_take *takes;
    int32_t count; /* Of those to keep clear of. */
} namer;

const char *lp_bake_kind(const lp_bake_def *def)
{
    return def->gait ? "gait" : "set";
}

static bool same_kind(const namer *names, int32_t clip)
{
    const char *const kind =
        json_string_value(json_object_get(lp_asset_clip_details(names->asset, clip), "kind"));
    return kind && strcmp(kind, lp_bake_kind(names->def)) == 0;
}

/* Godot takes a looping hint off a name as it imports it. */
static size_t imported_length(const char *name, lp_engine engine)
{
    static const char *const hints[] = {"-loop", "_loop", "-cycle", "_cycle"};
    const size_t length = strlen(name);
    for (int32_t i = 0; engine == ENGINE_GODOT && i < LP_COUNT(hints); i++) {
        const size_t hint = strlen(hints[i]);
        if (length > hint && lp_same_letters(name + length - hint, hints[i], SIZE_MAX))
            return length - hint;
    }
    return length;
}

/* Engines save clips as files, where case may not count. */
static bool collide(const char *a, const char *b, lp_engine engine)
{
    if (!a || !b)
        return false;
    const size_t length = imported_length(a, engine);
    return length == imported_length(b, engine) && lp_same_letters(a, b, length);
}

/* The name, of a clip that stays or of a new one, that `name` collides with; or NULL. */
static const char *holder(const namer *names, const char *name)
{
    const lp_engine engine = names->def->engine;
    for (int32_t i = 0; i < names->asset->clip_count; i++)
        if (collide(name, names->asset->clips[i].name, engine) && !same_kind(names, i))
            return names->asset->clips[i].name;
    for (int32_t i = 0; i < names->count; i++)
        if (collide(name, names->takes[i].name, engine))
            return names->takes[i].name;
    return NULL;
}

static void to_pascal_case(char *text)
{
    char *out = text;
    bool word_start = true;
    for (const char *at = text; *at; at++) {
        const char letter = *at;
        if (letter != '_')
            *out++ = (char)(word_start ? ascii_upper(letter) : letter);
        word_start = letter == '_';
    }
    *out = '\0';
}

/* Attempts give walk, walk_lope, walk_lope2 and so on, in the engine's manner. */
static void spell(const lp_take *take, lp_engine engine, int32_t attempt, char name[NAME_SIZE])
{
    char stem[NAME_SIZE / 2], mark[NAME_SIZE / 4 + 4] = "";
    snprintf(stem, sizeof stem, "%s", take->motion);
    const bool pascal = engine == ENGINE_UNITY || engine == ENGINE_UNREAL;
    if (pascal)
        to_pascal_case(stem);
    if (attempt > 0)
        snprintf(mark, sizeof mark, "%s%.0d", pascal ? "_Lope" : "_lope",
                 attempt > 1 ? attempt : 0);
    snprintf(name, NAME_SIZE, "%s%s%s%s", engine == ENGINE_UNREAL ? "AS_" : "", stem, mark,
             engine == ENGINE_GODOT && take->loop ? "-loop" : "");
}

static const char *free_name(const namer *names, const lp_take *take, lp_arena *arena)
{
    char name[NAME_SIZE];
    int32_t attempt = 0;
    do
        spell(take, names->def->engine, attempt++, name);
    while (holder(names, name));
    return lp_arena_string(arena, name);
}

static lope_status check_chosen(const namer *names, const char *name, lope_error *error)
{
    if (!*name)
        return LP_BAD_ARGUMENT(error, "a clip's name cannot be empty");
    const char *const other = holder(names, name);
    if (other)
        return LP_BAD_ARGUMENT(error,
                               "the name '%s' collides with the clip '%s'; choose another, and "
                               "then `lope convert --replace` can put it in that one's place",
                               name, other);
    return LOPE_OK;
}

lope_status lp_name_takes(const lope_asset *asset, const lp_bake_def *def, lp_take *takes,
                          int32_t count, bool *replaced, lp_arena *arena, lope_error *error)
{
    namer names = {asset, def, takes, 0};
    /* Chosen names come first, so that the others give way to them. */
    for (; names.count < count; names.count++)
        if (takes[names.count].name)
            LP_TRY(check_chosen(&names, takes[names.count].name, error));
    for (int32_t i = 0; i < count; i++)
        if (!takes[i].name)
            takes[i].name = free_name(&names, &takes[i], arena);
    for (int32_t i = 0; i < asset->clip_count; i++)
        replaced[i] = same_kind(&names, i) &&
                      (!def->gait || collide(takes[0].name, asset->clips[i].name, def->engine));
    return arena->failed ? LP_NO_MEMORY(error) : LOPE_OK;
}
