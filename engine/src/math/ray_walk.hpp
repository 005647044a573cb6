#pragma once

// Kernels that walk a BVH along a ray, near parts first. They work in floats and allow for all their own rounding, so
// they report all that the ray meets and a little that it only grazes. The caller confirms each candidate.

#include "math/triangle_bvh.hpp"

#include <cmath>

namespace twofold::simd {

/// The axis along which a vector is longest, found without a branch to mispredict.
[[nodiscard]] inline std::size_t longestAxis(const glm::vec3& vector) {
    const float x = std::fabs(vector.x);
    const float y = std::fabs(vector.y);
    const float z = std::fabs(vector.z);
    const std::size_t isZ = static_cast<std::size_t>(z > x) & static_cast<std::size_t>(z > y);
    return (static_cast<std::size_t>(y > x) | isZ) + isZ;
}

struct WalkedRay {
    glm::vec3 origin{0};
    /// Distances count in lengths of it. Its length must be between 1e-15 and 1e15.
    glm::vec3 direction{0};
    /// The distance at which the ray ends.
    float limit = 0;
    /// How far from the ray to look besides, for the caller's rounding.
    float slack = 0;
};

/// Refers to a callable that takes a candidate and returns the ray's new limit. A negative one ends the walk.
/// Unlike `std::function`, it never allocates.
template <class Candidate> class CandidateVisitor {
public:
    template <class Callable>
    CandidateVisitor(const Callable& callable)
        : callable_(&callable), call_([](const void* erased, Candidate candidate) -> float {
              return (*static_cast<const Callable*>(erased))(candidate);
          }) {}

    float operator()(Candidate candidate) const { return call_(callable_, candidate); }

private:
    const void* callable_;
    float (*call_)(const void*, Candidate);
};

/// Visits the number of each leaf whose box the ray may meet.
void walkBoxes(std::span<const BvhNode> nodes, const WalkedRay& ray, CandidateVisitor<std::uint32_t> visit);
/// Visits each triangle that the ray may meet, from either side.
void walkTriangles(const TriangleBvh& bvh, const WalkedRay& ray, CandidateVisitor<const TriangleBvh::Triangle&> visit);

} // namespace twofold::simd
