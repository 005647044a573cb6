#pragma once

#include "importers/assimp/translation.hpp"
#include "importers/common/materials.hpp"

namespace twofold::importers {

/// Has each of Assimp's materials at twice its index, and a double-sided copy after it.
[[nodiscard]] MaterialConverter materialsOf(Translation& translation);

} // namespace twofold::importers
