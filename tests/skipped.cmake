# Run by ctest when it ends: lists the cases that cmocka and unittest skipped.
file(GLOB logs Testing/Temporary/LastTest.log.tmp*)
foreach(log ${logs})
  file(STRINGS ${log} lines REGEX "^\\[  SKIPPED \\] [A-Za-z_]|\\.\\.\\. skipped ")
  list(REMOVE_DUPLICATES lines)
  foreach(line ${lines})
    message("${line}")
  endforeach()
endforeach()
