# The library that a host's developer console links: the command table, and Lua.
find_package(PkgConfig REQUIRED)
pkg_search_module(LUA REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua>=5.4)

file(GLOB script_sources CONFIGURE_DEPENDS ${LOPE_ROOT}/src/script/*.c ${LOPE_ROOT}/src/script/*/*.c)
add_library(lope_script STATIC ${script_sources})
add_library(lope::script ALIAS lope_script)
lope_source_options(lope_script)
target_compile_definitions(lope_script PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(lope_script PUBLIC lope_io PRIVATE PkgConfig::LUA)
