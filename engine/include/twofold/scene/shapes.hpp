#pragma once

#include <twofold/scene/mesh.hpp>

#include <memory>

/// Meshes centred on the origin, with normals and texture coordinates. Each call makes a new mesh, so keep one and give
/// it to many nodes to have them share a draw call. A size that is not positive, or fewer than three segments, throws
/// Error.
namespace twofold::shapes {

/// A cube whose edges are `size` long.
[[nodiscard]] std::shared_ptr<Mesh> cube(float size = 1);
/// A sphere with its poles on the Y axis, and `segments` around its equator.
[[nodiscard]] std::shared_ptr<Mesh> sphere(float radius = 0.5F, int segments = 48);
/// A square in the XZ plane, facing +Y.
[[nodiscard]] std::shared_ptr<Mesh> plane(float size = 1);
/// A square in the XY plane, facing +Z, as a billboard needs.
[[nodiscard]] std::shared_ptr<Mesh> quad(float size = 1);
/// A cylinder along the Y axis.
[[nodiscard]] std::shared_ptr<Mesh> cylinder(float radius = 0.5F, float height = 1, int segments = 48);
/// A cone whose tip points to +Y.
[[nodiscard]] std::shared_ptr<Mesh> cone(float radius = 0.5F, float height = 1, int segments = 48);
/// A ring around the Y axis. `radius` is measured to the middle of the tube.
[[nodiscard]] std::shared_ptr<Mesh> torus(float radius = 0.5F, float tubeRadius = 0.2F, int segments = 48);

} // namespace twofold::shapes
