# A game that is installed into a folder of its own. scripts/consumers builds it against the installed package.
cmake_minimum_required(VERSION 3.25)
project(shipped CXX)
find_package(twofold REQUIRED COMPONENTS engine audio importers)
add_executable(shipped main.cpp)
target_link_libraries(shipped PRIVATE twofold::engine twofold::audio twofold::importers)
twofold_install_game(shipped ASSETS assets)
