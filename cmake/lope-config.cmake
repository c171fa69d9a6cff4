# find_package(lope [COMPONENTS io script])
#
# Gives lope::lope and, if they were built, lope::io and lope::script. Link the highest that you
# need. They are shared if that kind is installed; add _static or _shared to a name to choose.
include("${CMAKE_CURRENT_LIST_DIR}/lope-targets.cmake")

foreach(_lope_part lope io script)
  set(lope_${_lope_part}_FOUND FALSE)
  foreach(_lope_target lope::${_lope_part}_shared lope::${_lope_part}_static)
    if(TARGET ${_lope_target})
      set(lope_${_lope_part}_FOUND TRUE)
      if(NOT TARGET lope::${_lope_part})
        add_library(lope::${_lope_part} INTERFACE IMPORTED)
        set_property(TARGET lope::${_lope_part} PROPERTY INTERFACE_LINK_LIBRARIES ${_lope_target})
      endif()
    endif()
  endforeach()
endforeach()

foreach(_lope_part ${lope_FIND_COMPONENTS})
  if(lope_FIND_REQUIRED_${_lope_part} AND NOT lope_${_lope_part}_FOUND)
    set(lope_FOUND FALSE)
    set(lope_NOT_FOUND_MESSAGE "This lope has no component '${_lope_part}'. A full build has lope, \
io (LOPE_IO) and script (LOPE_SCRIPT).")
  endif()
endforeach()
unset(_lope_part)
unset(_lope_target)
