# The library that reads and writes files.
find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(UNITY_CODECS REQUIRED IMPORTED_TARGET yaml-0.1 liblz4 liblzma libpng)
find_path(MESHOPT_INCLUDE_DIR meshoptimizer.h REQUIRED)
find_library(MESHOPT_LIBRARY meshoptimizer REQUIRED)

file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS ${LOPE_ROOT}/src/io/*.c)
list(FILTER io_sources EXCLUDE REGEX "/src/io/image/[^/]*$")
add_library(lope_io STATIC ${io_sources})
add_library(lope::io ALIAS lope_io)
lope_source_options(lope_io)
target_include_directories(lope_io SYSTEM PRIVATE ${MESHOPT_INCLUDE_DIR})
target_compile_definitions(lope_io PRIVATE LP_VERSION="${PROJECT_VERSION}")
target_link_libraries(lope_io PUBLIC lope PkgConfig::JANSSON PRIVATE ${MESHOPT_LIBRARY}
                      PkgConfig::UNITY_CODECS)

if(LOPE_DRACO)
  enable_language(CXX)
  # Programs stay linked as C, with the C flags; CMake adds the C++ runtime.
  set(CMAKE_CXX_LINKER_PREFERENCE_PROPAGATES OFF)
  pkg_check_modules(DRACO REQUIRED IMPORTED_TARGET draco)
  target_sources(lope_io PRIVATE ${LOPE_ROOT}/src/io/gltf/draco_bridge.cpp)
  set_target_properties(lope_io PROPERTIES CXX_STANDARD 17 CXX_VISIBILITY_PRESET hidden)
  target_compile_definitions(lope_io PUBLIC LP_HAVE_DRACO)
  target_link_libraries(lope_io PRIVATE PkgConfig::DRACO)
endif()
