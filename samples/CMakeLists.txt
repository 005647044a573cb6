if(MINGW)
  enable_language(RC)
endif()

# A folder is a program of the same name.
function(twofold_add_sample name)
  add_executable(${name})
  twofold_add_folders(${name} ${name})
  twofold_set_warnings(${name})
  target_link_libraries(${name} PRIVATE twofold::engine ${ARGN})
  # The sanitizers preset optimises the libraries, which do the work; a sample would only take longer to build.
  target_compile_options(${name} PRIVATE $<$<AND:$<CONFIG:Debug>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O0>)
  if(WIN32)
    target_sources(${name} PRIVATE $<IF:$<BOOL:${MINGW}>,utf8.rc,utf8.manifest>)
  endif()
endfunction()

foreach(name IN ITEMS hello cubes flight collapse swarm materials custom_shader own_window)
  twofold_add_sample(${name})
  if(TWOFOLD_BUILD_TESTS)
    add_test(NAME samples.${name} COMMAND ${name} --frames 5 --size 640x360 --screenshot ${name}.png)
    set_tests_properties(samples.${name} PROPERTIES
      ENVIRONMENT_MODIFICATION "DISPLAY=unset:;WAYLAND_DISPLAY=unset:" TIMEOUT 300)
  endif()
endforeach()
target_compile_definitions(custom_shader PRIVATE SHADER_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/custom_shader")
target_link_libraries(own_window PRIVATE twofold::cli11)
twofold_add_sample(twofold twofold::importers twofold::cli11 twofold::fmt twofold::json)
# It reads flags and prints messages as the engine does.
target_include_directories(twofold PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
target_compile_definitions(twofold PRIVATE TWOFOLD_VERSION="${PROJECT_VERSION}")
