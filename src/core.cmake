# The library that games link: libc and libm only.
file(GLOB core_sources CONFIGURE_DEPENDS ${LOPE_ROOT}/src/base/*.c ${LOPE_ROOT}/src/anim/*.c
     ${LOPE_ROOT}/src/motion/*.c ${LOPE_ROOT}/src/motion/*/*.c ${LOPE_ROOT}/src/scene/*.c
     ${LOPE_ROOT}/src/pack/*.c)
lope_add_library(lope lope SOURCES ${core_sources})
target_compile_definitions(lope PRIVATE LP_VERSION="${PROJECT_VERSION}")
target_link_libraries(lope PUBLIC m)
set_property(TARGET lope PROPERTY LOPE_LINK_FLAGS -lm)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^wasm" OR EMSCRIPTEN)
  # With Clang 14's automatic vectors, a horse's forelegs come out differently in WebAssembly.
  target_compile_options(lope PRIVATE -fno-slp-vectorize)
endif()

function(lope_add_kernels isa)
  add_library(lope_kernels_${isa} OBJECT ${LOPE_ROOT}/src/anim/kernels/kernels.c)
  lope_source_options(lope_kernels_${isa})
  target_compile_options(lope_kernels_${isa} PRIVATE ${ARGN})
  target_sources(lope PRIVATE $<TARGET_OBJECTS:lope_kernels_${isa}>)
  set_property(TARGET lope APPEND PROPERTY LOPE_OBJECTS $<TARGET_OBJECTS:lope_kernels_${isa}>)
endfunction()

lope_add_kernels(portable)
set(use_avx2 OFF)
set(avx2_flags -DLP_SIMD_AVX2 -mavx2 -mfma -ffp-contract=fast)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  set(use_avx2 ON)
endif()
if(use_avx2 AND WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # GCC aligns the stack to only 16 bytes on Windows, yet spills vectors as if to 32. Since
  # binutils 2.38, the assembler can turn those moves into unaligned ones.
  include(CheckCCompilerFlag)
  check_c_compiler_flag(-Wa,-muse-unaligned-vector-move LOPE_HAVE_UNALIGNED_MOVES)
  set(use_avx2 ${LOPE_HAVE_UNALIGNED_MOVES})
  list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move)
endif()
if(use_avx2)
  lope_add_kernels(avx2 ${avx2_flags})
  target_compile_definitions(lope PRIVATE LP_HAVE_AVX2)
endif()
