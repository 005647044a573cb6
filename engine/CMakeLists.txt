function(twofold_add_library name)
  add_library(twofold_${name} STATIC)
  add_library(twofold::${name} ALIAS twofold_${name})
  twofold_add_folders(twofold_${name} ${ARGN})
  twofold_set_warnings(twofold_${name})
  target_compile_features(twofold_${name} PUBLIC cxx_std_20)
  target_include_directories(twofold_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
  target_link_libraries(twofold_${name} PRIVATE twofold::fmt)
  if(EMSCRIPTEN)
    target_compile_definitions(twofold_${name} PRIVATE TWOFOLD_WEB)
    # What the code in a web/ folder calls in JavaScript lies beside it.
    list(TRANSFORM ARGN APPEND /web/*.js OUTPUT_VARIABLE patterns)
    file(GLOB scripts CONFIGURE_DEPENDS ${patterns})
    foreach(script IN LISTS scripts)
      twofold_link_file(twofold_${name} ${script} --js-library=FILE)
    endforeach()
  endif()
endfunction()

# An installed package has no need of the libraries that are only headers.
set(header_only $<BUILD_INTERFACE:twofold::json> $<BUILD_INTERFACE:twofold::stb>)

twofold_add_library(core src/base src/math src/scene src/io)
target_link_libraries(twofold_core
  PUBLIC twofold::glm
  PRIVATE twofold::highway twofold::simdjson twofold::turbojpeg twofold::utf8proc Threads::Threads ${header_only}
          $<$<PLATFORM_ID:Darwin>:iconv>)

# A kernel's source includes itself once for each instruction set, so it cannot share a unit.
file(GLOB kernels CONFIGURE_DEPENDS src/math/kernels/*.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "AMD64|x86_64")
  # GCC cannot align Windows's stack for AVX, yet moves vectors to it as if it had.
  set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
endif()

# Under the sanitizers, only the core and the renderer run for long enough to repay optimising, and the unrolled SVD
# takes minutes to optimise.
if(TWOFOLD_OPTIMIZE_HOT_CODE)
  target_compile_options(twofold_core PRIVATE -O1)
  set_property(SOURCE src/math/kernels/batch_svd.cpp APPEND PROPERTY COMPILE_OPTIONS -O0)
  set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/twofold_engine.dir/Unity/unity_render_cxx.cxx
    PROPERTY COMPILE_OPTIONS -O1)
endif()

twofold_link_codecs(twofold_core)

if(EMSCRIPTEN)
  target_compile_options(twofold_core INTERFACE ${twofold_web_flags})
  target_link_options(twofold_core INTERFACE ${twofold_web_link_flags})
endif()

if(EMSCRIPTEN OR (TARGET twofold::openal AND TARGET twofold::sndfile))
  twofold_add_library(audio src/audio)
  target_link_libraries(twofold_audio PUBLIC twofold::core)
  if(EMSCRIPTEN)
    target_sources(twofold_audio PRIVATE src/audio/web/decoders.c)
    target_link_libraries(twofold_audio PRIVATE -lopenal)
  else()
    target_link_libraries(twofold_audio PRIVATE twofold::openal twofold::sndfile Threads::Threads)
  endif()
  set_target_properties(twofold_audio PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${TWOFOLD_INSTALL}>>)
else()
  message(STATUS "twofold::audio is left out, as it needs OpenAL Soft and libsndfile (libopenal-dev, libsndfile1-dev)")
endif()

twofold_add_library(importers src/importers)
target_link_libraries(twofold_importers PUBLIC twofold::core PRIVATE $<BUILD_INTERFACE:twofold::stb>)
if(TARGET twofold::assimp AND TARGET twofold::pugixml)
  if(twofold_links_assimp)
    target_compile_definitions(twofold_importers PRIVATE TWOFOLD_ASSIMP_LIBRARY TWOFOLD_LINKS_ASSIMP)
    target_link_libraries(twofold_importers PRIVATE twofold::assimp)
  else()
    target_compile_definitions(twofold_importers PRIVATE TWOFOLD_ASSIMP_LIBRARY="$<TARGET_SONAME_FILE:assimp::assimp>")
    target_include_directories(twofold_importers SYSTEM PRIVATE
      $<TARGET_PROPERTY:assimp::assimp,INTERFACE_INCLUDE_DIRECTORIES>)
  endif()
  target_link_libraries(twofold_importers PRIVATE twofold::pugixml ${CMAKE_DL_LIBS})
else()
  file(GLOB_RECURSE needing_assimp src/importers/assimp/*.cpp)
  set_source_files_properties(${needing_assimp} PROPERTIES HEADER_FILE_ONLY ON)
endif()

if(TARGET twofold::jolt)
  twofold_add_library(physics src/physics)
  target_link_libraries(twofold_physics PUBLIC twofold::core PRIVATE twofold::jolt)
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT TWOFOLD_INSTALL)
    set_target_properties(twofold_physics PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  # For a program that includes <twofold/physics/jolt.hpp>.
  add_library(twofold_physics_jolt INTERFACE)
  add_library(twofold::physics_jolt ALIAS twofold_physics_jolt)
  target_link_libraries(twofold_physics_jolt INTERFACE twofold::physics twofold::jolt)
  # Jolt is built without the type information that this check reads.
  set(no_vptr_check $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-sanitize=vptr>)
  target_compile_options(twofold_physics PRIVATE ${no_vptr_check})
  target_compile_options(twofold_physics_jolt INTERFACE ${no_vptr_check})
endif()

if(TWOFOLD_BUILD_ENGINE)
  twofold_add_library(engine src/gl src/render src/app src/ui)
  target_link_libraries(twofold_engine PUBLIC twofold::core twofold::imgui twofold::glfw PRIVATE twofold::glad
                        $<BUILD_INTERFACE:twofold::cli11> $<BUILD_INTERFACE:twofold::stb>)
  if(TARGET twofold::egl)
    target_link_libraries(twofold_engine PRIVATE twofold::egl)
    target_compile_definitions(twofold_engine PRIVATE TWOFOLD_HAS_EGL)
  endif()
  foreach(name IN ITEMS fontconfig freetype)
    if(TARGET twofold::${name})
      string(TOUPPER ${name} macro)
      target_link_libraries(twofold_engine PRIVATE twofold::${name})
      target_compile_definitions(twofold_engine PRIVATE TWOFOLD_HAS_${macro})
    endif()
  endforeach()
  if(EMSCRIPTEN)
    target_link_options(twofold_engine INTERFACE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
    include(WebFont)
    twofold_embed_font(twofold_engine)
  endif()
  include(EmbedShaders)
  twofold_embed_shaders(twofold_engine ${PROJECT_SOURCE_DIR}/shaders)
endif()
