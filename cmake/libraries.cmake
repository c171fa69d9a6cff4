# The three public libraries. Each is compiled once, and linked as a static and as a shared one.
#
# lope_io and lope_script call private functions of the libraries below them, and know their structs.
# So a shared library holds those below it too, and a program links just the highest that it needs.
# No private name is then exported, and two releases cannot be mixed under one program.

# The number in the SONAME. What is released keeps working, so it should never have to change.
set(LOPE_ABI 0)

# Makes the targets NAME (static) and NAME_shared. `component` is what follows lope::.
function(lope_add_library component name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" ABOVE SOURCES)
  add_library(${name} STATIC ${arg_SOURCES})
  lope_source_options(${name})
  target_include_directories(${name} INTERFACE $<BUILD_INTERFACE:${LOPE_ROOT}/include>)
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${component}_static
                        LOPE_OBJECTS $<TARGET_OBJECTS:${name}>)
  if(arg_ABOVE)
    target_link_libraries(${name} PUBLIC ${arg_ABOVE})
    set_property(TARGET ${name} PROPERTY LOPE_BELOW ${arg_ABOVE})
    set_property(TARGET ${name} APPEND PROPERTY LOPE_OBJECTS
                 $<TARGET_GENEX_EVAL:${arg_ABOVE},$<TARGET_PROPERTY:${arg_ABOVE},LOPE_OBJECTS>>)
  endif()
  add_library(lope::${component}_static ALIAS ${name})
  if(LOPE_SHARED_LIBS)
    lope_add_shared_library(${component} ${name})
  endif()
  if(LOPE_SHARED_LIBS AND BUILD_SHARED_LIBS)
    add_library(lope::${component} ALIAS ${name}_shared)
  else()
    add_library(lope::${component} ALIAS ${name})
  endif()
endfunction()

function(lope_add_shared_library component name)
  set(shared ${name}_shared)
  add_library(${shared} SHARED $<TARGET_GENEX_EVAL:${name},$<TARGET_PROPERTY:${name},LOPE_OBJECTS>>)
  add_library(lope::${component}_shared ALIAS ${shared})
  set_target_properties(${shared} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${component}_shared
                        VERSION ${PROJECT_VERSION} SOVERSION ${LOPE_ABI} LINKER_LANGUAGE C)
  target_include_directories(${shared} INTERFACE $<BUILD_INTERFACE:${LOPE_ROOT}/include>)
  # For the other packages that it needs. Nothing is left to take from the archive itself.
  target_link_libraries(${shared} PRIVATE ${name})
  if(NOT APPLE)
    set(exports ${LOPE_ROOT}/cmake/exports.map)
    target_link_options(${shared} PRIVATE LINKER:--version-script=${exports}
                        $<$<NOT:$<PLATFORM_ID:Windows>>:LINKER:-Bsymbolic-functions>)
    set_target_properties(${shared} PROPERTIES LINK_DEPENDS ${exports})
  endif()
endfunction()

# A public library takes other packages through these two, which also note what a program that links
# it statically will need, for the installed pkg-config files and CMake package.

# Modules of pkg-config. `scope` is PUBLIC if the library's private headers include theirs.
function(lope_use_packages name scope)
  find_package(PkgConfig REQUIRED)
  foreach(module ${ARGN})
    string(MAKE_C_IDENTIFIER lope_${module} prefix)
    pkg_check_modules(${prefix} IMPORTED_TARGET GLOBAL ${module})
    if(NOT ${prefix}_FOUND)
      message(FATAL_ERROR "${name} needs ${module}, which pkg-config does not know. docs/install.md "
                          "lists the packages, and the options that do without them.")
    endif()
    target_link_libraries(${name} ${scope} $<BUILD_INTERFACE:PkgConfig::${prefix}>)
    foreach(flag ${${prefix}_LDFLAGS})
      target_link_libraries(${name} INTERFACE $<INSTALL_INTERFACE:${flag}>)
    endforeach()
    set_property(TARGET ${name} APPEND PROPERTY LOPE_LINK_FLAGS ${${prefix}_LDFLAGS})
  endforeach()
endfunction()

# Libraries that pkg-config does not know: paths, or linker flags.
function(lope_use_libraries name)
  foreach(library ${ARGN})
    string(REGEX REPLACE "^.*/(lib)?([^/.]+)\\.[^/]*$" "-l\\2" flag ${library})
    target_link_libraries(${name} PRIVATE $<BUILD_INTERFACE:${library}> $<INSTALL_INTERFACE:${flag}>)
    set_property(TARGET ${name} APPEND PROPERTY LOPE_LINK_FLAGS ${flag})
  endforeach()
endfunction()
