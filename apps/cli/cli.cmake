# The lope command. A file here that defines `const cli_command cli_NAME_command` adds a command.
include(${LOPE_ROOT}/src/io/image/image.cmake)
find_package(PkgConfig REQUIRED)
pkg_check_modules(POPT REQUIRED IMPORTED_TARGET popt)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

file(GLOB tool_sources CONFIGURE_DEPENDS ${LOPE_ROOT}/apps/cli/*.c ${LOPE_ROOT}/bench/*.c)
if(NOT TARGET lope_render)
  list(FILTER tool_sources EXCLUDE REGEX "/apps/cli/render[^/]*$")
endif()
if(TARGET lope_script)
  pkg_check_modules(LIBEDIT REQUIRED IMPORTED_TARGET libedit)
else()
  list(FILTER tool_sources EXCLUDE REGEX "/apps/cli/(console|run|scripting|line_editor)\\.c$")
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
  target_link_libraries(lope_tool PRIVATE lope_script PkgConfig::LIBEDIT)
endif()
