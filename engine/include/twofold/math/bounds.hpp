#pragma once

#include <glm/glm.hpp>

#include <array>
#include <limits>

namespace twofold {

/// An axis-aligned bounding box. A default one is empty.
struct Bounds {
    glm::vec3 min{std::numeric_limits<float>::infinity()};
    glm::vec3 max{-std::numeric_limits<float>::infinity()};

    [[nodiscard]] bool empty() const { return min.x > max.x; }
    /// The centre of an empty box is the origin.
    [[nodiscard]] glm::vec3 center() const { return empty() ? glm::vec3(0) : min * 0.5F + max * 0.5F; }
    /// The size of an empty box is zero.
    [[nodiscard]] glm::vec3 size() const { return empty() ? glm::vec3(0) : max - min; }
    [[nodiscard]] float diagonal() const { return static_cast<float>(glm::length(glm::dvec3(size()))); }
    /// The eight corners. Bits 0, 1 and 2 of a corner's index say whether it takes `max` in x, y and z.
    [[nodiscard]] std::array<glm::vec3, 8> corners() const;
    /// The smallest axis-aligned box that holds this one after it is transformed by `matrix`.
    [[nodiscard]] Bounds transformed(const glm::mat4& matrix) const;

    void include(const glm::vec3& point) { include(Bounds{point, point}); }
    void include(const Bounds& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    bool operator==(const Bounds&) const = default;
};

/// A bounding sphere.
struct Sphere {
    glm::vec3 center{0};
    float radius = 0;

    /// Scales the radius by the matrix's largest singular value. The usual shortcut, the length of the longest column,
    /// can be 42% too small under shear.
    [[nodiscard]] Sphere transformed(const glm::mat4& matrix) const;
};

/// A half-line from `origin`.
struct Ray {
    glm::vec3 origin{0};
    glm::vec3 direction{0, 0, -1};

    [[nodiscard]] glm::vec3 at(float distance) const { return origin + distance * direction; }
};

/// The volume that a camera sees. A default frustum contains everything.
struct Frustum {
    /// A point p is inside if dot(plane, (p, 1)) >= 0 for every plane. The planes are not normalised.
    std::array<glm::vec4, 6> planes{};

    [[nodiscard]] static Frustum fromMatrix(const glm::mat4& worldToClip);
    /// Returns false only if `box`, transformed by `modelToWorld`, lies wholly outside one plane. It allows for shear.
    [[nodiscard]] bool mayContain(const Bounds& box, const glm::mat4& modelToWorld = glm::mat4(1)) const;
};

} // namespace twofold
