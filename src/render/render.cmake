# Drawing, for the tool only.
include(${LOPE_ROOT}/src/io/image/image.cmake)
find_package(PkgConfig REQUIRED)
pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET epoxy)
file(GLOB render_sources CONFIGURE_DEPENDS ${LOPE_ROOT}/src/render/*.c ${LOPE_ROOT}/src/render/*/*.c)
add_library(lope_render STATIC ${render_sources})
lope_source_options(lope_render)
target_compile_definitions(lope_render PRIVATE EGL_NO_X11)
target_link_libraries(lope_render PUBLIC lope_image lope_io PRIVATE PkgConfig::EPOXY)
