#pragma once

#include <twofold/scene/model.hpp>
#include <twofold/scene/scene.hpp>

namespace twofold {

/// A scene in its rest pose, as plain data. Taking a snapshot is the inverse of `Scene::place`.
struct Snapshot {
    /// The model has one scene, and shares its meshes, materials and tracks with the original. So a material
    /// that a clip has posed stays posed, though saving writes its rest values.
    Model model;
    /// For each node and clip of `model`, the one in the scene that it was copied from.
    Placement placement;
};

/// Copies a scene into a model. Channels of removed nodes are left out, and so are clips that then have no channel. A
/// removed joint of a skin is replaced by an empty node at the origin.
///
/// The scene's origin is added back to the positions. Keyframes are only floats, so a root whose position keyframes did
/// not come from a file gets a new empty parent that holds this offset. Added nodes have null handles in `placement`.
[[nodiscard]] Snapshot snapshot(const Scene& scene);

} // namespace twofold
