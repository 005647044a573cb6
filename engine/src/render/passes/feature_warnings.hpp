#pragma once

#include "render/frame_context.hpp"

#include <twofold/gl/features.hpp>

namespace twofold::detail {

/// Reads what the other passes left. Warns of each thing that the frame asked for and the device lacks.
inline void warnOfMissingFeatures(const FrameContext& frame) {
    const gl::Features& device = gl::features();
    const RenderSettings& settings = frame.settings;
    if (!device.wireframe && settings.wireframe) {
        frame.warn("OpenGL ES cannot draw wireframes, so triangles are filled");
    }
    if (!device.halfFloatTargets && frame.wantsHdr()) {
        frame.warn("this device cannot draw into floating-point textures (EXT_color_buffer_half_float), so the effects "
                   "are off");
    }
    if (!device.floatTargets && frame.wantsOcclusion()) {
        frame.warn("this device cannot draw into 32-bit floating-point textures (EXT_color_buffer_float), so ambient "
                   "occlusion is off");
    }
    if (frame.hdr && device.halfFloatSamples < std::min(settings.samples, frame.target.mostSamples())) {
        frame.warn("this device has fewer samples for floating-point textures, so edges are rougher with effects on");
    }
    if (!device.depthClamp && !frame.casters.empty()) {
        frame.warn("this device cannot clamp depth (EXT_depth_clamp), so light may leak under very large triangles");
    }
    const auto joinsMeshes = [](const Draw& draw) { return draw.multi != nullptr && draw.multi->counts.size() > 1; };
    if (!device.multiDraw && std::ranges::any_of(frame.queue.opaque(), joinsMeshes)) {
        frame.warn("this device has no multi-draw (EXT_multi_draw_arrays), so many different meshes draw more slowly");
    }
    if (!device.anisotropy && frame.meshes.textures().wantsAnisotropy()) {
        frame.warn("this device has no anisotropic filtering (EXT_texture_filter_anisotropic), so textures are blurred "
                   "at a slant");
    }
}

} // namespace twofold::detail
