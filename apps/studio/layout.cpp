/* The window's panes: the scene on the left, the view in the middle, and the tools on the right. */
#include <algorithm>
#include <cmath>

#include "ui.h"

struct Tab {
    const char *name;
    void (*draw)(Ui &);
    void (*footer)(Ui &); /* One row, which does not scroll; or null. */
};

static const std::array<Tab, 6> tabs = {{
    {"Drive", draw_drive, nullptr},
    {"Gait", draw_gait, draw_gait_footer},
    {"Horse", draw_horse, nullptr},
    {"Clips", draw_clips, nullptr},
    {"Rig", draw_rig, draw_rig_footer},
    {"Crowd", draw_crowd, nullptr},
}};

/* A tab brings what it is about into view. */
static void turn_to(Ui &ui, const std::string &name)
{
    ui.tab = name;
    ui.rig.picking.clear();
    studio_gather(ui.app, static_cast<studio_crowd_kind>(ui.crowd.kind),
                  name == "Crowd" ? ui.crowd.count : 0);
    if (name == "Gait" || name == "Horse")
        studio_drive(ui.app,
                     studio_character_for(ui.app, name == "Gait" ? KIND_BIPED : KIND_HORSE).node);
    if (name == "Rig")
        studio_frame(ui.app);
}

static void draw_tab_strip(Ui &ui)
{
    ImDrawList *const list = ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetWindowPos();
    const ImVec2 size(ImGui::GetWindowWidth() / static_cast<float>(tabs.size()),
                      std::round(32 * ui.scale));
    list->PushClipRectFullScreen();
    list->AddRectFilled(corner, {corner.x + ImGui::GetWindowWidth(), corner.y + size.y},
                        colour::bar);
    ImGui::PushFont(ui.bold);
    ImVec2 at = corner;
    for (const Tab &tab : tabs) {
        ImGui::SetCursorScreenPos(at);
        if (ImGui::InvisibleButton(tab.name, size) && ui.tab != tab.name)
            turn_to(ui, tab.name);
        report_item(ui, tab.name);
        const bool lit = ui.tab == tab.name;
        if (lit) {
            list->AddRectFilled(at, {at.x + size.x, at.y + size.y}, colour::panel);
            list->AddRectFilled(at, {at.x + size.x, at.y + 2 * ui.scale}, colour::accent);
        }
        const ImVec2 text = ImGui::CalcTextSize(tab.name);
        list->AddText(
            {std::round(at.x + (size.x - text.x) / 2), std::round(at.y + (size.y - text.y) / 2)},
            lit || ImGui::IsItemHovered() ? colour::text : colour::dim, tab.name);
        at.x += size.x;
    }
    ImGui::PopFont();
    list->PopClipRect();
}

/* Its scroll bar lies at the pane's edge, outside the padding. */
static void begin_scrolling(const char *name, float spare)
{
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    ImGui::SetCursorPos({0, ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y});
    ImGui::BeginChild(
        name, {ImGui::GetWindowWidth(), padding.y - spare + ImGui::GetContentRegionAvail().y},
        false, ImGuiWindowFlags_AlwaysUseWindowPadding);
}

static void draw_tools(Ui &ui, ImVec2 corner, ImVec2 size)
{
    if (!ui.wanted_tab.empty())
        turn_to(ui, ui.wanted_tab);
    ui.wanted_tab.clear();
    begin_pane(ui, "Tabs", corner, size);
    draw_tab_strip(ui);
    const Tab &tab = *std::find_if(tabs.begin(), tabs.end(),
                                   [&](const Tab &each) { return ui.tab == each.name; });
    ui.scope = tab.name;
    begin_scrolling(tab.name, tab.footer ? ImGui::GetFrameHeight() + 16 * ui.scale : 0);
    tab.draw(ui);
    ImGui::EndChild();
    if (tab.footer) {
        ImGui::Separator();
        tab.footer(ui);
    }
    ImGui::End();
}

static void draw_titled(Ui &ui, const char *name, ImVec2 corner, ImVec2 size, void (*draw)(Ui &))
{
    const float height = std::round(32 * ui.scale);
    begin_pane(ui, name, corner, size);
    ImDrawList *const list = ImGui::GetWindowDrawList();
    list->PushClipRectFullScreen();
    list->AddRectFilled(corner, {corner.x + size.x, corner.y + height}, colour::bar);
    list->PopClipRect();
    ImGui::PushFont(ui.bold);
    ImGui::TextUnformatted(name);
    ImGui::PopFont();
    ImGui::SetCursorPosY(height + ImGui::GetStyle().ItemSpacing.y);
    begin_scrolling("body", 0);
    draw(ui);
    ImGui::EndChild();
    ImGui::End();
}

static void draw_status(Ui &ui, ImVec2 corner, ImVec2 size)
{
    const studio &app = *ui.app;
    const std::string figures =
        format("%.2f s     %.1f ms a frame", lope_scene_time(lope_console_scene(app.console)),
               ui.times.whole);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colour::bar);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10 * ui.scale, 5 * ui.scale});
    begin_pane(ui, "Status", corner, size);
    ImGui::PushFont(ui.small);
    const float right = size.x - ImGui::CalcTextSize(figures.c_str()).x - 10 * ui.scale;
    const studio_line last =
        app.log_count > 0 ? app.log[(app.log_count - 1) % LOG_LINES] : studio_line{};
    ImGui::PushClipRect(corner, {corner.x + right - 20 * ui.scale, corner.y + size.y}, true);
    ImGui::TextColored(
        ImColor(last.tone == TONE_ERROR     ? colour::error
                : last.tone == TONE_WARNING ? colour::warning
                                            : colour::dim),
        "%s",
        last.text
            ? last.text
            : "Drop a model, a tuning or a reference image on the window. F1 lists the keys.");
    ImGui::PopClipRect();
    ImGui::SameLine(right);
    ImGui::TextDisabled("%s", figures.c_str());
    ImGui::PopFont();
    ImGui::End();
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
}

void draw_layout(Ui &ui)
{
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float top = draw_menus(ui), status = std::round(23 * ui.scale);
    const float left = std::round(std::min(240 * ui.scale, 0.24f * window.x));
    const float right = std::round(std::min(336 * ui.scale, 0.34f * window.x));
    const float height = std::max(window.y - top - status, 2.0f), upper = std::round(0.5f * height);
    ui.view_corner = {left, top};
    ui.view_size = {std::max(window.x - left - right, 1.0f), height};
    draw_titled(ui, "Hierarchy", {0, top}, {left, upper}, draw_hierarchy);
    draw_titled(ui, "Inspector", {0, top + upper}, {left, height - upper}, draw_inspector);
    draw_tools(ui, {window.x - right, top}, {right, height});
    draw_viewport(ui);
    draw_status(ui, {0, top + height}, {window.x, status});
    if (ui.console.open)
        draw_console(ui);
    draw_dialogs(ui);
    if (!ImGui::IsAnyItemActive())
        ui.drag_step = -1;
}
