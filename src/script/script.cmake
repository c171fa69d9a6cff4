# The library that a host's developer console links: the command table, and Lua.
find_package(PkgConfig REQUIRED)
pkg_search_module(LUA REQUIRED lua5.4 lua-5.4 lua54 lua>=5.4)

file(GLOB script_sources CONFIGURE_DEPENDS ${LOPE_ROOT}/src/script/*.c ${LOPE_ROOT}/src/script/*/*.c)
lope_add_library(script lope_script ABOVE lope_io SOURCES ${script_sources})
target_compile_definitions(lope_script PRIVATE _XOPEN_SOURCE=700)
lope_use_packages(lope_script PRIVATE ${LUA_MODULE_NAME})
