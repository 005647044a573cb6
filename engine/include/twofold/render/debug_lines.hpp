#pragma once

#include <twofold/math/bounds.hpp>

#include <span>
#include <vector>

namespace twofold {

/// Lines and points in world space that a renderer draws in its next frame and then clears. They are unlit and
/// depth-tested. Their colours are linear, and are blended by their alpha. Their widths are in pixels.
class DebugLines {
public:
    /// One end of a line, or a point.
    struct Vertex {
        glm::vec3 position{0};
        glm::vec4 color{1};
        float width = 1;
    };

    void line(const glm::vec3& from, const glm::vec3& to, const glm::vec4& color, float width = 1);
    /// Adds a square that faces the camera.
    void point(const glm::vec3& position, const glm::vec4& color, float size = 1);
    /// Adds the twelve edges of `box`, transformed by `modelToWorld`. An empty box adds nothing.
    void box(const Bounds& box, const glm::mat4& modelToWorld, const glm::vec4& color, float width = 1);
    /// Adds the X, Y and Z axes of `modelToWorld` in red, green and blue. `length` is scaled by the matrix.
    void axes(const glm::mat4& modelToWorld, float length = 1, float width = 1);
    /// Adds a grid of `cells` by `cells` squares in the XZ plane of `modelToWorld`, centred on its origin.
    void grid(int cells = 10, float cellSize = 1, const glm::vec4& color = {0.5F, 0.5F, 0.5F, 0.35F},
              const glm::mat4& modelToWorld = glm::mat4(1), float width = 1);

    /// There are two vertices for each line.
    [[nodiscard]] std::span<const Vertex> vertices() const { return vertices_; }
    [[nodiscard]] std::span<const Vertex> points() const { return points_; }
    void clear();

private:
    std::vector<Vertex> vertices_;
    std::vector<Vertex> points_;
};

} // namespace twofold
