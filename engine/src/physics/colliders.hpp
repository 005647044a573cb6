#pragma once

#include "physics/conversions.hpp"

#include <twofold/physics/body.hpp>
#include <twofold/scene/mesh.hpp>

#include <Jolt/Physics/Collision/Shape/Shape.h>

#include <unordered_map>

namespace twofold::detail {

using ShapeRef = JPH::RefConst<JPH::Shape>;

/// A shape, and where it stands in its body's frame.
struct PlacedShape {
    ShapeRef shape;
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
};

/// A box, sphere or capsule fitted to `box`, and then transformed by any affine matrix. Here and below, the shape is
/// null if the geometry comes to no more than a line.
[[nodiscard]] PlacedShape primitiveShape(Collider collider, const Bounds& box, const glm::dmat4& matrix);

/// Null if all the parts are.
[[nodiscard]] ShapeRef compoundShape(std::vector<PlacedShape> parts);

/// Whether Jolt may merge a body's contacts that have one normal, and keep four points of them. The parts of a dynamic
/// compound would then sink by centimetres, as their points are not on one plane.
[[nodiscard]] inline bool mayMergeContacts(Motion motion, const JPH::Shape& shape) {
    return motion != Motion::Dynamic || shape.GetType() != JPH::EShapeType::Compound;
}

/// Makes colliders from meshes, and shares the costly ones between bodies.
class ShapeCache {
public:
    /// `material` is the node's, if it has one.
    [[nodiscard]] PlacedShape fit(Collider collider, const std::shared_ptr<const Mesh>& mesh, const Material* material,
                                  const glm::dmat4& matrix);

private:
    struct Baked {
        Collider collider;
        bool isDoubleSided;
        glm::dmat3 matrix;
        ShapeRef shape;
    };
    struct Entry {
        std::weak_ptr<const Mesh> mesh;
        std::uint64_t revision = 0;
        bool isBox = false;
        /// The few that were made last.
        std::vector<Baked> shapes{};
    };

    Entry& entryOf(const std::shared_ptr<const Mesh>& mesh);
    static ShapeRef bake(Entry& entry, Baked wanted);

    std::unordered_map<const Mesh*, Entry> entries_;
    std::size_t pruneAt_ = 64;
};

} // namespace twofold::detail
