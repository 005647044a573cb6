# How Twofold is compiled and linked by Emscripten.

if(EMSCRIPTEN_VERSION VERSION_LESS 4)
  message(FATAL_ERROR "Twofold needs Emscripten 4 or later, not ${EMSCRIPTEN_VERSION}; `scripts/web --tools` installs it")
endif()

# All the code of a page must agree on these, so twofold::core passes them on.
set(twofold_web_flags -fwasm-exceptions -msimd128)
add_compile_options(${twofold_web_flags})
# base/web/event_loop.hpp says what JSPI is for. The stack in memory is as large as on Linux.
set(twofold_web_link_flags ${twofold_web_flags} -sJSPI -Wno-experimental -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB)

# conda-forge's Emscripten 4.0.9 comes with a Binaryen that fails on what its compiler writes. -O1 does not run it.
block(PROPAGATE twofold_web_link_flags)
  execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config BINARYEN_ROOT OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE)
  execute_process(COMMAND ${folder}/bin/wasm-opt --version OUTPUT_VARIABLE version)
  if(version MATCHES "version ([0-9]+)" AND CMAKE_MATCH_1 LESS 121)
    message(WARNING "Pages will be larger, as Binaryen ${CMAKE_MATCH_1} is too old to optimise them; 121 is enough")
    list(APPEND twofold_web_link_flags -O1)
  endif()
  list(APPEND twofold_web_link_flags -Wno-version-check)
endblock()

# Gives the programs that link `target` a file, through the linker's `option`, in which FILE stands for its path.
function(twofold_link_file target file option)
  cmake_path(GET file FILENAME name)
  set(folder share/twofold/web)
  string(REPLACE FILE "$<BUILD_INTERFACE:${file}>$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${folder}/${name}>" option ${option})
  target_link_options(${target} INTERFACE ${option})
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_DEPENDS $<BUILD_INTERFACE:${file}>)
  if(TWOFOLD_INSTALL)
    install(FILES ${file} DESTINATION ${folder})
  endif()
endfunction()
