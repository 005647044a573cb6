#pragma once

#include "render/lighting/visible_lights.hpp"

#include <optional>

// Where shadow maps must look to cover what a camera sees, and no more. It needs no OpenGL.
namespace twofold::detail {

/// The part of a box of lit things that lies in a camera's view, between two depths.
struct ViewSlice {
    const Camera* camera = nullptr;
    Bounds box;
    float nearDepth = 0;
    float farDepth = 0;
    /// Whether its map keeps its size however the camera turns, at some cost in sharpness.
    bool isStable = false;

    /// All of `box` that is in view, with its depths drawn tight; nothing if none is.
    [[nodiscard]] static std::optional<ViewSlice> of(const Camera& camera, const Bounds& box);

    /// How many maps a directional light needs for texels of about one size on the screen, up to `distance`.
    [[nodiscard]] int cascadeCount(float distance) const;
    /// Nearest first. None reaches beyond `distance`.
    [[nodiscard]] ViewSlice cascade(int index, int count, float distance) const;
};

struct ShadowView {
    glm::mat4 worldToClip{1};
    /// In the world, where clip space's w is 1.
    float texelWidth = 0;
    /// The part of `worldToClip` whose casters can shade what is in view.
    glm::mat4 casterClip = worldToClip;
};

/// For a directional or spot light, and a map `texels` wide. Casters may lie before its near plane. It moves by whole
/// texels and grows in steps, so that edges do not crawl. `slice` is `whole`, or a cascade of it.
[[nodiscard]] ShadowView fitShadowView(const PlacedLight& placed, const ViewSlice& slice, const ViewSlice& whole,
                                       int texels);
/// For one face of a point light's cube, in the order of block.glsl. It does not depend on the camera.
[[nodiscard]] ShadowView fitCubeFace(const PlacedLight& placed, const Bounds& box, int face, int texels);

} // namespace twofold::detail
