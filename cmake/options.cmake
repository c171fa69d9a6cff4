# How every target of the project is compiled.
set(LOPE_ROOT ${PROJECT_SOURCE_DIR})

function(lope_compile_options target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
                        C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${LOPE_ROOT}/include ${LOPE_ROOT}/src)
  # Fused multiply-add would make simulation differ between CPUs.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno)
  if(MINGW)
    # C99's printf rather than msvcrt.dll's. GCC would still check formats against the latter, and
    # would warn inside MinGW's own isfinite.
    target_compile_definitions(${target} PRIVATE __USE_MINGW_ANSI_STDIO=1)
    target_compile_options(${target} PRIVATE -Wno-format -Wno-float-conversion)
  endif()
endfunction()

function(lope_source_options target)
  lope_compile_options(${target})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wvla
                         $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
                         $<$<BOOL:${LOPE_WERROR}>:-Werror>)
endfunction()
