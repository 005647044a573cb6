#pragma once

#include <twofold/render/debug_lines.hpp>
#include <twofold/render/particles.hpp>
#include <twofold/render/settings.hpp>
#include <twofold/render/viewport.hpp>
#include <twofold/scene/camera.hpp>
#include <twofold/scene/image.hpp>
#include <twofold/scene/scene.hpp>
#include <twofold/scene/texture.hpp>

#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace twofold {

/// Draws a scene as a camera sees it. It needs a current OpenGL 3.3 core or OpenGL ES 3.0 context for its whole life.
/// It does not depend on the state that it finds there, and leaves that state as it was unless you turn off
/// `RenderSettings::preserveGlState`.
///
/// It keeps GPU copies of the meshes and textures that it draws, and frees each in the first frame after the original
/// is destroyed.
class Renderer {
public:
    Renderer();
    ~Renderer();
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    [[nodiscard]] RenderSettings& settings();
    [[nodiscard]] DebugLines& lines();
    /// Shows the emitter's particles, as they are now, in the next frame only. They take one draw call.
    void draw(const ParticleEmitter& emitter);
    [[nodiscard]] const RenderStatistics& statistics() const;
    /// Messages about what could not be drawn as asked, such as too many shadows. Each is appended once, and stays.
    [[nodiscard]] std::span<const std::string> warnings() const;
    /// An error message, with file and line, for each custom shader that currently fails. Such a shader draws with the
    /// last code that compiled. If none has, a material is magenta and a `PostPass` is skipped.
    [[nodiscard]] std::vector<std::string> shaderErrors() const;

    /// Draws into `viewport` of the bound framebuffer, as sRGB values, and leaves it bound. That framebuffer needs no
    /// depth buffer or multisampling of its own. The camera's aspect ratio is not adjusted to the viewport. An empty
    /// viewport, such as a minimised window's, draws nothing.
    ///
    /// Once the renderer has seen the scene's meshes and materials, a frame allocates nothing. If the settings are not
    /// valid, it throws Error and draws nothing.
    void render(const Scene& scene, const Camera& camera, const Viewport& viewport);
    /// Uploads the meshes and textures and compiles the shaders that `render` will need for `scene`, with the current
    /// settings, so that its first frame does not stall. It draws nothing that shows. It stops after the slice of work
    /// in which `seconds` run out, and returns true once nothing is left. Call it in each frame of a loading screen.
    /// `camera` is where the view will start, but what lies outside that view is prepared too.
    bool prepare(const Scene& scene, const Camera& camera, double seconds = std::numeric_limits<double>::infinity());
    /// Draws off screen and reads the pixels back. Throws Error if `size` is empty or larger than the driver allows.
    [[nodiscard]] Image renderToImage(const Scene& scene, const Camera& camera, const glm::ivec2& size);
    /// Draws into `texture`, at the texture's size. This renderer then shows that picture wherever a material uses the
    /// texture, until the texture is next set. The picture stays on the GPU, so `texture->image()` does not change. If
    /// the scene itself shows the texture, it shows what the texture held before this call.
    void renderToTexture(const Scene& scene, const Camera& camera, const std::shared_ptr<Texture>& texture);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace twofold
