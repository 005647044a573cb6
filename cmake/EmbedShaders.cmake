# Compiles the text of shader files into a target. This file is both the module and the script that it runs.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  # Gives `target` the header embedded_shaders.inc: a {name, text} pair for each shader under `folder`.
  function(twofold_embed_shaders target folder)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.vert ${folder}/*.frag ${folder}/*.glsl)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/generated/embedded_shaders.inc)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} "-Dfolder=${folder}" "-Dfiles=${files}" "-Doutput=${output}"
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding shaders"
      VERBATIM)
    # A target of its own, so that the header does not wait for the libraries that `target` links.
    add_custom_target(${target}_shaders DEPENDS ${output})
    add_dependencies(${target} ${target}_shaders)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
  endfunction()
  return()
endif()

set(pairs "")
foreach(path IN LISTS files)
  file(RELATIVE_PATH name "${folder}" "${path}")
  file(READ "${path}" text)
  string(APPEND pairs "{\"${name}\", R\"glsl(${text})glsl\"},\n")
endforeach()
file(WRITE "${output}" "${pairs}")
