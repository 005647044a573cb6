#pragma once

#include <twofold/math/affine.hpp>
#include <twofold/scene/mesh.hpp>

#include <span>
#include <vector>

namespace twofold::detail {

/// Bounding boxes for a skinned or morphed mesh. It is measured once, and then bounds any pose at the cost of its
/// joints and targets.
class PoseBounds {
public:
    explicit PoseBounds(const Mesh& mesh);

    [[nodiscard]] bool hasInfluences() const { return !joints_.empty(); }
    /// Around the primitives that have no influences, at rest.
    [[nodiscard]] const Bounds& rigid() const { return rigid_; }

    /// Around vertices that lie in `rest` before they are morphed.
    [[nodiscard]] Bounds morphed(Bounds rest, std::span<const float> weights) const;
    /// Around the primitives that have influences. There is at least one joint.
    [[nodiscard]] Bounds skinned(std::span<const Affine> joints, std::span<const float> weights) const;
    /// Whether `joints` turn most of the skin inside out.
    [[nodiscard]] bool isMirrored(std::span<const Affine> joints) const;

private:
    struct Joint {
        /// Around the vertices that it moves.
        Bounds moved;
        double weight = 0;
    };

    void includeInfluences(const Primitive& primitive);

    Bounds rigid_;
    std::vector<Joint> joints_;
    /// Around each morph target's offsets, and zero.
    std::vector<Bounds> targets_;
};

} // namespace twofold::detail
