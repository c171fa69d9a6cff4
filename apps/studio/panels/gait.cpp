/* Tuning a biped's gait: its key poses against a reference image, and the planted style's manner.
 */
#include <algorithm>
#include <cstring>

#include "ui.h"

static const Words &key_names()
{
    static const Words words = {"run.reach_right", "run.pass_left",     "run.reach_left",
                                "run.pass_right",  "walk.stride_right", "walk.neutral",
                                "walk.stride_left"};
    return words;
}

static const Words &key_titles()
{
    static const Words words = {"Run: REACH-RIGHT", "Run: PASS-LEFT",     "Run: REACH-LEFT",
                                "Run: PASS-RIGHT",  "Walk: STRIDE-RIGHT", "Walk: NEUTRAL",
                                "Walk: STRIDE-LEFT"};
    return words;
}

static const Words &styles()
{
    static const Words words = {"planted", "smooth", "stepped"};
    return words;
}

static const int keys_in_cycle = 4, neutral_key = 5;

static const std::string &chosen_key(const Ui &ui)
{
    return key_names()[static_cast<size_t>(ui.gait.key)];
}

static void tuning_slider(Ui &ui, const Answer &values, const std::string &name,
                          ImU32 tint = colour::dim)
{
    const lope_parameter *const parameter = lope_tuning_parameter(lope_tuning_find(name.c_str()));
    const float unit = parameter->angle ? 57.29578f : 1;
    const auto typed = [unit](float value) { return std::stof(format("%.3f", value * unit)); };
    float value = values[name.c_str()].number();
    if (slider(ui, title_of(name.substr(name.rfind('.') + 1)).c_str(), &value,
               typed(parameter->low), typed(parameter->high),
               parameter->angle ? "%.0f\u00B0" : "%.2f", tint))
        order_dragged(ui, {"tuning.set", name, format("%.3f", value), word(ui.gait.mirror)});
    hint(format("%s.\nUsually %g; a right click restores that.", parameter->help,
                typed(parameter->usual)));
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right))
        order(ui,
              {"tuning.set", name, format("%.3f", typed(parameter->usual)), word(ui.gait.mirror)});
}

static void draw_style(Ui &ui, const std::string &node, const Answer &state)
{
    begin_row("Style");
    const auto style =
        std::find(styles().begin(), styles().end(), state["style"].text()) - styles().begin();
    const int pressed = segments(ui, {"Planted", "Smooth", "Stepped"}, static_cast<int>(style),
                                 ImGui::GetContentRegionAvail().x);
    if (pressed >= 0 && pressed != style)
        order(ui, {"biped.style", node, styles()[static_cast<size_t>(pressed)]});
    float factor = state["walk_factor"].number();
    const bool automatic = state["by_speed"].flag();
    begin_row("Walk factor");
    if (button(ui, "By speed", 0, automatic))
        order(ui, {"biped.walk_factor", node, automatic ? word(factor) : ""});
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (slider_bar("factor", &factor, 0, 1, "%.2f"))
        order(ui, {"biped.walk_factor", node, word(factor)});
    report_item(ui, "Walk factor");
    hint("0 is a run, and 1 a walk");
}

/* Poses are compared from the side, so the first lock goes there. */
static void hold(Ui &ui, int32_t node, const Answer &state, const Words &words)
{
    if (!order(ui, words) || state["locked"].flag())
        return;
    studio_drive(ui.app, node);
    ui.app->selected = LOPE_NONE;
    studio_look_from(ui.app, ui.app->view.angle == ANGLE_ORBIT ? ANGLE_SIDE : ui.app->view.angle);
    studio_frame(ui.app);
}

/* A biped that was standing would show no cycle. */
static void release(Ui &ui, const std::string &node, const Answer &state)
{
    order(ui, {"biped.unlock", node});
    ui.app->paused = false;
    if (state["speed"].number() != 0)
        return;
    studio_shift(ui.app, 1);
    if (ui.gait.key < keys_in_cycle)
        studio_shift(ui.app, 1);
}

static void draw_lock(Ui &ui, int32_t who, const Answer &state)
{
    const std::string node = node_word(who);
    bool locked = state["locked"].flag();
    const bool rekeyed = choice(ui, "Key", &ui.gait.key, key_titles());
    begin_row("");
    const bool toggled = check(ui, "Lock pose", &locked);
    hint("Holds the biped in this key, just as it is written");
    ImGui::SameLine(0, 14 * ui.scale);
    check(ui, "Mirror edits", &ui.gait.mirror);
    hint("Each slider also moves the other side of the opposite key");
    if (locked && (toggled || rekeyed))
        hold(ui, who, state,
             {"biped.lock", node, chosen_key(ui).substr(chosen_key(ui).find('.') + 1)});
    else if (toggled)
        release(ui, node, state);
    float phase = state["phase"].number();
    const bool walking = ui.gait.key >= keys_in_cycle;
    if (slider(ui, "Phase", &phase, 0, 0.999f, "%.3f")) {
        const auto key = static_cast<int>(phase * keys_in_cycle);
        ui.gait.key = !walking ? key : key == keys_in_cycle - 1 ? neutral_key : keys_in_cycle + key;
        hold(ui, who, state, {"biped.phase", node, word(phase), word(walking)});
    }
    hint("Scrubs through the cycle, in the chosen style");
}

static void draw_key_pose(Ui &ui, const Answer &values)
{
    const std::string &key = chosen_key(ui);
    for (const char *joint : {"shoulder", "hip", "knee"}) {
        tuning_slider(ui, values, key + ".right_" + joint, colour::bright);
        tuning_slider(ui, values, key + ".left_" + joint, colour::left);
    }
    tuning_slider(ui, values, key.substr(0, key.find('.')) + ".elbow");
    const float width = share_of_row(2);
    ImGui::BeginDisabled(ui.gait.key == neutral_key);
    if (button(ui, "Mirror to opposite key", width))
        order(ui, {"tuning.mirror", key});
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (button(ui, "Reset this key", width))
        order(ui, {"tuning.reset", key});
}

static void draw_reference_controls(Ui &ui)
{
    GaitPanel &gait = ui.gait;
    const bool loaded = ui.app->reference.texture;
    if (button(ui, "Load image..."))
        open_dialog(ui, FILE_REFERENCE);
    ImGui::SameLine();
    if (!loaded) {
        ImGui::TextDisabled("or drop one on the window");
        return;
    }
    check(ui, "Show", &gait.show_reference);
    ImGui::SameLine();
    check(ui, "Flip", &gait.flip);
    ImGui::SameLine();
    if (button(ui, "Remove", -FLT_MIN))
        studio_forget_file(ui.app, FILE_REFERENCE);
    slider(ui, "Opacity", &gait.opacity, 0, 1, "%.2f");
    begin_row("Position");
    ImGui::SetNextItemWidth(share_of_row(2));
    slider_bar("x", gait.position.data(), -1, 1, "x %.3f");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    slider_bar("y", &gait.position[1], -1, 1, "y %.3f");
    report_item(ui, "Position");
    hint("Or drag in the view with Alt held");
    slider(ui, "Scale", &gait.scale, 0.1f, 3, "%.3f");
}

void draw_reference(const Ui &ui)
{
    const studio_reference &image = ui.app->reference;
    const GaitPanel &gait = ui.gait;
    if (!image.texture || !gait.show_reference)
        return;
    const float up = gait.scale / 2,
                aside = up * static_cast<float>(image.width) / static_cast<float>(image.height);
    const auto [x, y] = gait.position;
    const float left = gait.flip ? 1 : 0;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): this is how ImGui takes a texture. */
    auto *const texture = reinterpret_cast<ImTextureID>(static_cast<uintptr_t>(image.texture));
    ImGui::GetWindowDrawList()->AddImage(texture, on_screen(ui, x - aside, y + up),
                                         on_screen(ui, x + aside, y - up), {left, 0}, {1 - left, 1},
                                         ImColor(1.0f, 1.0f, 1.0f, gait.opacity));
}

void draw_gait(Ui &ui)
{
    const studio_character who = studio_character_for(ui.app, KIND_BIPED);
    if (who.kind == KIND_NONE) {
        offer_character(ui, "There is no biped here to tune.");
        return;
    }
    const Answer state = ask(ui, {"character.get", node_word(who.node)}),
                 values = ask(ui, {"tuning.get"});
    draw_style(ui, node_word(who.node), state);
    if (section(ui, "Key poses")) {
        draw_lock(ui, who.node, state);
        draw_key_pose(ui, values);
    }
    if (section(ui, "Reference image"))
        draw_reference_controls(ui);
    if (section(ui, "Body and planted style", false))
        for (const std::string &name : values.keys())
            if (name.rfind("body.", 0) == 0 || name.rfind("planted.", 0) == 0)
                tuning_slider(ui, values, name);
    if (section(ui, "Run trials", false))
        draw_actions(ui, KIND_BIPED, true);
}

void draw_gait_footer(Ui &ui)
{
    const char *const path = ui.app->files[FILE_TUNING].path;
    const float width = share_of_row(3);
    if (button(ui, "Load...", width))
        open_dialog(ui, FILE_TUNING);
    ImGui::SameLine();
    if (button(ui, "Reset all", width))
        order(ui, {"tuning.reset"});
    ImGui::SameLine();
    if (button(ui, "Save tuning", width, studio_tuning_unsaved(ui.app)))
        save(ui, FILE_TUNING, false);
    hint(path ? path : "Writes the file that --tuning and the C API read");
}
