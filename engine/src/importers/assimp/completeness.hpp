#pragma once

#include <string>

// Assimp takes a PLY or STL that is cut short as far as it goes, or makes up the rest. These throw Error for one, and
// otherwise put it in the form that Assimp reads right.
namespace twofold::importers {

void preparePly(std::string& content);
void prepareStl(std::string& content);

/// From UTF-16, or UTF-8 with a byte-order mark. It is all that an OBJ, its MTL or an FBX in text needs.
void makePlainUtf8(std::string& content);

} // namespace twofold::importers
