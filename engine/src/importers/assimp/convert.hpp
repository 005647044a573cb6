#pragma once

#include "importers/common/document.hpp"
#include "importers/format.hpp"

namespace twofold::importers {

/// FBX, COLLADA or glTF 1.0, in a forked process. Only a build with Assimp has it.
[[nodiscard]] Converted convertWithAssimp(SideFiles& files, Format format);

} // namespace twofold::importers
