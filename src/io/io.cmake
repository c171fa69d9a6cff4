# The library that reads and writes files.
find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
find_path(MESHOPT_INCLUDE_DIR meshoptimizer.h REQUIRED)
find_library(MESHOPT_LIBRARY meshoptimizer REQUIRED)

file(GLOB io_sources CONFIGURE_DEPENDS ${LOPE_ROOT}/src/io/*.c ${LOPE_ROOT}/src/io/*/*.c)
list(FILTER io_sources EXCLUDE REGEX "/src/io/image/[^/]*$")
add_library(lope_io ${io_sources})
add_library(lope::io ALIAS lope_io)
lope_source_options(lope_io)
target_include_directories(lope_io SYSTEM PRIVATE ${MESHOPT_INCLUDE_DIR})
target_link_libraries(lope_io PUBLIC lope PkgConfig::JANSSON PRIVATE ${MESHOPT_LIBRARY})

include(${LOPE_ROOT}/src/io/image/image.cmake OPTIONAL)
