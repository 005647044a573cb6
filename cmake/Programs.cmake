# The samples and the command.

if(MINGW)
  enable_language(RC)
endif()

# A folder is a program of the same name. The other arguments are its libraries, and then the ASSETS of its web page.
function(twofold_add_program name)
  cmake_parse_arguments(arg "" "" ASSETS ${ARGN})
  add_executable(${name})
  twofold_add_folders(${name} ${name})
  twofold_set_warnings(${name})
  target_link_libraries(${name} PRIVATE twofold::engine ${arg_UNPARSED_ARGUMENTS})
  # The sanitizers preset optimises the libraries, which do the work; a sample would only take longer to build.
  target_compile_options(${name} PRIVATE $<$<AND:$<CONFIG:Debug>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O0>)
  twofold_add_web_page(${name} ASSETS ${arg_ASSETS} DESTINATION web)
  if(WIN32)
    target_sources(${name} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/utf8.$<IF:$<BOOL:${MINGW}>,rc,manifest>)
  endif()
endfunction()
