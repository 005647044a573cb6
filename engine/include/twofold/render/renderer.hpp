#pragma once

#include <twofold/render/debug_lines.hpp>
#include <twofold/render/settings.hpp>
#include <twofold/render/viewport.hpp>
#include <twofold/scene/camera.hpp>
#include <twofold/scene/image.hpp>
#include <twofold/scene/scene.hpp>
#include <twofold/scene/texture.hpp>

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace twofold {

/// Scene and camera in, picture out. It needs a current OpenGL 3.3 core context for all its life, keeps GPU copies of
/// the meshes and textures that it draws, and drops each in the first frame after its data is gone.
/// It does not depend on the OpenGL 3.3 state that it finds, and leaves that state as it was.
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
    [[nodiscard]] const RenderStatistics& statistics() const;
    /// What it could not draw as asked, such as too many lights. Each is added once, at the end, and stays.
    [[nodiscard]] std::span<const std::string> warnings() const;
    /// A message, with file and line, for each custom shader that is at fault, until it is mended or gone. Meanwhile
    /// its last good code draws; with none, its meshes are magenta.
    [[nodiscard]] std::vector<std::string> shaderErrors() const;

    /// Draws into `viewport` of the framebuffer that is bound, as sRGB values, and leaves it bound. That framebuffer
    /// needs no depth or samples of its own. The camera's aspect ratio is used as it is. An empty viewport, as of a
    /// minimised window, draws nothing. Once it has seen the scene's meshes and materials, a frame allocates nothing.
    /// Throws Error, drawing nothing, if the settings are not valid.
    void render(const Scene& scene, const Camera& camera, const Viewport& viewport);
    /// Draws off screen and reads the pixels back. Throws Error if `size` is empty or more than the driver takes.
    [[nodiscard]] Image renderToImage(const Scene& scene, const Camera& camera, const glm::ivec2& size);
    /// Draws a picture of the texture's size, which this renderer shows wherever a material has the texture, until
    /// the texture is next set. It stays on the GPU: `texture->image()` does not change. The scene may itself show
    /// the texture, as it was before this call.
    void renderToTexture(const Scene& scene, const Camera& camera, const std::shared_ptr<Texture>& texture);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace twofold
