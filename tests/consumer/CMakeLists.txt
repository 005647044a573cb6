# A project that links Twofold and has much of its own. scripts/consumers copies it out of the tree and builds it.
cmake_minimum_required(VERSION 3.25)
project(consumer C CXX)

set(WAY "" CACHE STRING "How to take Twofold: package, subdirectory or git")
set(REPOSITORY "" CACHE STRING "The URL for the way of git")
option(CORE_ONLY "Use nothing of OpenGL" OFF)

# The definitions reach the sources only if Twofold links these very targets.
find_path(GLM_FOLDER glm/glm.hpp REQUIRED)
add_library(glm INTERFACE)
target_include_directories(glm SYSTEM INTERFACE ${GLM_FOLDER})
target_compile_definitions(glm INTERFACE CONSUMERS_OWN_GLM GLM_FORCE_LEFT_HANDED GLM_FORCE_DEPTH_ZERO_TO_ONE
  GLM_FORCE_INTRINSICS)
if(NOT CORE_ONLY)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(dear_imgui REQUIRED IMPORTED_TARGET imgui)
  add_library(imgui INTERFACE)
  target_link_libraries(imgui INTERFACE PkgConfig::dear_imgui)
  target_compile_definitions(imgui INTERFACE CONSUMERS_OWN_IMGUI)
endif()

if(WAY STREQUAL "package")
  if(CORE_ONLY)
    set(components COMPONENTS core)
  endif()
  find_package(twofold 0.1 REQUIRED ${components})
else()
  if(CORE_ONLY)
    set(TWOFOLD_BUILD_ENGINE OFF)
  endif()
  if(WAY STREQUAL "subdirectory")
    add_subdirectory(twofold)
  else()
    # The folders are those of the other way, so that ccache compiles Twofold once for both.
    include(FetchContent)
    FetchContent_Declare(twofold GIT_REPOSITORY ${REPOSITORY} GIT_TAG main
      SOURCE_DIR ${PROJECT_SOURCE_DIR}/twofold BINARY_DIR ${PROJECT_BINARY_DIR}/twofold)
    FetchContent_MakeAvailable(twofold)
  endif()
endif()

foreach(name IN ITEMS twofold hello math_tests bench)
  if(TARGET ${name})
    message(FATAL_ERROR "Twofold brought along its program ${name}")
  endif()
endforeach()
foreach(name IN ITEMS BUILD_TYPE UNITY_BUILD POSITION_INDEPENDENT_CODE RUNTIME_OUTPUT_DIRECTORY MODULE_PATH)
  if(CMAKE_${name})
    message(FATAL_ERROR "Twofold set this project's CMAKE_${name}")
  endif()
endforeach()

add_executable(converter converter.cpp)
target_link_libraries(converter PRIVATE twofold::core)
foreach(setting IN ITEMS QUAT_DATA_WXYZ SWIZZLE)
  add_executable(other_glm_${setting} other_glm.cpp)
  target_compile_definitions(other_glm_${setting} PRIVATE GLM_FORCE_${setting} GLM_FORCE_INTRINSICS)
  target_link_libraries(other_glm_${setting} PRIVATE twofold::core)
endforeach()
if(CORE_ONLY)
  return()
endif()

find_path(STB_FOLDER stb_image.h PATH_SUFFIXES stb REQUIRED)
add_custom_command(
  OUTPUT glad/src/gl.c glad/include/glad/gl.h
  COMMAND glad --quiet --reproducible --api gl:core=3.3 --extensions GL_ARB_buffer_storage --out-path glad c
  VERBATIM)
add_library(game SHARED game.cpp glad/src/gl.c)
target_include_directories(game PRIVATE ${STB_FOLDER} ${PROJECT_BINARY_DIR}/glad/include)
target_link_libraries(game PRIVATE twofold::engine twofold::importers)
target_link_options(game PRIVATE LINKER:--no-undefined)
add_executable(launcher launcher.cpp)
target_link_libraries(launcher PRIVATE game)

add_executable(wide_indices wide_indices.cpp)
target_compile_definitions(wide_indices PRIVATE ImDrawIdx=unsigned NDEBUG)
target_link_libraries(wide_indices PRIVATE twofold::engine)
