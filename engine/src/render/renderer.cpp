#include <twofold/render/renderer.hpp>

#include "render/effects/ambient_occlusion_pass.hpp"
#include "render/effects/bloom_pass.hpp"
#include "render/effects/effects_block.hpp"
#include "render/effects/post_passes.hpp"
#include "render/effects/tone_mapping_pass.hpp"
#include "render/effects/transparency_pass.hpp"
#include "render/particles/particle_queue.hpp"
#include "render/passes/background_pass.hpp"
#include "render/passes/culling_pass.hpp"
#include "render/passes/feature_warnings.hpp"
#include "render/passes/lighting_pass.hpp"
#include "render/passes/line_pass.hpp"
#include "render/passes/mesh_passes.hpp"
#include "render/passes/particle_pass.hpp"
#include "render/passes/present_pass.hpp"
#include "render/passes/shadow_pass.hpp"
#include "render/warm_up.hpp"
#include "scene/nodes/scene_data.hpp"

#include <twofold/base/error.hpp>
#include <twofold/render/render_target.hpp>

#include <chrono>

namespace twofold {
namespace {

/// A frame. Each pass states its inputs and outputs, and returns at once where it has nothing to do.
void drawPasses(detail::FrameContext& frame) {
    cullScene(frame);
    gatherLights(frame);
    cullShadowCasters(frame);
    uploadInstances(frame);

    drawShadowMaps(frame);
    bindLighting(frame);

    beginView(frame);
    bindEffects(frame);
    drawAmbientOcclusion(frame);
    drawBackground(frame);
    drawOpaque(frame);
    drawDebugLines(frame);
    drawTransmissive(frame);
    drawOrderIndependent(frame);
    drawBlended(frame);
    drawParticles(frame);

    resolvePicture(frame);
    drawBloom(frame);
    drawPostPasses(frame, detail::PostStage::BeforeToneMapping);
    drawToneMapping(frame);
    drawPostPasses(frame, detail::PostStage::AfterToneMapping);

    warnOfMissingFeatures(frame);
}

detail::LockedDrawables drawablesOf(const Scene& scene, detail::SharedDrawables::Use use) {
    detail::SceneData& data = detail::SceneData::of(scene);
    return data.drawables.read(data, use);
}

} // namespace

struct Renderer::State {
    RenderSettings settings;
    RenderStatistics statistics;
    DebugLines lines;
    std::vector<std::string> warnings;

    detail::RenderResources resources;
    detail::MeshRenderer meshes{gl::queryLimits(), warnings};
    detail::FrameTarget target;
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

void Renderer::draw(const ParticleEmitter& emitter) {
    state_->resources.get<detail::ParticleQueue>().add(emitter);
}

const RenderStatistics& Renderer::statistics() const {
    return state_->statistics;
}

std::span<const std::string> Renderer::warnings() const {
    return state_->warnings;
}

std::vector<std::string> Renderer::shaderErrors() const {
    std::vector<std::string> errors = state_->meshes.programs().errors();
    appendPostPassErrors(state_->resources, state_->settings.effects.passes, errors);
    return errors;
}

void Renderer::render(const Scene& scene, const Camera& camera, const Viewport& viewport) {
    State& own = *state_;
    own.statistics = {};
    if (viewport.size.x > 0 && viewport.size.y > 0) {
        own.settings.validate();
        const gl::FrameScope scope(own.settings.preserveGlState);
        own.meshes.programs().followShaders();
        const detail::LockedDrawables drawables = drawablesOf(scene, detail::SharedDrawables::Use::Frame);
        detail::FrameContext frame{scene,         *drawables, camera,     own.settings,   own.lines,   viewport.size,
                                   own.resources, own.meshes, own.target, own.statistics, own.warnings};
        drawPasses(frame);
        present(frame, scope, viewport.origin);
    }
    own.lines.clear();
    if (auto* particles = own.resources.find<detail::ParticleQueue>()) {
        particles->clear();
    }
}

bool Renderer::prepare(const Scene& scene, const Camera& camera, double seconds) {
    State& own = *state_;
    own.settings.validate();
    const auto start = std::chrono::steady_clock::now();
    const gl::FrameScope scope(own.settings.preserveGlState);
    const DebugLines noLines;
    // Drivers put off much of their work until a draw needs it, so each slice is really drawn, into one pixel.
    do {
        const detail::LockedDrawables drawables = drawablesOf(scene, detail::SharedDrawables::Use::Ray);
        const auto slice = own.resources.get<detail::WarmUp>().nextSlice(*drawables);
        if (slice.empty()) {
            return true;
        }
        RenderStatistics unused;
        detail::FrameContext frame{scene,         *drawables, camera,     own.settings, noLines,      glm::ivec2(1),
                                   own.resources, own.meshes, own.target, unused,       own.warnings, slice};
        drawPasses(frame);
        gl::flush();
    } while (std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() < seconds);
    return false;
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
    const gl::FrameScope scope(state_->settings.preserveGlState);
    detail::GpuTexture& copy = state_->meshes.textures().of(texture);
    copy.drawing(*texture).bind();
    render(scene, camera, {.size = texture->image().size});
    copy.showDrawing();
}

} // namespace twofold
