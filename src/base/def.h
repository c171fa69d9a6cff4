/* Structs that record their size, so that old programs run against new libraries. */
#ifndef LP_DEF_H
#define LP_DEF_H

#include <string.h>

#include <lope/base.h>

/* A field added in tail padding would leave the size unchanged, and so could not be detected. */
#define LP_NO_TAIL_PADDING(type, last)                                                             \
    _Static_assert(offsetof(type, last) + sizeof(((type *)0)->last) == sizeof(type),               \
                   #type " has tail padding")

/* Gives the caller as much of `full` as fits in `size` bytes. */
static inline void def_write(void *theirs, size_t size, const void *full, size_t full_size)
{
    size = size < full_size ? size : full_size;
    if (!theirs || size < sizeof size)
        return;
    memcpy(theirs, full, size);
    memcpy(theirs, &size, sizeof size);
}

/* Lays the fields that the caller knows over `full`, which holds the defaults. */
static inline bool def_read(void *full, size_t full_size, const void *theirs)
{
    size_t size = 0;
    if (theirs)
        memcpy(&size, theirs, sizeof size);
    if (size < sizeof size || size > full_size)
        return false;
    memcpy(full, theirs, size);
    memcpy(full, &full_size, sizeof full_size);
    return true;
}

/* Fills `full` from the caller's def, with defaults for fields that are newer than the caller. */
#define LP_READ_DEF(type, full, theirs)                                                            \
    (type##_init(&(full), sizeof(full)), def_read(&(full), sizeof(full), (theirs)))

#define LP_UNINITIALISED(error, type) LP_BAD_ARGUMENT(error, "call " #type "_init on the def first")

#endif
