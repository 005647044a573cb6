#include "scene/queries/pose_bounds.hpp"

#include "math/affine_math.hpp"
#include "scene/assets/vertex_weights.hpp"

#include <algorithm>

namespace twofold::detail {
namespace {

const Bounds noOffset{glm::vec3(0), glm::vec3(0)};

Bounds widened(const Bounds& box, const Bounds& offsets) {
    return {box.min + offsets.min, box.max + offsets.max};
}

} // namespace

PoseBounds::PoseBounds(const Mesh& mesh) {
    for (const Primitive& primitive : mesh.primitives()) {
        targets_.resize(std::max(targets_.size(), primitive.morphTargets.size()), noOffset);
        for (std::size_t target = 0; target < primitive.morphTargets.size(); ++target) {
            for (const glm::vec3& offset : primitive.morphTargets[target].positions) {
                targets_[target].include(offset);
            }
        }
        if (!primitive.influences.empty()) {
            includeInfluences(primitive);
            continue;
        }
        for (const glm::vec3& position : primitive.positions) {
            rigid_.include(position);
        }
    }
}

void PoseBounds::includeInfluences(const Primitive& primitive) {
    for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
        const VertexWeights weights = largestWeights(primitive, vertex);
        // The first counts even at zero: a vertex with no weight follows joint 0.
        for (std::size_t i = 0; i < weights.size() && (i == 0 || weights[i].weight > 0); ++i) {
            const auto [joint, weight] = weights[i];
            joints_.resize(std::max(joints_.size(), std::size_t{joint} + 1));
            joints_[joint].moved.include(primitive.positions[vertex]);
            joints_[joint].weight += weight;
        }
    }
}

Bounds PoseBounds::morphed(Bounds rest, std::span<const float> weights) const {
    for (std::size_t i = 0; i < std::min(weights.size(), targets_.size()); ++i) {
        const glm::vec3 a = weights[i] * targets_[i].min;
        const glm::vec3 b = weights[i] * targets_[i].max;
        rest = widened(rest, {glm::min(a, b), glm::max(a, b)});
    }
    return rest;
}

// A skinned vertex is a weighted mean of where its joints would each put it, so a box around those places holds it.
Bounds PoseBounds::skinned(std::span<const Affine> joints, std::span<const float> weights) const {
    const Bounds offsets = morphed(noOffset, weights);
    Bounds box;
    for (std::size_t i = 0; i < joints_.size(); ++i) {
        if (!joints_[i].moved.empty()) {
            // Where the skin lacks all of a vertex's joints, it follows the first.
            const Affine& joint = joints[i < joints.size() ? i : 0];
            box.include(CenteredBox::of(widened(joints_[i].moved, offsets)).transformed(joint));
        }
    }
    return box;
}

bool PoseBounds::isMirrored(std::span<const Affine> joints) const {
    double lead = 0;
    for (std::size_t i = 0; i < std::min(joints.size(), joints_.size()); ++i) {
        lead += glm::sign(glm::determinant(glm::dmat3(joints[i].rows[0], joints[i].rows[1], joints[i].rows[2]))) *
                joints_[i].weight;
    }
    return lead < 0;
}

} // namespace twofold::detail
