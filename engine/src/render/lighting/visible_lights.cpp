#include "render/lighting/visible_lights.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace twofold::detail {
namespace {

/// A node that is scaled flat along Z still has a direction, unless it is flat along another axis too.
glm::vec3 shiningDirection(const glm::dmat3& toWorld) {
    for (const glm::dvec3& axis : {toWorld[2], glm::cross(toWorld[0], toWorld[1])}) {
        if (const double length = glm::length(axis); length > 0 && std::isfinite(length)) {
            return -axis / length;
        }
    }
    return {0, 0, -1};
}

float brightnessOf(const Light& light) {
    return light.intensity * std::max({light.color.r, light.color.g, light.color.b});
}

bool reachesInto(const Frustum& frustum, const PlacedLight& placed) {
    if (placed.light.type == LightType::Directional) {
        return true;
    }
    const std::optional<float> range = placed.light.range;
    return std::isfinite(glm::length(placed.position)) &&
           (!range || frustum.mayContain({placed.position - *range, placed.position + *range}));
}

} // namespace

PackedLight PlacedLight::packed() const {
    const bool directional = light.type == LightType::Directional;
    PackedLight result{.place = {directional ? -direction : position, light.range ? 1 / *light.range : 0},
                       .cone = {0, 0, 0, 1},
                       .color = {light.color * light.intensity, directional ? 1 : 0}};
    if (light.type == LightType::Spot) {
        const float outer = std::cos(light.outerConeAngle);
        result.cone = glm::vec4(direction, -outer) / std::max(std::cos(light.innerConeAngle) - outer, 1e-4F);
    }
    return result;
}

bool wantsShadows(const Light& light, const RenderSettings& settings) {
    return settings.shadows && light.castsShadows && (light.type != LightType::Point || settings.pointLightShadows);
}

void VisibleLights::collect(const DrawList& list, const Camera& camera, const RenderSettings& settings) {
    const Frustum frustum = Frustum::fromMatrix(camera.worldToClipMatrix());
    lights_.clear();
    lights_.reserve(list.lights.size());
    for (const DrawLight& drawn : list.lights) {
        const glm::mat4 toWorld = list.worlds[drawn.slot].matrix();
        const PlacedLight placed{drawn.light, toWorld[3], shiningDirection(glm::mat3(toWorld))};
        if (brightnessOf(placed.light) > 0 && reachesInto(frustum, placed)) {
            lights_.push_back(placed);
        }
    }

    const auto rank = [&](const PlacedLight& placed) {
        const bool local = placed.light.type != LightType::Directional;
        const double distance = local ? glm::distance(glm::dvec3(placed.position), glm::dvec3(camera.position())) : 1;
        return std::tuple(!wantsShadows(placed.light, settings), local,
                          distance * distance / brightnessOf(placed.light));
    };
    blockCount_ = 0;
    const auto takeBest = [&](std::size_t most, auto isCandidate) {
        const std::span rest = std::span(lights_).subspan(blockCount_);
        const std::span candidates(rest.begin(),
                                   std::ranges::partition(rest, isCandidate, &PlacedLight::light).begin());
        const std::span best = candidates.first(std::min(candidates.size(), most));
        std::ranges::partial_sort(candidates, best.end(), {}, rank);
        blockCount_ += best.size();
        return candidates.size();
    };
    takeBest(mostFlatMaps + 1, [&](const Light& light) {
        return light.type == LightType::Directional || (light.type == LightType::Spot && wantsShadows(light, settings));
    });
    deniesPointShadows_ =
        mostShadowedPoints <
        takeBest(
            mostShadowedPoints,
            [&](const Light& light) { return light.type == LightType::Point && wantsShadows(light, settings); });
}

} // namespace twofold::detail
