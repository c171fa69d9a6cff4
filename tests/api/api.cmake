# The public API as a whole: its misuse, and what earlier releases' users wrote against it.
if(UNIX AND TARGET lope_script AND NOT CMAKE_CROSSCOMPILING)
  file(GLOB public_headers CONFIGURE_DEPENDS ${LOPE_ROOT}/include/lope/*.h)
  set(misuse_table ${PROJECT_BINARY_DIR}/tests/misuse_table.c)
  add_custom_command(OUTPUT ${misuse_table}
                     COMMAND ${LOPE_PYTHON} -B ${LOPE_ROOT}/tests/api/misuse.py ${LOPE_ROOT}/include
                             ${misuse_table}
                     DEPENDS ${LOPE_ROOT}/tests/api/misuse.py ${public_headers})
  add_executable(test_api_misuse ${LOPE_ROOT}/tests/api/misuse.c ${misuse_table})
  set_source_files_properties(${misuse_table} PROPERTIES COMPILE_OPTIONS -O0)
  lope_test_options(test_api_misuse)
  target_link_libraries(test_api_misuse PRIVATE lope_test_support lope_script lope_io lope)
  set_target_properties(test_api_misuse PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  lope_add_test(api/misuse ${PROJECT_BINARY_DIR}/tests/work/api/misuse test_api_misuse)
endif()
