#pragma once

#include <twofold/math/transform.hpp>

namespace twofold {

/// Any affine matrix as two plain nodes.
template <std::floating_point T> struct BasicTwoLevel {
    /// Position P, rotation U and scale S.
    BasicTransform<T> outer;
    /// Rotation Vᵀ only. It goes under `outer` and carries the mesh; without shear it is exactly the identity.
    BasicTransform<T> inner;

    [[nodiscard]] bool needsInner() const { return inner != BasicTransform<T>{}; }
    [[nodiscard]] glm::mat<4, 4, T> matrix() const { return outer.matrix() * inner.matrix(); }
};
/// In float.
using TwoLevel = BasicTwoLevel<float>;
/// In double.
using DTwoLevel = BasicTwoLevel<double>;

/// Splits a matrix into two plain nodes. Shear under `negligibleShear` counts as none.
/// Throws Error unless `matrix` is finite and affine.
[[nodiscard]] TwoLevel twoLevel(const glm::mat4& matrix);
/// The same in double.
[[nodiscard]] DTwoLevel twoLevel(const glm::dmat4& matrix);

/// The next frame of a moving matrix: no axis swaps and no quaternion changes sign against `previous`.
[[nodiscard]] TwoLevel twoLevel(const glm::mat4& matrix, const TwoLevel& previous);

/// The one-level guess that engines offer: the world rotation, and a "lossy scale" read along its axes. It is exact
/// without shear, and visibly off with it.
[[nodiscard]] DTransform lossyTrs(const glm::dmat4& matrix);

/// One plain node in place of two, for what cannot hold shear, such as a primitive collider.
struct NearestTrs {
    Transform transform;
    /// The distance from the matrix over the matrix's own size, both as Frobenius norms of the 3×3 part.
    float error = 0;
};

/// The position, rotation and scale with the least error.
[[nodiscard]] NearestTrs nearestTrs(const glm::mat4& matrix);

/// What a physics engine takes: a rigid body, and a mesh scale along turned axes (PhysX's `PxMeshScale`).
/// A mesh vertex p lies at position + rotation · scaleRotation⁻¹ · scale · scaleRotation · p.
struct PhysicsPose {
    glm::vec3 position{0};
    /// U·Vᵀ.
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};
    /// Vᵀ.
    glm::quat scaleRotation{1, 0, 0, 0};
};

/// A world matrix as a rigid body and a mesh scale, exactly.
[[nodiscard]] PhysicsPose physicsPose(const glm::mat4& matrix);

} // namespace twofold
