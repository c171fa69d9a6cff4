# `cpack` makes a .deb of all that is installed, or for Windows a .zip.
if(WIN32)
  set(CPACK_GENERATOR ZIP)
else()
  set(CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The lope authors")
set(CPACK_PACKAGE_VENDOR ${CPACK_PACKAGE_CONTACT})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "character animation library and tool")
set(CPACK_PACKAGE_DESCRIPTION "lope plays skinned animation, and makes any rigged biped or horse move with
planted feet. This package has the lope command, the shared and static
libraries, their headers and the manual.")
set(CPACK_RESOURCE_FILE_LICENSE ${LOPE_ROOT}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
    GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${LOPE_ROOT}/cmake/debian.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# These are opened while it runs, so dpkg-shlibdeps cannot see them.
if(TARGET lope_render)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libopengl0, libgl1-mesa-dri")
endif()
if(TARGET lope_studio)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1, fonts-roboto-unhinted, fonts-dejavu-core")
endif()
include(CPack)
