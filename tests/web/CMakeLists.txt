# The programs that only the browser's tests run. Each folder is one, and `web_tests` builds them all.

add_custom_target(web_tests)
file(GLOB programs CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(program IN LISTS programs)
  cmake_path(GET program PARENT_PATH folder)
  add_subdirectory(${folder} EXCLUDE_FROM_ALL)
endforeach()
