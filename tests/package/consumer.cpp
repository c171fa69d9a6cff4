// A C++ game's developer console, through the installed headers: it spins a wheel, and runs Lua.
#include <cstdio>

#include <lope/console.h>
#include <lope/lope.h>

int main()
{
    lope_console_def def;
    lope_console_def_init(&def, sizeof def);
    def.print = [](void *, const char *line) { std::puts(line); };
    lope_console *console = nullptr;
    lope_error error;
    const char script[] = "print(6 * 7)";
    const bool done =
        lope_console_create(&def, &console, &error) == LOPE_OK &&
        lope_console_open(console, "builtin:yard", &error) == LOPE_OK &&
        lope_console_execute(console, "anim.rotate Wheel_FL right 360", &error) == LOPE_OK &&
        lope_console_run_lua(console, "sum.lua", script, sizeof script - 1, &error) == LOPE_OK;
    if (!done)
        std::fprintf(stderr, "lope %s: %s\n", lope_version(), error.message);
    lope_console_destroy(console);
    return done ? 0 : 1;
}
