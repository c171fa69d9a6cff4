/* Types that every part of lope shares.
 *
 * Conventions are glTF's: metres, seconds, radians, right-handed, +Y up, quaternions x y z w.
 *
 * Options travel in a "def" that records its own size, so that later releases can add fields:
 *
 *     lope_skeleton_def def;
 *     lope_skeleton_def_init(&def, sizeof def);
 *     def.joint_count = 2;
 *     ...
 *     lope_error error;
 *     if (lope_skeleton_create(&def, &skeleton, &error) != LOPE_OK)
 *         fprintf(stderr, "%s\n", error.message);
 *
 * A create function copies what it needs from its def. A struct without a `size` never changes,
 * unless its comment says that it may grow. docs/api.md has all the conventions.
 */
#ifndef LOPE_BASE_H
#define LOPE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** Of these headers. */
#define LOPE_VERSION_MAJOR 0
#define LOPE_VERSION_MINOR 1
#define LOPE_VERSION_PATCH 0
#define LOPE_VERSION_NUMBER                                                                        \
    (LOPE_VERSION_MAJOR * 1000000 + LOPE_VERSION_MINOR * 1000 + LOPE_VERSION_PATCH)

#ifdef __cplusplus
#define LOPE_LINKAGE extern "C"
#else
#define LOPE_LINKAGE extern
#endif
#if defined(__GNUC__) && !defined(_WIN32)
#define LOPE_API LOPE_LINKAGE __attribute__((visibility("default")))
#else
#define LOPE_API LOPE_LINKAGE
#endif

/** The index of nothing: no parent, no such joint. */
#define LOPE_NONE (-1)

typedef enum lope_status {
    LOPE_OK = 0,
    LOPE_ERROR_ARGUMENT = 1,    /**< The call was wrong; nothing was changed. */
    LOPE_ERROR_MEMORY = 2,      /**< The allocator gave NULL, or a limit was reached. */
    LOPE_ERROR_FILE = 3,        /**< A file could not be read or written. */
    LOPE_ERROR_DATA = 4,        /**< The input is damaged or inconsistent. */
    LOPE_ERROR_UNSUPPORTED = 5, /**< The input is sound, but this build cannot use it. */
    LOPE_ERROR_BUSY = 6,        /**< Something else must finish first; nothing was changed. */
} lope_status;

/* Every enum takes four bytes. This stops a build with -fshort-enums. */
typedef char lope_enums_are_32_bits[sizeof(lope_status) == sizeof(int32_t) ? 1 : -1];

/** Filled on failure only. Every function that takes one accepts NULL. */
typedef struct lope_error {
    lope_status status;
    char message[1020]; /**< The place, the fault and the way out, in UTF-8. */
} lope_error;

/** Reports what was dropped, repaired or guessed. Codes are stable; messages are for people. */
typedef void lope_warn_fn(void *user, const char *code, const char *message);

/** Wherever one is taken, NULL means malloc and free. It is copied, but `user` must live on. */
typedef struct lope_allocator {
    void *(*allocate)(void *user, size_t size); /**< Aligned as malloc's, or NULL. */
    void (*release)(void *user, void *memory);
    void *user;
} lope_allocator;

typedef struct lope_vec3 {
    float x, y, z;
} lope_vec3;

typedef struct lope_quat {
    float x, y, z, w;
} lope_quat;

/** Scales, then rotates, then translates. */
typedef struct lope_transform {
    lope_vec3 translation;
    lope_quat rotation;
    lope_vec3 scale;
} lope_transform;

/** The top three rows of a 4x4 matrix that acts on column vectors; column 3 is the translation.
 *  In GLSL, read it as a `mat3x4 m` and compute `vec4(point, 1) * m`. */
typedef struct lope_matrix {
    float rows[3][4];
} lope_matrix;

/** Which kernels do the bulk work. They agree within 1e-5. */
typedef enum lope_isa {
    LOPE_ISA_BEST = 0,     /**< The fastest that this CPU runs. */
    LOPE_ISA_PORTABLE = 1, /**< Those that run on any CPU. */
} lope_isa;

/** The library's version, such as "0.1.0". */
LOPE_API const char *lope_version(void);
/** The library's LOPE_VERSION_NUMBER, which must not be less than the program's. */
LOPE_API int32_t lope_version_number(void);

/** The constant's name, such as "LOPE_ERROR_BUSY", for calls that take no lope_error. */
LOPE_API const char *lope_status_name(lope_status status);

/** What `isa` comes to on this CPU, such as "avx2" or "portable". */
LOPE_API const char *lope_isa_name(lope_isa isa);

#endif
