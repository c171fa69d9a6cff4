# The library that reads and writes files.
find_package(Threads REQUIRED)
find_path(MESHOPT_INCLUDE_DIR meshoptimizer.h REQUIRED)
find_library(MESHOPT_LIBRARY meshoptimizer REQUIRED)

file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS ${LOPE_ROOT}/src/io/*.c)
list(FILTER io_sources EXCLUDE REGEX "/src/io/image/[^/]*$")
if(WIN32)
  list(FILTER io_sources EXCLUDE REGEX "/system/posix\\.c$")
else()
  list(FILTER io_sources EXCLUDE REGEX "/system/windows\\.c$")
endif()
if(NOT LOPE_ASSIMP) # What is left tells those files, and refuses them.
  list(FILTER io_sources EXCLUDE REGEX "/src/io/assimp/[^/]*$")
  list(APPEND io_sources ${LOPE_ROOT}/src/io/assimp/claim.c ${LOPE_ROOT}/src/io/assimp/read.c)
endif()
lope_add_library(io lope_io ABOVE lope SOURCES ${io_sources})
target_include_directories(lope_io SYSTEM PRIVATE ${MESHOPT_INCLUDE_DIR})
target_compile_definitions(lope_io PRIVATE LP_VERSION="${PROJECT_VERSION}")
lope_use_packages(lope_io PUBLIC jansson)
lope_use_packages(lope_io PRIVATE yaml-0.1 liblz4 liblzma libpng)
lope_use_libraries(lope_io ${MESHOPT_LIBRARY} ${CMAKE_THREAD_LIBS_INIT})

if(LOPE_ASSIMP)
  set_property(SOURCE ${LOPE_ROOT}/src/io/assimp/read.c ${LOPE_ROOT}/src/io/unity/fbx/settings.c
               APPEND PROPERTY COMPILE_DEFINITIONS LP_HAVE_ASSIMP)
  lope_use_packages(lope_io PRIVATE assimp libxxhash)
endif()

if(LOPE_DRACO)
  enable_language(CXX)
  # Programs stay linked as C, with the C flags; CMake adds the C++ runtime.
  set(CMAKE_CXX_LINKER_PREFERENCE_PROPAGATES OFF)
  target_sources(lope_io PRIVATE ${LOPE_ROOT}/src/io/gltf/draco_bridge.cpp)
  set_target_properties(lope_io PROPERTIES CXX_STANDARD 17 CXX_VISIBILITY_PRESET hidden)
  target_compile_definitions(lope_io PUBLIC LP_HAVE_DRACO)
  lope_use_packages(lope_io PRIVATE draco)
  # A project that has enabled only C would not be given it.
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER runtime INCLUDE REGEX "^(std)?c\\+\\+$")
  list(TRANSFORM runtime PREPEND -l)
  lope_use_libraries(lope_io ${runtime})
endif()
