# What twofold_install_game runs at install time: it copies a program's assets, libraries and licences to `folder`.

cmake_policy(VERSION 3.25)
cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
cmake_path(ABSOLUTE_PATH folder NORMALIZE)

# Copies what a link points to, and not the link, which would lead nowhere on another machine.
function(twofold_copy source destination)
  file(REAL_PATH "${source}" source)
  cmake_path(GET destination PARENT_PATH parent)
  cmake_path(GET destination FILENAME name)
  file(INSTALL DESTINATION "${folder}/${parent}" TYPE FILE RENAME "${name}" FILES "${source}")
  return(PROPAGATE CMAKE_INSTALL_MANIFEST_FILES)
endfunction()

foreach(asset IN LISTS assets)
  set(files "${asset}")
  if(IS_DIRECTORY "${asset}")
    string(REGEX REPLACE "[][*?]" "[\\0]" pattern "${asset}")
    file(GLOB_RECURSE files FOLLOW_SYMLINKS "${pattern}/*")
  endif()
  cmake_path(GET asset PARENT_PATH base)
  foreach(file IN LISTS files)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${base}" OUTPUT_VARIABLE destination)
    twofold_copy("${file}" "${destination}")
  endforeach()
endforeach()

# It lies beside this file in an installed package, and above it in the sources.
find_file(own_licence LICENSE PATHS ${CMAKE_CURRENT_LIST_DIR} ${CMAKE_CURRENT_LIST_DIR}/.. NO_DEFAULT_PATH NO_CACHE)
twofold_copy("${own_licence}" licenses/twofold.txt)

if(NOT system STREQUAL "Linux")
  message(WARNING "Twofold searches for shared libraries only on Linux. Check that ${folder} has all that it needs.")
  return()
endif()

# These must be the player's own. The graphics driver is loaded into the game, so it too would get any copy in lib/.
set(of_the_system
  "c|m|mvec|dl|rt|pthread|resolv|util|anl"
  "stdc\\+\\+|gcc_s|z|zstd|expat"
  "GL|EGL|GLX|GLESv2|OpenGL|GLdispatch|glapi|gbm|drm|vulkan"
  "X11|X11-xcb|Xau|Xdmcp|Xext|Xi|Xrandr|Xrender|Xcursor|Xinerama|Xfixes|Xxf86vm|xcb[-a-z0-9]*"
  "wayland-[a-z]+|xkbcommon|decor-0|dbus-1|udev|fontconfig|freetype"
  "asound|pulse|pulse-simple|pipewire-0.3|jack")
list(TRANSFORM of_the_system REPLACE "^.+$" "^lib(\\0)\\\\.so")

# Sets `libraries` to those given and all that they and the program need.
macro(twofold_add_dependencies)
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" LIBRARIES ${libraries} RESOLVED_DEPENDENCIES_VAR needed
    CONFLICTING_DEPENDENCIES_PREFIX twice PRE_EXCLUDE_REGEXES "^ld[-0-9]" ${of_the_system})
  foreach(name IN LISTS twice_FILENAMES)
    list(GET twice_${name} 0 first)
    message(WARNING "There are several ${name} (${twice_${name}}); the game gets ${first}")
    list(APPEND needed "${first}")
  endforeach()
  list(APPEND libraries ${needed})
  list(REMOVE_DUPLICATES libraries)
endmacro()
twofold_add_dependencies()

# The importers load Assimp only when a file needs it, so the one trace of it is its path in their code.
foreach(binary IN LISTS program libraries)
  file(STRINGS "${binary}" assimp REGEX "^/.*/libassimp[^/]*\\.so[.0-9]*$" LIMIT_COUNT 1 ENCODING UTF-8)
  if(assimp AND EXISTS "${assimp}")
    list(APPEND libraries "${assimp}")
    twofold_add_dependencies()
    break()
  elseif(assimp)
    message(WARNING "${assimp} is missing, so the game will not open FBX, COLLADA or glTF 1.0")
  endif()
endforeach()

# Sets `versions` to those of libstdc++ that a binary has or needs.
function(twofold_cxx_versions binary versions)
  file(STRINGS "${binary}" ${versions} REGEX "^(GLIBCXX|CXXABI)_[.0-9]+$")
  return(PROPAGATE ${versions})
endfunction()
execute_process(COMMAND "${compiler}" -print-file-name=libstdc++.so.6
  OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
if(EXISTS "${runtime}" AND NOT libraries MATCHES "libstdc\\+\\+")
  twofold_cxx_versions("${runtime}" available)
  foreach(binary IN LISTS program libraries)
    twofold_cxx_versions("${binary}" newer)
    list(REMOVE_ITEM newer ${available})
    if(newer)
      message(WARNING "${binary} needs a newer libstdc++ than your compiler's (${newer}). Players must have one, unless "
        "you name its libstdc++.so.6 after LIBRARIES in twofold_install_game.")
    endif()
  endforeach()
endif()

# Debian's packages whose code may be compiled into the program, and then those of the libraries.
set(packages libglm-dev libimgui-dev libstb-dev libcli11-dev nlohmann-json3-dev python3-glad)
set(unlicensed "")
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  twofold_copy("${library}" "lib/${name}")
  # A search path of the library's own would hide the program's.
  file(RPATH_REMOVE FILE "$ENV{DESTDIR}${folder}/lib/${name}")

  # dpkg may know a file of /usr/lib as one of /lib.
  file(REAL_PATH "${library}" real)
  string(REGEX REPLACE "^/usr/" "/" unmerged "${real}")
  execute_process(COMMAND dpkg-query --search "${real}" "${unmerged}" OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  if(package AND EXISTS "/usr/share/doc/${package}/copyright")
    list(APPEND packages ${package})
  else()
    list(APPEND unlicensed ${name})
  endif()
endforeach()

list(REMOVE_DUPLICATES packages)
set(texts "")
foreach(package IN LISTS packages)
  if(EXISTS /usr/share/doc/${package}/copyright)
    twofold_copy(/usr/share/doc/${package}/copyright licenses/${package}.txt)
    # Debian's notices refer to the longer licences instead of quoting them.
    file(READ /usr/share/doc/${package}/copyright notice)
    string(REGEX MATCHALL "common-licenses/[-.A-Za-z0-9]*[A-Za-z0-9]" mentioned "${notice}")
    list(APPEND texts ${mentioned})
  endif()
endforeach()
list(REMOVE_DUPLICATES texts)
foreach(text IN LISTS texts)
  if(EXISTS /usr/share/${text})
    twofold_copy(/usr/share/${text} licenses/${text})
  endif()
endforeach()
if(unlicensed)
  list(JOIN unlicensed ", " unlicensed)
  message(NOTICE "No licence was found for ${unlicensed}. Put what they require in ${folder}/licenses.")
endif()
