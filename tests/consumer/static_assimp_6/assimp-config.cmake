# Stands in for a static Assimp 6, which Debian lacks. Its archive is a linker script that names the system's library.

find_library(REAL_ASSIMP assimp REQUIRED)
set(archive ${CMAKE_BINARY_DIR}/libstatic_assimp_6.a)
file(WRITE ${archive} "INPUT(${REAL_ASSIMP})\n")
add_library(assimp::assimp STATIC IMPORTED)
set_target_properties(assimp::assimp PROPERTIES IMPORTED_LOCATION ${archive})
