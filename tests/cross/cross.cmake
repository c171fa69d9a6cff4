# Sets cmocka_target: cmocka itself or, for another CPU, its header with runner.c behind it.
set(cmocka_target PkgConfig::CMOCKA)
# It is built natively too, so that it is linted and warned about with the rest.
add_library(lope_test_runner STATIC ${CMAKE_CURRENT_LIST_DIR}/runner.c)
lope_source_options(lope_test_runner)
target_include_directories(lope_test_runner PRIVATE ${LOPE_ROOT}/tests)
if(CMAKE_CROSSCOMPILING)
  set(cmocka_target lope_test_runner)
  find_file(CMOCKA_HEADER cmocka.h HINTS ${CMOCKA_INCLUDE_DIRS} /usr/include REQUIRED)
  # Apart from the other headers of its folder, which are for this machine.
  file(COPY ${CMOCKA_HEADER} DESTINATION ${PROJECT_BINARY_DIR}/cmocka)
  target_include_directories(lope_test_runner SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/cmocka)
  # Or the header declares its own uintptr_t, which is not WebAssembly's.
  target_compile_definitions(lope_test_runner PUBLIC $<$<PLATFORM_ID:Generic>:_UINTPTR_T_DEFINED>)
  target_compile_definitions(lope_test_runner PUBLIC $<$<PLATFORM_ID:Linux>:TRIAL_STRIDE=11>)
endif()

# It needs no other package, so it is compiled even where the rest of lope_io cannot be.
if(WIN32)
  add_library(lope_windows_system OBJECT ${LOPE_ROOT}/src/io/system/windows.c)
  lope_source_options(lope_windows_system)
endif()
