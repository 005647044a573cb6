#pragma once

#include "render/effects/hdr_backdrop.hpp"
#include "render/frame_context.hpp"
#include "render/materials/shader_interface.hpp"

#include <twofold/gl/sampler.hpp>

namespace twofold::detail {

/// Reads `queue` and `casters`. Uploads their matrices, tints and poses.
inline void uploadInstances(FrameContext& frame) {
    std::array<DrawQueue*, mostShadowMaps + 1> queues{&frame.queue};
    std::ranges::copy(frame.casters, queues.begin() + 1);
    frame.meshes.upload(std::span(queues).first(frame.casters.size() + 1));
}

/// Reads `camera`. Binds it, and `target`, cleared.
inline void beginView(FrameContext& frame) {
    frame.meshes.setViewSize(frame.size);
    frame.resources.get<CameraBuffer>().bind(frame.camera, frame.camera.worldToClipMatrix(), frame.settings);
    frame.target.begin(frame.size, frame.settings.samples, frame.settings.background, frame.hdr);
    frame.meshes.setOutput(frame.hdr ? FrameOutput::Hdr : FrameOutput::Srgb);
}

/// Reads `queue`. Draws its opaque and masked meshes into `target`.
inline void drawOpaque(FrameContext& frame) {
    frame.meshes.draw(frame.queue.opaque(), frame.settings.shading, frame.statistics, frame.settings.wireframe);
}

/// Reads `queue` and `target`. Binds a copy of the picture so far, and draws the meshes that it shows through.
inline void drawTransmissive(FrameContext& frame) {
    struct Resources {
        gl::Sampler sampler{{.mipmaps = gl::MipmapFilter::Linear, .wrapU = gl::Wrap::Clamp, .wrapV = gl::Wrap::Clamp}};
    };
    if (frame.queue.transmits()) {
        (frame.hdr ? hdrBackdrop(frame) : frame.target.copy()).bind(unit::backdrop);
        frame.resources.get<Resources>().sampler.bind(unit::backdrop);
    }
    frame.meshes.draw(frame.queue.transmissive(), frame.settings.shading, frame.statistics, frame.settings.wireframe);
}

/// Reads `queue`. Blends its transparent meshes into `target`, farthest first.
inline void drawBlended(FrameContext& frame) {
    if (!frame.blendsInAnyOrder()) {
        frame.meshes.draw(frame.queue.blended(), frame.settings.shading, frame.statistics, frame.settings.wireframe);
    }
}

} // namespace twofold::detail
