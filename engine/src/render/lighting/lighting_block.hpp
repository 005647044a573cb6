#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cstdint>

// The std140 block of lighting/block.glsl, which says what each member means.
namespace twofold::detail {

/// For directional and spot lights.
constexpr std::size_t mostFlatMaps = 9;
constexpr std::size_t mostShadowedPoints = 8;
constexpr std::size_t cubeFaces = 6;
constexpr std::size_t mostShadowMaps = mostFlatMaps + cubeFaces * mostShadowedPoints;
/// With one more than can have a flat map, from which the shadow pass learns that there are too many.
constexpr std::size_t mostBlockLights = mostFlatMaps + 1 + mostShadowedPoints;

struct PackedLight {
    glm::vec4 place{0};
    glm::vec4 cone{0};
    glm::vec4 color{0};
};

struct alignas(16) LightBlock {
    PackedLight light{};
    std::int32_t firstShadowMap = 0;
    std::int32_t shadowMapCount = 0;
};

struct alignas(16) ClusterBlock {
    glm::ivec3 counts{1};
    std::int32_t firstCluster = 0;
    glm::vec3 scale{0};
    std::int32_t globalLights = 0;
    glm::vec3 offset{0};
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
    ClusterBlock clusters{};
    std::array<LightBlock, mostBlockLights> lights{};
    std::array<ShadowMapBlock, mostShadowMaps> shadowMaps{};
};
static_assert(sizeof(LightingBlock) == 64 + 64 * mostBlockLights + 80 * mostShadowMaps);

} // namespace twofold::detail
