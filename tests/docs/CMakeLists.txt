# The manual is tested: its C++ must compile, and its links must lead somewhere.

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)

add_test(NAME docs.links COMMAND ${CMAKE_COMMAND} "-Dpages=${pages}" -P ${CMAKE_CURRENT_SOURCE_DIR}/check_links.cmake)

set(unit ${CMAKE_CURRENT_BINARY_DIR}/snippets.cpp)
add_custom_command(
  OUTPUT ${unit}
  COMMAND ${CMAKE_COMMAND} "-Dpages=${pages}" "-Doutput=${unit}" -P ${CMAKE_CURRENT_SOURCE_DIR}/extract_snippets.cmake
  DEPENDS ${pages} extract_snippets.cmake
  COMMENT "Extracting the manual's C++"
  VERBATIM)

add_library(docs_snippets OBJECT ${unit})
set_target_properties(docs_snippets PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(docs_snippets PRIVATE . ${PROJECT_SOURCE_DIR}/engine/src ${PROJECT_SOURCE_DIR}/tools/twofold)
target_link_libraries(docs_snippets
  PRIVATE twofold::engine twofold::importers twofold::glad twofold::glfw twofold::cli11 twofold::fmt)
twofold_set_warnings(docs_snippets)
if(NOT MSVC)
  # A fragment may name a result only to show it, or hide a name of surroundings.hpp. `main` needs no `return`.
  target_compile_options(docs_snippets PRIVATE -O0 -Wno-unused -Wno-unused-parameter -Wno-shadow -Wno-return-type)
endif()
