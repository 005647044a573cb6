function(twofold_add_library name)
  add_library(twofold_${name} STATIC)
  add_library(twofold::${name} ALIAS twofold_${name})
  twofold_add_folders(twofold_${name} ${ARGN})
  twofold_set_warnings(twofold_${name})
  target_compile_features(twofold_${name} PUBLIC cxx_std_20)
  target_include_directories(twofold_${name} PUBLIC include PRIVATE src)
  target_link_libraries(twofold_${name} PRIVATE fmt::fmt)
endfunction()

twofold_add_library(core src/math src/scene src/io)
target_link_libraries(twofold_core
  PUBLIC glm::glm
  PRIVATE hwy::hwy nlohmann_json::nlohmann_json twofold_stb Threads::Threads)

# A kernel's source includes itself once for each instruction set, so it cannot share a unit.
file(GLOB kernels CONFIGURE_DEPENDS src/math/kernels/*.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(TARGET draco::draco)
  target_link_libraries(twofold_core PRIVATE draco::draco)
  target_compile_definitions(twofold_core PRIVATE TWOFOLD_HAS_DRACO)
endif()
if(TARGET meshoptimizer::meshoptimizer)
  target_link_libraries(twofold_core PRIVATE meshoptimizer::meshoptimizer)
  target_compile_definitions(twofold_core PRIVATE TWOFOLD_HAS_MESHOPT)
endif()
if(TARGET twofold_webp)
  target_link_libraries(twofold_core PRIVATE twofold_webp)
  target_compile_definitions(twofold_core PRIVATE TWOFOLD_HAS_WEBP)
endif()

if(TWOFOLD_BUILD_ENGINE)
  twofold_add_library(engine src/gl src/render src/app src/ui)
  target_link_libraries(twofold_engine PUBLIC twofold::core twofold_imgui PRIVATE twofold_glad glfw OpenGL::EGL)
  include(EmbedShaders)
  twofold_embed_shaders(twofold_engine ${PROJECT_SOURCE_DIR}/shaders)
endif()
