#pragma once

// Between the coordinates of a file, in double precision, and those of a scene whose origin is elsewhere.

#include <twofold/scene/snapshot.hpp>

#include "scene/nodes/scene_data.hpp"

#include <map>

namespace twofold::detail {

/// How a node's position in the scene differs from that in its file: by `offset`, which is the file's local matrix
/// times `pivot`, less the parent's pivot. The pivot of the roots' parent is the scene's origin.
struct OriginShift {
    DTransform authored{};
    /// The point of the file's node that the scene's node stands on. It is zero except in a group that was moved.
    glm::dvec3 pivot{0};
    /// `pivot` in the parent's axes.
    glm::dvec3 pivotInParent{0};
    glm::dvec3 offset{0};
    /// The file's track for each that was shifted by `offset`.
    std::map<std::shared_ptr<const Track>, std::shared_ptr<const Track>> authoredTracks{};
};

/// The origin that `Scene::fitOrigin` would leave in a scene that has `current`.
[[nodiscard]] std::optional<glm::dvec3> chooseOrigin(const Model& model, const std::optional<Moment>& moment,
                                                     const std::optional<glm::dvec3>& current);

/// Moves a model that was just placed as it is, and with no parent, to the scene's origin.
void shiftToOrigin(SceneData& data, const Model& model, const Placement& placed);

/// `snapshot` without the origin added back.
[[nodiscard]] Snapshot snapshotAtOrigin(const Scene& scene);
/// Adds it back.
void shiftToFile(SceneData& data, Snapshot& taken);

/// Gives back their digits to the numbers that only passing through a float has changed.
void restorePrecision(DTransform& transform, const DTransform& authored);

} // namespace twofold::detail
