# The public API as a whole: its misuse, and what earlier releases' users wrote against it.
if(UNIX AND TARGET lope_script AND NOT CMAKE_CROSSCOMPILING)
  file(GLOB public_headers CONFIGURE_DEPENDS ${LOPE_ROOT}/include/lope/*.h)
  set(misuse_table ${PROJECT_BINARY_DIR}/tests/misuse_table.c)
  add_custom_command(OUTPUT ${misuse_table}
                     COMMAND ${LOPE_PYTHON} -B ${LOPE_ROOT}/tests/api/misuse.py ${LOPE_ROOT}/include
                             ${misuse_table}
                     DEPENDS ${LOPE_ROOT}/tests/api/misuse.py ${LOPE_ROOT}/tests/api/headers.py
                             ${public_headers})
  add_executable(test_api_misuse ${LOPE_ROOT}/tests/api/misuse.c ${misuse_table})
  set_source_files_properties(${misuse_table} PROPERTIES COMPILE_OPTIONS -O0)
  lope_test_options(test_api_misuse)
  target_compile_definitions(test_api_misuse PRIVATE _POSIX_C_SOURCE=200809L)
  target_link_libraries(test_api_misuse PRIVATE lope_test_support lope_script lope_io lope)
  set_target_properties(test_api_misuse PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  lope_add_test(api/misuse ${PROJECT_BINARY_DIR}/tests/work/api/misuse test_api_misuse)
endif()

# Each release's program is built twice: with today's headers, as when its author compiles it again,
# and with its own, as when an old binary meets a new library.
if(TARGET lope_script AND NOT CMAKE_CROSSCOMPILING)
  file(GLOB programs CONFIGURE_DEPENDS ${LOPE_ROOT}/tests/compat/*/program.c)
  foreach(program ${programs})
    get_filename_component(folder ${program} DIRECTORY)
    get_filename_component(release ${folder} NAME)
    foreach(kind source binary)
      set(target test_compat_${release}_${kind})
      add_executable(${target} ${program})
      lope_source_options(${target})
      if(kind STREQUAL "binary")
        target_include_directories(${target} BEFORE PRIVATE ${folder})
      endif()
      if(kind STREQUAL "binary" AND TARGET lope_script_shared)
        target_link_libraries(${target} PRIVATE lope_script_shared m)
      else()
        target_link_libraries(${target} PRIVATE lope_script lope_io lope)
      endif()
      set_target_properties(${target} PROPERTIES
                            RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
      lope_add_test(compat/${release}/${kind} ${PROJECT_BINARY_DIR}/tests/work/compat/${target}
                    ${target} ${LOPE_ROOT}/tests/compat)
    endforeach()
  endforeach()
endif()
