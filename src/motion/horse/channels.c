#include "motion/horse/channels.h"

#include "base/vector.h"

typedef struct entry {
    const char *name;
    bool angle;
} entry;

#define ENTRY(id, name, angle, sided) {name, angle},
static const entry body_channels[] = {LP_BODY_CHANNELS(ENTRY)},
                   leg_channels[] = {LP_LEG_CHANNELS(ENTRY)};

static bool find_among(const entry *entries, int32_t count, const char *name, lp_channel *channel)
{
    for (int32_t i = 0; i < count; i++) {
        if (strcmp(entries[i].name, name) == 0) {
            channel->index = i;
            channel->angle = entries[i].angle;
            return true;
        }
    }
    return false;
}

static bool skip(const char **text, const char *prefix)
{
    const bool found = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

bool lp_channel_find(const char *name, lp_channel *channel)
{
    channel->legs = 0;
    if (find_among(body_channels, LP_COUNT(body_channels), name, channel))
        return true;
    const uint32_t pair = skip(&name, "hind")      ? 0x03
                          : skip(&name, "middle2") ? 0x30
                          : skip(&name, "middle")  ? 0x0c
                          : skip(&name, "front")   ? 0xc0
                                                   : 0;
    const uint32_t side = skip(&name, "_left") ? 0x55 : skip(&name, "_right") ? 0xaa : 0xff;
    channel->legs = pair & side;
    return channel->legs != 0 && skip(&name, ".") &&
           find_among(leg_channels, LP_COUNT(leg_channels), name, channel);
}
