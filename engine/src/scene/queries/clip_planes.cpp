#include <twofold/scene/clip_planes.hpp>

#include <twofold/scene/posed_vertices.hpp>

#include "scene/assets/triangles.hpp"

#include <algorithm>

namespace twofold {
namespace {

/// Finds the least depth of what lies between the side planes of a camera's frustum.
class NearestDepth {
public:
    /// What comes nearer than `least` touches the eye, and no near plane can show all of it.
    NearestDepth(const Camera& camera, double least)
        : toCamera_(glm::inverse(glm::dmat4(camera.pose().modelToWorldMatrix()))), least_(least),
          nearest_(camera.nearPlane()) {
        std::ranges::copy_n(Frustum::fromMatrix(camera.projectionMatrix()).planes.begin(), 4, sides_.begin());
    }

    void include(Node node) {
        std::vector<glm::dvec3> vertices = worldVertices(node);
        for (glm::dvec3& vertex : vertices) {
            vertex = toCamera_ * glm::dvec4(vertex, 1);
        }
        const std::size_t copies = std::max<std::size_t>(node.instances().size(), 1);
        std::span<const glm::dvec3> rest = vertices;
        for (const Primitive& primitive : node.mesh()->primitives()) {
            for (std::size_t copy = 0; copy < copies; ++copy, rest = rest.subspan(primitive.positions.size())) {
                if (primitive.topology >= Topology::Triangles) {
                    forEachTriangle(primitive, [&](auto a, auto b, auto c) { include({rest[a], rest[b], rest[c]}); });
                } else {
                    std::ranges::for_each(rest.first(primitive.positions.size()),
                                          [&](auto point) { include({point}); });
                }
            }
        }
    }

    [[nodiscard]] double result() const { return nearest_; }

private:
    void include(std::initializer_list<glm::dvec3> corners) {
        if (std::ranges::all_of(corners, [&](const glm::dvec3& corner) { return -corner.z >= nearest_; })) {
            return;
        }
        polygon_.assign(corners);
        std::ranges::for_each(sides_, [&](const glm::dvec4& side) { clipTo(side); });
        if (!polygon_.empty()) {
            const double depth = -std::ranges::max(polygon_, {}, [](const glm::dvec3& corner) { return corner.z; }).z;
            nearest_ = depth > least_ ? std::min(nearest_, depth) : nearest_;
        }
    }

    /// One step of Sutherland and Hodgman's method.
    void clipTo(const glm::dvec4& plane) {
        clipped_.clear();
        for (std::size_t i = 0; i < polygon_.size(); ++i) {
            const glm::dvec3& from = polygon_[i];
            const glm::dvec3& to = polygon_[(i + 1) % polygon_.size()];
            const double start = glm::dot(plane, glm::dvec4(from, 1));
            const double end = glm::dot(plane, glm::dvec4(to, 1));
            if (start >= 0) {
                clipped_.push_back(from);
            }
            if ((start >= 0) != (end >= 0)) {
                clipped_.push_back(glm::mix(from, to, start / (start - end)));
            }
        }
        polygon_.swap(clipped_);
    }

    glm::dmat4 toCamera_;
    std::array<glm::dvec4, 4> sides_{};
    double least_;
    double nearest_;
    std::vector<glm::dvec3> polygon_;
    std::vector<glm::dvec3> clipped_;
};

} // namespace

void fitClipPlanes(Camera& camera, const Scene& scene) {
    const Bounds content = bounds(scene);
    camera.fitClipPlanes(content);
    NearestDepth nearest(camera, 1e-9 * content.diagonal());
    for (std::vector<Node> waiting = scene.roots(); !waiting.empty();) {
        const Node node = waiting.back();
        waiting.pop_back();
        if (node.isVisible()) {
            std::ranges::copy(node.children(), std::back_inserter(waiting));
            if (node.mesh()) {
                nearest.include(node);
            }
        }
    }
    if (nearest.result() < camera.nearPlane()) {
        // So far from the near plane, a far plane would be lost in a float's rounding, and might cut into the scene.
        const bool endless = camera.lens().projection == Projection::Perspective;
        camera.setClipPlanes(static_cast<float>(0.9 * nearest.result()),
                             endless ? std::numeric_limits<float>::infinity() : camera.farPlane());
    }
}

} // namespace twofold
