# twofold_add_web_page, which docs/web.md describes. This file is also the script that writes the page after a build.

if(CMAKE_SCRIPT_MODE_FILE)
  # The page names each file with its hash, so that a browser's cache cannot mix two builds, and with its size, for the
  # progress bar.
  cmake_path(GET program STEM LAST_ONLY name)
  cmake_path(GET program PARENT_PATH folder)
  set(files "")
  foreach(kind IN LISTS kinds)
    file(SIZE "${folder}/${name}.${kind}" size)
    file(MD5 "${folder}/${name}.${kind}" hash)
    string(SUBSTRING ${hash} 0 12 hash)
    string(APPEND files "${kind}: { name: '${name}.${kind}', version: '${hash}', size: ${size} }, ")
  endforeach()
  configure_file(${CMAKE_CURRENT_LIST_DIR}/page.html.in "${folder}/${name}.html" @ONLY)
  return()
endif()

function(twofold_add_web_page target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "DESTINATION" "ASSETS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: twofold_add_web_page(TARGET [ASSETS PATH...] [DESTINATION FOLDER])")
  elseif(NOT EMSCRIPTEN)
    return()
  endif()

  # The page shows why a program has ended, so it must hear of an exit and be able to read an exception.
  target_link_options(${target} PRIVATE -sENVIRONMENT=web -sEXIT_RUNTIME -sEXPORT_EXCEPTION_HANDLING_HELPERS)
  set(kinds js wasm)
  twofold_find_assets(assets "${arg_ASSETS}")
  foreach(asset IN LISTS assets)
    file(GLOB_RECURSE entries LIST_DIRECTORIES ON CONFIGURE_DEPENDS FOLLOW_SYMLINKS "${asset}/*")
    cmake_path(GET asset PARENT_PATH folder)
    set(contents "")
    foreach(entry IN LISTS asset entries)
      if(NOT IS_DIRECTORY "${entry}")
        list(APPEND contents "${entry}")
      endif()
      # Emscripten's packer enters a linked folder only if it is named.
      if(entry STREQUAL asset OR (IS_SYMLINK "${entry}" AND IS_DIRECTORY "${entry}"))
        cmake_path(RELATIVE_PATH entry BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE name)
        string(REPLACE @ @@ source "${entry}")
        string(REPLACE @ @@ name "${name}")
        target_link_options(${target} PRIVATE "--preload-file=${source}@/${name}")
      endif()
    endforeach()
    # The list is a file too, so that the assets are packed again when one is removed.
    string(MD5 list "${target}${asset}")
    file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${list}.txt CONTENT "${contents}")
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${contents} ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${list}.txt)
    if(contents)
      set(kinds js wasm data)
    endif()
  endforeach()

  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/page.html.in)
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND ${CMAKE_COMMAND} -Dprogram=$<TARGET_FILE:${target}> "-Dkinds=${kinds}" -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)

  get_target_property(excluded ${target} EXCLUDE_FROM_ALL)
  if(excluded)
    return()
  elseif(NOT arg_DESTINATION)
    set(arg_DESTINATION ${target})
  endif()
  set(where COMPONENT ${target} DESTINATION ${arg_DESTINATION})
  set(stem $<TARGET_FILE_DIR:${target}>/$<TARGET_FILE_BASE_NAME:${target}>)
  list(TRANSFORM kinds PREPEND ${stem}. OUTPUT_VARIABLE files)
  install(FILES ${stem}.html ${files} ${where})
  install(FILES ${stem}.html RENAME index.html ${where})
  # A dependency may yet be fetched when the project has been read.
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
    CALL twofold_install_licences ${target} [[${arg_DESTINATION}]])")
endfunction()

function(twofold_install_licences component folder)
  get_property(names GLOBAL PROPERTY TWOFOLD_LICENSED)
  foreach(name IN LISTS names)
    get_property(files GLOBAL PROPERTY TWOFOLD_LICENCES_${name})
    install(FILES ${files} DESTINATION ${folder}/licenses/${name} COMPONENT ${component})
  endforeach()
endfunction()
