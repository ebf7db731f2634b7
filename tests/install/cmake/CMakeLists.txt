# A game that finds an installed Brickwork. test_install.py gives it the sources and PARTS.
cmake_minimum_required(VERSION 3.13)
project(courier C)

find_package(Brickwork 1.0 REQUIRED COMPONENTS command ${PARTS})

add_custom_command(
  OUTPUT courier.bwc
  COMMAND Brickwork::command compile ${CMAKE_SOURCE_DIR}/courier.xml -o courier.bwc
  DEPENDS courier.xml)
add_executable(embed embed.c courier.bwc)
target_link_libraries(embed PRIVATE Brickwork::brickwork)

add_executable(parts parts.c)
target_link_libraries(parts PRIVATE Brickwork::brickwork)
foreach(part IN LISTS PARTS)
  target_compile_definitions(parts PRIVATE WITH_${part})
  target_link_libraries(parts PRIVATE Brickwork::${part})
endforeach()
