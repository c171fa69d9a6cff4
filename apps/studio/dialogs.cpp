/* The modal windows: choosing a file, and the question before work is lost. */
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <strings.h>

#include "ui.h"

namespace fs = std::filesystem;

static void set_name(FileDialog &dialog, const std::string &name)
{
    snprintf(dialog.name.data(), dialog.name.size(), "%s", name.c_str());
    dialog.replacing.clear();
}

void choose_file(Ui &ui, FileRequest request)
{
    std::error_code ignored;
    FileDialog &dialog = ui.dialog;
    if (dialog.folder.empty())
        dialog.folder = fs::current_path(ignored);
    dialog.listed.clear();
    set_name(dialog, request.name);
    dialog.request = std::move(request);
    ui.app->problem.status = LOPE_OK;
}

bool dialog_is_open(const Ui &ui)
{
    return ui.dialog.request.take || ui.question.then || ui.help;
}

static bool suits(const FileRequest &request, const fs::path &path)
{
    return request.extensions.empty() ||
           std::any_of(request.extensions.begin(), request.extensions.end(),
                       [&](const std::string &extension) {
                           return strcasecmp(path.extension().c_str(), extension.c_str()) == 0;
                       });
}

static void list_folder(FileDialog &dialog)
{
    std::error_code fault, ignored;
    dialog.listed = dialog.folder;
    dialog.entries.clear();
    for (fs::directory_iterator at(dialog.folder, fault), end; !fault && at != end;
         at.increment(fault)) {
        const std::string name = at->path().filename();
        const bool file = !at->is_directory(ignored);
        if (name[0] != '.' && (!file || suits(dialog.request, at->path())))
            dialog.entries.emplace_back(file, name);
    }
    std::sort(dialog.entries.begin(), dialog.entries.end());
}

/* True if a file was double-clicked. */
static bool draw_entries(Ui &ui)
{
    FileDialog &dialog = ui.dialog;
    bool taken = false;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, colour::field);
    ImGui::BeginChild("entries", {0, 240 * ui.scale}, false,
                      ImGuiWindowFlags_AlwaysUseWindowPadding);
    for (const auto &[file, name] : dialog.entries) {
        ImGui::PushStyleColor(ImGuiCol_Text, file ? colour::text : colour::bright);
        const bool clicked = ImGui::Selectable(
            (file ? name : name + "/").c_str(), name == dialog.name.data(),
            ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups);
        ImGui::PopStyleColor();
        report_item(ui, name);
        if (clicked && file) {
            set_name(dialog, name);
            taken = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        } else if (clicked && !ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
            dialog.folder = fs::path(dialog.folder) / name;
        }
    }
    if (dialog.entries.empty())
        note("Nothing suitable is in this folder.");
    ImGui::EndChild();
    ImGui::PopStyleColor();
    return taken;
}

/* The path to use; or empty, if the name led to a folder or would replace a file unasked. */
static std::string resolve(FileDialog &dialog)
{
    const FileRequest &request = dialog.request;
    const bool writing = !request.name.empty();
    std::string name = dialog.name.data();
    if (name.rfind("builtin:", 0) == 0 && !writing)
        return name;
    if (const char *home = getenv("HOME"); home && name.rfind("~/", 0) == 0)
        name.replace(0, 1, home);
    std::error_code ignored;
    fs::path path = (fs::path(dialog.folder) / name).lexically_normal();
    if (fs::is_directory(path, ignored) && !(request.folders && (writing || name.empty()))) {
        dialog.folder = path.has_filename() ? path : path.parent_path();
        set_name(dialog, request.name);
        return "";
    }
    if (writing && !suits(request, path))
        path += request.extensions[0];
    if (writing && fs::exists(path, ignored) && dialog.replacing != path) {
        dialog.replacing = path;
        return "";
    }
    return path;
}

static bool begin_modal(Ui &ui, const char *name, const char *title, float width)
{
    if (!ImGui::IsPopupOpen(name))
        ImGui::OpenPopup(name);
    ui.scope = name;
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({width * ui.scale, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {16 * ui.scale, 12 * ui.scale});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 6 * ui.scale);
    const bool shown = ImGui::BeginPopupModal(
        name, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(2);
    if (shown)
        heading(ui, title);
    return shown;
}

/* Right-aligned, with the last one lit. Escape presses the first. Gives the one pressed, or -1. */
static int draw_buttons(Ui &ui, const Words &labels)
{
    const float width = 96 * ui.scale, gap = ImGui::GetStyle().ItemSpacing.x;
    int pressed = ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape), false) ? 0 : -1;
    ImGui::Spacing();
    ImGui::SetCursorPosX(ImGui::GetWindowContentRegionMax().x + gap -
                         (width + gap) * static_cast<float>(labels.size()));
    for (size_t i = 0; i < labels.size(); i++) {
        if (i > 0)
            ImGui::SameLine();
        if (button(ui, labels[i].c_str(), width, i + 1 == labels.size()))
            pressed = static_cast<int>(i);
    }
    return pressed;
}

static void draw_file_dialog(Ui &ui)
{
    FileDialog &dialog = ui.dialog;
    if (!begin_modal(ui, "Files", dialog.request.title.c_str(), 560))
        return;
    if (dialog.listed != dialog.folder)
        list_folder(dialog);
    if (button(ui, "Up"))
        dialog.folder = fs::path(dialog.folder).parent_path();
    ImGui::SameLine();
    ImGui::TextDisabled("%s", dialog.folder.c_str());
    bool accepted = draw_entries(ui);
    if (ImGui::IsWindowAppearing() ||
        (!ImGui::IsAnyItemActive() && ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter))))
        ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool writing = !dialog.request.name.empty();
    accepted |= ImGui::InputTextWithHint(
        "##name",
        dialog.request.folders ? "A name or a path; leave it empty for this folder"
                               : "A name or a path",
        dialog.name.data(), dialog.name.size(),
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    report_item(ui, "Name");
    if (ImGui::IsItemEdited() && !accepted)
        dialog.replacing.clear();
    if (!dialog.replacing.empty())
        ImGui::TextColored(ImColor(colour::warning), "%s is there already.",
                           file_name(dialog.replacing.c_str()).c_str());
    const int pressed = draw_buttons(ui, {"Cancel", !writing                   ? "Open"
                                                    : dialog.replacing.empty() ? "Save"
                                                                               : "Replace"});
    const std::string path = accepted || pressed == 1 ? resolve(dialog) : "";
    FileRequest finished;
    if (pressed == 0 || !path.empty()) {
        std::swap(finished, dialog.request);
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    if (!path.empty())
        finished.take(path);
}

static void draw_question(Ui &ui)
{
    const bool reloading = !ui.question.changed.empty();
    const std::string title =
        reloading ? ui.question.changed + " has changed. Reload it?" : "Save your changes?";
    if (!begin_modal(ui, "Unsaved", title.c_str(), 400))
        return;
    const bool both = ui.question.scene && ui.question.tuning;
    note(format("%s changes that are not saved.", both ? "The scene and the tuning have"
                                                  : ui.question.scene ? "The scene has"
                                                                      : "The tuning has"));
    const int pressed = draw_buttons(ui, reloading ? Words{"Keep mine", "Reload"}
                                                   : Words{"Cancel", "Don't save", "Save"});
    Question asked;
    if (pressed >= 0) {
        std::swap(asked, ui.question);
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    if (pressed == 1)
        asked.then();
    else if (pressed == 2)
        save_unsaved(ui, asked.scene, asked.tuning, asked.then);
}

static void draw_help_dialog(Ui &ui)
{
    if (!begin_modal(ui, "Help", "Keys, mouse and gamepad", 660))
        return;
    draw_help(ui);
    if (draw_buttons(ui, {"Close"}) == 0) {
        ui.help = false;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void draw_dialogs(Ui &ui)
{
    if (ui.question.then)
        draw_question(ui);
    else if (ui.dialog.request.take)
        draw_file_dialog(ui);
    else if (ui.help)
        draw_help_dialog(ui);
}
