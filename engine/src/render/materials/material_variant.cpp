#include "render/materials/material_variant.hpp"

#include "render/materials/material_glsl.hpp"
#include "render/materials/shader_interface.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace twofold::detail {
namespace {

static_assert(materialMaps.size() <= 32 && materialSwitches.size() < 32, "each needs a bit of the variant");

bool isSurface(const Primitive& primitive) {
    return primitive.topology >= Topology::Triangles;
}

bool readsMap(const MaterialParameter& row, const Primitive& primitive, const Material& material, Shading shading) {
    if (row.map.slot == &Material::baseColorMap) {
        return shading != Shading::Normals;
    }
    if (row.map.slot == &Material::normalMap) {
        return shading != Shading::BaseColor && isSurface(primitive);
    }
    return shading == Shading::Lit && isEnabled(row, material) &&
           (row.map.kind != MapKind::TangentSpace || isSurface(primitive));
}

/// The units that are left for the material's maps once its shader's own textures have theirs.
std::size_t unitsForMaps(const Material& material) {
    constexpr std::size_t alwaysGiven = 6;
    const auto isTexture = [](const auto& entry) { return std::holds_alternative<UniformTexture>(entry.second); };
    const auto own =
        static_cast<std::size_t>(material.shader ? std::ranges::count_if(material.uniforms, isTexture) : 0);
    return unit::firstShared - std::min(own, unit::firstShared - alwaysGiven);
}

std::uint8_t texCoordSetOf(const TextureSlot& slot, const Primitive& primitive) {
    const std::uint32_t set = slot.texCoordSet;
    const bool present =
        set < mostTexCoordSets && set < primitive.texCoords.size() && !primitive.texCoords[set].empty();
    return present ? static_cast<std::uint8_t>(set) : MaterialVariant::missingSet;
}

} // namespace

Shading shownShading(const Primitive& primitive, const Material& material, Shading shading) {
    // As glTF advises, points and lines are lit only if they have normals.
    const bool lit = !material.unlit && (isSurface(primitive) || !primitive.normals.empty());
    if ((shading == Shading::Lit && !lit) || (shading == Shading::Normals && !isSurface(primitive))) {
        return Shading::BaseColor;
    }
    return shading;
}

float pixelWidth(const Primitive& primitive, const Material& material) {
    if (isSurface(primitive)) {
        return 1;
    }
    return primitive.topology == Topology::Points ? material.pointSize : material.lineWidth;
}

bool castsShadow(const Primitive& primitive, const Material& material) {
    return isSurface(primitive) && !material.unlit && material.alphaMode != AlphaMode::Add &&
           (material.transmission <= 0 || material.transmissionMap.texture);
}

AlphaMode shownAlphaMode(const Material& material, Shading shading) {
    const bool opaque = shading == Shading::Normals || (shading == Shading::BaseColor && isBlended(material.alphaMode));
    return opaque ? AlphaMode::Opaque : material.alphaMode;
}

MaterialVariant MaterialVariant::of(const Primitive& primitive, const Material& material, Shading shading) {
    MaterialVariant variant;
    variant.shading = shownShading(primitive, material, shading);
    variant.alphaMode = shownAlphaMode(material, shading);
    variant.custom = material.shader != nullptr;
    variant.billboard = material.billboard;
    variant.wide = pixelWidth(primitive, material) != 1;
    variant.colors = (variant.custom || variant.shading != Shading::Normals) && !primitive.colors.empty();
    variant.normals = (variant.custom || variant.shading != Shading::BaseColor) && !primitive.normals.empty();
    for (std::size_t i = 0; variant.shading == Shading::Lit && i < materialSwitches.size(); ++i) {
        variant.switches |= isEnabled(*materialSwitches[i], material) ? 1U << i : 0;
    }
    const bool needsFrame = variant.custom || (variant.switches != 0 && material.anisotropy > 0);
    bool needsTangents = needsFrame;
    for (std::size_t i = 0, units = unitsForMaps(material); i < materialMaps.size(); ++i) {
        const MaterialParameter& row = *materialMaps[i];
        const TextureSlot& slot = material.*row.map.slot;
        if (!slot.texture || !readsMap(row, primitive, material, variant.shading)) {
            continue;
        }
        if (units == 0) {
            variant.droppedMaps |= 1U << i;
        } else {
            variant.texCoordSets[i] = texCoordSetOf(slot, primitive);
            needsTangents = needsTangents || row.map.kind == MapKind::TangentSpace;
            --units;
        }
    }
    variant.tangents = variant.normals && needsTangents && !primitive.tangents.empty();
    variant.texCoords = texCoordSetOf({}, primitive) == 0 &&
                        (needsFrame || std::ranges::count(variant.texCoordSets, std::optional<std::uint8_t>(0)) > 0);
    return variant;
}

MaterialVariant MaterialVariant::casterOf(const Primitive& primitive, const Material& material) {
    MaterialVariant variant = of(primitive, material, Shading::BaseColor);
    variant.depthOnly = true;
    if (material.alphaMode != AlphaMode::Opaque) {
        variant.alphaMode = AlphaMode::Mask;
    } else if (!variant.custom) {
        variant.colors = false;
        variant.texCoords = false;
        variant.texCoordSets = {};
    }
    return variant;
}

MaterialVariant MaterialVariant::posed(const Primitive& primitive, const Pose& pose) const {
    MaterialVariant variant = *this;
    variant.morphed = !pose.morphWeights.empty() && !primitive.morphTargets.empty();
    variant.influenceSets =
        static_cast<std::uint8_t>(pose.joints.empty() ? 0 : std::min(primitive.influences.size(), mostInfluenceSets));
    return variant;
}

bool MaterialVariant::enables(const MaterialParameter& row) const {
    const auto isItsSwitch = [&](const MaterialParameter* each) { return each->factor == row.enabledBy; };
    const auto index = std::ranges::find_if(materialSwitches, isItsSwitch) - materialSwitches.begin();
    return !row.enabledBy || (switches >> index & 1U) != 0;
}

bool MaterialVariant::hasOneColor() const {
    return output == FrameOutput::Srgb && shading == Shading::BaseColor && !custom && !colors &&
           texCoordSets == decltype(texCoordSets){};
}

std::vector<std::string> MaterialVariant::defines() const {
    std::vector<std::string> names;
    const auto define = [&](bool wanted, const char* name) {
        if (wanted) {
            names.emplace_back(name);
        }
    };
    define(shading == Shading::Lit, "SHOW_LIT");
    define(shading == Shading::Normals, "SHOW_NORMAL");
    define(custom, "CUSTOM");
    define(custom || shading != Shading::BaseColor, "NEEDS_NORMAL");
    define(alphaMode == AlphaMode::Mask, "ALPHA_MASK");
    define(isBlended(alphaMode), "ALPHA_BLEND");
    define(alphaMode == AlphaMode::Add, "TF_ADDITIVE");
    define(billboard != Billboard::None, "TF_BILLBOARD");
    define(billboard == Billboard::Upright, "TF_UPRIGHT");
    define(wide, "TF_WIDE");
    define(normals, "HAS_NORMALS");
    define(tangents, "HAS_TANGENTS");
    define(colors, "HAS_COLORS");
    define(texCoords, "HAS_TEX_COORDS");
    define(morphed, "MORPHED");
    define(influenceSets == 1, "INFLUENCE_SETS 1");
    define(influenceSets == 2, "INFLUENCE_SETS 2");
    define(influenceSets == 2, "TF_EIGHT_JOINTS");
    define(std::ranges::any_of(texCoordSets, [](auto set) { return set >= 4 && set != missingSet; }),
           "TF_MANY_TEX_COORDS");
    define(depthOnly, "DEPTH_ONLY");
    define(output == FrameOutput::Hdr || output == FrameOutput::Accumulated, "TF_HDR");
    define(output == FrameOutput::Accumulated, "TF_ACCUMULATE");
    define(batching == Batching::Crowd, "TF_CROWD");
    define(batching == Batching::MultiDraw, "TF_MULTI_DRAW");
    for (const MaterialParameter* row : materialSwitches) {
        define(enables(*row), glslNames(*row).enabled.c_str());
    }
    for (std::size_t i = 0; i < materialMaps.size(); ++i) {
        if (const std::optional<std::uint8_t> set = texCoordSets[i]) {
            const std::string coordinates = *set == missingSet ? "vec2(0)" : fmt::format("texCoord{}", *set);
            names.push_back(fmt::format("{} {}", glslNames(*materialMaps[i]).mapMacro, coordinates));
        }
    }
    return names;
}

} // namespace twofold::detail
