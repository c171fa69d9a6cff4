# lope studio, whose objects go into the tool. C++ is for the panels only, since ImGui has no C API.
enable_language(CXX)
pkg_check_modules(STUDIO REQUIRED IMPORTED_TARGET sdl2 imgui)
find_path(LOPE_IMGUI_BACKENDS imgui_impl_opengl3.h HINTS ${STUDIO_INCLUDE_DIRS} PATH_SUFFIXES backends REQUIRED)

file(GLOB_RECURSE studio_sources CONFIGURE_DEPENDS ${LOPE_ROOT}/apps/studio/*.c ${LOPE_ROOT}/apps/studio/*.cpp)
add_library(lope_studio OBJECT ${studio_sources})
lope_source_options(lope_studio)
set_target_properties(lope_studio PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
target_compile_definitions(lope_studio PRIVATE _POSIX_C_SOURCE=200809L)
# Little of a frame is spent in the panels, and they are slow to compile.
target_compile_options(lope_studio PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
target_include_directories(lope_studio PRIVATE ${LOPE_ROOT}/apps/studio ${LOPE_ROOT})
target_include_directories(lope_studio SYSTEM PRIVATE ${LOPE_IMGUI_BACKENDS})
target_link_libraries(lope_studio PUBLIC lope_script lope_render PkgConfig::STUDIO PkgConfig::EPOXY)
