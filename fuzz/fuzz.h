/* What the fuzz targets share. A target loads its input and uses what loaded. A fault is a
 * sanitizer's report, or a broken promise, which aborts. */
#ifndef FUZZ_H
#define FUZZ_H

#include <lope/asset_rig.h>
#include <lope/machine.h>
#include <lope/pack.h>

#include "io/asset.h"

/* Ends one file of an input, and is followed by the next one's name and a newline. */
#define FUZZ_FILE_MARK "\n==> "
#define FUZZ_DOLL LOPE_SOURCE_DIR "/tests/compat/0.1.0.lope"

enum {
    FUZZ_MEMORY_LIMIT = 16 << 20
};

typedef enum fuzz_shape {
    SHAPE_TEXT,
    SHAPE_GLTF, /* Text, or a GLB. */
    SHAPE_BINARY,
    SHAPE_PACK,
} fuzz_shape;

typedef struct fuzz_target {
    const char *name;
    void (*run)(lp_bytes input);
    fuzz_shape shape;
} fuzz_target;

/* targets.c. NULL if there is none of that name. */
const fuzz_target *fuzz_find(const char *name);
void fuzz_run(const fuzz_target *target, lp_bytes input);
/* Of `count` slow ways to use an input, a fuzzer takes one, and a replay takes all. */
bool fuzz_takes(int32_t way, int32_t count);
extern bool fuzz_is_replay;

void fuzz_gltf(lp_bytes input);
void fuzz_unity(lp_bytes input);
void fuzz_bvh(lp_bytes input);
void fuzz_fbx(lp_bytes input);
void fuzz_pack(lp_bytes input);
void fuzz_console(lp_bytes input);
void fuzz_side_file(lp_bytes input);

/* promises.c */
#define PROMISE(condition) ((condition) ? (void)0 : fuzz_broken(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_broken(const char *what, const char *file, int32_t line);
/* Whether a call succeeded. If not, it must have said why. */
bool fuzz_ok(lope_status status, const lope_error *error);
void fuzz_hear(void *user, const char *code, const char *message);
void fuzz_read_line(void *user, const char *line);
lope_load_def fuzz_load_def(void);

/* folder.c: targets work in a temporary folder, which is emptied after each input. */
const char *fuzz_folder(void);
/* Of a file in it. The text lasts until the next call. */
const char *fuzz_path(const char *name);
void fuzz_empty_folder(void);
void fuzz_put(const char *name, lp_bytes bytes);
/* Writes each file of an input that starts with a mark; false if it does not. */
bool fuzz_put_files(lp_bytes input);
/* While this is set, opening or changing any file outside the folder aborts. */
extern bool fuzz_is_fenced;

/* models.c: made once, and kept. */
lp_bytes fuzz_doll(void);
/* A glTF file with only the joints of builtin:horse. */
lp_bytes fuzz_horse(void);

/* play.c: what a game does. */
void fuzz_play_clip(const lope_clip *clip, lope_pose *pose);
void fuzz_play_graph(const lope_graph *graph, const lope_rig *rig, lope_pose *pose);
/* The last three may be NULL. */
void fuzz_play_rig(const lope_rig *rig, lope_pose *pose, const lope_tuning *tuning,
                   const lope_moves *moves, const lope_horse_profile *profile);
lope_pose *fuzz_pose(const lope_skeleton *skeleton);

/* use.c: what the tool does. These may edit the asset, and destroy it. */
void fuzz_use_asset(lope_asset *asset);
void fuzz_use_bytes(lp_bytes input, const lope_load_def *def);

#endif
