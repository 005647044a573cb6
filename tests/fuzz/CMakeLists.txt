# libFuzzer targets, which `scripts/fuzz` builds and runs.

add_library(fuzz_gltf OBJECT gltf_mutator.cpp)
target_link_libraries(fuzz_gltf PUBLIC twofold::core PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(fuzz_gltf PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
# The mutator is not under test, so it neither steers the search nor pays for the checks.
target_compile_options(fuzz_gltf PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=all>)
twofold_set_warnings(fuzz_gltf)

function(twofold_add_fuzzer name)
  add_executable(fuzz_${name} ${name}.cpp)
  twofold_set_warnings(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE twofold::core fmt::fmt ${ARGN})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

twofold_add_fuzzer(reader fuzz_gltf)
twofold_add_fuzzer(collapse fuzz_gltf)
twofold_add_fuzzer(importers twofold::importers)
twofold_add_fuzzer(includer)
# It is the one part of twofold::engine that needs no OpenGL.
target_sources(fuzz_includer PRIVATE ${PROJECT_SOURCE_DIR}/engine/src/gl/shader_source.cpp)
target_include_directories(fuzz_includer PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
