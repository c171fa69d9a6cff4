# With LOPE_FUZZ, the fuzzer. With LOPE_TESTS, a test that replays each target's cases.
file(GLOB target_sources CONFIGURE_DEPENDS ${LOPE_ROOT}/fuzz/targets/*.c)
set(harness_sources folder.c models.c play.c promises.c targets.c use.c)
set(fuzzer_sources fuzzer.c mutate.c mutate_text.c)
list(TRANSFORM harness_sources PREPEND ${LOPE_ROOT}/fuzz/)
list(TRANSFORM fuzzer_sources PREPEND ${LOPE_ROOT}/fuzz/)
set(fenced_calls open open64 opendir mkdir rmdir unlink rename)
list(TRANSFORM fenced_calls PREPEND LINKER:--wrap=)

function(lope_fuzz_options target)
  lope_source_options(${target})
  target_include_directories(${target} PRIVATE ${LOPE_ROOT}/fuzz)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE LOPE_SOURCE_DIR="${LOPE_ROOT}")
  target_link_libraries(${target} PRIVATE lope_script)
endfunction()

add_library(lope_harness OBJECT ${harness_sources} ${target_sources})
lope_fuzz_options(lope_harness)
target_link_options(lope_harness INTERFACE ${fenced_calls})

# Known to every build, so that clang-tidy has its flags.
add_library(lope_mutators OBJECT EXCLUDE_FROM_ALL ${fuzzer_sources})
lope_fuzz_options(lope_mutators)

if(LOPE_FUZZ)
  target_compile_options(lope_mutators PRIVATE -fno-sanitize=address
                         -fno-sanitize-coverage=inline-8bit-counters,pc-table)
  set_property(SOURCE ${LOPE_ROOT}/src/base/arena.c ${LOPE_ROOT}/src/io/unity/store.c
               APPEND PROPERTY COMPILE_DEFINITIONS LP_FUZZING)
  # Tracing comparisons is slow, and pays only where numbers are read as bytes.
  file(GLOB binary_readers ${LOPE_ROOT}/src/pack/*.c ${LOPE_ROOT}/src/io/unity/*.c)
  set_property(SOURCE ${binary_readers} APPEND PROPERTY COMPILE_OPTIONS -fsanitize-coverage=trace-cmp)
  add_executable(lope_fuzz)
  target_link_libraries(lope_fuzz PRIVATE lope_mutators lope_harness lope_script)
  target_link_options(lope_fuzz PRIVATE -fsanitize=fuzzer)
endif()

if(LOPE_TESTS)
  add_executable(lope_replay ${LOPE_ROOT}/fuzz/replay.c)
  lope_fuzz_options(lope_replay)
  target_link_libraries(lope_replay PRIVATE lope_harness)
  file(GLOB folders CONFIGURE_DEPENDS ${LOPE_ROOT}/fuzz/cases/*)
  foreach(folder ${folders})
    get_filename_component(name ${folder} NAME)
    file(GLOB cases CONFIGURE_DEPENDS ${folder}/*)
    lope_add_test(fuzz/${name} ${PROJECT_BINARY_DIR}/tests/work lope_replay ${name} ${cases})
  endforeach()
endif()
