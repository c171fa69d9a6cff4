/* Suggestions for mistyped names. */
#include "io/files.h"

#include <string.h>

#include "base/spelling.h"
#include "base/vector.h"

enum {
    LONGEST = 96, /* Bytes compared. */
    SHORTEST_PART = 3,
};

typedef struct word {
    char text[LONGEST + 1];
    int32_t length;
} word;

static word lower_case(const char *text)
{
    word lower = {"", 0};
    for (; lower.length < LONGEST && text[lower.length]; lower.length++)
        lower.text[lower.length] = ascii_lower(text[lower.length]);
    return lower;
}

/* Insertions, deletions, changes and swaps of neighbours. */
static int32_t edit_distance(const word *a, const word *b)
{
    int32_t rows[3][LONGEST + 1] = {{0}};
    for (int32_t i = 0; i <= a->length; i++) {
        int32_t *const row = rows[i % 3];
        const int32_t *const last = rows[(i + 2) % 3], *const earlier = rows[(i + 1) % 3];
        for (int32_t j = 0; j <= b->length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            const int32_t changed = last[j - 1] + (a->text[i - 1] != b->text[j - 1]);
            row[j] = mini(changed, mini(last[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a->text[i - 1] == b->text[j - 2] &&
                a->text[i - 2] == b->text[j - 1])
                row[j] = mini(row[j], earlier[j - 2] + 1);
        }
    }
    return rows[a->length % 3][b->length];
}

const char *lp_nearest(const char *text, const char *const *candidates, int32_t count)
{
    const word typed = lower_case(text);
    const int32_t slips = maxi(1, (typed.length + 1) / 3);
    const char *nearest = NULL;
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < count; i++) {
        if (!candidates[i])
            continue;
        const word candidate = lower_case(candidates[i]);
        const int32_t distance = edit_distance(&typed, &candidate);
        /* "walk" also suggests "Armature|Walk". */
        const bool part = typed.length >= SHORTEST_PART && strstr(candidate.text, typed.text);
        if ((distance <= slips || part) && distance < least) {
            least = distance;
            nearest = candidates[i];
        }
    }
    return nearest;
}
