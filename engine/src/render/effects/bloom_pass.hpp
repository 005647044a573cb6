#pragma once

#include "render/effects/hdr_picture.hpp"
#include "render/gpu/full_screen_shader.hpp"

#include <cmath>

namespace twofold::detail {

/// Reads and writes `picture`. Blurs it down a pyramid and up again, and swaps a share of its light for the result.
/// Every level weighs the same, so the glow falls off with the square of the distance, as glare in an eye does.
inline void drawBloom(FrameContext& frame) {
    struct Resources {
        FullScreenShader gather{"twofold/effects/bloom.frag", {"GATHER"}};
        FullScreenShader downsample{"twofold/effects/bloom.frag", {"DOWNSAMPLE"}};
        FullScreenShader upsample{"twofold/effects/bloom.frag", {"UPSAMPLE"}};
        FullScreenShader composite{"twofold/effects/bloom.frag"};
    };
    const Bloom& bloom = frame.settings.effects.bloom;
    if (!frame.hdr || bloom.strength <= 0) {
        return;
    }
    auto& own = frame.resources.get<Resources>();
    const auto level = [&](int index) -> const gl::Framebuffer& {
        const glm::ivec2 size = ((frame.size - 1) >> (index + 1)) + 1;
        return frame.target.scratch("bloom", index, {.size = size, .color = gl::TextureFormat::Rgba16F});
    };
    // The last level counts in part, so that the glow grows smoothly with the radius.
    const float levels = std::log2(std::max(0.5F * bloom.radius * static_cast<float>(frame.size.y), 4.0F));
    const int last = static_cast<int>(std::ceil(levels)) - 1;
    const glm::vec2 range(bloom.threshold, bloom.limit);

    level(0).bind();
    own.gather.read("picture", 0, *frame.picture.color).program.set("range", range);
    own.gather.draw();
    for (int index = 1; index <= last; ++index) {
        level(index).bind();
        own.downsample.read("level", 0, level(index - 1).color(), gl::Filter::Linear).draw();
    }
    for (int index = last - 1; index >= 0; --index) {
        const float remaining = levels - static_cast<float>(index);
        level(index).bind();
        own.upsample.read("level", 0, level(index + 1).color(), gl::Filter::Linear);
        own.upsample.program.set("share", (remaining - 1) / remaining);
        own.upsample.draw(/*blend=*/true);
    }
    own.composite.read("picture", 0, beginNextPicture(frame)).read("level", 1, level(0).color(), gl::Filter::Linear);
    own.composite.program.set("range", range).set("share", bloom.strength);
    own.composite.draw();
}

} // namespace twofold::detail
