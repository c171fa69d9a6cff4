/* What the studio's C files share. */
#ifndef STUDIO_INSIDE_H
#define STUDIO_INSIDE_H

#include "io/terrain_grid.h"
#include "render/canvas.h"
#include "render/renderer.h"
#include "script/commands/drivers.h"
#include "studio.h"

#define WORDS(...) ((const char *const[MOST_WORDS]){__VA_ARGS__})

/* What is made anew for each of the console's scenes. */
typedef struct studio_set {
    lp_arena arena;
    lp_posed *posed;
    lp_drawn_bones *bones;
    lp_terrain *floor;
    lp_renderer *renderer; /* NULL if the scene cannot be drawn. */
    lp_terrain_grid ground;
    float level, size; /* Of the floor, and of the models on it. */
    int32_t camera;    /* The node that moves the view, or LOPE_NONE. */
} studio_set;

/* All that the picture depends on. While it stays the same, the last picture serves. */
typedef struct studio_shown {
    double time;
    int64_t edits;
    studio_view view;
    studio_overlays overlays;
    int32_t driven;
} studio_shown;

typedef struct studio_stage {
    studio_shown shown;
    int64_t edits; /* Counts whatever else may have changed the picture. */
    char *source;  /* Of the scene's asset. */
    studio_set set;
    int64_t world; /* The console's count of them, when the set was made. */
    lp_canvas canvas;
    lp_marks marks;
} studio_stage;

typedef struct studio_word {
    char text[32];
} studio_word;

/* session.c: as a command takes them. */
studio_word studio_node_word(int32_t node);
studio_word studio_number_word(double number);

/* cast.c. NULL if there is none on that very node. */
const lp_character *studio_find_character(const studio *app, int32_t node);
/* In the scene's space: where it stands, the way that it faces, and the height of its hips. */
typedef struct studio_stance {
    vec3 at, ahead;
    float size;
} studio_stance;

studio_stance studio_stance_of(const studio *app, const lp_character *character);
/* Lets go of a selection or a character that the scene no longer has. */
void studio_recast(studio *app);

/* stage.c. Keeps up with the console's scene, which any command may replace. */
void studio_restage(studio *app);
void studio_strike(studio *app);
void studio_take_pose(studio *app);
lope_ground_fn studio_ground;
lope_status studio_paint(studio *app, const lp_canvas *canvas, lope_error *error);

/* view.c */
lp_camera studio_camera(const studio *app);
void studio_follow(studio *app, float seconds);

/* trail.c */
struct studio_trail *studio_trail_create(void);
void studio_trail_clear(studio *app);
/* After each tick. */
void studio_trail_note(studio *app);
void studio_trail_mark(const studio *app, lp_marks *marks);

/* files.c. Follows a scene that a command has opened, so that saving goes to its own file. */
void studio_note_source(studio *app);

/* film.c */
lp_film_fn studio_film;

/* reference.c. NULL removes it. */
lope_status studio_set_reference(studio *app, const char *path, lope_error *error);

/* crowd.c */
void studio_crowd_advance(studio *app, float seconds);
void studio_crowd_draw(studio *app, const lp_camera *camera);

#endif
