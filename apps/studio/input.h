/* The keyboard, the mouse and gamepads. ImGui sees only one state a frame, so on a slow machine a
 * click or a key could fall between two frames. Events are let through one change at a time. */
#ifndef STUDIO_INPUT_H
#define STUDIO_INPUT_H

#include <SDL.h>

#include "ui.h"

struct Input {
    void (*pass_on)(const SDL_Event &event) = nullptr; /* To ImGui's backend. */
    ImVec2 mouse{-FLT_MAX, -FLT_MAX};
    std::array<bool, 3> buttons{};
    Uint16 modifiers = 0;
    bool left = false, right = false;
    int frames_to_wait = 0; /* While a text field takes the focus. */
    SDL_GameController *pad = nullptr;
    float throttle = 0;
};

/* True if more events are waiting. */
bool take_events(Ui &ui, Input &input);
/* Call after the backend's own, which reads the mouse as it is now rather than as it was. */
void tell_imgui(const Input &input);
void take_held(Ui &ui, Input &input, float seconds);

#endif
