# What `cmake --install` puts where. Nothing installed holds the prefix, so it can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/lope)
set(staging ${PROJECT_BINARY_DIR}/install)

# Gives the flags for all that a static library needs below it.
function(lope_static_flags name result)
  set(flags "")
  while(name)
    get_property(own TARGET ${name} PROPERTY LOPE_LINK_FLAGS)
    get_property(name TARGET ${name} PROPERTY LOPE_BELOW)
    if(name)
      list(PREPEND own -l${name})
    endif()
    list(APPEND flags ${own})
  endwhile()
  list(JOIN flags " " flags)
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

function(lope_install_pkg_config name description)
  string(REPLACE "_" "-" module ${name})
  set(here ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${here} OUTPUT_VARIABLE to_prefix)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
             OUTPUT_VARIABLE to_libraries)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
             OUTPUT_VARIABLE to_headers)
  # Flags rather than Requires.private, which would make users of the shared library install the
  # other packages' headers.
  if(LOPE_SHARED_LIBS)
    lope_static_flags(${name} private_flags)
  else()
    lope_static_flags(${name} public_flags)
  endif()
  configure_file(${LOPE_ROOT}/cmake/lope.pc.in ${staging}/${module}.pc @ONLY)
  install(FILES ${staging}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

function(lope_install_library name description)
  install(TARGETS ${name} EXPORT lope_targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  if(LOPE_SHARED_LIBS)
    install(TARGETS ${name}_shared EXPORT lope_targets
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endif()
  lope_install_pkg_config(${name} ${description})
endfunction()

lope_install_library(lope "Character animation: clips, skinning, IK and procedural gaits")
if(TARGET lope_io)
  lope_install_library(lope_io "lope, with readers and writers of models and animation")
endif()
if(TARGET lope_script)
  lope_install_library(lope_script "lope, with files, a developer console and Lua")
endif()
install(DIRECTORY ${LOPE_ROOT}/include/lope TYPE INCLUDE)

install(EXPORT lope_targets NAMESPACE lope:: FILE lope-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(${staging}/lope-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${LOPE_ROOT}/cmake/lope-config.cmake ${staging}/lope-config-version.cmake
        DESTINATION ${package_dir})

install(FILES ${LOPE_ROOT}/README.md ${LOPE_ROOT}/LICENSE TYPE DOC)
install(DIRECTORY ${LOPE_ROOT}/docs ${LOPE_ROOT}/examples TYPE DOC)

# Installs what the tool prints when given the remaining arguments.
function(lope_install_printed file destination)
  add_custom_command(OUTPUT ${staging}/${file} COMMAND lope_tool ${ARGN} > ${staging}/${file}
                     DEPENDS lope_tool VERBATIM)
  target_sources(lope_manual PRIVATE ${staging}/${file})
  install(FILES ${staging}/${file} DESTINATION ${destination})
endfunction()

if(TARGET lope_tool)
  install(TARGETS lope_tool)
endif()
if(TARGET lope_tool AND NOT WIN32 AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
  add_custom_target(lope_manual ALL)
  lope_install_printed(lope.1 ${CMAKE_INSTALL_MANDIR}/man1 --man)
  lope_install_printed(lope ${CMAKE_INSTALL_DATADIR}/bash-completion/completions --completion bash)
  lope_install_printed(_lope ${CMAKE_INSTALL_DATADIR}/zsh/site-functions --completion zsh)
  lope_install_printed(lope.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d
                       --completion fish)
endif()
