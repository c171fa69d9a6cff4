/* All of the lope_script library, a console with Lua, and all of lope_io and the core.
 *
 *     #include <lope/lope_script.h>
 *     lope_console_execute(console, "anim.rotate Fan up 90", &error);
 */
#ifndef LOPE_LOPE_SCRIPT_H
#define LOPE_LOPE_SCRIPT_H

#include <lope/console.h>
#include <lope/lope_io.h>

#endif
