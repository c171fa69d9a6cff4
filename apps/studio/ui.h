/* What the panels share: their state between frames, and the widgets that they are made of. */
#ifndef STUDIO_UI_H
#define STUDIO_UI_H

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <imgui.h>

#include "studio.h"

/* A command and its arguments. An empty word leaves one out. */
using Words = std::vector<std::string>;
using Action = std::function<void()>;

/* A command's answer, or a part of one. What is absent reads as zero or empty. */
class Answer
{
  public:
    explicit Answer(json_t *taken = nullptr);
    explicit operator bool() const;
    Answer operator[](const char *key) const;
    std::vector<Answer> items() const;
    std::vector<std::string> keys() const;
    json_type type() const;
    float number() const;
    bool flag() const;
    /* A number's too. */
    std::string text() const;

  private:
    std::shared_ptr<json_t> json;
};

namespace colour
{
constexpr ImU32 panel = IM_COL32(33, 36, 42, 255), bar = IM_COL32(24, 26, 31, 255);
constexpr ImU32 field = IM_COL32(21, 23, 27, 255), raised = IM_COL32(54, 59, 69, 255);
constexpr ImU32 text = IM_COL32(226, 229, 234, 255), dim = IM_COL32(150, 157, 169, 255);
constexpr ImU32 accent = IM_COL32(62, 126, 214, 255), bright = IM_COL32(120, 175, 250, 255);
constexpr ImU32 left = IM_COL32(249, 130, 48, 255), right = IM_COL32(66, 146, 243, 255);
constexpr ImU32 warning = IM_COL32(240, 196, 90, 255), error = IM_COL32(250, 125, 115, 255);
constexpr ImU32 veil = IM_COL32(24, 26, 31, 215);
} // namespace colour

struct FileRequest {
    std::string title, name; /* One that is to be written comes with a name. */
    Words extensions;
    std::function<void(const std::string &)> take;
    bool folders = false; /* A folder will do. */
};

struct FileDialog {
    FileRequest request;
    std::string folder, listed, replacing;
    std::vector<std::pair<bool, std::string>> entries; /* Whether each is a file, and its name. */
    std::array<char, 4096> name{};
};

struct Question {
    bool scene = false, tuning = false;
    Action then;
    std::string changed; /* The file that another program has written, if that is why. */
};

struct ConsolePanel {
    bool open = false, wants_focus = false;
    std::array<char, 4096> line{};
    Words history;
    size_t recalled = 0;
    int64_t lines_seen = 0;
};

struct GaitPanel {
    int key = 0;
    bool mirror = false, show_reference = true, flip = false;
    float opacity = 0.5f, scale = 0.8f;
    std::array<float, 2> position{};
};

struct HorsePanel {
    float bank = 0;
    std::array<float, 3> leather{}, cloth{}; /* While they are being picked. */
};

struct RigPanel {
    std::string hovered;
    int32_t selected = LOPE_NONE; /* The node, when it was last drawn. */
    std::string picking;          /* The role that the next click gives a joint. */
};

struct CrowdPanel {
    int kind = CROWD_CLIPS, count = 100;
};

/* Milliseconds. */
struct FrameTimes {
    std::array<float, 120> recent{};
    int next = 0;
    float whole = 0, animation = 0;
};

struct Ui {
    studio *app = nullptr;
    float scale = 1;
    ImFont *bold = nullptr, *small = nullptr, *mono = nullptr;
    ImVec2 view_corner, view_size;
    bool done = false, help = false, gamepad = false;
    std::string tab = "Drive", wanted_tab, scope;
    int64_t drag_step = -1; /* The step of undo that the held slider has made. */
    int32_t revealed = LOPE_NONE;
    std::array<char, 128> search{};
    float export_seconds = 2;
    float held_turn = 0; /* By a button. */
    FileDialog dialog;
    Question question;
    ConsolePanel console;
    GaitPanel gait;
    HorsePanel horse;
    RigPanel rig;
    CrowdPanel crowd;
    FrameTimes times;
    json_t *controls = nullptr; /* For the report, if there is one. */
};

/* answer.cpp */
Answer ask(Ui &ui, const Words &words);
bool order(Ui &ui, const Words &words);
/* Logs what it says. */
bool order_aloud(Ui &ui, const Words &words);
/* For a slider: however many it gives while held, they are one step of undo. */
void order_dragged(Ui &ui, const Words &words);
std::string word(double number);
std::string node_word(int32_t node);
std::string node_name(const Ui &ui, int32_t node);
std::string format(const char *pattern, ...) IM_FMTARGS(1);
/* "hind_left" gives "Hind left". */
std::string title_of(std::string name);
std::string file_name(const char *path);

/* theme.cpp. `density` is the pixels in one of the window's own units. */
void apply_theme(Ui &ui, float density);

/* widgets.cpp. Those that take a label put it in a column on the left. */
void heading(Ui &ui, const char *text);
bool section(Ui &ui, const char *text, bool open = true);
void note(const std::string &text);
void hint(const std::string &text);
void begin_row(const char *label, ImU32 tint = colour::dim);
void readout(const char *label, const std::string &value);
/* With no label: it fills from zero, under its value. */
bool slider_bar(const char *id, float *value, float low, float high, const char *pattern,
                bool logarithmic = false);
bool slider(Ui &ui, const char *label, float *value, float low, float high, const char *pattern,
            ImU32 tint = colour::dim);
bool check(Ui &ui, const char *label, bool *value);
bool choice(Ui &ui, const char *label, int *index, const Words &items);
/* A row of buttons of which one is lit. Gives the one pressed, or -1. */
int segments(Ui &ui, const Words &items, int lit, float width = 0);
/* The width of each of `count` buttons that fill a row. */
float share_of_row(int count);
bool button(Ui &ui, const char *label, float width = 0, bool lit = false);
bool key_button(Ui &ui, const char *label, const std::string &key, float width);
/* Returns its width. */
float draw_key(const Ui &ui, ImVec2 corner, const std::string &key);
float key_width(const Ui &ui, const std::string &key);
bool menu_item(Ui &ui, const char *label, const char *keys = nullptr, bool enabled = true,
               bool ticked = false);
bool begin_pane(Ui &ui, const char *name, ImVec2 corner, ImVec2 size, ImGuiWindowFlags flags = 0);

/* report.cpp: where the controls are, for the tests that click on them. */
void begin_report(Ui &ui);
void report_item(Ui &ui, const std::string &label);
void report_place(Ui &ui, const std::string &label, ImVec2 low, ImVec2 high);
void end_report(Ui &ui, const std::string &title, bool busy);

/* dialogs.cpp */
void choose_file(Ui &ui, FileRequest request);
bool dialog_is_open(const Ui &ui);
void draw_dialogs(Ui &ui);

/* documents.cpp. Each asks first if it would lose work. */
void open_path(Ui &ui, const std::string &path);
void open_dialog(Ui &ui, studio_file_kind kind);
void open_course(Ui &ui);
void save(Ui &ui, studio_file_kind kind, bool rename, const Action &then = nullptr);
void save_unsaved(Ui &ui, bool scene, bool tuning, const Action &then);
void save_all(Ui &ui);
void leave(Ui &ui);
void reload_changed(Ui &ui);
void draw_export_menu(Ui &ui);
void save_rig_map(Ui &ui, int32_t node);
std::string window_title(const Ui &ui);

/* layout.cpp */
void draw_layout(Ui &ui);
/* menus.cpp */
/* Gives the height of the bar. */
float draw_menus(Ui &ui);
void retrace(Ui &ui, bool undo);
void draw_overlay_items(Ui &ui);
void draw_help(Ui &ui);
/* viewport.cpp */
void draw_viewport(Ui &ui);
/* A name beside a place. */
void draw_tag(const Ui &ui, ImVec2 at, const std::string &text);
ImVec2 on_screen(const Ui &ui, float x, float y);
bool node_on_screen(const Ui &ui, int32_t node, ImVec2 *place);

/* panels/ */
void draw_hierarchy(Ui &ui);
void draw_inspector(Ui &ui);
void draw_console(Ui &ui);
void toggle_console(Ui &ui);
void draw_drive(Ui &ui);
void draw_actions(Ui &ui, studio_kind kind, bool trials);
void draw_steering(Ui &ui, studio_character who, const Answer &state);
/* Says that the scene has no such character, and offers to make one. */
void offer_character(Ui &ui, const char *lack);
void drive_next(Ui &ui);
void draw_gait(Ui &ui);
void draw_gait_footer(Ui &ui);
void draw_reference(const Ui &ui);
void draw_horse(Ui &ui);
void draw_clips(Ui &ui);
void draw_machines(Ui &ui);
void draw_rig(Ui &ui);
void draw_rig_footer(Ui &ui);
/* On the model. `clicked` gives the joint under the pointer the role that is being picked. */
void draw_roles(Ui &ui, bool clicked);
void draw_crowd(Ui &ui);

#endif
