# The command's `render` verb as a JavaScript module, for pictures.test.mjs.

set(command ${PROJECT_SOURCE_DIR}/tools/twofold)
file(GLOB picture CONFIGURE_DEPENDS ${command}/picture/*.cpp)
add_executable(render_verb main.cpp ${picture} ${command}/verbs/render.cpp ${command}/batch.cpp ${command}/files.cpp
  ${command}/streams.cpp ${command}/terminal.cpp ${command}/verb.cpp)
twofold_set_warnings(render_verb)
set_target_properties(render_verb PROPERTIES SUFFIX .mjs UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(render_verb PRIVATE ${command} ${PROJECT_SOURCE_DIR}/engine/src)
target_link_libraries(render_verb PRIVATE twofold::engine twofold::importers twofold::cli11 twofold::fmt twofold::json)
# Its size does not matter, and optimising at the link takes minutes.
target_link_options(render_verb PRIVATE -O1 -sENVIRONMENT=web -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=FS,callMain)
add_dependencies(web_tests render_verb)
