#include "scene/queries/placed_primitive.hpp"

#include "scene/nodes/scene_data.hpp"
#include "scene/queries/drawables.hpp"

namespace twofold::detail {

PosedMesh::PosedMesh(const SceneData& scene, const PosedDrawable& drawable, const DrawableGroup& group) {
    const Attachments& attached = *drawable.attached;
    const auto joints = drawable.joints.empty() ? std::vector<glm::dmat4>() : jointMatrices(*attached.boundSkin);
    for (const Primitive& primitive : group.mesh->primitives()) {
        const bool isSkinned = !joints.empty() && !primitive.influences.empty();
        const Affine toWorld = isSkinned ? Affine() : scene.transforms.worlds()[drawable.slot];
        positions_.push_back(posedPositions(primitive, attached.morphWeights, joints));
        vertexCount_ += primitive.positions.size();
        for (std::size_t copy = 0; copy < std::max<std::size_t>(attached.instances.size(), 1); ++copy) {
            placed_.push_back({drawable.node, isSkinned, &primitive, group.material.get(), positions_.back(),
                               copyMatrix(toWorld, attached.instances, copy)});
        }
    }
}

bool PosedMesh::isDeformed(const PosedDrawable& drawable) {
    return !drawable.joints.empty() ||
           std::ranges::any_of(drawable.attached->morphWeights, [](float weight) { return weight != 0; });
}

} // namespace twofold::detail
