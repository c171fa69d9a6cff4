# The lope command. A file here that defines `const cli_command cli_NAME_command` adds a command.
include(${LOPE_ROOT}/src/io/image/image.cmake)
find_package(PkgConfig REQUIRED)
pkg_check_modules(POPT REQUIRED IMPORTED_TARGET popt)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

file(GLOB tool_sources CONFIGURE_DEPENDS ${LOPE_ROOT}/apps/cli/*.c ${LOPE_ROOT}/bench/*.c)
if(NOT TARGET lope_render)
  list(FILTER tool_sources EXCLUDE REGEX "/apps/cli/render[^/]*$")
endif()
if(TARGET lope_script AND WIN32) # Its terminal edits lines by itself.
  list(FILTER tool_sources EXCLUDE REGEX "/apps/cli/line_editor\\.c$")
elseif(TARGET lope_script)
  pkg_check_modules(LIBEDIT REQUIRED IMPORTED_TARGET libedit)
else()
  list(FILTER tool_sources EXCLUDE REGEX "/apps/cli/(console|run|scripting|line_editor)\\.c$")
endif()
if(LOPE_STUDIO AND TARGET lope_render AND TARGET lope_script)
  include(${LOPE_ROOT}/apps/studio/studio.cmake)
else()
  list(FILTER tool_sources EXCLUDE REGEX "/apps/cli/studio\\.c$")
endif()

set(command_rows "")
foreach(source ${tool_sources})
  file(STRINGS ${source} definition REGEX "^const cli_command cli_[a-z]+_command")
  if(definition MATCHES "cli_([a-z]+)_command")
    string(APPEND command_rows "COMMAND(${CMAKE_MATCH_1})\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/commands.inc CONTENT "${command_rows}")

add_executable(lope_tool ${tool_sources})
lope_source_options(lope_tool)
set_target_properties(lope_tool PROPERTIES OUTPUT_NAME lope
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(lope_tool PRIVATE _POSIX_C_SOURCE=200809L)
target_include_directories(lope_tool PRIVATE ${LOPE_ROOT}/apps/cli ${LOPE_ROOT}
                           ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(lope_tool PRIVATE $<TARGET_NAME_IF_EXISTS:lope_render> lope_image lope_io lope
                      PkgConfig::POPT PkgConfig::JANSSON)
if(TARGET lope_script)
  target_link_libraries(lope_tool PRIVATE lope_script)
endif()
if(TARGET lope_script AND NOT WIN32)
  target_link_libraries(lope_tool PRIVATE PkgConfig::LIBEDIT)
  set_source_files_properties(${LOPE_ROOT}/apps/cli/console.c PROPERTIES
                              COMPILE_DEFINITIONS CLI_HAVE_LINE_EDITOR)
endif()
if(MINGW) # As much as on Linux, for which the limits on nesting were chosen.
  target_link_options(lope_tool PRIVATE LINKER:--stack,8388608)
endif()
if(TARGET lope_studio)
  target_link_libraries(lope_tool PRIVATE lope_studio)
  # So that C's flags, such as a sanitizer's, reach the linker.
  set_target_properties(lope_tool PROPERTIES LINKER_LANGUAGE C)
endif()
