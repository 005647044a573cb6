# Like Assimp's own file, this refuses a request for another major version.

set(PACKAGE_VERSION 6.0.0)
if(PACKAGE_FIND_VERSION_MAJOR EQUAL 6)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
