/* Opening, saving and exporting. */
#include <filesystem>

#include "ui.h"

static void guard(Ui &ui, bool scene, bool tuning, const Action &then)
{
    scene = scene && studio_scene_unsaved(ui.app);
    tuning = tuning && studio_tuning_unsaved(ui.app);
    if (scene || tuning)
        ui.question = {scene, tuning, then, ""};
    else
        then();
}

/* "knight", from "models/knight.glb" or "builtin:knight". */
static std::string scene_stem(const Ui &ui)
{
    const char *const path = ui.app->files[FILE_SCENE].path;
    const std::string stem = std::filesystem::path(file_name(path)).stem();
    return path ? stem.substr(stem.find(':') + 1) : "course";
}

static void open_scene(Ui &ui, const std::string &path)
{
    guard(ui, true, false, [&ui, path] {
        if (!studio_open(ui.app, path.empty() ? nullptr : path.c_str()))
            return;
        ui.rig.picking.clear();
        ui.wanted_tab = ui.app->driven == NOBODY ? "Clips" : "Drive";
    });
}

void open_course(Ui &ui)
{
    open_scene(ui, "");
}

void open_path(Ui &ui, const std::string &path)
{
    const uint32_t picture = ui.app->reference.texture;
    if (!studio_take_accessory(ui.app, path.c_str()))
        open_scene(ui, path);
    if (ui.app->reference.texture != picture) {
        ui.wanted_tab = "Gait";
        ui.gait.show_reference = true;
    }
}

void open_dialog(Ui &ui, studio_file_kind kind)
{
    const auto open = [&ui](const std::string &path) { open_path(ui, path); };
    const auto load = [&ui](const std::string &path) {
        guard(ui, false, true, [&ui, path] { studio_load(ui.app, FILE_TUNING, path.c_str()); });
    };
    if (kind == FILE_SCENE)
        choose_file(ui, {"Open a model, a scene or a Unity project", "", {}, open, true});
    else if (kind == FILE_TUNING)
        choose_file(ui, {"Load a tuning", "", {".json"}, load});
    else
        choose_file(ui, {"Load a reference image", "", {".png", ".jpg", ".jpeg", ".webp"}, open});
}

void save(Ui &ui, studio_file_kind kind, bool rename, const Action &then)
{
    const auto write = [&ui, kind, then](const std::string &path) {
        if (studio_save(ui.app, kind, path.c_str()) && then)
            then();
    };
    const char *const path = ui.app->files[kind].path;
    const std::string extension = std::filesystem::path(path ? path : "").extension();
    if (path && !rename && (kind == FILE_TUNING || extension == ".glb" || extension == ".gltf"))
        write(path);
    else if (kind == FILE_TUNING)
        choose_file(ui,
                    {"Save the tuning", path ? file_name(path) : "tuning.json", {".json"}, write});
    else
        choose_file(ui, {"Save the scene", scene_stem(ui) + ".glb", {".glb", ".gltf"}, write});
}

void save_unsaved(Ui &ui, bool scene, bool tuning, const Action &then)
{
    if (tuning)
        save(ui, FILE_TUNING, false, [&ui, scene, then] { save_unsaved(ui, scene, false, then); });
    else if (scene)
        save(ui, FILE_SCENE, false, then);
    else if (then)
        then();
}

void save_all(Ui &ui)
{
    const bool tuning = studio_tuning_unsaved(ui.app);
    save_unsaved(ui, studio_scene_unsaved(ui.app) || !tuning, tuning, nullptr);
}

void leave(Ui &ui)
{
    guard(ui, true, true, [&ui] { ui.done = true; });
}

/* With unsaved edits, saving would write over the very change that was noticed. */
void reload_changed(Ui &ui)
{
    for (const studio_file_kind kind : {FILE_SCENE, FILE_TUNING, FILE_REFERENCE}) {
        if (dialog_is_open(ui) || !studio_file_changed(ui.app, kind))
            continue;
        const std::string path = ui.app->files[kind].path;
        guard(ui, kind == FILE_SCENE, kind == FILE_TUNING,
              [&ui, kind, path] { studio_load(ui.app, kind, path.c_str()); });
        ui.question.changed = ui.question.then ? file_name(path.c_str()) : "";
    }
}

/* `words` lack only the file, which goes second. */
static void export_as(Ui &ui, const char *title, const std::string &ending, const Words &words)
{
    const std::string extension = std::filesystem::path("a" + ending).extension();
    const auto write = [&ui, words](const std::string &path) {
        Words all = words;
        all.insert(all.begin() + 1, path);
        order_aloud(ui, all);
    };
    choose_file(ui, {title, scene_stem(ui) + ending, extension.empty() ? Words{} : Words{extension},
                     write, extension.empty()});
}

static std::string unused_clip_name(const Ui &ui)
{
    std::string name = "Take";
    for (int i = 2;
         lope_asset_find_clip(lope_console_asset(ui.app->console), name.c_str()) != LOPE_NONE; i++)
        name = format("Take %d", i);
    return name;
}

void draw_export_menu(Ui &ui)
{
    const std::string seconds = word(ui.export_seconds);
    if (menu_item(ui, "GLB, with its motion as a clip..."))
        export_as(ui, "Export a GLB", "-baked.glb", {"bake", seconds, unused_clip_name(ui)});
    if (menu_item(ui, "Unity assets..."))
        export_as(ui, "Export a folder of Unity assets", "-unity", {"export.unity"});
    if (menu_item(ui, "PNG of the view..."))
        export_as(ui, "Export a PNG", ".png", {"export.picture"});
    if (menu_item(ui, "GIF of the view..."))
        export_as(ui, "Export a GIF", ".gif", {"export.picture", seconds});
    ImGui::Separator();
    ImGui::SetNextItemWidth(-FLT_MIN);
    slider_bar("seconds", &ui.export_seconds, 0.2f, 20, "GLB and GIF: the next %.1f s");
    report_item(ui, "Seconds");
}

void save_rig_map(Ui &ui, int32_t node)
{
    choose_file(ui, {"Save the rig map",
                     scene_stem(ui) + "-rig.json",
                     {".json"},
                     [&ui, node](const std::string &path) {
                         order_aloud(ui, {"rig.save", node_word(node), path});
                     }});
}

std::string window_title(const Ui &ui)
{
    const char *const path = ui.app->files[FILE_SCENE].path;
    const bool unsaved = studio_scene_unsaved(ui.app) || studio_tuning_unsaved(ui.app);
    return (unsaved ? "*" : "") + (path ? file_name(path) : "Course") + " - lope studio";
}
