# Gives the linter the C++ that only a web build compiles. It includes none of Emscripten's headers, so any machine can
# read it. The target is never built.

file(GLOB layers CONFIGURE_DEPENDS engine/src/*/web/*.cpp)
file(GLOB programs CONFIGURE_DEPENDS tools/web/*.cpp tests/web/*/*.cpp)
add_library(twofold_web_lint OBJECT EXCLUDE_FROM_ALL ${layers} ${programs})
twofold_set_warnings(twofold_web_lint)
set_target_properties(twofold_web_lint PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(${programs} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(twofold_web_lint PRIVATE engine/src tools/twofold)
target_compile_definitions(twofold_web_lint PRIVATE TWOFOLD_WEB)
target_link_libraries(twofold_web_lint PRIVATE twofold::engine twofold::glad twofold::fmt twofold::cli11 twofold::json)
