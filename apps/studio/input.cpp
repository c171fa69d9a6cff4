#include "input.h"

#include <algorithm>
#include <cmath>
#include <cstring>

static const int focus_frames = 3;
static const float dead_zone = 0.2f;

static void perform(Ui &ui, const std::function<bool(const studio_action &)> &matches)
{
    const studio_kind kind = studio_character_of(ui.app, ui.app->driven).kind;
    const studio_action *action = nullptr;
    for (int32_t i = 0; !ui.app->crowd && (action = studio_action_at(i)); i++)
        if (action->kind == kind && matches(*action))
            studio_perform(ui.app, action);
}

static void take_shortcut(Ui &ui, SDL_Keysym key)
{
    if (key.sym == SDLK_z || key.sym == SDLK_y)
        retrace(ui, key.sym == SDLK_z && !(key.mod & KMOD_SHIFT));
    else if (key.sym == SDLK_o)
        open_dialog(ui, FILE_SCENE);
    else if (key.sym == SDLK_s)
        save_all(ui);
    else if (key.sym == SDLK_q)
        leave(ui);
}

static void take_plain_key(Ui &ui, SDL_Keycode key)
{
    studio &app = *ui.app;
    if (key == SDLK_w || key == SDLK_UP || key == SDLK_s || key == SDLK_DOWN) {
        studio_shift(&app, key == SDLK_w || key == SDLK_UP ? 1 : -1);
    } else if (key >= SDLK_5 && key <= SDLK_8) {
        studio_look_from(&app, static_cast<studio_angle>(key - SDLK_5));
    } else if (key == SDLK_f) {
        studio_frame(&app);
    } else if (key == SDLK_c) {
        drive_next(ui);
    } else if (key == SDLK_p) {
        app.paused = !app.paused;
    } else if (key == SDLK_PERIOD) {
        app.paused = false;
        studio_advance(&app, 1.0 / 60 / app.rate);
        app.paused = true;
    } else if (key == SDLK_F1) {
        ui.help = true;
    } else if (key == SDLK_ESCAPE) {
        ui.rig.picking.clear();
        app.problem.status = LOPE_OK;
    } else {
        perform(ui, [key](const studio_action &action) { return SDL_tolower(action.key) == key; });
    }
}

/* True if the frame should end here. */
static bool take_key(Ui &ui, Input &input, const SDL_KeyboardEvent &event)
{
    const SDL_Keycode key = event.keysym.sym;
    const bool down = event.state == SDL_PRESSED, typing = ImGui::GetIO().WantTextInput;
    const bool control = event.keysym.mod & (KMOD_CTRL | KMOD_GUI);
    const bool free = !dialog_is_open(ui), plain = free && !typing && !control;
    input.modifiers = event.keysym.mod;
    if (key == SDLK_a || key == SDLK_LEFT)
        input.left = down && plain;
    if (key == SDLK_d || key == SDLK_RIGHT)
        input.right = down && plain;
    if (down && free && !event.repeat) {
        if (key == SDLK_BACKQUOTE || (!typing && event.keysym.scancode == SDL_SCANCODE_GRAVE) ||
            (key == SDLK_ESCAPE && ui.console.open)) {
            toggle_console(ui);
            input.frames_to_wait = focus_frames;
        } else if (control && !(typing && (key == SDLK_z || key == SDLK_y))) {
            take_shortcut(ui, event.keysym);
        } else if (plain) {
            take_plain_key(ui, key);
        }
    }
    if (down && (key == SDLK_RETURN || (free && dialog_is_open(ui))))
        input.frames_to_wait = focus_frames;
    /* Text is queued by ImGui, so the keys that only type it need no frame of their own. */
    const bool types =
        (key >= SDLK_SPACE && key < SDLK_DELETE) || key == SDLK_LSHIFT || key == SDLK_RSHIFT;
    return !typing || control || !types || input.frames_to_wait > 0;
}

static void take_pad_button(Ui &ui, SDL_GameControllerButton pressed)
{
    const char *const name = SDL_GameControllerGetStringForButton(pressed);
    if (pressed == SDL_CONTROLLER_BUTTON_DPAD_UP || pressed == SDL_CONTROLLER_BUTTON_DPAD_DOWN)
        studio_shift(ui.app, pressed == SDL_CONTROLLER_BUTTON_DPAD_UP ? 1 : -1);
    else if (pressed == SDL_CONTROLLER_BUTTON_START)
        drive_next(ui);
    else if (name)
        perform(ui, [name](const studio_action &action) {
            return action.button && strcmp(action.button, name) == 0;
        });
}

static void find_pad(Ui &ui, Input &input)
{
    if (input.pad)
        SDL_GameControllerClose(input.pad);
    input.pad = nullptr;
    for (int i = 0; !input.pad && i < SDL_NumJoysticks(); i++)
        input.pad = SDL_IsGameController(i) ? SDL_GameControllerOpen(i) : nullptr;
    ui.gamepad = input.pad;
}

static bool take_event(Ui &ui, Input &input, const SDL_Event &event)
{
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        input.pass_on(event);
        return take_key(ui, input, event.key);
    case SDL_TEXTINPUT:
        if (strcmp(event.text.text, "`") != 0 || dialog_is_open(ui))
            input.pass_on(event);
        return false;
    case SDL_MOUSEMOTION:
        input.mouse = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
        return false;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event.button.button <= SDL_BUTTON_RIGHT)
            input.buttons.at(event.button.button == SDL_BUTTON_LEFT    ? ImGuiMouseButton_Left
                             : event.button.button == SDL_BUTTON_RIGHT ? ImGuiMouseButton_Right
                                                                       : ImGuiMouseButton_Middle) =
                event.button.state == SDL_PRESSED;
        return true;
    case SDL_DROPFILE:
        if (!dialog_is_open(ui))
            open_path(ui, event.drop.file);
        SDL_free(event.drop.file);
        return true;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        find_pad(ui, input);
        return false;
    case SDL_CONTROLLERBUTTONDOWN:
        take_pad_button(ui, static_cast<SDL_GameControllerButton>(event.cbutton.button));
        return false;
    case SDL_QUIT:
        leave(ui);
        return true;
    default:
        input.pass_on(event);
        return false;
    }
}

static bool peek(SDL_Event *event, SDL_eventaction action)
{
    return SDL_PeepEvents(event, 1, action, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1;
}

bool take_events(Ui &ui, Input &input)
{
    SDL_PumpEvents();
    SDL_Event event;
    bool moved = false, typed = false, ended = input.frames_to_wait > 0;
    input.frames_to_wait -= ended;
    while (!ended && peek(&event, SDL_PEEKEVENT)) {
        /* A control is hovered before it is pressed, and text is taken before a key edits it. */
        const bool click = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
        const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_SPACE;
        if ((click && moved) ||
            (typed && (key < SDLK_SPACE || key >= SDLK_DELETE) && key != SDLK_LSHIFT))
            break;
        peek(&event, SDL_GETEVENT);
        moved |= event.type == SDL_MOUSEMOTION;
        typed |= event.type == SDL_TEXTINPUT;
        ended = take_event(ui, input, event);
    }
    return peek(&event, SDL_PEEKEVENT);
}

void tell_imgui(const Input &input)
{
    ImGuiIO &io = ImGui::GetIO();
    io.MousePos = input.mouse;
    std::copy(input.buttons.begin(), input.buttons.end(), io.MouseDown);
    io.KeyCtrl = input.modifiers & KMOD_CTRL;
    io.KeyShift = input.modifiers & KMOD_SHIFT;
    io.KeyAlt = input.modifiers & KMOD_ALT;
}

/* From -1 to 1 in twentieths, so that a stick that is held gives no new orders. */
static float tilt(const Input &input, SDL_GameControllerAxis axis)
{
    const float raw = input.pad ? static_cast<float>(SDL_GameControllerGetAxis(input.pad, axis)) /
                                      SDL_JOYSTICK_AXIS_MAX
                                : 0;
    const float past = std::clamp((std::fabs(raw) - dead_zone) / (1 - dead_zone), 0.0f, 1.0f);
    return std::copysign(std::round(20 * past) / 20, raw);
}

void take_held(Ui &ui, Input &input, float seconds)
{
    const float keys =
        static_cast<float>(input.left) - static_cast<float>(input.right) + ui.held_turn;
    studio_steer(ui.app, keys != 0 ? keys : -tilt(input, SDL_CONTROLLER_AXIS_LEFTX));
    const float throttle = -tilt(input, SDL_CONTROLLER_AXIS_LEFTY);
    if (throttle != input.throttle)
        studio_throttle(ui.app, throttle);
    input.throttle = throttle;
    const float x = tilt(input, SDL_CONTROLLER_AXIS_RIGHTX),
                y = tilt(input, SDL_CONTROLLER_AXIS_RIGHTY);
    if (x != 0 || y != 0)
        studio_orbit(ui.app, 0.7f * x * seconds, -0.4f * y * seconds);
}
