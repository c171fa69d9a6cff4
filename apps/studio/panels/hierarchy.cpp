/* The scene's nodes, as a tree or as what a search finds. */
#include <algorithm>

#include "ui.h"

struct Tree {
    std::vector<std::vector<int32_t>> children; /* Of each node, after those of the scene. */
    std::vector<int32_t> revealing;             /* The selection's ancestors, when it is new. */
};

static const int deepest = 200;

static void finish_row(Ui &ui, int32_t node)
{
    report_item(ui, node_name(ui, node));
    if (ImGui::IsItemClicked() && !ImGui::IsItemToggledOpen()) {
        studio_select(ui.app, node);
        ui.revealed = ui.search[0] ? ui.revealed : node;
    }
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
        studio_frame(ui.app);
    if (studio_is_animated(ui.app, node))
        ImGui::GetWindowDrawList()->AddCircleFilled(
            {ImGui::GetItemRectMax().x - 8 * ui.scale,
             (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2},
            3 * ui.scale, colour::bright);
}

static void draw_branch(Ui &ui, const Tree &tree, int32_t node, int depth)
{
    const std::vector<int32_t> &children = tree.children[static_cast<size_t>(node) + 1];
    const bool leaf = children.empty() || depth == deepest, selected = node == ui.app->selected;
    if (std::find(tree.revealing.begin(), tree.revealing.end(), node) != tree.revealing.end())
        ImGui::SetNextItemOpen(true);
    ImGui::PushID(node);
    const bool open = ImGui::TreeNodeEx(
        "",
        ImGuiTreeNodeFlags_OpenOnArrow | ImGuiTreeNodeFlags_SpanFullWidth |
            (leaf ? ImGuiTreeNodeFlags_Leaf : 0) | (selected ? ImGuiTreeNodeFlags_Selected : 0),
        "%s", node_name(ui, node).c_str());
    if (selected && !tree.revealing.empty())
        ImGui::SetScrollHereY();
    finish_row(ui, node);
    if (open) {
        for (size_t i = 0; !leaf && i < children.size(); i++)
            draw_branch(ui, tree, children[i], depth + 1);
        ImGui::TreePop();
    }
    ImGui::PopID();
}

static void draw_tree(Ui &ui)
{
    const lope_skeleton *const skeleton = lope_asset_skeleton(lope_console_asset(ui.app->console));
    const int32_t count = lope_skeleton_joint_count(skeleton);
    Tree tree;
    tree.children.resize(static_cast<size_t>(count) + 1);
    for (int32_t node = 0; node < count; node++) {
        const int32_t slot = lope_skeleton_parent(skeleton, node) + 1;
        tree.children[static_cast<size_t>(slot)].push_back(node);
    }
    for (int32_t at = ui.app->selected; ui.revealed != ui.app->selected && at != LOPE_NONE;)
        tree.revealing.push_back(at = lope_skeleton_parent(skeleton, at));
    ui.revealed = ui.app->selected;
    for (const int32_t root : tree.children[0])
        draw_branch(ui, tree, root, 0);
}

static void draw_found(Ui &ui)
{
    lope_scene *const scene = lope_console_scene(ui.app->console);
    const std::vector<Answer> found = ask(ui, {"find", ui.search.data()}).items();
    for (const Answer &path : found) {
        const int32_t node = lope_scene_joint(scene, lope_scene_find(scene, path.text().c_str()));
        ImGui::PushID(node);
        ImGui::TreeNodeEx("",
                          ImGuiTreeNodeFlags_Leaf | ImGuiTreeNodeFlags_NoTreePushOnOpen |
                              ImGuiTreeNodeFlags_SpanFullWidth |
                              (node == ui.app->selected ? ImGuiTreeNodeFlags_Selected : 0),
                          "%s", node_name(ui, node).c_str());
        ImGui::PopID();
        finish_row(ui, node);
        hint(path.text());
    }
    if (found.empty())
        note("No node has that in its name.");
}

void draw_hierarchy(Ui &ui)
{
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputTextWithHint("##search", "Search", ui.search.data(), ui.search.size());
    report_item(ui, "Search");
    ImGui::BeginChild("nodes");
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {2 * ui.scale, 2 * ui.scale});
    (ui.search[0] ? draw_found : draw_tree)(ui);
    ImGui::PopStyleVar();
    ImGui::EndChild();
}
