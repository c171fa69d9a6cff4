/* Gathers the things that one warning names. */
#ifndef LP_UNITY_NAMES_H
#define LP_UNITY_NAMES_H

#include "base/error.h"

/* Zeroed, it is empty. Once it is full, it ends by saying that there are more. */
typedef struct lp_name_list {
    char text[200];
    int32_t count; /* Repeats too. */
    bool full;
} lp_name_list;

void lp_name_list_add(lp_name_list *list, const char *format, ...) LP_PRINTF(2, 3);

#endif
