#include <twofold/render/renderer.hpp>

#include "render/gpu/camera_buffer.hpp"
#include "render/gpu/frame_target.hpp"
#include "render/gpu/mesh_renderer.hpp"
#include "render/passes/background_pass.hpp"
#include "render/passes/lighting_pass.hpp"
#include "render/passes/line_pass.hpp"
#include "render/passes/present_pass.hpp"
#include "render/visibility/draw_queue.hpp"
#include "render/visibility/posed_batches.hpp"
#include "render/visibility/visible_batches.hpp"

#include <twofold/gl/state_scope.hpp>
#include <twofold/math/error.hpp>
#include <twofold/render/render_target.hpp>

#include <algorithm>
#include <optional>

namespace twofold {
namespace {

template <class Part> Part& made(std::optional<Part>& part) {
    return part ? *part : part.emplace();
}

} // namespace

struct Renderer::State {
    RenderSettings settings;
    RenderStatistics statistics;
    DebugLines lines;
    std::vector<std::string> warnings;

    detail::PosedBatches posed;
    detail::VisibleBatches visible;
    detail::DrawQueue queue;

    gl::Limits limits = gl::queryLimits();
    detail::CameraBuffer cameraBuffer;
    detail::Canvas canvas;
    detail::MeshPass meshPass{limits};
    detail::LinePass linePass;
    detail::PresentPass presentPass;
    // Made when a frame first needs them.
    std::optional<detail::Lighting> lighting;
    std::optional<detail::BackgroundPass> backgroundPass;

    [[nodiscard]] const gl::Texture& draw(const Scene& scene, const Camera& camera, const glm::ivec2& size) {
        settings.validate();
        meshPass.programs().followShaders();
        const DrawList list = scene.drawList();
        const std::span<const detail::Batch> all = posed.collect(list);
        const Frustum frustum = settings.frustumCulling ? Frustum::fromMatrix(camera.worldToClipMatrix()) : Frustum();
        const auto batches = visible.collect(all, frustum);
        queue.build(batches, camera.forwardDirection(), settings.shading);
        statistics = {.instances = visible.kept(), .culled = visible.culled()};

        const bool showsEnvironment = settings.showEnvironment && settings.shading == Shading::Lit;
        if (lighting) {
            lighting->dropDead();
        }
        if (showsEnvironment || !queue.lit().empty()) {
            made(lighting).prepare({list, camera, settings, all, queue.lit()}, meshPass, statistics, warnings);
        }

        cameraBuffer.bind(camera, camera.worldToClipMatrix(), settings);
        meshPass.prepare(queue.runs());
        canvas.begin(size, std::clamp(settings.samples, 1, std::max(limits.samples, 1)), settings.background);
        if (showsEnvironment) {
            made(backgroundPass).draw(camera, size, statistics);
        }
        meshPass.draw(queue.solid(), settings.shading, statistics, settings.wireframe);
        linePass.draw(lines, statistics);
        if (queue.transmits()) {
            made(lighting).bindBackdrop(canvas.copy());
        }
        meshPass.draw(queue.transmissive(), settings.shading, statistics, settings.wireframe);
        meshPass.draw(queue.blended(), settings.shading, statistics, settings.wireframe);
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

std::span<const std::string> Renderer::warnings() const {
    return state_->warnings;
}

std::vector<std::string> Renderer::shaderErrors() const {
    return state_->meshPass.programs().errors();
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

void Renderer::renderToTexture(const Scene& scene, const Camera& camera, const std::shared_ptr<Texture>& texture) {
    if (!texture) {
        throw Error("there is no texture to render to: make one of the size that you want with makeTexture");
    }
    const gl::StateScope scope;
    detail::GpuTexture& copy = state_->meshPass.textures().of(texture);
    copy.drawing(*texture).bind();
    render(scene, camera, {.size = texture->image().size});
    copy.showDrawing();
}

} // namespace twofold
