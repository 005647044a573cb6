#pragma once

#include <twofold/math/bounds.hpp>
#include <twofold/scene/source_id.hpp>

#include <glm/gtc/type_precision.hpp>

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace twofold {

struct Material;
class TriangleBvh;

namespace detail {
struct MeshBvh;
}

/// How vertices are joined into points, lines or triangles. The values equal glTF's and OpenGL's.
enum class Topology : std::uint8_t { Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan };

/// A primitive's index buffer. If there is none, the vertices are drawn in order.
using Indices = std::variant<std::monostate, std::vector<std::uint16_t>, std::vector<std::uint32_t>>;

/// Four joints and their weights for each vertex. A joint is an index into the `joints` of the node's skin.
struct Influences {
    std::vector<glm::u16vec4> joints{};
    std::vector<glm::vec4> weights{};
};

/// A morph target, or blend shape: the offsets that are added to each vertex at a weight of 1.
struct MorphTarget {
    std::vector<glm::vec3> positions{};
    std::vector<glm::vec3> normals{};
    std::vector<glm::vec3> tangents{};
};

/// A part of a mesh that is drawn with one material. Each attribute is either empty or as long as `positions`.
struct Primitive {
    Topology topology = Topology::Triangles;
    std::vector<glm::vec3> positions{};
    std::vector<glm::vec3> normals{};
    /// w is the sign of the bitangent.
    std::vector<glm::vec4> tangents{};
    /// One list for each set of texture coordinates. (0, 0) is an image's top left.
    std::vector<std::vector<glm::vec2>> texCoords{};
    /// The vertex colours, which are linear.
    std::vector<glm::vec4> colors{};
    std::vector<Influences> influences{};
    std::vector<MorphTarget> morphTargets{};
    Indices indices{};
    /// If this is null, the primitive is drawn with a default `Material`.
    std::shared_ptr<Material> material{};
};

/// Geometry that nodes share by `std::shared_ptr`. Nodes with the same mesh and material are drawn together.
class Mesh {
public:
    /// Throws Error if an index is out of range, an attribute has the wrong length or a position is not finite.
    explicit Mesh(std::vector<Primitive> primitives, std::string name = {}, SourceId source = {});
    Mesh(const Mesh&) = default;
    ~Mesh();
    /// A mesh cannot be assigned to, because renderers cache it by its address and revision. Use the setters.
    Mesh& operator=(const Mesh&) = delete;

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] SourceId source() const { return source_; }
    [[nodiscard]] std::span<const Primitive> primitives() const { return primitives_; }
    /// The bounding box of the vertices, before morphing and skinning.
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

    /// Replaces all the primitives, with the constructor's checks. A renderer uploads them when it next draws the mesh.
    void setPrimitives(std::vector<Primitive> primitives);
    /// Replaces one primitive in the same way, reusing the old one's memory. Use it for a mesh that changes each frame.
    void setPrimitive(std::size_t index, const Primitive& primitive);
    /// Starts at 0, and grows with each change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    friend detail::MeshBvh;

    /// What the first ray builds. A copy of the mesh starts without it.
    struct RayIndex {
        RayIndex() = default;
        RayIndex(const RayIndex& /*other*/) {}
        void discard();

        std::mutex mutex;
        std::shared_ptr<const TriangleBvh> bvh;
        std::atomic<const TriangleBvh*> published{nullptr};
        unsigned castsWithout = 0;
    };

    std::vector<Primitive> primitives_;
    std::string name_;
    SourceId source_;
    Bounds bounds_;
    std::uint64_t revision_ = 0;
    mutable RayIndex rayIndex_;
};

/// Makes a mesh of one primitive: `makeMesh({.positions = {a, b, c}})`.
[[nodiscard]] std::shared_ptr<Mesh> makeMesh(Primitive primitive, std::string name = {});

} // namespace twofold
