#include <twofold/scene/shapes.hpp>

#include <twofold/base/error.hpp>

#include <fmt/format.h>
#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string_view>

namespace twofold::shapes {
namespace {

void requireSize(std::string_view what, float size) {
    if (!std::isfinite(size) || size <= 0) {
        throw Error(fmt::format("{} must be a positive number, not {}", what, size));
    }
}

void requireSegments(std::string_view shape, int segments) {
    if (segments < 3) {
        throw Error(fmt::format("a {} needs at least 3 segments, not {}", shape, segments));
    }
}

float shareOf(int step, int steps) {
    return static_cast<float>(step) / static_cast<float>(steps);
}

/// (cos, sin) of `step` in `steps` of a turn. The last step repeats the first exactly, so seams close.
glm::vec2 onCircle(int step, int steps) {
    const double angle = glm::two_pi<double>() * (step % steps) / steps;
    return glm::dvec2(std::cos(angle), std::sin(angle));
}

/// A point of an outline that is swept around Y. In `position` and `normal`, x is away from the axis.
struct OutlinePoint {
    glm::vec2 position;
    glm::vec2 normal;
};

class ShapeBuilder {
public:
    /// A square `distance` along `normal`, whose texture is upright along `up`.
    void addSquare(const glm::vec3& normal, const glm::vec3& up, float distance, float size) {
        const std::uint32_t first = vertexCount();
        for (const glm::vec2 uv : {glm::vec2(0, 0), glm::vec2(0, 1), glm::vec2(1, 1), glm::vec2(1, 0)}) {
            addVertex(normal * distance + (glm::cross(up, normal) * (uv.x - 0.5F) + up * (0.5F - uv.y)) * size, normal,
                      uv);
        }
        indices_.insert(indices_.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }

    /// A disc at `height` on the Y axis, facing away from the origin.
    void addCap(float radius, float height, int segments) {
        const float side = std::copysign(1.0F, height);
        const std::uint32_t center = vertexCount();
        addVertex({0, height, 0}, {0, side, 0}, glm::vec2(0.5F));
        for (int step = 0; step <= segments; ++step) {
            const glm::vec3 out = outward(side > 0 ? step : segments - step, segments);
            addVertex(out * radius + glm::vec3(0, height, 0), {0, side, 0},
                      glm::vec2(out.x, out.z * side) / 2.0F + 0.5F);
            if (step > 0) {
                indices_.insert(indices_.end(), {center, vertexCount() - 2, vertexCount() - 1});
            }
        }
    }

    /// The surface that `outline` sweeps; it runs from the top down where it faces outwards.
    void addSweep(std::span<const OutlinePoint> outline, int segments) {
        const auto rowLength = static_cast<std::uint32_t>(segments) + 1;
        for (std::size_t row = 0; row < outline.size(); ++row) {
            const auto [position, normal] = outline[row];
            const float v = static_cast<float>(row) / static_cast<float>(outline.size() - 1);
            for (int step = 0; step <= segments; ++step) {
                const glm::vec3 out = outward(step, segments);
                const std::uint32_t here = vertexCount();
                addVertex(out * position.x + glm::vec3(0, position.y, 0), out * normal.x + glm::vec3(0, normal.y, 0),
                          {shareOf(step, segments), v});
                if (row == 0 || step == 0) {
                    continue;
                }
                // On the axis, one of a cell's two triangles has no area.
                const std::uint32_t above = here - rowLength;
                if (position.x != 0) {
                    indices_.insert(indices_.end(), {above - 1, here - 1, here});
                }
                if (outline[row - 1].position.x != 0) {
                    indices_.insert(indices_.end(), {above - 1, here, above});
                }
            }
        }
    }

    [[nodiscard]] std::shared_ptr<Mesh> finish(std::string name) {
        if (vertexCount() <= std::numeric_limits<std::uint16_t>::max()) {
            primitive_.indices = std::vector<std::uint16_t>(indices_.begin(), indices_.end());
        } else {
            primitive_.indices = std::move(indices_);
        }
        return makeMesh(std::move(primitive_), std::move(name));
    }

private:
    /// From −Z through −X, so that the seam is at the back and a texture reads left to right from outside.
    [[nodiscard]] static glm::vec3 outward(int step, int segments) {
        const glm::vec2 point = onCircle(step, segments);
        return {-point.y, 0, -point.x};
    }

    [[nodiscard]] std::uint32_t vertexCount() const { return static_cast<std::uint32_t>(primitive_.positions.size()); }

    void addVertex(const glm::vec3& position, const glm::vec3& normal, const glm::vec2& uv) {
        primitive_.positions.push_back(position);
        primitive_.normals.push_back(normal);
        primitive_.texCoords.front().push_back(uv);
    }

    Primitive primitive_{.texCoords = std::vector<std::vector<glm::vec2>>(1)};
    std::vector<std::uint32_t> indices_;
};

} // namespace

std::shared_ptr<Mesh> cube(float size) {
    requireSize("a cube's size", size);
    ShapeBuilder builder;
    for (const float side : {1.0F, -1.0F}) {
        builder.addSquare({side, 0, 0}, {0, 1, 0}, size / 2, size);
        builder.addSquare({0, side, 0}, {0, 0, -side}, size / 2, size);
        builder.addSquare({0, 0, side}, {0, 1, 0}, size / 2, size);
    }
    return builder.finish("cube");
}

std::shared_ptr<Mesh> sphere(float radius, int segments) {
    requireSize("a sphere's radius", radius);
    requireSegments("sphere", segments);
    const int bands = (segments + 1) / 2;
    std::vector<OutlinePoint> outline;
    for (int band = 0; band < bands; ++band) {
        const glm::vec2 point = onCircle(band, 2 * bands);
        const glm::vec2 normal(point.y, point.x);
        outline.push_back({normal * radius, normal});
    }
    outline.push_back({{0, -radius}, {0, -1}});
    ShapeBuilder builder;
    builder.addSweep(outline, segments);
    return builder.finish("sphere");
}

std::shared_ptr<Mesh> plane(float size) {
    requireSize("a plane's size", size);
    ShapeBuilder builder;
    builder.addSquare({0, 1, 0}, {0, 0, -1}, 0, size);
    return builder.finish("plane");
}

std::shared_ptr<Mesh> quad(float size) {
    requireSize("a quad's size", size);
    ShapeBuilder builder;
    builder.addSquare({0, 0, 1}, {0, 1, 0}, 0, size);
    return builder.finish("quad");
}

std::shared_ptr<Mesh> cylinder(float radius, float height, int segments) {
    requireSize("a cylinder's radius", radius);
    requireSize("a cylinder's height", height);
    requireSegments("cylinder", segments);
    const std::vector<OutlinePoint> outline{{{radius, height / 2}, {1, 0}}, {{radius, -height / 2}, {1, 0}}};
    ShapeBuilder builder;
    builder.addSweep(outline, segments);
    builder.addCap(radius, height / 2, segments);
    builder.addCap(radius, -height / 2, segments);
    return builder.finish("cylinder");
}

std::shared_ptr<Mesh> cone(float radius, float height, int segments) {
    requireSize("a cone's radius", radius);
    requireSize("a cone's height", height);
    requireSegments("cone", segments);
    // One band of long triangles would shade in streaks.
    const glm::vec2 normal = glm::normalize(glm::dvec2(height, radius));
    std::vector<OutlinePoint> outline;
    constexpr int bands = 8;
    for (int band = 0; band <= bands; ++band) {
        const float share = shareOf(band, bands);
        outline.push_back({{radius * share, height * (0.5F - share)}, normal});
    }
    ShapeBuilder builder;
    builder.addSweep(outline, segments);
    builder.addCap(radius, -height / 2, segments);
    return builder.finish("cone");
}

std::shared_ptr<Mesh> torus(float radius, float tubeRadius, int segments) {
    requireSize("a torus's radius", radius);
    requireSize("a torus's tube radius", tubeRadius);
    requireSegments("torus", segments);
    const int bands = std::max(segments / 2, 3);
    std::vector<OutlinePoint> outline;
    for (int band = 0; band <= bands; ++band) {
        const glm::vec2 normal = onCircle(band, bands) * glm::vec2(-1, 1);
        outline.push_back({glm::vec2(radius, 0) + normal * tubeRadius, normal});
    }
    ShapeBuilder builder;
    builder.addSweep(outline, segments);
    return builder.finish("torus");
}

} // namespace twofold::shapes
