# In a browser there is no command line, and the program is only the editor.
if(EMSCRIPTEN)
  add_executable(twofold web/main.cpp)
  twofold_set_warnings(twofold)
  target_link_libraries(twofold PRIVATE twofold::engine twofold::importers)
  twofold_add_web_page(twofold DESTINATION web)
  return()
endif()

twofold_add_program(twofold twofold::importers twofold::cli11 twofold::fmt twofold::json)
# Of the engine's sources it may include only base/, which scripts/check_layers.py holds it to.
target_include_directories(twofold PRIVATE twofold ${PROJECT_SOURCE_DIR}/engine/src)
target_compile_definitions(twofold PRIVATE TWOFOLD_VERSION="${PROJECT_VERSION}")

# The command writes its own manual page and completions, for the install.
if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  foreach(kind IN ITEMS man bash zsh fish)
    add_custom_command(TARGET twofold POST_BUILD COMMAND twofold generate ${kind} > twofold.${kind} VERBATIM)
  endforeach()
endif()
