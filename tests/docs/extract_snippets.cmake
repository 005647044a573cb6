# Joins the C++ blocks of the Markdown `pages` into one unit, `output`, whose errors point at the Markdown.
#
# - A block that opens `namespace twofold` is a source file of the engine or the command, and is taken as it is.
# - A block that defines a function, such as `main`, is a file: it gets a namespace of its own and nothing else.
# - Any other is a fragment: the body of a function that sees surroundings.hpp. A comment on the line above the block
#   gives that function parameters: <!-- given: Placement left, glm::vec2 size -->
#
# The text is never made a list, as CMake would cut it at semicolons.

cmake_minimum_required(VERSION 3.25)

function(add_lines_of text counter)
  string(REGEX REPLACE "[^\n]+" "" breaks "${text}")
  string(LENGTH "${breaks}" count)
  math(EXPR ${counter} "${${counter}} + ${count}")
  return(PROPAGATE ${counter})
endfunction()

# Moves the text up to the first `mark`, and the mark, from `rest` to `taken`. With no mark, `taken` is empty.
function(take_through mark)
  set(taken "")
  string(FIND "${rest}" "${mark}" start)
  if(start GREATER_EQUAL 0)
    string(LENGTH "${mark}" length)
    math(EXPR end "${start} + ${length}")
    string(SUBSTRING "${rest}" 0 ${end} taken)
    string(SUBSTRING "${rest}" ${end} -1 rest)
  endif()
  return(PROPAGATE taken rest)
endfunction()

set(files "")
set(fragments "")
set(number 0)
foreach(page IN LISTS pages)
  file(READ "${page}" rest)
  string(REGEX REPLACE "```([cC]\\+\\+|cpp) *\r?\n" "```cpp\n" rest "${rest}")
  set(line 1)
  take_through("```cpp\n")
  while(NOT taken STREQUAL "")
    math(EXPR number "${number} + 1")
    add_lines_of("${taken}" line)
    set(parameters "")
    if(taken MATCHES "<!-- given: ([^\n]*) -->[ \n]*```cpp\n$")
      math(EXPR comment_line "${line} - 2")
      set(parameters "\n#line ${comment_line} \"${page}\"\n${CMAKE_MATCH_1}")
    endif()

    take_through("```")
    if(taken STREQUAL "")
      message(FATAL_ERROR "${page}:${line}: the block never ends")
    endif()
    # The directives that open a block must stay outside its namespace or function.
    set(directives "")
    if(taken MATCHES "^( *#[^\n]*\n| *//[^\n]*\n|\n)+")
      set(directives "${CMAKE_MATCH_0}")
    endif()
    string(LENGTH "${directives}" length)
    string(SUBSTRING "${taken}" ${length} -1 code)
    string(REPLACE "```" "" code "${code}")
    string(REPLACE "#pragma once" "" directives "${directives}")
    set(head "#line ${line} \"${page}\"\n${directives}")
    add_lines_of("${directives}" line)
    set(body "#line ${line} \"${page}\"\n${code}")
    add_lines_of("${code}" line)

    if(code MATCHES "^namespace twofold")
      string(APPEND files "${head}${body}")
    elseif("\n${code}" MATCHES "\n[A-Za-z][^\n(=.]* [A-Za-z0-9_]+\\([^()]*\\)( try)? {")
      string(APPEND files "${head}namespace file${number} {\n${body}}\n")
    else()
      string(APPEND fragments "${head}auto fragment${number}(${parameters}) {\n${body}}\n")
    endif()
    take_through("```cpp\n")
  endwhile()
endforeach()

if(number EQUAL 0)
  message(FATAL_ERROR "No C++ was found in ${pages}")
endif()
file(WRITE "${output}" "${files}#include <surroundings.hpp>\n${fragments}")
