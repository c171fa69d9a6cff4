# Picture formats. Apart from lope_io, so that only the tool needs these packages.
include_guard(GLOBAL)
find_package(PkgConfig REQUIRED)
pkg_check_modules(IMAGE_CODECS REQUIRED IMPORTED_TARGET libpng libturbojpeg libwebp cgif)
file(GLOB image_sources CONFIGURE_DEPENDS ${LOPE_ROOT}/src/io/image/*.c)
add_library(lope_image STATIC ${image_sources})
lope_source_options(lope_image)
target_link_libraries(lope_image PUBLIC lope_io PRIVATE PkgConfig::IMAGE_CODECS)
