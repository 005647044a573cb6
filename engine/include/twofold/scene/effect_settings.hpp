#pragma once

#include <glm/glm.hpp>

#include <cstdint>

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

} // namespace twofold
