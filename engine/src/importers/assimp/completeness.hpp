#pragma once

#include <string>

// Assimp takes a PLY or STL that is cut short as far as it goes, or makes up the rest. These throw Error for one, and
// otherwise put it in the form that Assimp reads right.
namespace twofold::importers {

void preparePly(std::string& content);
void prepareStl(std::string& content);

/// Only makes an OBJ or its MTL plain UTF-8.
void prepareObj(std::string& content);

} // namespace twofold::importers
