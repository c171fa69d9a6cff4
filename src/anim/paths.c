#include "anim/paths.h"

#include <stdio.h>
#include <string.h>

#include "base/spelling.h"

static const uint32_t hash_start = 2166136261U, hash_prime = 16777619U; /* FNV-1a. */

typedef struct numbered {
    char text[sizeof "#2147483647"];
} numbered;

static const char *segment_of(const lope_skeleton *skeleton, int32_t joint, numbered *room)
{
    const char *const name = skeleton->names[joint];
    if (name && *name)
        return name;
    snprintf(room->text, sizeof room->text, "#%u", (uint32_t)joint);
    return room->text;
}

static uint32_t hash_on(uint32_t hash, const char *text, bool any_case)
{
    lp_spelling spelling = spelling_of(text, strlen(text), any_case);
    for (uint32_t code; (code = lp_spelling_next(&spelling));)
        hash = (hash ^ code) * hash_prime;
    return hash;
}

/* A name may itself hold a slash, so names are cut as paths are. */
static uint32_t hash_of_last_segment(const char *text)
{
    const char *const slash = strrchr(text, '/');
    return hash_on(hash_start, slash ? slash + 1 : text, true);
}

static int32_t *bucket(const lp_path_index *index, const lp_path_chains *chains, uint32_t hash)
{
    return &chains->first[(hash ^ hash >> 16U) & index->bucket_mask];
}

static lp_path_chains make_chains(const lp_path_index *index, lp_arena *arena)
{
    const int64_t count = (int64_t)index->bucket_mask + 1;
    const lp_path_chains chains = {LP_NEW(arena, int32_t, count),
                                   LP_NEW(arena, int32_t, index->skeleton->joint_count)};
    for (int64_t i = 0; chains.first && i < count; i++)
        chains.first[i] = LOPE_NONE;
    return chains;
}

static void push(const lp_path_index *index, const lp_path_chains *chains, uint32_t hash,
                 int32_t joint)
{
    int32_t *const first = bucket(index, chains, hash);
    chains->next[joint] = *first;
    *first = joint;
}

lp_path_index lp_path_index_make(const lope_skeleton *skeleton, lp_arena *arena)
{
    lp_path_index index = {skeleton, LP_NEW(arena, uint32_t, skeleton->joint_count), {0}, {0}, 1};
    while (index.bucket_mask < (uint32_t)skeleton->joint_count)
        index.bucket_mask = 2 * index.bucket_mask + 1;
    index.by_path = make_chains(&index, arena);
    index.by_name = make_chains(&index, arena);
    if (arena->failed)
        return index;
    numbered room;
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        const lp_link link = skeleton->order[i];
        const uint32_t above =
            link.parent == LOPE_NONE ? hash_start : hash_on(index.hashes[link.parent], "/", false);
        index.hashes[link.joint] = hash_on(above, segment_of(skeleton, link.joint, &room), false);
    }
    for (int32_t joint = skeleton->joint_count - 1; joint >= 0; joint--) {
        const char *const name = segment_of(skeleton, joint, &room);
        push(&index, &index.by_path, index.hashes[joint], joint);
        push(&index, &index.by_name, hash_of_last_segment(name), joint);
    }
    return index;
}

typedef struct fit {
    int32_t segments; /* Of the path's, counted from its end. */
    bool whole;       /* They are all of the path, and all of the joint's. */
} fit;

static fit fit_of(const lope_skeleton *skeleton, int32_t joint, const char *path, bool any_case)
{
    fit result = {0, false};
    numbered room;
    for (const char *end = path + strlen(path); joint != LOPE_NONE;
         joint = skeleton->parents[joint]) {
        const char *const start =
            lp_name_ends_path(path, end, segment_of(skeleton, joint, &room), any_case);
        if (!start)
            break;
        result.segments++;
        if (start == path) {
            result.whole = skeleton->parents[joint] == LOPE_NONE;
            break;
        }
        end = start - 1;
    }
    return result;
}

/* 0 if the joint does not match by this rule. */
static int32_t score(const lope_skeleton *skeleton, int32_t joint, const char *path,
                     lp_path_rule rule)
{
    const fit strict = fit_of(skeleton, joint, path, false);
    if (rule == PATH_EXACT)
        return strict.whole;
    if (rule == PATH_LAST_SEGMENT && strict.segments == 0)
        return 0;
    const fit loose = fit_of(skeleton, joint, path, true);
    return 2 * loose.segments + loose.whole;
}

static void try_rule(const lp_path_index *index, const char *path, lp_path_rule rule,
                     lp_path_match *match)
{
    const lp_path_chains *const chains = rule == PATH_EXACT ? &index->by_path : &index->by_name;
    const uint32_t hash =
        rule == PATH_EXACT ? hash_on(hash_start, path, false) : hash_of_last_segment(path);
    int32_t best = 0;
    for (int32_t at = *bucket(index, chains, hash); at != LOPE_NONE; at = chains->next[at]) {
        const int32_t points = score(index->skeleton, at, path, rule);
        match->compared++;
        if (points > best) {
            *match = (lp_path_match){rule, at, LOPE_NONE, match->compared};
            best = points;
        } else if (points == best && best > 0 && match->rival == LOPE_NONE) {
            match->rival = at;
            if (rule == PATH_EXACT) /* None can do better, and there may be thousands. */
                return;
        }
    }
}

lp_path_match lp_path_find(const lp_path_index *index, const char *path)
{
    lp_path_match match = {PATH_UNMATCHED, LOPE_NONE, LOPE_NONE, 0};
    for (lp_path_rule rule = PATH_EXACT; rule <= PATH_IGNORING_CASE && !match.rule; rule++)
        try_rule(index, path, rule, &match);
    return match;
}

size_t lp_path_write(const lope_skeleton *skeleton, int32_t joint, char *text, size_t size)
{
    numbered room;
    size_t length = 0;
    for (int32_t at = joint; at != LOPE_NONE; at = skeleton->parents[at])
        length += strlen(segment_of(skeleton, at, &room)) + (at != joint);
    if (size == 0)
        return length;
    const size_t kept = length < size ? length : size - 1;
    size_t end = kept;
    text[end] = '\0';
    for (int32_t at = joint; at != LOPE_NONE && end > 0; at = skeleton->parents[at]) {
        const char *const name = segment_of(skeleton, at, &room);
        if (at != joint)
            text[--end] = '/';
        for (size_t i = strlen(name); i > 0 && end > 0;)
            text[--end] = name[--i];
    }
    /* The cut may have split a character. */
    for (size_t i = 0; kept < length && ((uint8_t)text[i] & 0xC0U) == 0x80U; i++)
        text[i] = '.';
    return length;
}
