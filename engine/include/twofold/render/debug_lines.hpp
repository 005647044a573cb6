#pragma once

#include <twofold/math/bounds.hpp>

#include <span>
#include <vector>

namespace twofold {

/// Lines in the world that a renderer draws with its next frame and then forgets. They are a pixel wide, unlit, and
/// hidden by what is in front of them. Colours are linear; alpha blends.
class DebugLines {
public:
    /// One end of a line.
    struct Vertex {
        glm::vec3 position{0};
        glm::vec4 color{1};
    };

    void line(const glm::vec3& from, const glm::vec3& to, const glm::vec4& color);
    /// The twelve edges of `box`, placed by `modelToWorld`. An empty box has none.
    void box(const Bounds& box, const glm::mat4& modelToWorld, const glm::vec4& color);
    /// The X, Y and Z axes of `modelToWorld` in red, green and blue, each `length` long in its own units.
    void axes(const glm::mat4& modelToWorld, float length = 1);
    /// A square of `cells` by `cells` in the XZ plane of `modelToWorld`, centred on its origin.
    void grid(int cells = 10, float cellSize = 1, const glm::vec4& color = {0.5F, 0.5F, 0.5F, 0.35F},
              const glm::mat4& modelToWorld = glm::mat4(1));

    /// Two a line.
    [[nodiscard]] std::span<const Vertex> vertices() const { return vertices_; }
    void clear() { vertices_.clear(); }

private:
    std::vector<Vertex> vertices_;
};

} // namespace twofold
