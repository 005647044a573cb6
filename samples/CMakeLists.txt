# A folder is a program of the same name.
function(twofold_add_sample name)
  add_executable(${name})
  twofold_add_folders(${name} ${name})
  twofold_set_warnings(${name})
  target_link_libraries(${name} PRIVATE twofold::engine ${ARGN})
endfunction()
