/* The selected node: where it is, and what animates it. */
#include <algorithm>
#include <cmath>
#include <map>

#include "ui.h"

static const Words &component_kinds()
{
    static const Words words = {"rotate", "hover", "bob", "spin", "oscillate"};
    return words;
}

static bool drag_vector(Ui &ui, const char *label, std::array<float, 3> &values, float speed,
                        const char *pattern)
{
    begin_row(label);
    ImGui::PushID(label);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemInnerSpacing, {2 * ui.scale, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    const bool changed = ImGui::DragFloat3("", values.data(), speed, 0, 0, pattern,
                                           ImGuiSliderFlags_NoRoundToFormat);
    ImGui::PopStyleVar(2);
    ImGui::PopID();
    report_item(ui, label);
    return changed;
}

/* What is edited is where the node is placed, which animation starts from. */
static void draw_transform(Ui &ui, const std::string &node)
{
    const lope_transform placed = studio_placement(ui.app, ui.app->selected);
    const lope_vec3 t = placed.translation, s = placed.scale;
    const lope_quat q = placed.rotation;
    std::array<float, 3> position = {t.x, t.y, t.z}, scale = {s.x, s.y, s.z};
    if (drag_vector(ui, "Position", position, 0.005f * ui.app->view.span, "%.2f"))
        order_dragged(ui,
                      {"node.move", node, word(position[0]), word(position[1]), word(position[2])});
    /* Yaw, then pitch, then roll. A change turns the node about its own axis. */
    const float degrees = 57.29578f;
    const std::array<float, 3> angles = {
        degrees * std::asin(std::clamp(2 * (q.w * q.x - q.y * q.z), -1.0f, 1.0f)) + 0.0f,
        degrees * std::atan2(2 * (q.w * q.y + q.x * q.z), 1 - 2 * (q.x * q.x + q.y * q.y)) + 0.0f,
        degrees * std::atan2(2 * (q.w * q.z + q.x * q.y), 1 - 2 * (q.x * q.x + q.z * q.z)) + 0.0f};
    std::array<float, 3> turned = angles;
    const std::array<const char *, 3> axes = {"-1,0,0", "0,-1,0", "0,0,-1"};
    const bool turning = drag_vector(ui, "Rotation", turned, 0.5f, "%.0f\u00B0");
    for (size_t i = 0; turning && i < axes.size(); i++)
        if (turned.at(i) != angles.at(i))
            order_dragged(ui, {"node.turn", node, axes.at(i), word(turned.at(i) - angles.at(i))});
    if (drag_vector(ui, "Scale", scale, 0.005f, "%.2f"))
        order_dragged(ui, {"node.scale", node, word(scale[0]), word(scale[1]), word(scale[2])});
}

/* The new value, or empty if it was left alone. */
static std::string edit_property(Ui &ui, const std::string &kind, const std::string &name,
                                 const Answer &value)
{
    const studio_property property =
        studio_describe_property(("anim." + kind).c_str(), name.c_str());
    const std::string label = title_of(name);
    if (value.type() == JSON_TRUE || value.type() == JSON_FALSE) {
        bool on = value.flag();
        return check(ui, label.c_str(), &on) ? word(on) : "";
    }
    if (property.words) {
        Words words;
        for (const char *const *at = property.words; *at; at++)
            words.emplace_back(*at);
        int index =
            static_cast<int>(std::find(words.begin(), words.end(), value.text()) - words.begin());
        if (static_cast<size_t>(index) == words.size())
            words.push_back(value.text());
        return choice(ui, label.c_str(), &index, words) ? words[static_cast<size_t>(index)] : "";
    }
    float number = value.number();
    begin_row(label.c_str());
    const bool changed =
        ImGui::DragFloat(("##" + name).c_str(), &number, 0.005f * std::max(std::fabs(number), 1.0f),
                         static_cast<float>(property.least), static_cast<float>(property.most),
                         "%.2f", ImGuiSliderFlags_AlwaysClamp);
    report_item(ui, label);
    hint(label + (property.unit ? format(", in %s", property.unit) : ""));
    return changed ? word(number) : "";
}

static void draw_driver(Ui &ui, const std::string &node, const Answer &driver, int ordinal)
{
    const std::string kind = driver["kind"].text(),
                      name = ordinal > 1 ? kind + word(ordinal) : kind;
    const bool component = std::count(component_kinds().begin(), component_kinds().end(), kind) > 0;
    if (!section(ui, title_of(name).c_str()))
        return;
    ImGui::PushID(name.c_str());
    for (const std::string &key : driver.keys()) {
        const Answer value = driver[key.c_str()];
        if (key == "kind" || key == "path" || value.type() == JSON_OBJECT)
            continue;
        if (!component)
            readout(title_of(key).c_str(), value.type() == JSON_REAL
                                               ? format("%.2f", value.number())
                                           : value.type() == JSON_FALSE ? "no"
                                           : value.flag()               ? "yes"
                                                                        : value.text());
        else if (const std::string text = edit_property(ui, kind, key, value); !text.empty())
            order_dragged(ui, {"anim.set", node, name, key, text});
    }
    if (component && button(ui, "Remove", -FLT_MIN))
        order(ui, {"anim.remove", node, name});
    ImGui::PopID();
}

void draw_inspector(Ui &ui)
{
    const int32_t selected = ui.app->selected;
    if (selected == LOPE_NONE) {
        note("Click a model in the view, or a node above, to inspect it.");
        return;
    }
    const std::string node = node_word(selected);
    lope_scene *const scene = lope_console_scene(ui.app->console);
    std::array<char, 256> path{};
    lope_scene_path(scene, lope_scene_node(scene, selected), path.data(), path.size());
    ImGui::PushFont(ui.bold);
    ImGui::TextUnformatted(node_name(ui, selected).c_str());
    ImGui::PopFont();
    report_item(ui, node_name(ui, selected));
    hint(path.data());
    ImGui::SameLine();
    ImGui::TextDisabled("%s", node.c_str());
    draw_transform(ui, node);
    std::map<std::string, int> counts;
    for (const Answer &driver : ask(ui, {"anim.list", node}).items())
        if (driver["path"].text() == path.data())
            draw_driver(ui, node, driver, ++counts[driver["kind"].text()]);
    ImGui::Spacing();
    const float width = share_of_row(counts.empty() ? 1 : 2);
    if (button(ui, counts.empty() ? "Add a component" : "Add...", width))
        ImGui::OpenPopup("components");
    if (!counts.empty()) {
        ImGui::SameLine();
        if (button(ui, "Stop all", width))
            order(ui, {"anim.stop", node});
    }
    if (!ImGui::BeginPopup("components"))
        return;
    for (const std::string &kind : component_kinds())
        if (menu_item(ui, title_of(kind).c_str()))
            order(ui, {"anim." + kind, node});
    ImGui::EndPopup();
}
