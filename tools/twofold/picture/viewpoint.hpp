#pragma once

#include <twofold/io/gltf.hpp>
#include <twofold/scene/camera.hpp>

namespace twofold::command {

/// Where a picture is taken from, as the flags say it. Points are in the file's coordinates.
struct ViewOptions {
    glm::ivec2 size{1280, 720};
    std::optional<glm::dvec3> eye;
    std::optional<glm::dvec3> target;
    float viewDegrees = 40;
    /// One of the file's cameras, by name or number. It takes the place of the three above.
    std::optional<std::string> camera;
};

/// Returns the node of the default scene that `choice` names, or else the first that carries the camera of that name or
/// number. Throws Error, listing the choices, if there is none.
[[nodiscard]] NodeIndex findCamera(const gltf::Asset& asset, const std::string& choice);

/// Moves the scene's origin to the eye if a close-up needs finer floats than the whole model does.
void fitOriginToView(Scene& scene, const glm::dvec3& eye, const std::optional<glm::dvec3>& target);

/// Returns the camera, carried `turn` radians round the vertical through the target. `content` is the scene's bounds,
/// and `carrier` is the node of the file's camera, or null.
[[nodiscard]] Camera cameraFor(const ViewOptions& view, const Scene& scene, Bounds content, Node carrier, float turn);

} // namespace twofold::command
