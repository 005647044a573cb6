#pragma once

#include <twofold/math/bounds.hpp>
#include <twofold/scene/source_id.hpp>

#include <glm/gtc/type_precision.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace twofold {

struct Material;

/// How vertices are joined, in the order of glTF's and OpenGL's numbers.
enum class Topology : std::uint8_t { Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan };

/// The order in which vertices are joined. With none, the vertices are drawn in order.
using Indices = std::variant<std::monostate, std::vector<std::uint16_t>, std::vector<std::uint32_t>>;

/// Four of the joints that move each vertex, as places in its node's skin.
struct Influences {
    std::vector<glm::u16vec4> joints{};
    std::vector<glm::vec4> weights{};
};

/// What a morph weight of 1 adds to each vertex.
struct MorphTarget {
    std::vector<glm::vec3> positions{};
    std::vector<glm::vec3> normals{};
    std::vector<glm::vec3> tangents{};
};

/// Vertices drawn with one material. Each attribute is empty or as long as `positions`.
struct Primitive {
    Topology topology = Topology::Triangles;
    std::vector<glm::vec3> positions{};
    std::vector<glm::vec3> normals{};
    /// w is the sign of the bitangent.
    std::vector<glm::vec4> tangents{};
    /// A set an element; (0, 0) is an image's top left.
    std::vector<std::vector<glm::vec2>> texCoords{};
    /// Linear.
    std::vector<glm::vec4> colors{};
    std::vector<Influences> influences{};
    std::vector<MorphTarget> morphTargets{};
    Indices indices{};
    /// Without one, a default `Material`.
    std::shared_ptr<Material> material{};
};

/// Geometry that nodes share by `std::shared_ptr`. Nodes with the same mesh and material are drawn together.
class Mesh {
public:
    /// Throws Error if an index is out of range, an attribute has the wrong length or a position is not finite.
    explicit Mesh(std::vector<Primitive> primitives, std::string name = {}, SourceId source = {});
    Mesh(const Mesh&) = default;
    /// Renderers know a mesh by its address and revision, so it changes only through its setters.
    Mesh& operator=(const Mesh&) = delete;

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] SourceId source() const { return source_; }
    [[nodiscard]] std::span<const Primitive> primitives() const { return primitives_; }
    /// Around the vertices before any morph or skin.
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

    /// Checks them as the constructor does. A renderer uploads them again when it next draws them.
    void setPrimitives(std::vector<Primitive> primitives);
    /// The same for one of them, copied into the memory that the old one had: for a mesh that changes each frame.
    void setPrimitive(std::size_t index, const Primitive& primitive);
    /// 0 at first; grows with each change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    std::vector<Primitive> primitives_;
    std::string name_;
    SourceId source_;
    Bounds bounds_;
    std::uint64_t revision_ = 0;
};

/// A mesh of one primitive: `makeMesh({.positions = {a, b, c}})`.
[[nodiscard]] std::shared_ptr<Mesh> makeMesh(Primitive primitive, std::string name = {});

} // namespace twofold
