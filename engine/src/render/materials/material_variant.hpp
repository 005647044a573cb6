#pragma once

#include "render/visibility/instance_run.hpp"
#include "scene/assets/material_parameters.hpp"

#include <twofold/render/settings.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/mesh.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace twofold::detail {

/// How a vertex finds its node: by the instance's matrix, by the instance's own joints, or by its mesh's row of a
/// table.
enum class Batching : std::uint8_t { Instances, Crowd, MultiDraw };

/// What a draw writes: sRGB, the light of an HDR frame, the sums of order-independent transparency, or only depth.
enum class FrameOutput : std::uint8_t { Srgb, Hdr, Accumulated, Depth };

/// All that a draw compiles into the material shader. What it would not read is left out, so few variants arise.
struct MaterialVariant {
    /// In place of a set that the primitive lacks: the map is read at (0, 0).
    static constexpr std::uint8_t missingSet = 0xFF;

    Shading shading = Shading::Lit;
    AlphaMode alphaMode = AlphaMode::Opaque;
    bool normals = false;
    bool tangents = false;
    bool colors = false;
    bool texCoords = false;
    bool morphed = false;
    /// For a user's shader, which may read any attribute.
    bool custom = false;
    /// Of four joints each; none without a skin.
    std::uint8_t influenceSets = 0;
    /// A bit for each of `materialSwitches` that is on.
    std::uint32_t switches = 0;
    /// A bit for each of `materialMaps` that would be read if a texture unit were left for it.
    std::uint32_t droppedMaps = 0;
    bool depthOnly = false;
    Batching batching = Batching::Instances;
    Billboard billboard = Billboard::None;
    /// Whether lines or points are drawn as triangles, by `WideLines`.
    bool wide = false;
    FrameOutput output = FrameOutput::Srgb;
    /// The set of coordinates for each of `materialMaps` that is read.
    std::array<std::optional<std::uint8_t>, materialMaps.size()> texCoordSets{};

    [[nodiscard]] static MaterialVariant of(const Primitive& primitive, const Material& material, Shading shading);
    [[nodiscard]] MaterialVariant posed(const Primitive& primitive, const Pose& pose) const;
    /// For a shadow map: it reads only what decides where the surface is cut away.
    [[nodiscard]] static MaterialVariant casterOf(const Primitive& primitive, const Material& material);
    /// Whether the row is switched on, or needs no switch.
    [[nodiscard]] bool enables(const MaterialParameter& row) const;
    /// Whether all of an instance's pixels come out alike.
    [[nodiscard]] bool hasOneColor() const;
    [[nodiscard]] std::vector<std::string> defines() const;

    auto operator<=>(const MaterialVariant&) const = default;
};

/// What becomes of `shading` for a primitive that cannot take it.
[[nodiscard]] Shading shownShading(const Primitive& primitive, const Material& material, Shading shading);
/// Whether it must be drawn after what lies behind it.
[[nodiscard]] inline bool isBlended(AlphaMode mode) {
    return mode == AlphaMode::Blend || mode == AlphaMode::Add;
}
/// The width of the primitive's lines or points, in pixels. It is 1 for triangles.
[[nodiscard]] float pixelWidth(const Primitive& primitive, const Material& material);
/// Lit triangles do, unless light passes through them.
[[nodiscard]] bool castsShadow(const Primitive& primitive, const Material& material);
/// What becomes of a material's alpha mode under `shading`.
[[nodiscard]] AlphaMode shownAlphaMode(const Material& material, Shading shading);

} // namespace twofold::detail
