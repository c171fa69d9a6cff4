# A project that builds lope's core as a part of itself.
cmake_minimum_required(VERSION 3.21)
project(fetched LANGUAGES C)
include(FetchContent)
FetchContent_Declare(lope GIT_REPOSITORY ${LOPE_URL} GIT_TAG main)
FetchContent_MakeAvailable(lope)

add_executable(pack ../pack.c)
target_link_libraries(pack PRIVATE lope::lope)
