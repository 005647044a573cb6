# A page has no system fonts, so the engine brings a small part of DejaVu Sans.

# Without that font or fontTools, the panels use Dear ImGui's own, which has only Latin-1.
function(twofold_embed_font target)
  find_file(TWOFOLD_WEB_FONT DejaVuSans.ttf NO_CMAKE_FIND_ROOT_PATH DOC "The TrueType font of a web page"
    PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF)
  find_program(TWOFOLD_PYFTSUBSET pyftsubset)
  if(NOT TWOFOLD_WEB_FONT OR NOT TWOFOLD_PYFTSUBSET)
    message(STATUS "Pages get Dear ImGui's font, as a better one needs TWOFOLD_WEB_FONT and fontTools' pyftsubset")
    return()
  endif()

  # Latin with its accents, Greek, Cyrillic, punctuation, and the signs that the panels use. The names hold the licence.
  set(characters 20-17F,218-21B,384-3CE,400-45F,490-491,1D40,2010-2026,207B,20AC,2190-2195,2212,221A,221E,2248,2260-2265,FFFD)
  set(font ${CMAKE_CURRENT_BINARY_DIR}/generated/font.ttf)
  add_custom_command(
    OUTPUT ${font}
    COMMAND ${TWOFOLD_PYFTSUBSET} ${TWOFOLD_WEB_FONT} --output-file=${font} --unicodes=${characters} --no-hinting
            --name-IDs=* --layout-features= --legacy-kern --notdef-outline --drop-tables+=FFTM,MATH
    DEPENDS ${TWOFOLD_WEB_FONT} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Making the font of web pages"
    VERBATIM)
  target_sources(${target} PRIVATE ${font})
  twofold_link_file(${target} ${font} --embed-file=FILE@/twofold/font.ttf)
endfunction()
