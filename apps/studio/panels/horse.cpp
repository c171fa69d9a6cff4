/* A horse: its gait and actions, its footfalls, its rider and its look. */
#include <algorithm>
#include <cmath>
#include <random>

#include "ui.h"

static const Words &gaits()
{
    static const Words words = {"back", "idle", "walk", "trot", "canter", "gallop"};
    return words;
}

static void draw_gaits(Ui &ui, const std::string &node, const Answer &state)
{
    Words titles;
    std::transform(gaits().begin(), gaits().end(), std::back_inserter(titles), title_of);
    const auto lit =
        std::find(gaits().begin(), gaits().end(), state["gait"].text()) - gaits().begin();
    const int pressed =
        segments(ui, titles, static_cast<int>(lit), ImGui::GetContentRegionAvail().x);
    if (pressed >= 0)
        order(ui, {"horse.gait", node, gaits()[static_cast<size_t>(pressed)]});
}

/* The bank lasts as long as the turn that it is given with. */
static void draw_turns(Ui &ui, const std::string &node)
{
    slider(ui, "Extra bank", &ui.horse.bank, 0, 1, "%.2f");
    hint("Added to the lean that the speed calls for, in the turns below");
    begin_row("Turn 90\u00B0");
    const int way = segments(ui, {"Left", "Right"}, -1, ImGui::GetContentRegionAvail().x);
    const float sign = way == 0 ? 1 : -1;
    if (way >= 0)
        order(ui, {"horse.turn", node, word(90 * sign), word(ui.horse.bank * sign)});
}

static bool is_down(const studio_chart &chart, int leg, int age)
{
    return chart.down[(chart.oldest + age) % CHART_SAMPLES] >> leg & 1;
}

static void draw_stances(const studio_chart &chart, int leg, ImVec2 low, ImVec2 high)
{
    const float step = (high.x - low.x) / static_cast<float>(CHART_SAMPLES);
    for (int from = 0, to = 0; from < CHART_SAMPLES; from = to + 1) {
        for (to = from; to < CHART_SAMPLES && is_down(chart, leg, to);)
            to++;
        if (to > from)
            ImGui::GetWindowDrawList()->AddRectFilled(
                {low.x + step * static_cast<float>(from), low.y},
                {low.x + step * static_cast<float>(to), high.y},
                leg % 2 ? colour::right : colour::left, 2);
    }
}

static void draw_bob(const studio_chart &chart, ImVec2 low, ImVec2 high, float thickness)
{
    const auto [least, most] = std::minmax_element(std::begin(chart.bob), std::end(chart.bob));
    const float range = std::max(*most - *least, 0.1f), middle = (*most + *least) / 2;
    std::array<ImVec2, CHART_SAMPLES> points;
    for (int i = 0; i < CHART_SAMPLES; i++)
        points.at(static_cast<size_t>(i)) = {
            low.x + (high.x - low.x) * static_cast<float>(i) / (CHART_SAMPLES - 1),
            low.y + (high.y - low.y) *
                        (0.5f - (chart.bob[(chart.oldest + i) % CHART_SAMPLES] - middle) / range)};
    ImGui::GetWindowDrawList()->AddPolyline(points.data(), CHART_SAMPLES, colour::text, 0,
                                            thickness);
}

/* The last four seconds: a bar while each hoof is down, forelegs first, over the body's bob. */
static void draw_chart(Ui &ui)
{
    const studio_chart &chart = ui.app->chart;
    const int legs = std::max(chart.leg_count, 4), pairs = legs / 2;
    const float row = 16 * ui.scale, pad = 6 * ui.scale, bob = 28 * ui.scale;
    const ImVec2 low = ImGui::GetCursorScreenPos();
    ImGui::Dummy(
        {ImGui::GetContentRegionAvail().x, row * static_cast<float>(legs) + bob + 2 * pad});
    report_item(ui, "Chart");
    const ImVec2 high = ImGui::GetItemRectMax();
    const float start = low.x + 70 * ui.scale;
    ImDrawList *const list = ImGui::GetWindowDrawList();
    list->AddRectFilled(low, high, colour::field, 4 * ui.scale);
    ImGui::PushFont(ui.small);
    float y = low.y + pad;
    for (int i = 0; i < legs; i++, y += row) {
        const int pair = pairs - 1 - i / 2, leg = 2 * pair + i % 2;
        const char *const place = pair == 0 ? "hind" : pair == pairs - 1 ? "fore" : "mid";
        list->AddText({low.x + pad, y}, colour::dim,
                      format("%s %s", leg % 2 ? "Right" : "Left", place).c_str());
        draw_stances(chart, leg, {start, y + 2 * ui.scale}, {high.x - pad, y + row - 3 * ui.scale});
    }
    list->AddText({low.x + pad, y + 7 * ui.scale}, colour::dim, "Bob");
    draw_bob(chart, {start, y + 2 * ui.scale}, {high.x - pad, y + bob}, 1.3f * ui.scale);
    ImGui::PopFont();
}

static void draw_figures(Ui &ui, const Answer &state, const Answer &rider)
{
    const std::vector<std::pair<const char *, std::string>> figures = {
        {"Phase", format("%.2f", state["phase"].number())},
        {"Bob", format("%+.1f cm", 100 * state["bob"].number())},
        {"Stride time", format("%.2f s", state["stride_time"].number())},
        {"Rein tension", rider ? format("%.2f", rider["rein_tension"].number()) : "no rider"}};
    const float start = ImGui::GetCursorPosX(), width = ImGui::GetContentRegionAvail().x / 4;
    for (size_t i = 0; i < figures.size(); i++) {
        if (i > 0)
            ImGui::SameLine(start + width * static_cast<float>(i));
        ImGui::BeginGroup();
        ImGui::PushFont(ui.small);
        ImGui::TextDisabled("%s", figures[i].first);
        ImGui::PopFont();
        ImGui::TextUnformatted(figures[i].second.c_str());
        ImGui::EndGroup();
    }
}

static void draw_rider(Ui &ui, studio_character horse, const Answer &rider)
{
    if (!rider) {
        const studio_character biped = studio_character_for(ui.app, KIND_BIPED);
        if (button(ui, "Seat a rider", -FLT_MIN) &&
            (biped.kind == KIND_BIPED || order(ui, {"scene.add", "builtin:human", "Rider"})))
            order(ui, {"rider.mount", biped.kind == KIND_BIPED ? node_word(biped.node) : "Rider",
                       node_word(horse.node)});
        return;
    }
    Words words = {"rider.set", node_word(horse.partner)};
    bool changed = false;
    for (const char *key : {"attacking", "has_target", "sitting"}) {
        bool on = rider[key].flag();
        if (words.size() > 2)
            ImGui::SameLine(0, 14 * ui.scale);
        changed |= check(ui, title_of(key).c_str(), &on);
        words.push_back(word(on));
    }
    if (changed)
        order(ui, words);
}

/* Each change makes the model anew, so it waits until the picker is let go. */
static std::string edit_colour(Ui &ui, const char *label, std::array<float, 3> &held,
                               const Answer &now)
{
    const std::vector<Answer> channels = now.items();
    for (size_t i = 0; !ImGui::IsAnyItemActive() && i < channels.size(); i++)
        held.at(i) = channels[i].number();
    ImGui::ColorEdit3(label, held.data(),
                      ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoOptions);
    report_item(ui, label);
    return ImGui::IsItemDeactivatedAfterEdit() ? format("%.4f,%.4f,%.4f", held[0], held[1], held[2])
                                               : "";
}

static void draw_look(Ui &ui, const std::string &node)
{
    const Answer look = ask(ui, {"horse.look", node});
    std::string seed;
    begin_row("Seed");
    if (button(ui, "Random"))
        seed = word(std::random_device()() % 100000);
    ImGui::SameLine();
    std::array<char, 16> text{};
    look["seed"].text().copy(text.data(), text.size() - 1);
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::InputTextWithHint("##seed", "The usual horse", text.data(), text.size(),
                                 ImGuiInputTextFlags_CharsDecimal |
                                     ImGuiInputTextFlags_EnterReturnsTrue |
                                     ImGuiInputTextFlags_AutoSelectAll))
        seed = text.data();
    report_item(ui, "Seed");
    begin_row("Tack");
    const std::string leather = edit_colour(ui, "Leather", ui.horse.leather, look["leather"]);
    ImGui::SameLine(0, 14 * ui.scale);
    const std::string cloth = edit_colour(ui, "Cloth", ui.horse.cloth, look["cloth"]);
    if (!seed.empty() || !leather.empty() || !cloth.empty())
        order(ui, {"horse.look", node, seed, leather, cloth});
}

void draw_horse(Ui &ui)
{
    const studio_character horse = studio_character_for(ui.app, KIND_HORSE);
    if (horse.kind == KIND_NONE) {
        offer_character(ui, "There is no horse, or other animal, in this scene.");
        return;
    }
    if (horse.node != ui.app->driven && button(ui, "Drive the horse", -FLT_MIN, true))
        studio_drive(ui.app, horse.node);
    const std::string node = node_word(horse.node);
    const Answer state = ask(ui, {"character.get", node});
    const Answer rider =
        horse.partner == NOBODY ? Answer() : ask(ui, {"character.get", node_word(horse.partner)});
    draw_gaits(ui, node, state);
    draw_steering(ui, horse, state);
    draw_turns(ui, node);
    if (horse.node == ui.app->driven)
        draw_chart(ui);
    draw_figures(ui, state, rider);
    if (section(ui, "Actions"))
        draw_actions(ui, KIND_HORSE, false);
    if (section(ui, "Rider"))
        draw_rider(ui, horse, rider);
    if (section(ui, "Look"))
        draw_look(ui, node);
}
