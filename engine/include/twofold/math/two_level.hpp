#pragma once

#include <twofold/math/transform.hpp>

namespace twofold {

/// Any affine matrix as two position-rotation-scale transforms, a parent and its child. See `BasicSvd` for U, S and V.
template <std::floating_point T> struct BasicTwoLevel {
    /// The parent, which has the matrix's position, the rotation U and the scale S.
    BasicTransform<T> outer;
    /// The child, which has only the rotation Vᵀ and carries the mesh. Without shear it is exactly the identity.
    BasicTransform<T> inner;

    [[nodiscard]] bool needsInner() const { return inner != BasicTransform<T>{}; }
    [[nodiscard]] glm::mat<4, 4, T> matrix() const { return outer.matrix() * inner.matrix(); }
};
/// Two levels in single precision.
using TwoLevel = BasicTwoLevel<float>;
/// Two levels in double precision.
using DTwoLevel = BasicTwoLevel<double>;

/// Splits a matrix into two plain nodes. Shear under `negligibleShear` counts as none.
/// Throws Error unless `matrix` is finite and affine.
[[nodiscard]] TwoLevel twoLevel(const glm::mat4& matrix);
/// The same in double.
[[nodiscard]] DTwoLevel twoLevel(const glm::dmat4& matrix);

/// Splits the next frame of an animated matrix, so that no axes swap and no quaternion changes sign from `previous`.
[[nodiscard]] TwoLevel twoLevel(const glm::mat4& matrix, const TwoLevel& previous);

/// The single transform that other engines reduce a world matrix to: its rotation, and a "lossy scale" measured along
/// the rotated axes. It is exact without shear, and visibly wrong with it.
[[nodiscard]] DTransform lossyTrs(const glm::dmat4& matrix);

/// The best single position, rotation and scale for a matrix. Use it for things that cannot hold shear, such as a box
/// collider.
struct NearestTrs {
    Transform transform;
    /// The relative error: the Frobenius norm of the difference between the 3×3 parts, over that of the matrix's own.
    float error = 0;
};

/// Finds the position, rotation and scale that have the least error.
[[nodiscard]] NearestTrs nearestTrs(const glm::mat4& matrix);

/// A transform as a physics engine takes it: the pose of a rigid body, and a mesh scale along rotated axes (PhysX's
/// `PxMeshScale`). A mesh vertex p lies at position + rotation · scaleRotation⁻¹ · scale · scaleRotation · p.
struct PhysicsPose {
    glm::vec3 position{0};
    /// The body's rotation, which is U·Vᵀ of the matrix's SVD.
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};
    /// The rotation of the scale's axes, which is Vᵀ.
    glm::quat scaleRotation{1, 0, 0, 0};
};

/// Splits a world matrix exactly into a rigid pose and a mesh scale.
[[nodiscard]] PhysicsPose physicsPose(const glm::mat4& matrix);

} // namespace twofold
