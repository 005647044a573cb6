# Twofold's side of the race in the browser, as a JavaScript module. race.mjs runs it.

add_executable(web_bench propagate.cpp ../hierarchy.cpp)
twofold_set_warnings(web_bench)
set_target_properties(web_bench PROPERTIES SUFFIX .mjs)
target_include_directories(web_bench PRIVATE ..)
target_link_libraries(web_bench PRIVATE twofold::core)
target_link_options(web_bench PRIVATE --no-entry -sENVIRONMENT=web -sEXPORTED_RUNTIME_METHODS=HEAPF32,UTF8ToString)
