# A project that finds an installed lope. Each program is linked both ways.
cmake_minimum_required(VERSION 3.16)
project(found LANGUAGES C)
find_package(lope 0.1 REQUIRED COMPONENTS io script)

function(add_both name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library} m)
  add_executable(${name}_static ${source})
  target_link_libraries(${name}_static PRIVATE ${library}_static m)
endfunction()

if(WITH_CXX)
  enable_language(CXX)
  add_both(console ../consumer.cpp lope::script)
else()
  add_both(pack ../pack.c lope::lope)
  add_both(biped ../biped.c lope::io)
endif()
