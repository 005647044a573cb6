add_executable(probe EXCLUDE_FROM_ALL main.cpp)
twofold_set_warnings(probe)
target_link_libraries(probe PRIVATE twofold::engine)
# Its assets are reached through a link, as those that several games share are.
set(assets ${CMAKE_CURRENT_BINARY_DIR}/assets)
file(MAKE_DIRECTORY ${assets})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/assets ${assets}/linked SYMBOLIC)
twofold_add_web_page(probe ASSETS ${assets})
add_dependencies(web_tests probe)
