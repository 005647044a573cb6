# How Twofold's own targets are compiled. Nothing here reaches a project that links them.

set(CMAKE_CXX_EXTENSIONS OFF)
if(EMSCRIPTEN)
  # All the code of a page must agree on these, so twofold::core passes them on.
  set(twofold_web_flags -fwasm-exceptions -msimd128)
  add_compile_options(${twofold_web_flags})
  set(twofold_other_platform desktop)
else()
  set(twofold_other_platform web)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  find_program(TWOFOLD_CCACHE ccache)
  if(TWOFOLD_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Paths relative to the checkout let several checkouts share one cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${TWOFOLD_CCACHE})
    set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
  endif()
else()
  # Whoever links Twofold builds it once and does not edit it, which is quickest a folder at a time.
  set(CMAKE_UNITY_BUILD ON)
endif()

function(twofold_set_warnings target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 /bigobj)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wpedantic)
    if(MINGW)
      # A folder as one unit has more sections than an ordinary Windows object file holds.
      target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
    endif()
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${TWOFOLD_WARNINGS_AS_ERRORS})
endfunction()

# Links those of the optional codecs that were found, and defines TWOFOLD_HAS_... for each.
function(twofold_link_codecs target)
  set(codecs draco meshoptimizer webp)
  set(macros DRACO MESHOPT WEBP)
  foreach(codec macro IN ZIP_LISTS codecs macros)
    if(TARGET twofold::${codec})
      target_link_libraries(${target} PRIVATE twofold::${codec})
      target_compile_definitions(${target} PRIVATE TWOFOLD_HAS_${macro})
    endif()
  endforeach()
endfunction()

# Adds every source under the given folders. Each folder is one unity group, which is how the release and lint presets read it.
# A sub-folder named web/ is compiled only for the browser, and one named desktop/ only elsewhere.
function(twofold_add_folders target)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp)
    file(GLOB_RECURSE foreign ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/${twofold_other_platform}/*.cpp)
    list(REMOVE_ITEM sources ${foreign})
    target_sources(${target} PRIVATE ${sources})
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()
