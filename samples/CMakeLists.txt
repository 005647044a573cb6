# A folder is a program of the same name.
function(twofold_add_sample name)
  add_executable(${name})
  twofold_add_folders(${name} ${name})
  twofold_set_warnings(${name})
  target_link_libraries(${name} PRIVATE twofold::engine ${ARGN})
endfunction()

foreach(name IN ITEMS hello cubes flight collapse swarm)
  twofold_add_sample(${name})
  if(TWOFOLD_BUILD_TESTS)
    add_test(NAME samples.${name} COMMAND ${name} --frames 5 --size 640x360 --screenshot ${name}.png)
    set_tests_properties(samples.${name} PROPERTIES
      ENVIRONMENT_MODIFICATION "DISPLAY=unset:;WAYLAND_DISPLAY=unset:" TIMEOUT 300)
  endif()
endforeach()
twofold_add_sample(twofold twofold_cli11 fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(twofold PRIVATE TWOFOLD_VERSION="${PROJECT_VERSION}")
