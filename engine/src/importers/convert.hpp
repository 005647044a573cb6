#pragma once

#include "importers/format.hpp"
#include "io/files.hpp"

#include <string>
#include <vector>

namespace twofold::importers {

struct Converted {
    /// Self-contained glTF 2.0, except that a node's `matrix` may have shear.
    io::Bytes glb;
    std::vector<std::string> warnings;
    /// The size of the file together with the side files that were read.
    std::uint64_t sourceBytes = 0;
};

/// Errors and warnings give the cause alone, without the file's name.
[[nodiscard]] Converted convert(const std::filesystem::path& path, Format format,
                                const std::filesystem::path& resourceRoot);

} // namespace twofold::importers
