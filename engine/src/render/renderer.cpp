#include <twofold/render/renderer.hpp>

#include "render/canvas.hpp"
#include "render/draw_queue.hpp"
#include "render/line_pass.hpp"
#include "render/mesh_pass.hpp"
#include "render/posed_batches.hpp"
#include "render/present_pass.hpp"
#include "render/shader_interface.hpp"
#include "render/visible_batches.hpp"

#include <twofold/gl/state_scope.hpp>
#include <twofold/render/render_target.hpp>

#include <algorithm>

namespace twofold {
namespace {

void bindCamera(const Camera& camera, gl::Buffer& buffer) {
    const detail::CameraBlock block{
        .worldToClip = camera.worldToClipMatrix(),
        .worldToCamera = camera.worldToCameraMatrix(),
        .position = camera.position(),
        .orthographic = camera.lens().projection == Projection::Orthographic ? 1U : 0U,
    };
    buffer.stream(std::as_bytes(std::span(&block, 1)));
    buffer.bindBlock(detail::binding::camera, 0, sizeof(block));
}

} // namespace

struct Renderer::State {
    RenderSettings settings;
    RenderStatistics statistics;
    DebugLines lines;

    detail::PosedBatches posed;
    detail::VisibleBatches visible;
    detail::DrawQueue queue;

    gl::Limits limits = gl::queryLimits();
    gl::Buffer cameraBlock;
    detail::Canvas canvas;
    detail::MeshPass meshPass{limits};
    detail::LinePass linePass;
    detail::PresentPass presentPass;

    [[nodiscard]] const gl::Texture& draw(const Scene& scene, const Camera& camera, const glm::ivec2& size) {
        const Frustum frustum = settings.frustumCulling ? Frustum::fromMatrix(camera.worldToClipMatrix()) : Frustum();
        const auto batches = visible.collect(posed.collect(scene.drawList()), frustum);
        queue.build(batches, camera.forwardDirection(), settings.shading);
        statistics = {.instances = visible.kept(), .culled = visible.culled()};

        bindCamera(camera, cameraBlock);
        meshPass.prepare(queue.runs());
        canvas.begin(size, std::clamp(settings.samples, 1, std::max(limits.samples, 1)), settings.background);
        meshPass.draw(queue.solid(), settings.shading, statistics);
        linePass.draw(lines, statistics);
        meshPass.draw(queue.blended(), settings.shading, statistics);
        return canvas.finish();
    }
};

Renderer::Renderer() {
    const gl::StateScope scope;
    state_ = std::make_unique<State>();
}

Renderer::~Renderer() = default;
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;

RenderSettings& Renderer::settings() {
    return state_->settings;
}

DebugLines& Renderer::lines() {
    return state_->lines;
}

const RenderStatistics& Renderer::statistics() const {
    return state_->statistics;
}

void Renderer::render(const Scene& scene, const Camera& camera, const Viewport& viewport) {
    state_->statistics = {};
    if (viewport.size.x > 0 && viewport.size.y > 0) {
        const gl::StateScope scope;
        const gl::Texture& picture = state_->draw(scene, camera, viewport.size);
        scope.bindOuterFramebuffers();
        state_->presentPass.draw(picture, viewport.origin);
    }
    state_->lines.clear();
}

Image Renderer::renderToImage(const Scene& scene, const Camera& camera, const glm::ivec2& size) {
    const gl::StateScope scope;
    const RenderTarget target(size);
    target.bind();
    render(scene, camera, {.size = size});
    return target.read();
}

} // namespace twofold
