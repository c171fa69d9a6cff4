/* The studio without its widgets: a console's scene, the view of it, and the files that it came
 * from. The panels see only this, and the command table behind it. Needs a current GL context. */
#ifndef STUDIO_H
#define STUDIO_H

#include <jansson.h>

#include <lope/console.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    NOBODY = -2, /* In place of a character's node, for which LOPE_NONE is the whole scene. */
    LOG_LINES = 1000,
    CHART_SAMPLES = 240, /* A sixtieth of a second each. */
    MOST_WORDS = 9       /* A command's name and its arguments. */
};

typedef struct studio studio;

/* apps/studio/window.cpp. It takes over the console's printing, until the window is closed. */
typedef struct studio_options {
    const char *file, *tuning; /* Either may be NULL. */
    int32_t width, height;
    float scale; /* Of the panels; 0 to go by the screen. */
} studio_options;

lope_status studio_show(lope_console *console, const studio_options *options, lope_error *error);

typedef enum studio_tone {
    TONE_PLAIN,
    TONE_TYPED,
    TONE_WARNING,
    TONE_ERROR
} studio_tone;

typedef struct studio_line {
    char *text;
    studio_tone tone;
} studio_line;

typedef enum studio_angle {
    ANGLE_ORBIT,
    ANGLE_SIDE,
    ANGLE_FRONT,
    ANGLE_TOP
} studio_angle;

typedef struct studio_view {
    lope_vec3 focus;
    lope_vec3 lag; /* From what it follows to the focus. */
    float yaw, pitch;
    float span; /* Half the picture's height, at the focus. */
    studio_angle angle;
    bool follow;
} studio_view;

typedef struct studio_overlays {
    bool skeleton, footprints, plans, contacts;
} studio_overlays;

typedef enum studio_file_kind {
    FILE_SCENE,
    FILE_TUNING,
    FILE_REFERENCE,
    FILE_KIND_COUNT
} studio_file_kind;

typedef struct studio_stamp {
    uint64_t written, size;
} studio_stamp;

typedef struct studio_file {
    char *path; /* Or NULL. */
    studio_stamp read, seen;
} studio_file;

typedef struct studio_reference {
    uint32_t texture; /* Or 0. */
    int32_t width, height;
} studio_reference;

/* The driven character's last few seconds, as a ring. */
typedef struct studio_chart {
    uint8_t down[CHART_SAMPLES]; /* A bit for each foot: left then right, hindmost pair first. */
    float bob[CHART_SAMPLES];
    int32_t oldest, leg_count;
} studio_chart;

typedef enum studio_kind {
    KIND_NONE,
    KIND_BIPED,
    KIND_HORSE,
    KIND_RIDER
} studio_kind;

typedef struct studio_character {
    int32_t node;
    studio_kind kind;
    int32_t partner; /* Its rider or its horse, or NOBODY. */
} studio_character;

struct studio {
    lope_console *console;
    int32_t selected; /* A node, or LOPE_NONE. */
    int32_t driven;   /* A character's node, or NOBODY. */
    bool paused;
    float rate;     /* Of time. */
    double unspent; /* Seconds too few for a tick. */
    float steering; /* As the keys or the stick last had it. */
    studio_view view;
    studio_overlays overlays;
    studio_file files[FILE_KIND_COUNT];
    studio_reference reference;
    studio_chart chart;
    studio_line log[LOG_LINES]; /* A ring. */
    int64_t log_count;
    lope_error problem; /* The last failure of a panel's command, until its status is cleared. */
    struct studio_stage *stage;
    struct studio_trail *trail;
    struct studio_crowd *crowd; /* NULL unless it is on show. */
};

/* session.c */
lope_status studio_create(lope_console *console, studio **made, lope_error *error);
void studio_destroy(studio *app);
void studio_log(studio *app, studio_tone tone, const char *text);
/* Logs a failure and puts it on show. Gives whether all was well. */
bool studio_check(studio *app, lope_status status, const lope_error *error);

/* `words` are a command's name and its arguments; NULL leaves one out. A question is silent, and
 * gives NULL if it is refused. Release the answer. */
json_t *studio_ask(studio *app, const char *const words[MOST_WORDS]);
/* An order that fails is shown as the problem. If `aloud`, what it says is logged. */
bool studio_order(studio *app, const char *const words[MOST_WORDS], bool aloud);
/* A line from the console. */
void studio_type(studio *app, const char *line);
void studio_advance(studio *app, double seconds);

/* The number of the last step of undo, and a way to make that one with the step before. */
int64_t studio_last_step(const studio *app);
void studio_join_steps(studio *app);
/* The command that would be undone or redone, or NULL. */
const char *studio_next_step(const studio *app, bool undo);
bool studio_scene_unsaved(const studio *app);
bool studio_tuning_unsaved(const studio *app);
bool studio_quitting(studio *app);

/* How a component's property is edited: a number, a flag or one of some words. */
typedef struct studio_property {
    const char *const *words; /* Ends in NULL; or is NULL. */
    const char *unit;         /* Or NULL. */
    double least, most;
} studio_property;

studio_property studio_describe_property(const char *command, const char *name);

/* cast.c. Its kind is KIND_NONE past the last, or if there is none. */
studio_character studio_character_at(const studio *app, int32_t index);
/* The one that a node belongs to. */
studio_character studio_character_of(const studio *app, int32_t node);
/* The driven one if it is of that kind, and otherwise the first that is. */
studio_character studio_character_for(const studio *app, studio_kind kind);
void studio_drive(studio *app, int32_t node);
/* Drives its character too. */
void studio_select(studio *app, int32_t node);
bool studio_is_animated(const studio *app, int32_t node);
/* Whether the skeleton overlay shows it. */
bool studio_is_joint(const studio *app, int32_t node);
/* Where a node is before anything animates it. */
lope_transform studio_placement(const studio *app, int32_t node);
/* For a parameter of the machine on `path`. */
bool studio_is_trigger(const studio *app, const char *path, const char *name);
/* Stops the clips and machines of a model, and makes it a character. */
bool studio_attach(studio *app);

/* files.c. A NULL path is the course. */
bool studio_open(studio *app, const char *path);
bool studio_load(studio *app, studio_file_kind kind, const char *path);
bool studio_save(studio *app, studio_file_kind kind, const char *path);
void studio_forget_file(studio *app, studio_file_kind kind);
/* Takes a picture, a script, a tuning, a rig map or a machine. False for anything else, which may
 * be a model. */
bool studio_take_accessory(studio *app, const char *path);
/* True once for each change, when the file has stopped changing. */
bool studio_file_changed(studio *app, studio_file_kind kind);

/* view.c. Places are in heights of the picture, from its centre, with y up. */
void studio_orbit(studio *app, float x, float y);
void studio_pan(studio *app, float x, float y);
void studio_zoom(studio *app, float steps);
void studio_look_from(studio *app, studio_angle angle);
/* Fills the picture with the selected node's character or branch, or else with everything. */
void studio_frame(studio *app);
int32_t studio_pick(studio *app, float x, float y);
/* False if the node is behind the camera. */
bool studio_project(const studio *app, int32_t node, float *x, float *y);

/* stage.c. Draws out of sight; then copies that to a place in the window, from its bottom left. */
void studio_draw(studio *app, int32_t width, int32_t height);
void studio_present(const studio *app, int32_t x, int32_t y);

/* controls.c */
typedef struct studio_action {
    studio_kind kind;
    char key; /* A capital, a digit or a space. */
    const char *label;
    const char *button; /* A gamepad's, by SDL's name for it; or NULL. */
    const char *command, *first, *second;
} studio_action;

/* NULL past the last. */
const studio_action *studio_action_at(int32_t index);
void studio_perform(studio *app, const studio_action *action);
/* Goes one pace faster or, with -1, slower. */
void studio_shift(studio *app, int32_t by);
/* Each is from -1 to 1: to the left, and as a share of the top speed. */
void studio_steer(studio *app, float turn);
void studio_throttle(studio *app, float speed);

/* crowd.c */
typedef enum studio_crowd_kind {
    CROWD_CLIPS, /* The built-in human, playing baked clips. */
    CROWD_GAITS, /* The same, each with a gait engine of its own. */
    CROWD_SCENE  /* The scene's first skin, playing its clips. */
} studio_crowd_kind;

typedef struct studio_crowd_figures {
    int32_t count, joint_count;
    int64_t triangle_count;
    double seconds; /* That the last update took. */
} studio_crowd_figures;

/* A count of 0 goes back to the scene. */
bool studio_gather(studio *app, studio_crowd_kind kind, int32_t count);
studio_crowd_figures studio_crowd_measure(const studio *app);

#ifdef __cplusplus
}
#endif

#endif
