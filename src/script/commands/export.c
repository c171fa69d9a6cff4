/* The scene for other programs: pictures of it, and Unity's assets. */
#include "io/files.h"
#include "script/commands/drivers.h"

static const char *const picture_extensions[] = {".png", ".gif", NULL};
static const double frame_cost = 1e6, frames_a_second = 25; /* The first is Lua instructions. */

static lope_status picture(lp_call *call)
{
    const char *const path = call->values[0].text;
    const double seconds = lp_path_has_extension(path, ".gif") ? call->values[1].number : 0;
    LP_TRY(lp_need_asset(call));
    if (!call->console->film)
        return LP_FAIL(call->error, LOPE_ERROR_UNSUPPORTED,
                       "only the studio can draw; save the scene, and give it to 'lope render'");
    LP_TRY(lp_budget_charge(&call->console->budget, frame_cost * (1 + seconds * frames_a_second),
                            call->error));
    LP_TRY(lp_need_pose(call));
    LP_TRY(call->console->film(call, path, seconds));
    lp_say(call, "Wrote %s", path);
    return LOPE_OK;
}

static lope_status unity(lp_call *call)
{
    const char *const folder = call->values[0].text;
    lope_asset *copy;
    LP_TRY(lp_need_asset(call));
    if (!call->trusted)
        return LP_FAIL(call->error, LOPE_ERROR_FILE, "%.200s: scripts may not write folders",
                       folder);
    LP_TRY(lp_scene_store(call->asset, call->scene, true, &copy, call->error));
    lope_status status = lp_asset_decode(copy, call->error);
    if (status == LOPE_OK)
        status = lope_asset_save_unity(copy, folder, LOPE_MIRROR_DEFAULT, call->error);
    lope_asset_destroy(copy);
    if (status == LOPE_OK)
        lp_say(call, "Wrote %s", folder);
    return status;
}

const lp_command lp_export_commands[] = {
    {"export.picture", "Writes the studio's view as a PNG, or steps on and writes that as a GIF",
     "view.gif 2", picture,
     .parameters = {OF_TYPE(OUTPUT, "file", NULL, .words = picture_extensions),
                    NUMBER("seconds", "2", NULL, 0.1, 20, )}},
    {"export.unity", "Writes the scene as a folder of Unity assets", "Yard", unity,
     .parameters = {OF_TYPE(TEXT, "folder", NULL, )}, .typed_only = true},
    {0},
};
