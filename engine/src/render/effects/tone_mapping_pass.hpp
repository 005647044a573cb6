#pragma once

#include "render/effects/hdr_picture.hpp"
#include "render/gpu/full_screen_shader.hpp"

#include <fmt/format.h>

namespace twofold::detail {

/// For tone_mapping.glsl.
[[nodiscard]] inline std::string toneMappingDefine(ToneMapping mapping) {
    return fmt::format("TONE_MAPPING {}", static_cast<int>(mapping));
}

/// Draws `color` into the bound framebuffer, tone mapped unless `picture` already is. To present it, give the
/// viewport's origin.
inline void drawToneMapped(FrameContext& frame, const gl::Texture& color, std::optional<glm::ivec2> presentAt) {
    // A variant for each choice, since the curve is applied several times at an edge.
    using Variant = std::tuple<std::optional<ToneMapping>, bool, bool>;
    struct Resources {
        std::map<Variant, FullScreenShader> shaders;
    };
    const bool holdsLight = std::exchange(frame.picture.holdsLight, false);
    const ToneMapping mapping = frame.settings.effects.toneMapping;
    const bool multisampled = holdsLight && frame.target.drawn().format().samples > 1;
    const Variant variant(holdsLight ? std::optional(mapping) : std::nullopt, multisampled, presentAt.has_value());
    auto& shaders = frame.resources.get<Resources>().shaders;
    if (!shaders.contains(variant)) {
        std::vector<std::string> defines;
        if (holdsLight) {
            defines.push_back(toneMappingDefine(mapping));
        }
        if (multisampled) {
            defines.emplace_back("MULTISAMPLED");
        }
        if (presentAt) {
            defines.emplace_back("PRESENT");
        }
        shaders.try_emplace(variant, "twofold/effects/tone_map.frag", defines);
    }
    FullScreenShader& shader = shaders.at(variant);
    shader.read("picture", 0, color).read("unlitShares", 1, frame.picture.resolved->secondColor());
    shader.program.set("origin", presentAt.value_or(glm::ivec2(0)));
    shader.draw();
}

/// Reads and writes `picture`. Unless one of the user's passes needs the result, it leaves the work to `present`.
inline void drawToneMapping(FrameContext& frame) {
    if (frame.hdr && !std::ranges::all_of(frame.settings.effects.passes, &PostPass::beforeToneMapping)) {
        drawToneMapped(frame, beginNextPicture(frame), std::nullopt);
    }
}

} // namespace twofold::detail
