#pragma once

#include <twofold/scene/model.hpp>
#include <twofold/scene/scene.hpp>

namespace twofold {

/// A scene's rest pose as plain data: the inverse of `Scene::place`.
struct Snapshot {
    /// It has one scene, and shares meshes, materials and tracks with the original.
    Model model;
    /// The node and clip that each of the model's stands for.
    Placement placement;
};

/// Copies a scene into a model. Channels of nodes that are gone are left out, and so are clips left with none. A skin
/// whose joint is gone gets an empty node at the origin for it, whose handle is null. The scene's origin is added back;
/// a root with position keys that no file gave it gets such a node above it for that, as keys are only floats.
[[nodiscard]] Snapshot snapshot(const Scene& scene);

} // namespace twofold
