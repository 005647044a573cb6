include(GoogleTest)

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
  target_link_libraries(${target} PRIVATE GTest::gtest_main GTest::gmock ${ARGN})
  target_compile_definitions(${target} PRIVATE TWOFOLD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Test code takes longer to optimise than to run.
  target_compile_options(${target} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST TEST_PREFIX ${folder}. PROPERTIES TIMEOUT 300)
endfunction()

twofold_add_tests(math twofold::core rapidcheck)
twofold_add_tests(scene twofold::core rapidcheck)

twofold_add_tests(io twofold::core nlohmann_json::nlohmann_json)
# The tests of compressed meshes encode their own.
if(TARGET draco::draco)
  target_link_libraries(io_tests PRIVATE draco::draco)
  target_compile_definitions(io_tests PRIVATE TWOFOLD_HAS_DRACO)
endif()
if(TARGET meshoptimizer::meshoptimizer)
  target_link_libraries(io_tests PRIVATE meshoptimizer::meshoptimizer)
  target_compile_definitions(io_tests PRIVATE TWOFOLD_HAS_MESHOPT)
endif()

if(TWOFOLD_BUILD_ENGINE)
  twofold_add_tests(gl twofold::engine twofold_glad)
  twofold_add_tests(render twofold::engine twofold_glad)

  twofold_add_tests(app twofold::engine)
  twofold_add_tests(ui twofold::engine)
endif()
