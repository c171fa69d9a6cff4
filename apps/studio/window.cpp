/* The window and its frames. Only this file calls ImGui's backends, whose names vary by release. */
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>

#include <epoxy/gl.h>
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl.h>

#include "input.h"

static const float usual_dpi = 96, shortest_frame = 1.0f / 250, watch_seconds = 0.25f,
                   longest_stale = 1;
static const int usual_width = 1280, usual_height = 720, least_width = 640, least_height = 400;

struct Window {
    SDL_Window *window = nullptr;
    SDL_GLContext context = nullptr;
    float scale = 1, dpi = usual_dpi;
};

static lope_status fail(lope_error *error, const char *what, const char *why)
{
    error->status = LOPE_ERROR_UNSUPPORTED;
    snprintf(error->message, sizeof error->message,
             "%s (%s); 'lope render' draws pictures without a window", what, why);
    return error->status;
}

/* Only X11 leaves a dense screen to the program; elsewhere the window's own units grow. Without
 * XRandR, SDL gives the desktop's setting (Xft.dpi) rather than what the monitor claims. */
static float desktop_dpi()
{
    float dpi = usual_dpi;
    SDL_SetHint(SDL_HINT_VIDEO_X11_XRANDR, "0");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) == 0) {
        if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0)
            SDL_GetDisplayDPI(0, nullptr, &dpi, nullptr);
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
    }
    SDL_SetHint(SDL_HINT_VIDEO_X11_XRANDR, "1");
    return dpi;
}

static lope_status start_video(Window &made, lope_error *error)
{
#ifdef __linux__
    if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("SDL_VIDEODRIVER"))
        return fail(error, "there is no display", "neither DISPLAY nor WAYLAND_DISPLAY is set");
#endif
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    /* Ctrl-C at the terminal is to end it at once, not to ask about unsaved work. */
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    made.dpi = desktop_dpi();
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return fail(error, "there is no display", SDL_GetError());
    /* SDL falls back on drivers that show nothing. */
    const char *const driver = SDL_GetCurrentVideoDriver();
    if (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0)
        return fail(error, "there is no display", "the one that is named does not answer");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    return LOPE_OK;
}

/* In quarters, and no more than the screen has room for. */
static float screen_scale(float dpi, const SDL_Rect &room)
{
    const float fits = std::min(static_cast<float>(room.w) / usual_width,
                                static_cast<float>(room.h) / usual_height);
    return std::clamp(std::floor(4 * std::min(dpi / usual_dpi + 0.1f, fits)) / 4, 1.0f, 4.0f);
}

static lope_status open_window(const studio_options &options, Window &made, lope_error *error)
{
    SDL_Rect room{0, 0, usual_width, usual_height};
    SDL_GetDisplayUsableBounds(0, &room);
    made.scale = options.scale > 0 ? options.scale : screen_scale(made.dpi, room);
    const auto scaled = [&](int size, int most) {
        return std::min(static_cast<int>(static_cast<float>(size) * made.scale), most);
    };
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    made.window =
        SDL_CreateWindow("lope studio", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         options.width ? options.width : scaled(usual_width, room.w),
                         options.height ? options.height : scaled(usual_height, room.h),
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    made.context = made.window ? SDL_GL_CreateContext(made.window) : nullptr;
    if (!made.context)
        return fail(error, "the display cannot give a window with OpenGL 3.3", SDL_GetError());
    SDL_SetWindowMinimumSize(made.window, least_width, least_height);
    SDL_GL_SetSwapInterval(1);
    return LOPE_OK;
}

static float density_of(SDL_Window *window)
{
    int units = 1, pixels = 1;
    SDL_GetWindowSize(window, &units, nullptr);
    SDL_GL_GetDrawableSize(window, &pixels, nullptr);
    return static_cast<float>(pixels) / static_cast<float>(std::max(units, 1));
}

static double clock_seconds()
{
    return static_cast<double>(SDL_GetPerformanceCounter()) /
           static_cast<double>(SDL_GetPerformanceFrequency());
}

static void note_times(FrameTimes &times, float seconds, double animation)
{
    const float share = std::min(4 * seconds, 1.0f);
    times.whole += share * (1000 * seconds - times.whole);
    times.animation += share * (1000 * static_cast<float>(animation) - times.animation);
    times.recent.at(static_cast<size_t>(times.next)) = 1000 * seconds;
    times.next = (times.next + 1) % static_cast<int>(times.recent.size());
}

static int32_t pixels(float units)
{
    return static_cast<int32_t>(std::lround(units * ImGui::GetIO().DisplayFramebufferScale.x));
}

static void draw_frame(Ui &ui, const Input &input, bool stale)
{
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    tell_imgui(input);
    ImGui::NewFrame();
    /* The scene comes first, at the size that it last had, so that labels match its pose. */
    if (!stale && ui.view_size.x > 0)
        studio_draw(ui.app, pixels(ui.view_size.x), pixels(ui.view_size.y));
    draw_layout(ui);
    ImGui::Render();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    studio_present(ui.app, pixels(ui.view_corner.x),
                   pixels(ImGui::GetIO().DisplaySize.y - ui.view_corner.y - ui.view_size.y));
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

static void run(Ui &ui, SDL_Window *window)
{
    Input input;
    input.pass_on = [](const SDL_Event &event) { ImGui_ImplSDL2_ProcessEvent(&event); };
    double last = clock_seconds(), watched = last, drawn = 0;
    std::string title;
    while (!ui.done) {
        const double now = clock_seconds();
        const auto seconds = static_cast<float>(now - last);
        last = now;
        const bool busy = take_events(ui, input) || input.frames_to_wait > 0;
        take_held(ui, input, seconds);
        if (studio_quitting(ui.app))
            leave(ui);
        if (now > watched + watch_seconds) {
            reload_changed(ui);
            watched = now;
        }
        studio_advance(ui.app, dialog_is_open(ui) ? 0 : seconds);
        note_times(ui.times, seconds, studio_crowd_measure(ui.app).seconds);
        /* Where drawing is slow, input that is waiting goes before a new picture. */
        const bool stale = busy && ui.times.whole > 25 &&
                           now < drawn + std::max(longest_stale, ui.times.whole / 200);
        begin_report(ui);
        draw_frame(ui, input, stale);
        SDL_GL_SwapWindow(window);
        drawn = stale ? drawn : clock_seconds();
        if (title != window_title(ui))
            SDL_SetWindowTitle(window, (title = window_title(ui)).c_str());
        end_report(ui, title, busy);
        const bool hidden = SDL_GetWindowFlags(window) & SDL_WINDOW_MINIMIZED;
        if (hidden || clock_seconds() - now < shortest_frame)
            SDL_Delay(hidden ? 100 : 4);
    }
}

static lope_status show(lope_console *console, const studio_options &options, const Window &made,
                        lope_error *error)
{
    Ui ui;
    ui.scale = made.scale;
    /* Mesa's software driver takes a second to draw the usual crowd. */
    if (strstr(reinterpret_cast<const char *>(glGetString(GL_RENDERER)), "llvmpipe"))
        ui.crowd.count = 20;
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigDragClickToInputText = true;
    apply_theme(ui, density_of(made.window));
    ImGui_ImplSDL2_InitForOpenGL(made.window, made.context);
    const bool drawing = ImGui_ImplOpenGL3_Init("#version 330 core");
    const lope_status status =
        drawing ? studio_create(console, &ui.app, error)
                : fail(error, "the panels cannot be drawn", "libGL.so.1 is missing");
    if (status == LOPE_OK) {
        /* What cannot be read is shown in the window, over the course. */
        if (options.file)
            open_path(ui, options.file);
        const lope_error problem = ui.app->problem;
        if (!ui.app->files[FILE_SCENE].path)
            open_course(ui);
        if (options.tuning)
            studio_load(ui.app, FILE_TUNING, options.tuning);
        ui.app->problem = problem.status == LOPE_OK ? ui.app->problem : problem;
        run(ui, made.window);
    }
    studio_destroy(ui.app);
    if (drawing)
        ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
    return status;
}

lope_status studio_show(lope_console *console, const studio_options *options, lope_error *error)
{
    Window made;
    lope_status status = start_video(made, error);
    if (status == LOPE_OK)
        status = open_window(*options, made, error);
    if (status == LOPE_OK)
        status = show(console, *options, made, error);
    if (made.context)
        SDL_GL_DeleteContext(made.context);
    if (made.window)
        SDL_DestroyWindow(made.window);
    SDL_Quit();
    return status;
}
