# Each tests/*/test_*.c, tests/{cli,docs}/test_*.py and examples/*.c is one test. Status 77 is a skip.
find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
include(${LOPE_ROOT}/tests/cross/cross.cmake)
find_package(Threads)
find_program(LOPE_PYTHON python3 HINTS /usr/bin)
get_filename_component(shared_default ${LOPE_ROOT}/../shared ABSOLUTE)
set(LOPE_SHARED_DIR ${shared_default} CACHE PATH "Sample models; tests that need them skip if absent")
set(tool_path ${PROJECT_BINARY_DIR}/lope)

function(lope_test_options target)
  lope_compile_options(${target})
  target_compile_options(${target} PRIVATE -Wall -Wextra)
  target_include_directories(${target} PRIVATE ${LOPE_ROOT}/tests)
  target_compile_definitions(${target} PRIVATE LOPE_SHARED_DIR="${LOPE_SHARED_DIR}"
                             LOPE_TOOL_PATH="${tool_path}" LOPE_SOURCE_DIR="${LOPE_ROOT}")
  target_link_libraries(${target} PRIVATE ${cmocka_target})
endfunction()

function(lope_add_test name directory)
  file(MAKE_DIRECTORY ${directory})
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${directory})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
  # By default a sanitizer exits with 1, which a test would take for a proper refusal.
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=exitcode=99
               UBSAN_OPTIONS=exitcode=99:print_stacktrace=1)
endfunction()

# A static library, so that a test of the core takes no helper that needs lope_io.
file(GLOB support_sources CONFIGURE_DEPENDS ${LOPE_ROOT}/tests/support/*.c)
if(NOT TARGET lope_io)
  list(FILTER support_sources EXCLUDE REGEX "_io\\.c$")
endif()
add_library(lope_test_support STATIC ${support_sources})
lope_test_options(lope_test_support)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${LOPE_ROOT}/tests
     ${LOPE_ROOT}/tests/test_*.c)
foreach(source ${test_sources})
  if(source MATCHES "^(render|io/image)/")
    set(libraries lope_render lope_io)
  elseif(source MATCHES "^script/")
    set(libraries lope_script lope_io)
  elseif(source MATCHES "^(base|anim|motion|scene|pack)/" AND NOT source MATCHES "_io\\.c$")
    set(libraries lope)
  else()
    set(libraries lope_io)
  endif()
  list(GET libraries 0 needed)
  if(NOT TARGET ${needed} OR (source MATCHES "_threads\\.c$" AND NOT Threads_FOUND))
    continue()
  elseif(source MATCHES "_threads\\.c$")
    list(APPEND libraries Threads::Threads)
  endif()
  # anim/test_clip.c is the test anim/clip and the target test_anim_clip.
  string(REGEX REPLACE "(^|/)test_([^/]*)\\.c$" "\\1\\2" name ${source})
  string(REPLACE "/" "_" target test_${name})
  add_executable(${target} ${LOPE_ROOT}/tests/${source})
  lope_test_options(${target})
  target_link_libraries(${target} PRIVATE lope_test_support ${libraries} lope)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  lope_add_test(${name} ${PROJECT_BINARY_DIR}/tests/work/${name} ${target})
endforeach()

if(TARGET lope_io)
  find_package(OpenMP COMPONENTS C)
  file(GLOB examples CONFIGURE_DEPENDS ${LOPE_ROOT}/examples/*.c)
  foreach(source ${examples})
    get_filename_component(name ${source} NAME_WE)
    add_executable(example_${name} ${source})
    lope_source_options(example_${name})
    if(name STREQUAL "pack") # It shows that a game needs no more than the core.
      target_link_libraries(example_${name} PRIVATE lope)
      set(arguments ${LOPE_ROOT}/tests/compat/0.1.0.lope)
    else()
      target_link_libraries(example_${name} PRIVATE lope_io lope)
      set(arguments)
    endif()
    if(name STREQUAL "crowd" AND OpenMP_C_FOUND)
      target_link_libraries(example_crowd PRIVATE OpenMP::OpenMP_C)
    endif()
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name}
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
    lope_add_test(examples/${name} ${PROJECT_BINARY_DIR}/tests/work/examples example_${name}
                  ${arguments})
  endforeach()
endif()

include(${LOPE_ROOT}/tests/api/api.cmake)

if(TARGET lope_tool)
  file(GLOB scripts CONFIGURE_DEPENDS ${LOPE_ROOT}/tests/cli/test_*.py)
  foreach(script ${scripts})
    get_filename_component(module ${script} NAME_WE)
    string(REGEX REPLACE "^test_" "cli/" name ${module})
    if(name STREQUAL "cli/render" AND NOT TARGET lope_render)
      continue()
    endif()
    if(name MATCHES "fbx" AND NOT LOPE_ASSIMP)
      continue()
    endif()
    if(name STREQUAL "cli/studio" AND NOT TARGET lope_studio)
      continue()
    endif()
    if(name MATCHES "^cli/(console|console_random|console_studio|run)$" AND NOT TARGET lope_script)
      continue()
    endif()
    lope_add_test(${name} ${PROJECT_BINARY_DIR}/tests/work/${name}
                  ${LOPE_PYTHON} -B -m unittest -v ${module})
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT LOPE=${tool_path}
                 LOPE_SHARED=${LOPE_SHARED_DIR} PYTHONPATH=${LOPE_ROOT}/tests/cli)
  endforeach()
  add_library(lope_faulty_disk MODULE ${LOPE_ROOT}/tests/cli/faulty_disk.c)
  # It is loaded before a sanitizer's runtime is.
  target_compile_options(lope_faulty_disk PRIVATE -Wall -Wextra -fno-sanitize=all)
  set_property(TEST cli/failed_writes APPEND PROPERTY ENVIRONMENT
               LOPE_FAULTY_DISK=$<TARGET_FILE:lope_faulty_disk>)
endif()

if(TARGET lope_tool AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_library(failing_malloc MODULE ${LOPE_ROOT}/tests/preload/failing_malloc.c)
  # It runs before a sanitizer has started.
  target_compile_options(failing_malloc PRIVATE -Wall -Wextra -fno-sanitize=all -fno-builtin)
  target_link_options(failing_malloc PRIVATE -fno-sanitize=all)
  target_link_libraries(failing_malloc PRIVATE ${CMAKE_DL_LIBS})
  set_property(TEST cli/out_of_memory APPEND PROPERTY ENVIRONMENT
               LOPE_FAILING_MALLOC=$<TARGET_FILE:failing_malloc>)
endif()

# The manual's examples need the whole tool, and link the core with a plain `cc`.
if(TARGET lope_tool AND TARGET lope_render AND TARGET lope_script AND LOPE_ASSIMP
   AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
  foreach(name examples links)
    lope_add_test(docs/${name} ${PROJECT_BINARY_DIR}/tests/work/docs ${LOPE_PYTHON} -B -m unittest -v
                  test_${name})
    set_property(TEST docs/${name} APPEND PROPERTY ENVIRONMENT LOPE=${tool_path}
                 LOPE_CORE=$<TARGET_FILE:lope> LOPE_SHARED=${LOPE_SHARED_DIR}
                 PYTHONPATH=${LOPE_ROOT}/tests/docs:${LOPE_ROOT}/tests/cli)
  endforeach()
endif()

# ctest counts a test as passed though some of its cases skipped, so name those afterwards.
file(WRITE ${PROJECT_BINARY_DIR}/CTestCustom.cmake "set(CTEST_CUSTOM_POST_TEST
  [[\"${CMAKE_COMMAND}\" -P \"${LOPE_ROOT}/tests/skipped.cmake\"]])\n")
