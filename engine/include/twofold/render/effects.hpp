#pragma once

#include <twofold/scene/effect_settings.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/shader.hpp>

#include <glm/glm.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace twofold {

/// A fragment shader of yours that runs for each pixel of the picture. It includes `<twofold/post.glsl>`.
struct PostPass {
    /// Only its fragment stage is used. A pass with no shader is skipped.
    std::shared_ptr<Shader> shader{};
    Uniforms uniforms{};
    /// Gives the pass the exposed light, which may exceed 1, in place of the tone-mapped colours.
    bool beforeToneMapping = false;
};

/// The effects of an HDR frame. Turning on any of them makes the renderer shade into a linear floating-point target,
/// and tone map at the end. They apply only to `Shading::Lit`.
struct Effects {
    /// Selects the HDR frame even with no effect, so that transparent surfaces blend in linear light.
    bool hdr = false;
    ToneMapping toneMapping = ToneMapping::Neutral;
    Bloom bloom{};
    AmbientOcclusion ambientOcclusion{};
    Fog fog{};
    /// Weighted blended order-independent transparency (OIT), in place of blending from back to front.
    bool orderIndependentTransparency = false;
    /// They run in this order, after bloom.
    std::vector<PostPass> passes{};

    /// Whether anything here selects the HDR frame.
    [[nodiscard]] bool any() const;
    /// Throws Error for a number that is not finite or is out of its range.
    void validate() const;
};

} // namespace twofold
