#include "io/unity/anim/names.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/number.h"

void lp_name_list_add(lp_name_list *list, const char *format, ...)
{
    static const char more[] = " and more";
    list->count++;
    if (list->full)
        return;
    char name[sizeof list->text - sizeof more];
    va_list arguments;
    va_start(arguments, format);
    lp_vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    if (strstr(list->text, name))
        return;
    const size_t used = strlen(list->text);
    list->full = used > 0 && used + strlen(name) + 2 > sizeof name;
    snprintf(list->text + used, sizeof list->text - used, "%s%s", used && !list->full ? ", " : "",
             list->full ? more : name);
}
