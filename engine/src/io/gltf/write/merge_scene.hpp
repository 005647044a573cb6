#pragma once

#include <twofold/io/gltf.hpp>

#include <vector>

namespace twofold::gltf {

struct MergedModel {
    Model model;
    /// The nodes that the placement made, as opposed to their copies.
    std::vector<NodeIndex> placedNodes;
};

/// `base.model` with an edited `scene` in place of its default scene.
[[nodiscard]] MergedModel mergeScene(const Scene& scene, const Asset& base, const Placement& placed);

} // namespace twofold::gltf
