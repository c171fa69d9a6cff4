# Picture formats. Apart from lope_io, so that only the tool needs these packages.
include_guard(GLOBAL)
find_package(PkgConfig REQUIRED)
file(GLOB image_sources CONFIGURE_DEPENDS ${LOPE_ROOT}/src/io/image/*.c)
if(LOPE_RENDER)
  set(codecs libpng libturbojpeg libwebp cgif)
else() # Only charts are left.
  set(codecs libpng)
  list(FILTER image_sources EXCLUDE REGEX "/(decode|gif|palette)\\.c$")
endif()
pkg_check_modules(IMAGE_CODECS REQUIRED IMPORTED_TARGET ${codecs})
add_library(lope_image STATIC ${image_sources})
lope_source_options(lope_image)
target_link_libraries(lope_image PUBLIC lope_io PRIVATE PkgConfig::IMAGE_CODECS)
