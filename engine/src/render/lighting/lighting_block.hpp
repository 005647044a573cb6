#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cstdint>

// The std140 block of lighting/block.glsl, which says what each member means.
namespace twofold::detail {

constexpr std::size_t mostLights = 64;
constexpr std::size_t mostShadowMaps = 9;

struct alignas(16) LightBlock {
    glm::vec3 position{0};
    float inverseRange = 0;
    glm::vec3 direction{0};
    std::uint32_t directional = 0;
    glm::vec3 color{0};
    float coneScale = 0;
    float coneOffset = 1;
    std::int32_t firstShadowMap = 0;
    std::int32_t shadowMapCount = 0;
};

struct ShadowMapBlock {
    glm::mat4 worldToClip{1};
    glm::vec2 origin{0};
    float size = 0;
    float texelWidth = 0;
};

struct LightingBlock {
    float environmentIntensity = 0;
    float environmentRotation = 0;
    std::int32_t lightCount = 0;
    std::array<LightBlock, mostLights> lights{};
    std::array<ShadowMapBlock, mostShadowMaps> shadowMaps{};
};
static_assert(sizeof(LightingBlock) == 16 + 64 * mostLights + 80 * mostShadowMaps);

} // namespace twofold::detail
