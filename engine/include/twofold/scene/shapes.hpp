#pragma once

#include <twofold/scene/mesh.hpp>

#include <memory>

/// Meshes centred on the origin, with normals and texture coordinates. Each call makes a new mesh: keep one and give it
/// to many nodes to have them drawn together. Sizes that are not positive, or under three segments, throw Error.
namespace twofold::shapes {

/// With edges `size` long.
[[nodiscard]] std::shared_ptr<Mesh> cube(float size = 1);
/// With its poles on Y, and `segments` around its equator.
[[nodiscard]] std::shared_ptr<Mesh> sphere(float radius = 0.5F, int segments = 48);
/// In the XZ plane, facing +Y.
[[nodiscard]] std::shared_ptr<Mesh> plane(float size = 1);
/// Along Y.
[[nodiscard]] std::shared_ptr<Mesh> cylinder(float radius = 0.5F, float height = 1, int segments = 48);
/// With its tip at +Y.
[[nodiscard]] std::shared_ptr<Mesh> cone(float radius = 0.5F, float height = 1, int segments = 48);
/// Around Y; `radius` reaches the middle of the tube.
[[nodiscard]] std::shared_ptr<Mesh> torus(float radius = 0.5F, float tubeRadius = 0.2F, int segments = 48);

} // namespace twofold::shapes
