#include "scene/queries/posed_drawable.hpp"

#include "math/affine_math.hpp"
#include "scene/nodes/scene_data.hpp"
#include "scene/queries/drawables.hpp"

#include <utility>

namespace twofold::detail {
namespace {

/// Many instances are costly, so they are placed again only if `hasMoved`, and bounded again only if that or `box` is
/// new.
void placePart(PosedDrawable::Part& part, const Bounds& box, const Affine& toWorld, bool hasMoved,
               std::span<const Transform> instances) {
    hasMoved = hasMoved || part.copies.empty();
    if (hasMoved) {
        part.copies.assign(std::max<std::size_t>(instances.size(), 1), toWorld);
        std::ranges::transform(instances, part.copies.begin(),
                               [&](const Transform& copy) { return toWorld * Affine::fromMatrix(copy.matrix()); });
    }
    if (hasMoved || box != part.box) {
        part.box = box;
        part.worldBox = {};
        for (const Affine& copy : part.copies) {
            part.worldBox.include(enclosingBox(box, copy));
        }
    }
}

} // namespace

void PosedDrawable::refresh(const SceneData& scene, const DrawableGroup& source) {
    const PoseBounds& bounds = *source.poseBounds;
    const bool isNewMesh = std::exchange(stamp, source.stamp) != source.stamp;
    const std::span<const Affine> worlds = scene.transforms.worlds();
    const Skin* skin = bounds.hasInfluences() ? attached->boundSkin.get() : nullptr;
    slot = scene.transforms.slot(node);
    dependsOn = {slot, slot};
    bool isNewPose = isNewMesh || !attached->morphWeights.empty();
    joints.resize(skin != nullptr ? skin->joints.size() : 0);
    for (std::size_t i = 0; i < joints.size(); ++i) {
        // A joint that was removed stands at the origin.
        const Index joint = scene.holds(skin->joints[i]) ? SceneData::knownIndexOf(skin->joints[i]) : world;
        dependsOn.include(scene.transforms.slot(joint));
        const Affine matrix = worlds[scene.transforms.slot(joint)] * Affine::fromMatrix(skin->inverseBindMatrices[i]);
        isNewPose = isNewPose || matrix != joints[i];
        joints[i] = matrix;
    }
    if (joints.empty()) {
        skinned = {};
    } else if (isNewPose) {
        skinIsMirrored = bounds.isMirrored(joints);
        placePart(skinned, bounds.skinned(joints, attached->morphWeights), Affine(), false, attached->instances);
    }
    if (const Bounds& rest = joints.empty() ? source.box : bounds.rigid(); rest.empty()) {
        rigid = {};
    } else {
        placePart(rigid, bounds.morphed(rest, attached->morphWeights), worlds[slot], placedAt != worlds[slot],
                  attached->instances);
        placedAt = worlds[slot];
    }
}

} // namespace twofold::detail
