#pragma once

#include <twofold/render/settings.hpp>
#include <twofold/scene/camera.hpp>
#include <twofold/scene/scene.hpp>

namespace twofold::command {

/// The shader of every `Ground`. Keep one, so that a renderer compiles it once.
[[nodiscard]] std::shared_ptr<Shader> makeGroundShader();

/// A floor under all that a scene shows, which is invisible but for the shadows on it: those of the lights, and the
/// soft one of the environment, which is found once by casting rays.
class Ground {
public:
    /// `content` is the scene's bounds, and must have a size.
    Ground(Scene& scene, const Bounds& content, const RenderSettings& settings, std::shared_ptr<Shader> shader);

    /// Call it before each picture, so that the floor is blended before the model's own transparent parts.
    void placeBehind(const Camera& camera);
    /// Moves the camera's clip planes apart until they hold the floor too.
    void widenClipPlanes(Camera& camera) const;

private:
    Bounds content_;
    /// Where shadows show.
    Bounds area_;
    Node node_;
};

} // namespace twofold::command
