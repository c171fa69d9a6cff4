# The scalar reference is defined as plain -O2, whatever the build type and the project's flags.
set_source_files_properties(${LOPE_ROOT}/bench/reference.c PROPERTIES
                            COMPILE_OPTIONS "-O2;-fmath-errno")
