#pragma once

#include <twofold/io/gltf.hpp>

namespace twofold::command {

/// What one of a file's images costs.
struct ImageCost {
    std::string name{};
    /// Zero if the image is missing or its format is unknown.
    glm::ivec2 size{0};
    std::uint64_t fileBytes = 0;
    /// With its mipmaps.
    std::uint64_t gpuBytes = 0;
};

/// What it takes to draw a file's default scene at rest, with everything in view.
struct Budget {
    std::uint64_t triangles = 0;
    std::uint64_t vertices = 0;
    /// One for each primitive of each visible node.
    std::uint64_t drawCalls = 0;
    /// The same, if the nodes that share a mesh are drawn together.
    std::uint64_t instancedDrawCalls = 0;
    /// The vertices, indices and morph targets of the meshes that are shown, with their numbers unpacked to floats.
    std::uint64_t meshBytes = 0;
    /// Of all the file's images.
    std::uint64_t textureBytes = 0;
    std::vector<ImageCost> images{};
};

/// It reads only the headers of images.
[[nodiscard]] Budget budgetOf(const gltf::Asset& asset);

} // namespace twofold::command
