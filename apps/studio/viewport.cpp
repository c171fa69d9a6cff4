/* What lies over the picture of the scene, and what the mouse does there. */
#include <cmath>

#include "ui.h"

ImVec2 on_screen(const Ui &ui, float x, float y)
{
    return {ui.view_corner.x + ui.view_size.x / 2 + x * ui.view_size.y,
            ui.view_corner.y + ui.view_size.y * (0.5f - y)};
}

bool node_on_screen(const Ui &ui, int32_t node, ImVec2 *place)
{
    float x = 0, y = 0;
    const bool seen = studio_project(ui.app, node, &x, &y);
    *place = on_screen(ui, x, y);
    return seen && std::isfinite(x) && std::isfinite(y);
}

/* True for a click that was not a drag. */
static bool take_mouse(Ui &ui)
{
    const ImGuiIO &io = ImGui::GetIO();
    ImGui::SetCursorScreenPos(ui.view_corner);
    const bool released = ImGui::InvisibleButton("picture", ui.view_size,
                                                 ImGuiButtonFlags_MouseButtonLeft |
                                                     ImGuiButtonFlags_MouseButtonRight |
                                                     ImGuiButtonFlags_MouseButtonMiddle);
    report_item(ui, "Picture");
    const float x = io.MouseDelta.x / ui.view_size.y, y = -io.MouseDelta.y / ui.view_size.y;
    if (ImGui::IsItemHovered() && io.MouseWheel != 0)
        studio_zoom(ui.app, io.MouseWheel);
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && (x != 0 || y != 0)) {
        if (io.KeyAlt && ui.app->reference.texture)
            ui.gait.position = {ui.gait.position[0] + x, ui.gait.position[1] + y};
        else if (io.KeyShift || !io.MouseDown[ImGuiMouseButton_Left])
            studio_pan(ui.app, x, y);
        else if (ImGui::IsMouseDragging(ImGuiMouseButton_Left))
            studio_orbit(ui.app, x, y);
    }
    return released && io.MouseReleased[ImGuiMouseButton_Left] &&
           io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] <
               io.MouseDragThreshold * io.MouseDragThreshold;
}

static void draw_selection(const Ui &ui)
{
    ImVec2 at;
    if (!node_on_screen(ui, ui.app->selected, &at))
        return;
    ImGui::GetWindowDrawList()->AddCircle(at, 6 * ui.scale, colour::bar, 0, 4 * ui.scale);
    ImGui::GetWindowDrawList()->AddCircle(at, 6 * ui.scale, colour::warning, 0, 2 * ui.scale);
    draw_tag(ui, at, node_name(ui, ui.app->selected));
}

void draw_tag(const Ui &ui, ImVec2 at, const std::string &text)
{
    ImGui::PushFont(ui.small);
    const ImVec2 size = ImGui::CalcTextSize(text.c_str()),
                 low(std::round(at.x + 16 * ui.scale), std::round(at.y - size.y / 2));
    ImGui::GetWindowDrawList()->AddRectFilled(
        {low.x - 5 * ui.scale, low.y - 3 * ui.scale},
        {low.x + size.x + 5 * ui.scale, low.y + size.y + 3 * ui.scale}, colour::veil, 3 * ui.scale);
    ImGui::GetWindowDrawList()->AddText(low, colour::text, text.c_str());
    ImGui::PopFont();
}

/* A small window over the picture. `pivot` is the share of the picture at which it lies. */
static void begin_float(Ui &ui, const char *name, ImVec2 pivot, float down,
                        ImU32 background = colour::veil)
{
    const float margin = 8 * ui.scale;
    ui.scope = name;
    ImGui::SetNextWindowPos(
        {ui.view_corner.x + margin + pivot.x * (ui.view_size.x - 2 * margin),
         ui.view_corner.y + margin + down + pivot.y * (ui.view_size.y - 2 * margin)},
        ImGuiCond_Always, pivot);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, background);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {5 * ui.scale, 5 * ui.scale});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 6 * ui.scale);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(3);
    ImGui::PopStyleColor();
}

static void draw_toolbars(Ui &ui)
{
    studio &app = *ui.app;
    begin_float(ui, "Camera", {0, 0}, 0);
    const int angle = segments(ui, {"Orbit", "Side", "Front", "Top"}, app.view.angle);
    if (angle >= 0)
        studio_look_from(&app, static_cast<studio_angle>(angle));
    ImGui::SameLine();
    app.view.follow ^= button(ui, "Follow", 0, app.view.follow);
    ImGui::SameLine();
    if (button(ui, "Overlays"))
        ImGui::OpenPopup("overlays");
    if (ImGui::BeginPopup("overlays")) {
        draw_overlay_items(ui);
        ImGui::EndPopup();
    }
    const bool crowded = ImGui::GetWindowWidth() + 190 * ui.scale > ui.view_size.x;
    ImGui::End();
    begin_float(ui, "Time", {1, 0}, crowded ? 36 * ui.scale : 0);
    app.paused ^= button(ui, app.paused ? "Play" : "Pause", 56 * ui.scale, app.paused);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(90 * ui.scale);
    slider_bar("rate", &app.rate, 0.05f, 2, "%.2f\u00D7", true);
    hint("The speed of time");
    ImGui::End();
}

static void draw_keys(Ui &ui)
{
    using Hint = std::pair<Words, const char *>;
    static const std::vector<Hint> driving = {{{"W", "S"}, "Faster, slower"},
                                              {{"A", "D"}, "Turn"},
                                              {{"Space"}, "Jump"},
                                              {{"C"}, "Switch"},
                                              {{"`"}, "Console"},
                                              {{"F1"}, "All keys"}};
    static const std::vector<Hint> looking = {{{"Drag"}, "Orbit"},
                                              {{"Right drag"}, "Pan"},
                                              {{"Wheel"}, "Zoom"},
                                              {{"`"}, "Console"},
                                              {{"F1"}, "All keys"}};
    begin_float(ui, "Keys", {0.5f, 1}, 0);
    ImGui::PushFont(ui.small);
    float gap = 2 * ui.scale;
    ImGui::Dummy({0, 17 * ui.scale});
    for (const auto &[keys, effect] :
         ui.app->driven == NOBODY || ui.app->crowd ? looking : driving) {
        if (ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x + 130 * ui.scale > ui.view_size.x)
            break;
        for (const std::string &key : keys) {
            ImGui::SameLine(0, gap);
            ImGui::Dummy({draw_key(ui, ImGui::GetCursorScreenPos(), key), 17 * ui.scale});
            gap = 3 * ui.scale;
        }
        ImGui::SameLine(0, 6 * ui.scale);
        const ImVec2 at = ImGui::GetCursorScreenPos();
        ImGui::GetWindowDrawList()->AddText({at.x, std::round(at.y + 2 * ui.scale)}, colour::text,
                                            effect);
        ImGui::Dummy({ImGui::CalcTextSize(effect).x + 3 * ui.scale, 17 * ui.scale});
        gap = 12 * ui.scale;
    }
    ImGui::PopFont();
    ImGui::End();
}

static void draw_problem(Ui &ui)
{
    begin_float(ui, "Problem", {0.5f, 0}, 76 * ui.scale, IM_COL32(128, 38, 36, 245));
    ImGui::Indent(5 * ui.scale);
    ImGui::PushTextWrapPos(0.72f * ui.view_size.x);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(ui.app->problem.message);
    ImGui::PopTextWrapPos();
    ImGui::SameLine(0, 12 * ui.scale);
    if (button(ui, "Dismiss"))
        ui.app->problem.status = LOPE_OK;
    ImGui::End();
}

void draw_viewport(Ui &ui)
{
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    begin_pane(ui, "View", ui.view_corner, ui.view_size, ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar();
    const bool clicked = take_mouse(ui);
    if (ui.tab == "Gait")
        draw_reference(ui);
    if (clicked && ui.rig.picking.empty()) {
        const ImVec2 mouse = ImGui::GetMousePos(), centre = on_screen(ui, 0, 0);
        studio_select(ui.app, studio_pick(ui.app, (mouse.x - centre.x) / ui.view_size.y,
                                          (centre.y - mouse.y) / ui.view_size.y));
    }
    if (ui.tab == "Rig")
        draw_roles(ui, clicked);
    else
        draw_selection(ui);
    ImGui::End();
    draw_toolbars(ui);
    if (!ui.console.open)
        draw_keys(ui);
    if (ui.app->problem.status != LOPE_OK)
        draw_problem(ui);
}
