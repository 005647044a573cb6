#pragma once

#include "render/frame_context.hpp"

namespace twofold::detail {

/// Reads `target`, in which all has been drawn. In an HDR frame, writes `picture`.
inline void resolvePicture(FrameContext& frame) {
    if (frame.hdr) {
        const gl::Framebuffer& resolved = frame.target.finish(!frame.settings.effects.passes.empty());
        frame.picture = {.color = &resolved.color(), .resolved = &resolved};
    }
}

/// Binds a framebuffer that becomes the frame's `picture`, and returns the picture that it is to be drawn from.
[[nodiscard]] inline const gl::Texture& beginNextPicture(FrameContext& frame) {
    const gl::Framebuffer& next = frame.target.scratch("picture", frame.picture.passes++ % 2,
                                                       {.size = frame.size, .color = gl::TextureFormat::Rgba16F});
    next.bind();
    return *std::exchange(frame.picture.color, &next.color());
}

} // namespace twofold::detail
