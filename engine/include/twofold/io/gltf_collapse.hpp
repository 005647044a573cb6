#pragma once

#include <twofold/scene/collapse.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace twofold::gltf {

struct Asset;

/// How deep and how large a file is.
struct FileFigures {
    /// The number of nodes on the longest path of any scene.
    std::size_t depth = 0;
    std::size_t nodes = 0;
    /// The number of keyframes in all the channels of all the clips.
    std::size_t keys = 0;
    /// The size of the file together with the buffers and images beside it.
    std::uint64_t bytes = 0;
};

/// What a collapse did to a file.
struct CollapseReport {
    FileFigures before;
    FileFigures after;
    /// The farthest that a vertex moved, as a share of the scene's diagonal. See `Drift`.
    double drift = 0;
    std::vector<std::string> warnings;
    /// The same distance in metres.
    double driftMetres = 0;
    /// The farthest that a moving part's vertex moved, as a share of that part's own size.
    double partDrift = 0;
    /// An estimate of how much smaller the file would be with `AnimationMode::Keep`; 0 if by less than 1%.
    std::uint64_t keepSavesBytes = 0;
};

/// Collapses the hierarchy of `in` and writes the result to `out`, with everything else unchanged. `planCollapse` and
/// `save` state the guarantees, and `LoadOptions` explains `resourceRoot`.
CollapseReport collapse(const std::filesystem::path& in, const std::filesystem::path& out,
                        const CollapseOptions& options = {}, const std::filesystem::path& resourceRoot = {});
/// The same for a file that is already loaded.
CollapseReport collapse(const Asset& asset, const std::filesystem::path& out, const CollapseOptions& options = {});

} // namespace twofold::gltf
