include(GoogleTest)

option(TWOFOLD_TEST_GLES "Run the gl and render tests a second time, on OpenGL ES" OFF)

# A folder is one test program, made when the folder exists.
function(twofold_add_tests folder)
  if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    return()
  endif()
  set(target ${folder}_tests)
  add_executable(${target})
  twofold_add_folders(${target} ${folder})
  twofold_set_warnings(${target})
  target_include_directories(${target} PRIVATE .)
  target_link_libraries(${target} PRIVATE twofold::googletest ${ARGN})
  target_compile_definitions(${target} PRIVATE TWOFOLD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Test code takes longer to optimise than to run.
  target_compile_options(${target} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST TEST_PREFIX ${folder}. PROPERTIES TIMEOUT 300)
endfunction()

# Runs a folder's tests again on OpenGL ES 3.0, in several shards. Mesa is told to drop two extensions that many devices
# lack and that Twofold must never need.
function(twofold_test_on_gles folder shards)
  foreach(number RANGE 1 ${shards})
    math(EXPR index "${number} - 1")
    set(environment TWOFOLD_GLES=1 MESA_GLES_VERSION_OVERRIDE=3.0 GTEST_TOTAL_SHARDS=${shards} GTEST_SHARD_INDEX=${index}
        "MESA_EXTENSION_OVERRIDE=-GL_OES_texture_float_linear -GL_EXT_float_blend")
    add_test(NAME gles.${folder}.${number} COMMAND ${folder}_tests --gtest_brief=1)
    set_tests_properties(gles.${folder}.${number} PROPERTIES TIMEOUT 600 ENVIRONMENT "${environment}")
  endforeach()
endfunction()

twofold_add_tests(math twofold::core twofold::rapidcheck)
target_include_directories(math_tests PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
twofold_add_tests(scene twofold::core twofold::rapidcheck)
target_sources(scene_tests PRIVATE render/allocation_count.cpp)
target_include_directories(scene_tests PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)

twofold_add_tests(io twofold::core twofold::json twofold::turbojpeg)
# The tests of compressed meshes and images encode their own.
twofold_link_codecs(io_tests)

if(TARGET twofold::audio)
  twofold_add_tests(audio twofold::audio twofold::sndfile)
endif()

twofold_add_tests(threads twofold::core twofold::json)

twofold_add_tests(importers twofold::importers twofold::json)
set(has_assimp $<$<AND:$<TARGET_EXISTS:twofold::assimp>,$<TARGET_EXISTS:twofold::pugixml>>:TWOFOLD_HAS_ASSIMP>)
target_compile_definitions(importers_tests PRIVATE ${has_assimp})

if(TARGET twofold::physics)
  twofold_add_tests(physics twofold::physics_jolt)
endif()

if(TWOFOLD_BUILD_ENGINE)
  add_subdirectory(docs)

  twofold_add_tests(gl twofold::engine twofold::glad)
  twofold_add_tests(render twofold::engine twofold::glad)
  target_include_directories(gl_tests PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
  if(TWOFOLD_TEST_GLES AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    twofold_test_on_gles(gl 1)
    twofold_test_on_gles(render 4)
  endif()

  twofold_add_tests(app twofold::engine)
  twofold_add_tests(ui twofold::engine)
  target_include_directories(app_tests PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
  target_include_directories(ui_tests PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux AND TWOFOLD_BUILD_SAMPLES)
    twofold_add_tests(window twofold::engine)
    target_include_directories(window_tests PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
    target_compile_definitions(window_tests PRIVATE TWOFOLD_COMMAND="$<TARGET_FILE:twofold>")
    add_dependencies(window_tests twofold)

    # Debian 12's usual GLFW lacks Wayland, so only scripts/portability builds and runs these.
    add_executable(wayland_tests EXCLUDE_FROM_ALL wayland/wayland_test.cpp window/desktop.cpp)
    twofold_set_warnings(wayland_tests)
    target_include_directories(wayland_tests PRIVATE . ${PROJECT_SOURCE_DIR}/engine/src)
    target_link_libraries(wayland_tests PRIVATE twofold::googletest twofold::engine)
    target_compile_definitions(wayland_tests PRIVATE TWOFOLD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  endif()

  if(UNIX AND TWOFOLD_BUILD_SAMPLES)
    twofold_add_tests(command twofold::core twofold::json)
    target_compile_definitions(command_tests PRIVATE TWOFOLD_COMMAND="$<TARGET_FILE:twofold>")
    add_dependencies(command_tests twofold)

    twofold_add_tests(samples twofold::core twofold::json)
    target_compile_definitions(samples_tests PRIVATE SAMPLES_FOLDER="$<TARGET_FILE_DIR:hello>")
    get_directory_property(samples DIRECTORY ${PROJECT_SOURCE_DIR}/samples BUILDSYSTEM_TARGETS)
    add_dependencies(samples_tests ${samples})
  endif()
endif()
