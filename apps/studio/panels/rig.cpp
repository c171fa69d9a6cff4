/* The roles that were found for a character's joints, and correcting them. */
#include <cmath>

#include "ui.h"

/* The selected character, which may be a rider; or else the driven one. */
static studio_character subject(const Ui &ui)
{
    const studio_character selected = studio_character_of(ui.app, ui.app->selected);
    return selected.kind == KIND_RIDER ? selected : studio_character_of(ui.app, ui.app->driven);
}

static ImU32 tint_of(const Answer &role)
{
    const std::string side = role["side"].text();
    return side == "left"    ? colour::left
           : side == "right" ? colour::right
                             : IM_COL32(200, 205, 214, 255);
}

/* "legs.hind_left.upper" gives "Hind left leg: upper", and "tail[2]" gives "Tail 2". */
static std::string role_title(const std::string &role)
{
    const size_t first = role.find('.'), last = role.rfind('.'), bracket = role.find('[');
    if (bracket != std::string::npos)
        return title_of(role.substr(0, bracket)) + " " +
               role.substr(bracket + 1, role.size() - bracket - 2);
    if (first == std::string::npos)
        return title_of(role);
    const std::string title =
        title_of(role.substr(first + 1, last > first ? last - first - 1 : std::string::npos)) +
        " " + role.substr(0, first - 1);
    return last > first ? title + ": " + role.substr(last + 1) : title;
}

static void assign(Ui &ui, const std::string &joint)
{
    if (order(ui, {"rig.set", node_word(subject(ui).node), ui.rig.picking, joint})) {
        ui.rig.picking.clear();
        ui.app->problem.status = LOPE_OK;
    }
}

static void draw_role(Ui &ui, const Answer &role)
{
    const std::string name = role["role"].text();
    const ImVec2 at = ImGui::GetCursorScreenPos();
    if (ImGui::Selectable(("##" + name).c_str(), ui.rig.picking == name)) {
        ui.rig.picking = ui.rig.picking == name ? "" : name;
        ui.rig.selected = ui.app->selected;
        ui.app->paused = true; /* A moving joint is hard to hit. */
    }
    report_item(ui, name);
    if (ImGui::IsItemHovered())
        ui.rig.hovered = name;
    ImDrawList *const list = ImGui::GetWindowDrawList();
    list->AddCircleFilled({at.x + 4 * ui.scale, at.y + ImGui::GetFontSize() / 2}, 3.5f * ui.scale,
                          tint_of(role));
    list->AddText({at.x + 15 * ui.scale, at.y}, colour::dim, role_title(name).c_str());
    const std::string joint =
        role["node"] ? node_name(ui, static_cast<int32_t>(role["node"].number())) : "none";
    list->AddText({at.x + 158 * ui.scale, at.y},
                  role["set"].flag() ? colour::warning
                  : role["node"]     ? colour::text
                                     : colour::dim,
                  joint.c_str());
}

void draw_rig(Ui &ui)
{
    const studio_character who = subject(ui);
    ui.rig.hovered.clear();
    if (who.kind == KIND_NONE) {
        offer_character(ui,
                        "No rig has been found yet. If none can be, drop a rig map on the window.");
        return;
    }
    /* A joint may be picked in the hierarchy too. */
    if (!ui.rig.picking.empty() && ui.app->selected != ui.rig.selected &&
        ui.app->selected != LOPE_NONE)
        assign(ui, node_word(ui.app->selected));
    ui.rig.selected = ui.app->selected;
    ImGui::PushFont(ui.bold);
    ImGui::TextUnformatted(node_name(ui, who.node).c_str());
    ImGui::PopFont();
    note("To correct a role, click it, and then its joint on the model or in the hierarchy.");
    ImGui::Separator();
    for (const Answer &role : ask(ui, {"rig.get", node_word(who.node)}).items())
        draw_role(ui, role);
}

void draw_rig_footer(Ui &ui)
{
    const studio_character who = subject(ui);
    const float width = share_of_row(3);
    ImGui::BeginDisabled(ui.rig.picking.empty());
    if (button(ui, "Has no joint", width))
        assign(ui, "");
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::BeginDisabled(who.kind == KIND_NONE);
    if (button(ui, "Find afresh", width))
        order(ui, {"rig.reset", node_word(who.node)});
    ImGui::SameLine();
    if (button(ui, "Save rig map...", width))
        save_rig_map(ui, who.node);
    ImGui::EndDisabled();
}

static float from_mouse(ImVec2 at)
{
    return std::hypot(at.x - ImGui::GetMousePos().x, at.y - ImGui::GetMousePos().y);
}

/* Draws the character's bones, and gives the joint that the pointer is on, or LOPE_NONE. */
static int32_t draw_joints(Ui &ui, int32_t owner)
{
    const lope_skeleton *const skeleton = lope_asset_skeleton(lope_console_asset(ui.app->console));
    ImDrawList *const list = ImGui::GetWindowDrawList();
    int32_t nearest = LOPE_NONE;
    float distance =
        ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) ? 14 * ui.scale : 0;
    for (int32_t node = 0; node < lope_skeleton_joint_count(skeleton); node++) {
        ImVec2 at, above;
        const int32_t parent = lope_skeleton_parent(skeleton, node);
        if (studio_character_of(ui.app, node).node != owner || !studio_is_joint(ui.app, node) ||
            !node_on_screen(ui, node, &at))
            continue;
        if (studio_is_joint(ui.app, parent) && node_on_screen(ui, parent, &above))
            list->AddLine(above, at, IM_COL32(255, 255, 255, 150), 1.5f * ui.scale);
        list->AddCircleFilled(at, 2.5f * ui.scale, IM_COL32_WHITE);
        report_place(ui, node_name(ui, node), {at.x - 1, at.y - 1}, {at.x + 1, at.y + 1});
        if (from_mouse(at) < distance) {
            distance = from_mouse(at);
            nearest = node;
        }
    }
    return nearest;
}

void draw_roles(Ui &ui, bool clicked)
{
    const studio_character who = subject(ui);
    if (who.kind == KIND_NONE)
        return;
    const int32_t pointed = draw_joints(ui, who.node);
    std::string tag = pointed == LOPE_NONE ? "" : node_name(ui, pointed);
    int32_t tagged = pointed;
    ImVec2 at;
    for (const Answer &role : ask(ui, {"rig.get", node_word(who.node)}).items()) {
        const auto node = static_cast<int32_t>(role["node"].number());
        const std::string name = role["role"].text();
        if (!role["node"] || !node_on_screen(ui, node, &at))
            continue;
        const bool lit = name == ui.rig.hovered || name == ui.rig.picking;
        ImGui::GetWindowDrawList()->AddCircleFilled(at, (lit ? 9 : 6) * ui.scale,
                                                    lit ? colour::warning : colour::bar);
        ImGui::GetWindowDrawList()->AddCircleFilled(at, 4.5f * ui.scale, tint_of(role));
        if (node == pointed || (lit && pointed == LOPE_NONE)) {
            tag = node_name(ui, node) + "  \u2014  " + role_title(name);
            tagged = node;
        }
    }
    if (node_on_screen(ui, tagged, &at))
        draw_tag(ui, at, tag);
    if (ui.rig.picking.empty())
        return;
    draw_tag(ui, {ui.view_corner.x, ui.view_corner.y + 60 * ui.scale},
             "Click the joint for \u201C" + role_title(ui.rig.picking) + "\u201D, or press Escape");
    if (clicked && pointed != LOPE_NONE)
        assign(ui, node_word(pointed));
}
