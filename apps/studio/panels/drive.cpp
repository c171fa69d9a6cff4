/* Driving a character, with each action's key beside it. */
#include <cstring>

#include "ui.h"

static std::vector<int32_t> drivable(const Ui &ui)
{
    std::vector<int32_t> nodes;
    studio_character who;
    for (int32_t i = 0; (who = studio_character_at(ui.app, i)).kind != KIND_NONE; i++)
        if (who.kind != KIND_RIDER)
            nodes.push_back(who.node);
    return nodes;
}

static int place_of_driven(const Ui &ui, const std::vector<int32_t> &nodes)
{
    size_t at = 0;
    while (at < nodes.size() && nodes[at] != ui.app->driven)
        at++;
    return static_cast<int>(at);
}

void drive_next(Ui &ui)
{
    const std::vector<int32_t> nodes = drivable(ui);
    if (nodes.empty() || ui.app->crowd)
        return;
    studio_drive(ui.app, nodes[static_cast<size_t>(place_of_driven(ui, nodes) + 1) % nodes.size()]);
    ui.app->view.follow = true;
}

void offer_character(Ui &ui, const char *lack)
{
    note(lack);
    ImGui::Spacing();
    if (ui.app->driven == NOBODY ||
        (ui.app->selected != LOPE_NONE &&
         studio_character_of(ui.app, ui.app->selected).kind == KIND_NONE)) {
        if (button(ui, "Make this model a character", -FLT_MIN, true))
            studio_attach(ui.app);
        hint("Finds its rig, and lets lope move it in place of its clips");
    }
    if (button(ui, "Open the course", -FLT_MIN))
        open_course(ui);
}

void draw_actions(Ui &ui, studio_kind kind, bool trials)
{
    const float width = share_of_row(2);
    const studio_action *action = nullptr;
    int shown = 0;
    for (int32_t i = 0; (action = studio_action_at(i)); i++) {
        if (action->kind != kind || (strcmp(action->command, "biped.trial") == 0) != trials)
            continue;
        if (shown++ % 2)
            ImGui::SameLine();
        if (key_button(ui, action->label,
                       action->key == ' ' ? "Space" : std::string(1, action->key), width))
            studio_perform(ui.app, action);
    }
}

void draw_steering(Ui &ui, studio_character who, const Answer &state)
{
    const bool horse = who.kind == KIND_HORSE;
    float speed = state["speed"].number(), turn = state["turn_rate"].number();
    bool changed = slider(ui, "Speed", &speed, horse ? -1 : -2, horse ? 14 : 9, "%.1f m/s");
    changed |= slider(ui, "Turn", &turn, 120, -120, "%.0f\u00B0/s");
    hint("Positive is to the left");
    if (changed)
        order(ui, {horse ? "horse.drive" : "biped.drive", node_word(who.node), word(speed),
                   word(turn)});
}

static void draw_pace(Ui &ui)
{
    const float width = share_of_row(2);
    if (key_button(ui, "Faster", "W", width))
        studio_shift(ui.app, 1);
    ImGui::SameLine();
    if (key_button(ui, "Slower", "S", width))
        studio_shift(ui.app, -1);
    key_button(ui, "Turn left", "A", width);
    ui.held_turn = ImGui::IsItemActive() ? 1 : 0;
    ImGui::SameLine();
    key_button(ui, "Turn right", "D", width);
    ui.held_turn = ImGui::IsItemActive() ? -1 : ui.held_turn;
}

static std::string describe(studio_character who, const Answer &state)
{
    const float speed = state["current_speed"].number();
    const std::string doing = who.kind == KIND_HORSE
                                  ? state[state["action"] ? "action" : "current_gait"].text()
                              : state["locked"].flag()               ? "locked"
                              : speed * speed < 1e-4f                ? "standing"
                              : state["walk_factor"].number() > 0.5f ? "walking"
                                                                     : "running";
    return format("%s, %.1f m/s", title_of(doing).c_str(), speed);
}

void draw_drive(Ui &ui)
{
    const std::vector<int32_t> nodes = drivable(ui);
    if (nodes.empty()) {
        offer_character(
            ui, "Nothing in this scene is being driven. Any model with two or more legs can be.");
        return;
    }
    Words names;
    for (const int32_t node : nodes)
        names.push_back(node_name(ui, node));
    int index = place_of_driven(ui, nodes);
    const int pressed = names.size() <= 3
                            ? segments(ui, names, index, ImGui::GetContentRegionAvail().x)
                        : choice(ui, "Character", &index, names) ? index
                                                                 : -1;
    if (pressed >= 0) {
        studio_drive(ui.app, nodes[static_cast<size_t>(pressed)]);
        ui.app->view.follow = true;
    }
    const studio_character who = studio_character_of(ui.app, ui.app->driven);
    const Answer state = ask(ui, {"character.get", node_word(who.node)});
    readout("Now", describe(who, state));
    draw_steering(ui, who, state);
    heading(ui, "Pace and way");
    draw_pace(ui);
    heading(ui, "Actions");
    draw_actions(ui, who.kind, false);
    if (who.kind == KIND_BIPED) {
        heading(ui, "Run trials");
        draw_actions(ui, KIND_BIPED, true);
    }
    ImGui::Spacing();
    if (ui.app->selected != LOPE_NONE &&
        studio_character_of(ui.app, ui.app->selected).kind == KIND_NONE &&
        button(ui, "Make the selection a character", -FLT_MIN))
        studio_attach(ui.app);
    note(ui.gamepad ? "Gamepad: the left stick drives, A jumps and B stops. F1 lists the rest."
                    : "A gamepad works too, as soon as it is plugged in.");
}
