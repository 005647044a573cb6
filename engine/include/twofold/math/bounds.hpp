#pragma once

#include <glm/glm.hpp>

#include <array>
#include <limits>

namespace twofold {

/// An axis-aligned box. It starts empty.
struct Bounds {
    glm::vec3 min{std::numeric_limits<float>::infinity()};
    glm::vec3 max{-std::numeric_limits<float>::infinity()};

    [[nodiscard]] bool empty() const { return min.x > max.x; }
    /// The origin when empty.
    [[nodiscard]] glm::vec3 center() const { return empty() ? glm::vec3(0) : min * 0.5F + max * 0.5F; }
    /// Zero when empty.
    [[nodiscard]] glm::vec3 size() const { return empty() ? glm::vec3(0) : max - min; }
    [[nodiscard]] float diagonal() const { return static_cast<float>(glm::length(glm::dvec3(size()))); }
    /// Bits 0, 1 and 2 of an index choose `max` over `min` in x, y and z.
    [[nodiscard]] std::array<glm::vec3, 8> corners() const;
    /// The smallest box around this one after `matrix`.
    [[nodiscard]] Bounds transformed(const glm::mat4& matrix) const;

    void include(const glm::vec3& point) { include(Bounds{point, point}); }
    void include(const Bounds& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    bool operator==(const Bounds&) const = default;
};

/// A ball, as a bound around something.
struct Sphere {
    glm::vec3 center{0};
    float radius = 0;

    /// Grows by the largest singular value: under shear the longest column can be 42% too small.
    [[nodiscard]] Sphere transformed(const glm::mat4& matrix) const;
};

/// A half-line from `origin`.
struct Ray {
    glm::vec3 origin{0};
    glm::vec3 direction{0, 0, -1};

    [[nodiscard]] glm::vec3 at(float distance) const { return origin + distance * direction; }
};

/// The space that a camera sees. A default one holds everything.
struct Frustum {
    /// A point p is inside where dot(plane, (p, 1)) >= 0 for every plane. They are not normalised.
    std::array<glm::vec4, 6> planes{};

    [[nodiscard]] static Frustum fromMatrix(const glm::mat4& worldToClip);
    /// False only if `box`, placed by `modelToWorld`, lies wholly outside one plane. Right under shear.
    [[nodiscard]] bool mayContain(const Bounds& box, const glm::mat4& modelToWorld = glm::mat4(1)) const;
};

} // namespace twofold
