/* Clips playing on a branch. A player lists what its clip moves there, so that its cost does not
 * grow with the rest of the scene. */
#include "anim/clip.h"
#include "base/def.h"
#include "scene/scene.h"

LP_NO_TAIL_PADDING(lope_player_def, wrap);

typedef struct channel {
    const lope_track *track; /* NULL if the value is in the clip's constant pose, or its frames. */
    int32_t target;
    lope_path path;
} channel;

struct lp_player {
    lp_arena arena;
    lope_player_def def;
    double since, start; /* When it was last at a known time of the clip, and that time. */
    channel *channels;
    int32_t channel_count;
};

void lope_player_def_init(lope_player_def *def, size_t size)
{
    const lope_player_def defaults = {.speed = 1, .wrap = LOPE_WRAP_LOOP};
    def_write(def, size, &defaults, sizeof defaults);
}

const lope_player_def *lp_player_def(const lp_player *player)
{
    return &player->def;
}

bool lp_player_is_idle(const lp_player *player)
{
    return player->channel_count == 0;
}

void lp_player_resume(lp_player *player, const lp_player *old)
{
    player->since = old->since;
    player->start = old->start;
}

/* Frames and root motion can only be had by sampling the whole pose. */
static bool is_sampled_whole(const lope_clip *clip)
{
    return clip->frames.row_count > 0 || clip->root.joint != LOPE_NONE;
}

static bool leaves_rest(const lope_clip *clip, int32_t joint, lope_path path)
{
    if (joint == clip->root.joint ||
        (clip->frames.row_count > 0 && (clip->frames.moving[joint / BLOCK_WIDTH] & (1U << path))))
        return true;
    for (int32_t row = track_row(path); row < track_row(path) + track_width(path); row++)
        if (block_get(clip->frames.centres, joint, row) !=
            block_get(clip->skeleton->rest, joint, row))
            return true;
    return false;
}

/* Only counts, while the player has no room for them. */
static void note(lp_player *player, channel found)
{
    if (player->channels)
        player->channels[player->channel_count] = found;
    player->channel_count++;
}

static void list_channels(const lope_scene *scene, int32_t node, lp_player *player)
{
    const lope_skeleton *const skeleton = scene->skeleton;
    const lope_clip *const clip = player->def.clip;
    const lp_branch branch = branch_of(scene, node);
    player->channel_count = 0;
    for (int32_t i = 0; i < branch.count; i++)
        for (lope_path path = LOPE_PATH_TRANSLATION; path <= LOPE_PATH_SCALE; path++)
            if (leaves_rest(clip, branch.joints[i], path))
                note(player, (channel){NULL, branch.joints[i], path});
    for (int32_t morph = 0; morph < skeleton->morph_count; morph++)
        if (clip->morphs[morph] != skeleton->morph_rest[morph] &&
            branch_holds(scene, node, skeleton->morph_joints[morph]))
            note(player, (channel){NULL, morph, LOPE_PATH_MORPH});
    for (const lope_track *track = clip->tracks; track < clip->tracks + clip->track_count; track++)
        if (branch_holds(scene, node,
                         track->path == LOPE_PATH_MORPH ? skeleton->morph_joints[track->target]
                                                        : track->target))
            note(player, (channel){track, track->target, track->path});
}

lope_status lope_scene_add_player(lope_scene *scene, lope_node_id node, const lope_player_def *def,
                                  lope_driver_id *driver, lope_error *error)
{
    lope_player_def full;
    lp_scene_driver added = {.kind = LOPE_DRIVER_PLAYER};
    LP_TRY(lp_scene_need_node(scene, node, "node", true, &added.node, error));
    if (!LP_READ_DEF(lope_player_def, full, def))
        return LP_UNINITIALISED(error, lope_player_def);
    if (!full.clip || full.clip->skeleton != scene->skeleton)
        return LP_BAD_ARGUMENT(error, "a player needs a clip for the scene's skeleton");
    if (!isfinite(full.speed) || (uint32_t)full.wrap > LOPE_WRAP_PING_PONG)
        return LP_BAD_ARGUMENT(error, "a player needs a finite speed, and a wrap that exists");
    lp_player *const player = lp_owner_create(&scene->arena.allocator, sizeof *player);
    if (!player)
        return LP_NO_MEMORY(error);
    player->def = full;
    lp_player_seek(scene, player, full.speed < 0 ? full.clip->duration : 0);
    list_channels(scene, added.node, player);
    player->channels = LP_NEW(&player->arena, channel, player->channel_count);
    if (!player->channels) {
        lp_owner_destroy(player);
        return LP_NO_MEMORY(error);
    }
    list_channels(scene, added.node, player);
    added.player = player;
    return lp_driver_add(scene, added, driver, error);
}

/* Not wrapped. */
static double clip_time(const lp_player *player, double scene_time)
{
    return player->start + (scene_time - player->since) * player->def.speed;
}

float lp_player_time(const lope_scene *scene, const lp_player *player)
{
    return lope_clip_wrap(player->def.clip, player->def.wrap, clip_time(player, scene->time));
}

void lp_player_seek(const lope_scene *scene, lp_player *player, double seconds)
{
    player->since = scene->time;
    player->start = seconds;
}

/* How far past `from` a clip that repeats every `period` next comes to `moment`. */
static double wait_for(double moment, double from, double period, bool again)
{
    const double wait = moment - from - period * floor((moment - from) / period + 1e-9);
    return again && wait < 1e-9 * period ? period : fmax(wait, 0);
}

/* The same for a player, in whichever way it runs. `again` rules out `from` itself. */
static double wait_for_event(const lope_player_def *def, double moment, double from, bool again)
{
    const double way = def->speed < 0 ? -1 : 1, duration = def->clip->duration;
    if (def->wrap == LOPE_WRAP_CLAMP || duration <= 0)
        return fmax(way * (moment - from), 0);
    if (def->wrap == LOPE_WRAP_LOOP)
        return wait_for(way * moment, way * from, duration, again);
    return fmin(wait_for(moment, way * from, 2 * duration, again),
                wait_for(-moment, way * from, 2 * duration, again));
}

void lp_player_advance(lope_scene *scene, lp_scene_driver *driver, double until)
{
    const lp_player *const player = driver->player;
    const lope_player_def *const def = &player->def;
    const int64_t count =
        lope_clip_events(def->clip, def->wrap, clip_time(player, scene->time),
                         clip_time(player, until), scene->fired, scene->event_capacity);
    double time = scene->time;
    int32_t first_at_time = LOPE_NONE;
    for (int32_t i = 0; i < count && i < scene->event_capacity; i++) {
        const lope_event *const event = lope_clip_event(def->clip, scene->fired[i]);
        const double wait = wait_for_event(def, event->time, clip_time(player, time),
                                           scene->fired[i] == first_at_time);
        if (wait > 1e-9 || first_at_time == LOPE_NONE)
            first_at_time = scene->fired[i];
        time = fmin(time + wait / fabsf(def->speed), until);
        lp_scene_emit(scene, driver, event->name, time);
    }
}

static void copy_channel(const channel *from, const lp_pose_block *blocks, const float *morphs,
                         lope_pose *pose)
{
    if (from->path == LOPE_PATH_MORPH) {
        pose->morphs[from->target] = morphs[from->target];
        return;
    }
    const int32_t first = track_row(from->path);
    for (int32_t row = first; row < first + track_width(from->path); row++)
        block_set(pose->blocks, from->target, row, block_get(blocks, from->target, row));
}

void lp_player_apply(lope_scene *scene, lp_scene_driver *driver)
{
    const lp_player *const player = driver->player;
    const lope_clip *const clip = player->def.clip;
    const float seconds = lp_player_time(scene, player);
    const bool whole = is_sampled_whole(clip);
    if (whole) {
        lope_clip_sample(clip, seconds, scene->scratch);
        scene->work += scene->skeleton->block_count;
    }
    scene->work += player->channel_count;
    for (const channel *at = player->channels; at < player->channels + player->channel_count; at++)
        if (whole)
            copy_channel(at, scene->scratch->blocks, scene->scratch->morphs, scene->pose);
        else if (at->track)
            lp_track_apply(at->track, seconds, scene->pose->blocks, scene->pose->morphs);
        else
            copy_channel(at, clip->frames.centres, clip->morphs, scene->pose);
}
