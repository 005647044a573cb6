#include "render/passes/shadow_pass.hpp"

#include "render/lighting/shadow_fitting.hpp"
#include "render/materials/shader_interface.hpp"

#include <algorithm>
#include <cmath>

namespace twofold::detail {
namespace {

constexpr int smallestAtlas = 128;

bool wantsShadows(const PlacedLight& placed) {
    return placed.light.castsShadows && placed.light.type != LightType::Point;
}

Bounds worldBounds(std::span<const Batch* const> batches) {
    Bounds all;
    for (const Batch* batch : batches) {
        const Bounds& local = batch->instances.bounds;
        const glm::vec4 center(local.center(), 1);
        const glm::vec4 half(local.size() / 2.0F, 0);
        for (const simd::Slot slot : batch->instances.slots) {
            const auto& [x, y, z] = batch->instances.worlds[slot].rows;
            const glm::vec3 middle = center * glm::mat3x4(x, y, z);
            const glm::vec3 reach = half * glm::mat3x4(glm::abs(x), glm::abs(y), glm::abs(z));
            all.include(Bounds{middle - reach, middle + reach});
        }
    }
    return all;
}

/// Sets each light's share of the maps, and returns how many are taken, or would be if there were enough.
int allotMaps(std::span<const PlacedLight> lights, int cascades, LightingBlock& block) {
    int waiting = static_cast<int>(std::ranges::count_if(lights, wantsShadows));
    int taken = 0;
    for (std::size_t i = 0; i < lights.size(); ++i) {
        if (wantsShadows(lights[i])) {
            // Cascades give way to other lights' only maps.
            const int left = static_cast<int>(mostShadowMaps) - taken;
            const int wanted = lights[i].light.type == LightType::Directional ? cascades : 1;
            const int count = std::clamp(left - --waiting, 1, wanted);
            block.lights[i].firstShadowMap = taken;
            block.lights[i].shadowMapCount = left > 0 ? count : 0;
            taken += count;
        }
    }
    return taken;
}

} // namespace

bool ShadowPass::draw(const LitView& view, std::span<const PlacedLight> lights, MeshPass& meshPass,
                      LightingBlock& block, RenderStatistics& statistics) {
    const bool wanted = view.settings.shadows && std::ranges::any_of(lights, wantsShadows);
    int maps = 0;
    if (const auto slice = wanted ? ViewSlice::of(view.camera, worldBounds(view.receivers)) : std::nullopt) {
        maps = allotMaps(lights, slice->cascadeCount(), block);
        statistics.shadowMaps = std::min(static_cast<std::size_t>(maps), mostShadowMaps);
        const auto columns = static_cast<int>(std::ceil(std::sqrt(statistics.shadowMaps)));
        const int size = std::clamp(view.settings.shadowMapSize, smallestAtlas, largestAtlas_);
        const int texels = size / columns;
        beginAtlas(size);

        for (std::size_t i = 0; i < lights.size(); ++i) {
            const LightBlock& light = block.lights[i];
            for (int cascade = 0; cascade < light.shadowMapCount; ++cascade) {
                const ShadowView fitted =
                    fitShadowView(lights[i], slice->cascade(cascade, light.shadowMapCount), texels);
                const int map = light.firstShadowMap + cascade;
                const glm::ivec2 origin = glm::ivec2(map % columns, map / columns) * texels;
                block.shadowMaps[static_cast<std::size_t>(map)] = {fitted.worldToClip, origin,
                                                                   static_cast<float>(texels), fitted.texelWidth};
                gl::setViewport(origin, glm::ivec2(texels));
                drawCasters(view, fitted.worldToClip, meshPass, statistics);
            }
        }
    }
    atlas_.depth().bind(unit::shadows);
    sampler_.bind(unit::shadows);
    return std::cmp_less_equal(maps, mostShadowMaps);
}

void ShadowPass::beginAtlas(int size) {
    if (atlas_.depth().size().x != size) {
        atlas_ = gl::DepthFramebuffer(glm::ivec2(size));
    }
    atlas_.bind();
    gl::clearDepth();
}

void ShadowPass::drawCasters(const LitView& view, const glm::mat4& worldToClip, MeshPass& meshPass,
                             RenderStatistics& statistics) {
    // What lies before the near plane casts too, and is drawn flattened onto it.
    constexpr std::size_t nearPlane = 4;
    Frustum frustum = Frustum::fromMatrix(worldToClip);
    frustum.planes[nearPlane] = glm::vec4(0);
    queue_.buildCasters(casters_.collect(view.casters, frustum));

    RenderStatistics drawn;
    camera_.bind(view.camera, worldToClip, view.settings);
    meshPass.prepare(queue_.runs());
    meshPass.draw(queue_.solid(), Shading::BaseColor, drawn);
    statistics.shadowDrawCalls += drawn.drawCalls;
}

} // namespace twofold::detail
