#include "picture/ground.hpp"

#include "base/parallel.hpp"

#include <twofold/scene/material.hpp>
#include <twofold/scene/ray_cast.hpp>
#include <twofold/scene/shapes.hpp>
#include <twofold/scene/texture.hpp>

namespace twofold::command {
namespace {

constexpr const char* groundGlsl = R"(#include <twofold/shadow_catcher.glsl>

uniform sampler2D openSky;
uniform vec2 areaCenter;
uniform vec2 areaReach;
uniform float blendGamma;

void main() {
    vec3 position = surfaceShape().position;
    vec2 offset = (position.xz - areaCenter) / areaReach;
    // The inverse of the spacing in openSkyImage.
    vec2 texel = sign(offset) * (sqrt(1.0 + 8.0 * abs(offset)) - 1.0) / 2.0;
    float fade = 1.0 - smoothstep(0.6, 1.0, length(offset));
    float shadow = fade * shadowedShare(position, vec3(0, 1, 0), textureLod(openSky, 0.5 + 0.5 * texel, 0.0).r);
    outputColor(vec4(0, 0, 0, 1.0 - pow(1.0 - 0.85 * clamp(shadow, 0.0, 1.0), blendGamma)));
}
)";

/// Smooths away the noise that so few rays leave.
Image blurred(const BasicImage<float>& shares) {
    Image image = Image::filled(shares.size, glm::u8vec4(255));
    for (int y = 0; y < shares.size.y; ++y) {
        for (int x = 0; x < shares.size.x; ++x) {
            float sum = 0;
            for (int tap = 0; tap < 9; ++tap) {
                const glm::ivec2 at =
                    glm::clamp(glm::ivec2(x + (tap % 3) - 1, y + (tap / 3) - 1), glm::ivec2(0), shares.size - 1);
                sum += shares.at(at.x, at.y);
            }
            image.at(x, y).r = static_cast<std::uint8_t>(std::lround(255 * sum / 9));
        }
    }
    return image;
}

/// For each point of the floor, the cosine-weighted share of the sky that it sees. What hides the sky counts less with
/// distance, so that the shadow ends inside the picture. Texels are closer near the middle.
Image openSkyImage(const Scene& scene, const Bounds& area, float farthest) {
    constexpr int side = 96;
    constexpr int rays = 16;
    constexpr float goldenAngle = 2.3999632F;
    constexpr float plasticRatio = 1.324718F;
    auto shares = BasicImage<float>::filled({side, side}, 0);
    scene.update();
    forEachInParallel(side, [&](std::size_t row) {
        const int y = static_cast<int>(row);
        for (int x = 0; x < side; ++x) {
            const glm::vec2 texel = (2.0F * glm::vec2(x, y) + 1.0F) / float{side} - 1.0F;
            const glm::vec2 offset = texel * (1.0F + glm::abs(texel)) / 2.0F;
            const glm::vec3 origin = area.center() + glm::vec3(offset.x, 0, offset.y) * area.size() / 2.0F;
            // Any three by three texels share one spiral of directions, which the blur then averages.
            for (int ray = 0; ray < rays; ++ray) {
                const auto step = static_cast<float>((ray * 9) + (x % 3) + (3 * (y % 3)));
                const float outwards = std::sqrt((step + 0.5F) / (9 * rays));
                const glm::vec3 direction(outwards * std::cos(step * goldenAngle), std::sqrt(1 - (outwards * outwards)),
                                          outwards * std::sin(step * goldenAngle));
                const float length = farthest * glm::fract((step + 1) / plasticRatio);
                shares.at(x, y) += hitsAnything(scene, {origin, direction}, {.maxDistance = length, .backFaces = true})
                                       ? 0
                                       : 1.0F / rays;
            }
        }
    });
    return blurred(shares);
}

} // namespace

std::shared_ptr<Shader> makeGroundShader() {
    return makeShader({.fragmentText = groundGlsl});
}

Ground::Ground(Scene& scene, const Bounds& content, const RenderSettings& settings, std::shared_ptr<Shader> shader)
    : content_(content) {
    // A little lower than the model, so that it does not fight a floor of the model's own.
    const glm::vec3 center(content.center().x, content.min.y - (1e-3F * content.diagonal()), content.center().z);
    const glm::vec3 reach =
        (1.2F * content.size() + 1.5F * content.size().y + 0.01F * content.diagonal()) * glm::vec3(1, 0, 1);
    area_ = {center - reach, center + reach};

    // An HDR frame blends light. Any other, and the viewer of a transparent picture, blends sRGB values.
    const bool blendsLight = settings.effects.any() && (settings.background.a > 0 || settings.showEnvironment);
    const UniformTexture openSky{.texture = makeTexture(openSkyImage(scene, area_, 0.45F * content.diagonal())),
                                 .sampler = {.wrapU = Wrap::Clamp, .wrapV = Wrap::Clamp},
                                 .srgb = false};
    Material material;
    material.alphaMode = AlphaMode::Blend;
    material.shader = std::move(shader);
    material.uniforms = {{"openSky", openSky},
                         {"areaCenter", glm::vec2(center.x, center.z)},
                         {"areaReach", glm::vec2(reach.x, reach.z)},
                         {"blendGamma", blendsLight ? 1.0F : 1 / 2.2F}};
    const glm::vec3 size = area_.size() + content.size();
    node_ = scene.add({.mesh = shapes::plane(),
                       .material = makeMaterial(material),
                       .position = center,
                       .scale = {size.x, 1, size.z}});
}

void Ground::placeBehind(const Camera& camera) {
    // Blended meshes are sorted by their centres, so the floor's goes under the model's farthest corner.
    const glm::vec3 corner =
        glm::mix(content_.min, content_.max, glm::greaterThan(camera.forwardDirection(), glm::vec3(0)));
    node_.setPosition({corner.x, area_.min.y, corner.z});
}

void Ground::widenClipPlanes(Camera& camera) const {
    Camera fitted = camera;
    fitted.fitClipPlanes(area_);
    camera.setClipPlanes(std::min(camera.nearPlane(), fitted.nearPlane()),
                         std::max(camera.farPlane(), fitted.farPlane()));
}

} // namespace twofold::command
