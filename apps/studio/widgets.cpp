#include <algorithm>
#include <cmath>

#include "ui.h"

#include <imgui_internal.h>

static const float hint_delay = 0.6f; /* Seconds. */

static float label_width()
{
    return 7.2f * ImGui::GetFontSize();
}

void heading(Ui &ui, const char *text)
{
    ImGui::Spacing();
    ImGui::PushFont(ui.bold);
    ImGui::TextUnformatted(text);
    ImGui::PopFont();
}

bool section(Ui &ui, const char *text, bool open)
{
    ImGui::PushFont(ui.bold);
    ImGui::PushStyleColor(ImGuiCol_Header, IM_COL32(44, 48, 57, 255));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {4 * ui.scale, 3 * ui.scale});
    const bool shown = ImGui::CollapsingHeader(text, open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    ImGui::PopFont();
    report_item(ui, text);
    return shown;
}

void note(const std::string &text)
{
    ImGui::PushStyleColor(ImGuiCol_Text, colour::dim);
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

void hint(const std::string &text)
{
    const ImGuiContext &context = *ImGui::GetCurrentContext();
    const bool lingering = context.HoveredId == 0 || context.HoveredIdNotActiveTimer > hint_delay;
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && lingering &&
        !ImGui::IsAnyItemActive())
        ImGui::SetTooltip("%s", text.c_str());
}

/* A long label is cut short, rather than run under its control. */
void begin_row(const char *label, ImU32 tint)
{
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float width = std::min(label_width(), 0.41f * ImGui::GetContentRegionAvail().x);
    const ImVec4 room(at.x, at.y, at.x + width - 2, at.y + ImGui::GetFrameHeight());
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, {at.x, at.y + ImGui::GetStyle().FramePadding.y},
                                        ImGui::GetColorU32(tint), label, nullptr, 0, &room);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::round(width));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

void readout(const char *label, const std::string &value)
{
    begin_row(label);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(value.c_str());
}

bool slider_bar(const char *id, float *value, float low, float high, const char *pattern,
                bool logarithmic)
{
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 end(at.x + ImGui::CalcItemWidth(), at.y + ImGui::GetFrameHeight());
    const auto place = [&](float number) {
        const float share = logarithmic
                                ? std::log(std::max(number, low) / low) / std::log(high / low)
                                : (number - low) / (high - low);
        return std::round(at.x + (end.x - at.x) * std::clamp(share, 0.0f, 1.0f));
    };
    const float zero = place(0), now = place(*value), rounding = ImGui::GetStyle().FrameRounding;
    ImDrawList *const list = ImGui::GetWindowDrawList();
    list->AddRectFilled(at, end, colour::field, rounding);
    list->PushClipRect({std::min(zero, now), at.y}, {std::max(zero, now), end.y}, true);
    list->AddRectFilled(at, end, IM_COL32(47, 86, 142, 255), rounding);
    list->PopClipRect();
    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
    ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, IM_COL32(255, 255, 255, 18));
    ImGui::PushStyleColor(ImGuiCol_FrameBgActive, IM_COL32(255, 255, 255, 30));
    ImGui::PushStyleColor(ImGuiCol_SliderGrab, 0U);
    ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, 0U);
    const bool changed = ImGui::SliderFloat(format("##%s", id).c_str(), value, low, high, pattern,
                                            ImGuiSliderFlags_AlwaysClamp |
                                                (logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
    ImGui::PopStyleColor(5);
    return changed;
}

static void draw_centred(ImVec2 low, ImVec2 high, const std::string &text)
{
    const ImVec2 size = ImGui::CalcTextSize(text.c_str());
    ImGui::GetWindowDrawList()->AddText(
        {std::round(low.x + high.x - size.x) / 2, std::round(low.y + high.y - size.y) / 2},
        ImGui::GetColorU32(ImGuiCol_Text), text.c_str());
}

bool slider(Ui &ui, const char *label, float *value, float low, float high, const char *pattern,
            ImU32 tint)
{
    begin_row(label, tint);
    const bool changed = slider_bar(label, value, low, high, pattern);
    report_item(ui, label);
    return changed;
}

bool check(Ui &ui, const char *label, bool *value)
{
    const bool changed = ImGui::Checkbox(label, value);
    report_item(ui, label);
    return changed;
}

bool choice(Ui &ui, const char *label, int *index, const Words &items)
{
    const auto shown = static_cast<size_t>(*index);
    bool changed = false;
    begin_row(label);
    ImGui::PushID(label);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    report_place(ui, label, at,
                 {at.x + ImGui::GetContentRegionAvail().x, at.y + ImGui::GetFrameHeight()});
    if (ImGui::BeginCombo("", shown < items.size() ? items[shown].c_str() : "",
                          ImGuiComboFlags_HeightLarge)) {
        for (size_t i = 0; i < items.size(); i++) {
            if (ImGui::Selectable(items[i].c_str(), i == shown)) {
                *index = static_cast<int>(i);
                changed = true;
            }
            report_item(ui, items[i]);
        }
        ImGui::EndCombo();
    }
    ImGui::PopID();
    return changed;
}

float share_of_row(int count)
{
    const auto gaps = static_cast<float>(count - 1);
    return (ImGui::GetContentRegionAvail().x - gaps * ImGui::GetStyle().ItemSpacing.x) / (gaps + 1);
}

bool button(Ui &ui, const char *label, float width, bool lit)
{
    if (lit) {
        ImGui::PushStyleColor(ImGuiCol_Button, colour::accent);
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, IM_COL32(82, 143, 226, 255));
    }
    const bool pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor(lit ? 2 : 0);
    report_item(ui, label);
    return pressed;
}

int segments(Ui &ui, const Words &items, int lit, float width)
{
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const int count = static_cast<int>(items.size());
    const float gap = std::round(2 * ui.scale);
    float spare = width - gap * static_cast<float>(count - 1);
    for (const std::string &item : items)
        spare -= ImGui::CalcTextSize(item.c_str()).x;
    const float margin = width > 0 ? spare / static_cast<float>(count) : 2 * padding.x;
    int pressed = -1;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, padding.y});
    for (int i = 0; i < count; i++) {
        const char *const item = items[static_cast<size_t>(i)].c_str();
        if (i > 0)
            ImGui::SameLine(0, gap);
        ImGui::PushID(i);
        if (button(ui, item, ImGui::CalcTextSize(item).x + margin, i == lit))
            pressed = i;
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
    return pressed;
}

float key_width(const Ui &ui, const std::string &key)
{
    ImGui::PushFont(ui.small);
    const float width = std::max(ImGui::CalcTextSize(key.c_str()).x + 8 * ui.scale, 17 * ui.scale);
    ImGui::PopFont();
    return std::round(width);
}

float draw_key(const Ui &ui, ImVec2 corner, const std::string &key)
{
    const ImVec2 high(corner.x + key_width(ui, key), corner.y + std::round(17 * ui.scale));
    ImGui::GetWindowDrawList()->AddRectFilled(corner, high, colour::field, 3 * ui.scale);
    ImGui::GetWindowDrawList()->AddRect(corner, high, IM_COL32(95, 103, 118, 255), 3 * ui.scale);
    ImGui::PushFont(ui.small);
    draw_centred(corner, high, key);
    ImGui::PopFont();
    return high.x - corner.x;
}

bool key_button(Ui &ui, const char *label, const std::string &key, float width)
{
    ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5f});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {8 * ui.scale, 5 * ui.scale});
    const bool pressed = button(ui, label, width);
    ImGui::PopStyleVar(2);
    draw_key(ui,
             {std::round(ImGui::GetItemRectMax().x - key_width(ui, key) - 5 * ui.scale),
              std::round(ImGui::GetItemRectMin().y + 4 * ui.scale)},
             key);
    return pressed;
}

bool menu_item(Ui &ui, const char *label, const char *keys, bool enabled, bool ticked)
{
    const bool chosen = ImGui::MenuItem(label, keys, ticked, enabled);
    report_item(ui, label);
    return chosen;
}

bool begin_pane(Ui &ui, const char *name, ImVec2 corner, ImVec2 size, ImGuiWindowFlags flags)
{
    ui.scope = name;
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    const bool shown = ImGui::Begin(
        name, nullptr,
        flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
            ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus |
            ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
    return shown;
}
