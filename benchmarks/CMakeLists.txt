# The peers are needed only here.
find_package(PkgConfig REQUIRED)
pkg_check_modules(peers REQUIRED IMPORTED_TARGET OGRE openscenegraph-osgViewer eigen3 assimp)
find_path(TWOFOLD_FILAMENT_INCLUDE_DIR filament/TransformManager.h PATH_SUFFIXES filament-1.9 REQUIRED)
find_library(TWOFOLD_FILAMENT filament REQUIRED)
find_library(TWOFOLD_FILAMENT_UTILS filament_utils REQUIRED)
find_library(TWOFOLD_EMBREE embree3 REQUIRED)

add_executable(bench)
twofold_add_folders(bench .)
twofold_set_warnings(bench)
set_target_properties(bench PROPERTIES UNITY_BUILD OFF)
target_include_directories(bench PRIVATE .)
target_include_directories(bench SYSTEM PRIVATE ${TWOFOLD_FILAMENT_INCLUDE_DIR})
target_link_libraries(bench PRIVATE
  twofold::engine twofold::glad twofold::egl twofold::fmt PkgConfig::peers ${TWOFOLD_FILAMENT} ${TWOFOLD_FILAMENT_UTILS}
  ${TWOFOLD_EMBREE})
if(TARGET twofold::physics)
  target_link_libraries(bench PRIVATE twofold::physics_jolt)
  target_compile_definitions(bench PRIVATE TWOFOLD_HAS_PHYSICS)
endif()
