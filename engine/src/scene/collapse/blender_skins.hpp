#pragma once

// Blender's bones have a bind pose of position and rotation only. Its glTF importer derives that pose from the inverse
// bind matrices for a joint whose parent is a joint, and from the rest pose for any other node. It then skins the mesh
// into that pose, and skins the result again to animate it. Two blends equal one only if the first moves the mesh as a
// whole, so a skin whose joints a bake made siblings can come out bent.

#include <twofold/scene/drift.hpp>

namespace twofold {

/// Makes the parent of a baked skin's joints a joint too, with no vertices, where that keeps Blender from bending it.
/// This cures a scaled or mirrored armature, and a rest pose that is not the bind pose.
void addRootJoints(Model& baked, std::span<const std::size_t> skins);

/// How far from the right place Blender puts the vertices of the model's skins during its clips.
[[nodiscard]] Drift driftInBlender(const Model& baked);

} // namespace twofold
