#pragma once

#include <twofold/scene/material.hpp>
#include <twofold/scene/shader.hpp>

#include <glm/glm.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace twofold {

/// How light, which has no upper limit, becomes a colour that a screen can show.
enum class ToneMapping : std::uint8_t {
    /// Khronos PBR Neutral: base colours come through unchanged, and only highlights are compressed.
    Neutral,
    /// AgX: gentle contrast over a wide range, in which bright colours fade to white without changing their hue.
    Agx,
    /// Stephen Hill's fit of ACES: a film's strong contrast.
    Aces,
    /// Light above 1 is clipped.
    None,
};

/// The glow around bright things. It moves light to other pixels, and adds none.
struct Bloom {
    /// The share of light that is scattered, from 0 to 1. 0 turns bloom off, and about 0.05 looks natural.
    float strength = 0;
    /// About how far light is scattered, as a share of the view's height, from 0 to 1.
    float radius = 0.25F;
    /// Only light above this level, after exposure, is scattered.
    float threshold = 0;
    /// The most light that one pixel scatters, so that a tiny highlight does not flash as it moves.
    float limit = 200;
};

/// Ground-truth ambient occlusion (GTAO). It dims the environment's light in corners, and leaves all other light alone.
struct AmbientOcclusion {
    /// 0 turns it off, 1 is physically right, and more exaggerates it.
    float strength = 0;
    /// How far away a surface still occludes, in world units.
    float radius = 0.5F;
    /// The width and height at which it is computed, as a share of the view's, from 0.1 to 1.
    float resolution = 0.5F;
};

/// Exponential fog, which may thin out with height.
struct Fog {
    /// Over a distance d, the share exp(−density × d) of a surface's light gets through. 0 turns fog off.
    float density = 0;
    /// The light of the fog itself. It is linear, and is exposed and tone mapped.
    glm::vec3 color{0.5F, 0.6F, 0.7F};
    /// The distance from the camera at which the fog begins.
    float start = 0;
    /// At a world height y, the density is multiplied by exp(−heightFalloff × (y − height)). 0 gives even fog.
    float heightFalloff = 0;
    float height = 0;
    /// How much the fog covers the background, which is infinitely far away, from 0 to 1.
    float background = 1;
};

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
