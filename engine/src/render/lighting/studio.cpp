#include "render/lighting/studio.hpp"

#include "render/lighting/equirectangular.hpp"

#include <array>

namespace twofold::detail {
namespace {

/// An upright rectangle that faces the origin from a distance of 1.
struct SoftBox {
    glm::vec3 towards;
    glm::vec2 halfSize;
    glm::vec3 radiance;
};

const auto softBoxes = std::to_array<SoftBox>({
    {towardsKeyLight, {0.34F, 0.24F}, {2.6F, 2.5F, 2.35F}},
    {{0.9F, 0.25F, 0.35F}, {0.14F, 0.45F}, {2.2F, 2.3F, 2.5F}},
    {{0.25F, 0.5F, -0.85F}, {0.5F, 0.12F}, {3.2F, 3.2F, 3.3F}},
    {{-0.9F, 0.15F, -0.3F}, {0.12F, 0.4F}, {2.3F, 2.3F, 2.3F}},
});

glm::vec3 roomRadiance(const glm::vec3& direction) {
    const glm::vec3 floor = glm::mix(glm::vec3(0.2F, 0.195F, 0.19F), glm::vec3(0.4F, 0.385F, 0.365F), -direction.y);
    const glm::vec3 walls = glm::mix(glm::vec3(0.5F, 0.51F, 0.53F), glm::vec3(0.16F, 0.17F, 0.19F), direction.y);
    return glm::mix(floor, walls, glm::smoothstep(-0.15F, 0.1F, direction.y));
}

glm::vec3 boxRadiance(const SoftBox& box, const glm::vec3& direction) {
    constexpr float feather = 0.05F;
    const glm::vec3 forward = glm::normalize(box.towards);
    const glm::vec3 right = glm::normalize(glm::cross(forward, glm::vec3(0, 1, 0)));
    const glm::vec3 local = direction * glm::mat3(right, glm::cross(right, forward), forward);
    if (local.z <= 0) {
        return glm::vec3(0);
    }
    const glm::vec2 inside = glm::smoothstep(-feather, feather, box.halfSize - glm::abs(glm::vec2(local) / local.z));
    return box.radiance * inside.x * inside.y;
}

} // namespace

HdrImage studioImage() {
    HdrImage image = HdrImage::filled({256, 128}, glm::vec3(0));
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            const glm::vec3 direction = directionAt((glm::vec2(x, y) + 0.5F) / glm::vec2(image.size));
            image.at(x, y) = roomRadiance(direction);
            for (const SoftBox& box : softBoxes) {
                image.at(x, y) += boxRadiance(box, direction);
            }
        }
    }
    return image;
}

} // namespace twofold::detail
