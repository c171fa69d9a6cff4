/* The menu bar, and the list of keys. */
#include "ui.h"

static bool begin_menu(Ui &ui, const char *name)
{
    const ImVec2 at = ImGui::GetCursorScreenPos(), size = ImGui::CalcTextSize(name);
    report_place(ui, name, at, {at.x + size.x, at.y + size.y});
    return ImGui::BeginMenu(name);
}

static void draw_file_menu(Ui &ui)
{
    if (menu_item(ui, "Open...", "Ctrl+O"))
        open_dialog(ui, FILE_SCENE);
    if (menu_item(ui, "Open the course"))
        open_course(ui);
    if (menu_item(ui, "Add a model to the scene..."))
        choose_file(ui, {"Add a model", "", {}, [&ui](const std::string &path) {
                             order_aloud(ui, {"scene.add", path});
                         }});
    ImGui::Separator();
    if (menu_item(ui, "Save", "Ctrl+S"))
        save_all(ui);
    if (menu_item(ui, "Save the scene as..."))
        save(ui, FILE_SCENE, true);
    if (menu_item(ui, "Save the tuning as..."))
        save(ui, FILE_TUNING, true);
    ImGui::Separator();
    if (menu_item(ui, "Quit", "Ctrl+Q"))
        leave(ui);
}

void retrace(Ui &ui, bool undo)
{
    if (studio_next_step(ui.app, undo))
        order_aloud(ui, {undo ? "undo" : "redo"});
}

static void draw_edit_menu(Ui &ui)
{
    for (const bool undo : {true, false}) {
        const char *const step = studio_next_step(ui.app, undo);
        const std::string label = format("%s %s", undo ? "Undo" : "Redo", step ? step : "");
        if (menu_item(ui, label.c_str(), undo ? "Ctrl+Z" : "Ctrl+Y", step))
            retrace(ui, undo);
    }
}

static void draw_view_menu(Ui &ui)
{
    studio &app = *ui.app;
    const std::array<const char *, 4> angles = {"Orbit", "Side", "Front", "Top"},
                                      keys = {"5", "6", "7", "8"};
    for (size_t i = 0; i < angles.size(); i++)
        if (menu_item(ui, angles.at(i), keys.at(i), true,
                      app.view.angle == static_cast<studio_angle>(i)))
            studio_look_from(&app, static_cast<studio_angle>(i));
    if (menu_item(ui, "Frame the selection", "F"))
        studio_frame(&app);
    app.view.follow ^= menu_item(ui, "Follow", nullptr, true, app.view.follow);
    ImGui::Separator();
    draw_overlay_items(ui);
    ImGui::Separator();
    if (menu_item(ui, "Console", "`", true, ui.console.open))
        toggle_console(ui);
}

void draw_overlay_items(Ui &ui)
{
    studio_overlays &shown = ui.app->overlays;
    shown.skeleton ^= menu_item(ui, "Skeleton", nullptr, true, shown.skeleton);
    shown.footprints ^= menu_item(ui, "Footprints", nullptr, true, shown.footprints);
    shown.plans ^= menu_item(ui, "Planned steps", nullptr, true, shown.plans);
    shown.contacts ^= menu_item(ui, "Contacts", nullptr, true, shown.contacts);
}

static void draw_help_menu(Ui &ui)
{
    ui.help = menu_item(ui, "Keys, mouse and gamepad", "F1");
    if (menu_item(ui, "Console commands")) {
        if (!ui.console.open)
            toggle_console(ui);
        studio_type(ui.app, "help");
    }
}

float draw_menus(Ui &ui)
{
    static const std::array<std::pair<const char *, void (*)(Ui &)>, 5> menus = {
        {{"File", draw_file_menu},
         {"Edit", draw_edit_menu},
         {"View", draw_view_menu},
         {"Export", draw_export_menu},
         {"Help", draw_help_menu}}};
    ui.scope = "Menu";
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {8 * ui.scale, 6 * ui.scale});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {14 * ui.scale, 7 * ui.scale});
    const float height = ImGui::GetFrameHeight();
    if (ImGui::BeginMainMenuBar()) {
        for (const auto &[name, draw] : menus)
            if (begin_menu(ui, name)) {
                draw(ui);
                ImGui::EndMenu();
            }
        ImGui::EndMainMenuBar();
    }
    ImGui::PopStyleVar(2);
    return height;
}

static void draw_table(Ui &ui, const char *title,
                       const std::vector<std::pair<const char *, const char *>> &rows)
{
    heading(ui, title);
    for (const auto &[keys, effect] : rows) {
        ImGui::TextUnformatted(keys);
        ImGui::SameLine(128 * ui.scale);
        ImGui::TextDisabled("%s", effect);
    }
}

void draw_help(Ui &ui)
{
    ImGui::BeginGroup();
    draw_table(ui, "View",
               {{"Drag", "Orbit"},
                {"Right or Shift drag", "Pan"},
                {"Wheel", "Zoom"},
                {"Click", "Select"},
                {"Alt drag", "Move the reference image"},
                {"5  6  7  8", "Orbit, side, front, top"},
                {"F", "Frame and follow"}});
    draw_table(ui, "Everywhere",
               {{"P", "Pause"},
                {"Full stop", "Step one frame"},
                {"Backtick", "Console"},
                {"Ctrl+Z, Ctrl+Y", "Undo, redo"},
                {"Ctrl+click a slider", "Type a value"}});
    ImGui::EndGroup();
    ImGui::SameLine(340 * ui.scale);
    ImGui::BeginGroup();
    draw_table(ui, "Drive",
               {{"W  S, or arrows", "Faster, slower"},
                {"A  D, or arrows", "Turn"},
                {"X", "Stop"},
                {"Space", "Jump"},
                {"C", "Next character"},
                {"The rest", "Are in the Drive panel"}});
    draw_table(ui, "Gamepad",
               {{"Left stick", "Speed and turn"},
                {"Right stick", "Orbit"},
                {"Pad up, down", "Faster, slower"},
                {"A, B, X, Y", "Jump, stop, buck, rear"},
                {"Bumpers", "Step or shove aside"},
                {"Pad left, right", "Kick, strike"},
                {"Start, Back", "Next character, go home"}});
    ImGui::EndGroup();
}
