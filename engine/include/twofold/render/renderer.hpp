#pragma once

#include <twofold/scene/camera.hpp>
#include <twofold/scene/image.hpp>
#include <twofold/scene/scene.hpp>

#include <cstdint>
#include <memory>

namespace twofold {

enum class Shading : std::uint8_t {
    Lit,
    /// Factor × texture × vertex colour, with no light; blended materials are drawn opaque.
    BaseColor,
    /// The view-space normal, as n/2 + 1/2.
    Normals,
};

struct RenderSettings {
    /// Linear, and never tone mapped.
    glm::vec4 background{0.02F, 0.023F, 0.03F, 1};
    Shading shading = Shading::Lit;
    /// Samples a pixel, up to what the driver has; 1 turns multisampling off.
    int samples = 4;
};

/// What the last frame took.
struct RenderStatistics {
    std::size_t drawCalls = 0;
    std::size_t instances = 0;
    std::size_t triangles = 0;
    /// Nodes left out as being outside the view.
    std::size_t culled = 0;
};

/// A rectangle of the framebuffer in pixels, from its bottom left as in OpenGL.
struct Viewport {
    glm::ivec2 size{0};
    glm::ivec2 origin{0};
};

/// Lines in the world that a renderer draws with its next frame and then forgets. Colours are linear.
class DebugLines {
public:
    void line(const glm::vec3& from, const glm::vec3& to, const glm::vec4& color);
    void box(const Bounds& box, const glm::mat4& modelToWorld, const glm::vec4& color);
};

/// Scene and camera in, picture out. It needs a current OpenGL 3.3 core context for all its life, keeps GPU copies of
/// the meshes and textures that it draws, and drops each when its data is gone.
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

    /// Draws into `viewport` of the framebuffer that is bound, as sRGB values, and leaves it bound. That framebuffer
    /// needs no depth or samples of its own. The camera's aspect ratio is used as it is.
    void render(const Scene& scene, const Camera& camera, const Viewport& viewport);
    /// Draws off screen and reads the pixels back.
    [[nodiscard]] Image renderToImage(const Scene& scene, const Camera& camera, const glm::ivec2& size);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace twofold
