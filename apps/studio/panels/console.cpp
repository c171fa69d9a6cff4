/* The console: commands and Lua, with history and completion. */
#include <algorithm>
#include <cmath>

#include "ui.h"

void toggle_console(Ui &ui)
{
    ui.console.open = !ui.console.open;
    ui.console.wants_focus = ui.console.open;
    ui.console.lines_seen = -1;
}

static void replace_from(ImGuiInputTextCallbackData *data, int start, int end,
                         const std::string &text)
{
    data->DeleteChars(start, end - start);
    data->InsertChars(start, text.c_str());
    data->CursorPos = data->SelectionStart = data->SelectionEnd =
        start + static_cast<int>(text.size());
}

/* Fills in as much as all the offers share, and lists them if that adds nothing. */
static void complete(Ui &ui, ImGuiInputTextCallbackData *data)
{
    Words offers;
    const std::string line(data->Buf, static_cast<size_t>(data->CursorPos));
    const size_t start = lope_console_complete(
        ui.app->console, line.c_str(),
        [](void *user, const char *offer) { static_cast<Words *>(user)->emplace_back(offer); },
        &offers);
    if (offers.empty())
        return;
    std::string shared = offers[0], all;
    for (const std::string &offer : offers) {
        shared.erase(std::mismatch(shared.begin(), shared.end(), offer.begin(), offer.end()).first,
                     shared.end());
        all += offer + "  ";
    }
    if (offers.size() == 1 && !shared.empty() && shared.back() != '/' && shared.back() != '=')
        shared += ' ';
    if (offers.size() == 1 || shared.size() > line.size() - start)
        replace_from(data, static_cast<int>(start), data->CursorPos, shared);
    else
        studio_log(ui.app, TONE_PLAIN, all.c_str());
}

static int edit_line(ImGuiInputTextCallbackData *data)
{
    Ui &ui = *static_cast<Ui *>(data->UserData);
    ConsolePanel &console = ui.console;
    if (data->EventFlag == ImGuiInputTextFlags_CallbackCompletion) {
        complete(ui, data);
        return 0;
    }
    if (data->EventKey == ImGuiKey_UpArrow)
        console.recalled -= console.recalled > 0;
    else
        console.recalled += console.recalled < console.history.size();
    replace_from(data, 0, data->BufTextLen,
                 console.recalled < console.history.size() ? console.history[console.recalled]
                                                           : "");
    return 0;
}

static void draw_log(Ui &ui)
{
    static const std::array<ImU32, 4> tints = {colour::text, colour::bright, colour::warning,
                                               colour::error};
    const studio &app = *ui.app;
    ImGui::BeginChild("log", {0, -ImGui::GetFrameHeightWithSpacing()});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 2 * ui.scale});
    note("'help' lists the commands, Tab completes, and 'lua' runs Lua. Try: anim.rotate \"Main "
         "Camera\" up 30");
    for (int64_t i = std::max<int64_t>(app.log_count - LOG_LINES, 0); i < app.log_count; i++) {
        const studio_line &line = app.log[i % LOG_LINES];
        ImGui::PushStyleColor(ImGuiCol_Text, tints.at(line.tone));
        ImGui::TextWrapped("%s%s", line.tone == TONE_TYPED ? "> " : "", line.text);
        ImGui::PopStyleColor();
    }
    ImGui::PopStyleVar();
    if (ui.console.lines_seen != app.log_count)
        ImGui::SetScrollHereY(1);
    ui.console.lines_seen = app.log_count;
    ImGui::EndChild();
}

void draw_console(Ui &ui)
{
    ConsolePanel &console = ui.console;
    const float height = std::round(0.38f * ui.view_size.y);
    ui.scope = "Console";
    ImGui::SetNextWindowPos({ui.view_corner.x, ui.view_corner.y + ui.view_size.y - height});
    ImGui::SetNextWindowSize({ui.view_size.x, height});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, IM_COL32(20, 22, 26, 240));
    ImGui::PushStyleColor(ImGuiCol_FrameBg, IM_COL32(41, 45, 53, 255));
    ImGui::Begin("Console", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PushFont(ui.mono);
    draw_log(ui);
    if (console.wants_focus && !dialog_is_open(ui))
        ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered = ImGui::InputText("##line", console.line.data(), console.line.size(),
                                          ImGuiInputTextFlags_EnterReturnsTrue |
                                              ImGuiInputTextFlags_CallbackCompletion |
                                              ImGuiInputTextFlags_CallbackHistory,
                                          edit_line, &ui);
    report_item(ui, "Line");
    console.wants_focus = entered;
    if (entered && console.line[0]) {
        if (console.history.empty() || console.history.back() != console.line.data())
            console.history.emplace_back(console.line.data());
        console.recalled = console.history.size();
        console.line[0] = '\0';
        studio_type(ui.app, console.history.back().c_str());
    }
    ImGui::PopFont();
    ImGui::End();
    ImGui::PopStyleColor(2);
}
