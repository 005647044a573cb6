#include <twofold/render/effects.hpp>

#include "math/finite.hpp"

#include <twofold/base/error.hpp>

#include <fmt/format.h>

namespace twofold {
namespace {

void requireEffectWithin(float value, float least, float most, std::string_view what) {
    requireFinite(value, what);
    if (value < least || value > most) {
        throw Error(fmt::format("{} must be from {} to {}, not {}", what, least, most, value));
    }
}

void requireEffectNotNegative(float value, std::string_view what) {
    requireFinite(value, what);
    if (value < 0) {
        throw Error(fmt::format("{} cannot be negative", what));
    }
}

} // namespace

bool Effects::any() const {
    return hdr || toneMapping != ToneMapping::Neutral || bloom.strength > 0 || ambientOcclusion.strength > 0 ||
           fog.density > 0 || orderIndependentTransparency || !passes.empty();
}

void Effects::validate() const {
    requireEffectWithin(bloom.strength, 0, 1, "the bloom's strength");
    requireEffectWithin(bloom.radius, 0, 1, "the bloom's radius");
    requireEffectNotNegative(bloom.threshold, "the bloom's threshold");
    requireEffectNotNegative(bloom.limit, "the bloom's limit");
    requireEffectNotNegative(ambientOcclusion.strength, "the ambient occlusion's strength");
    requireEffectNotNegative(ambientOcclusion.radius, "the ambient occlusion's radius");
    requireEffectWithin(ambientOcclusion.resolution, 0.1F, 1, "the ambient occlusion's resolution");
    requireEffectNotNegative(fog.density, "the fog's density");
    for (const float channel : {fog.color.r, fog.color.g, fog.color.b}) {
        requireEffectNotNegative(channel, "the fog's colour");
    }
    requireEffectNotNegative(fog.start, "the fog's start");
    requireEffectNotNegative(fog.heightFalloff, "the fog's height falloff");
    requireFinite(fog.height, "the fog's height");
    requireEffectWithin(fog.background, 0, 1, "the fog's share of the background");
}

} // namespace twofold
