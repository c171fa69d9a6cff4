/* The state machines that are running: the state of each layer, and their parameters. */
#include "ui.h"

/* The new value, or empty if it was left alone. */
static std::string edit_parameter(Ui &ui, const std::string &name, const Answer &value,
                                  bool trigger)
{
    begin_row(name.c_str());
    bool changed = false, on = value.flag();
    float number = value.number();
    if (trigger)
        on = changed = ImGui::Button("Fire", {-FLT_MIN, 0});
    else if (value.type() == JSON_REAL)
        changed = ImGui::DragFloat("", &number, 0.01f, 0, 0, "%.2f");
    else if (value.type() == JSON_INTEGER)
        changed = ImGui::DragFloat("", &number, 0.05f, 0, 0, "%.0f");
    else
        changed = ImGui::Checkbox("", &on);
    report_item(ui, name);
    return !changed ? ""
                    : word(value.type() == JSON_REAL || value.type() == JSON_INTEGER
                               ? number
                               : static_cast<float>(on));
}

static void draw_machine(Ui &ui, const Answer &machine)
{
    const std::string path = machine["path"].text();
    const Answer states = machine["states"], parameters = machine["parameters"];
    for (const std::string &layer : states.keys()) {
        const std::string state = states[layer.c_str()].text();
        ImGui::PushStyleColor(ImGuiCol_Text, colour::bright);
        readout(states.keys().size() > 1 ? layer.c_str() : "State", state);
        ImGui::PopStyleColor();
        report_item(ui, "State: " + state);
    }
    for (const std::string &name : parameters.keys()) {
        ImGui::PushID(name.c_str());
        const std::string value =
            edit_parameter(ui, name, parameters[name.c_str()],
                           studio_is_trigger(ui.app, path.c_str(), name.c_str()));
        ImGui::PopID();
        if (!value.empty())
            order(ui, {"machine.set", path, name, value});
    }
}

void draw_machines(Ui &ui)
{
    for (const Answer &driver : ask(ui, {"anim.list"}).items()) {
        if (driver["kind"].text() != "machine")
            continue;
        ImGui::PushID(driver["path"].text().c_str());
        if (section(ui, ("State machine: " + driver["name"].text()).c_str()))
            draw_machine(ui, driver);
        ImGui::PopID();
    }
}
