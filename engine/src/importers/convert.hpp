#pragma once

#include "base/files.hpp"
#include "importers/format.hpp"

#include <string>
#include <vector>

// Errors and warnings give the cause alone, without the file's name.
namespace twofold::importers {

struct Converted {
    /// Self-contained glTF 2.0, except that a node's `matrix` may have shear.
    Bytes glb;
    std::vector<std::string> warnings;
    /// The size of the file together with the side files that were read.
    std::uint64_t sourceBytes = 0;
};

/// FBX, COLLADA or glTF 1.0, in a forked process. Only a build with Assimp has it.
[[nodiscard]] Converted convertWithAssimp(const std::filesystem::path& path, Format format,
                                          const std::filesystem::path& resourceRoot);

} // namespace twofold::importers
