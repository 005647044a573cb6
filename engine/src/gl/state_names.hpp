#pragma once

#include <twofold/gl/features.hpp>

#include <glad/gl.h>

#include <array>
#include <cstddef>

// The state that `StateScope` and `FrameScope` reset.
namespace twofold::gl {

// Only the first is on in a scope. Dithering is on in a new context, but would make pictures differ between drivers.
inline constexpr auto switchNames = std::to_array<GLenum>({
    GL_MULTISAMPLE,
    GL_DITHER,
    GL_COLOR_LOGIC_OP,
    GL_FRAMEBUFFER_SRGB,
    GL_SCISSOR_TEST,
    GL_STENCIL_TEST,
    GL_RASTERIZER_DISCARD,
    GL_PRIMITIVE_RESTART,
    GL_PROGRAM_POINT_SIZE,
    GL_LINE_SMOOTH,
    GL_POLYGON_SMOOTH,
    GL_POLYGON_OFFSET_FILL,
    GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_ALPHA_TO_ONE,
    GL_SAMPLE_COVERAGE,
    GL_SAMPLE_MASK,
    GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE1,
    GL_CLIP_DISTANCE2,
    GL_CLIP_DISTANCE3,
    GL_CLIP_DISTANCE4,
    GL_CLIP_DISTANCE5,
    GL_CLIP_DISTANCE6,
    GL_CLIP_DISTANCE7,
    GL_BLEND,
    GL_CULL_FACE,
    GL_DEPTH_TEST,
    GL_DEPTH_CLAMP,
});
/// The last so many are those that `setDrawState` sets.
constexpr std::size_t drawStateSwitches = 4;

inline constexpr auto pixelStoreNames = std::to_array<GLenum>({
    GL_UNPACK_ALIGNMENT,
    GL_UNPACK_ROW_LENGTH,
    GL_UNPACK_SKIP_ROWS,
    GL_UNPACK_SKIP_PIXELS,
    GL_UNPACK_SWAP_BYTES,
    GL_PACK_ALIGNMENT,
    GL_PACK_ROW_LENGTH,
    GL_PACK_SKIP_ROWS,
    GL_PACK_SKIP_PIXELS,
    GL_PACK_SWAP_BYTES,
});
/// The first so many affect uploads.
constexpr std::size_t unpackSettings = 5;

/// Whether the context has one of the switches or pixel settings above.
[[nodiscard]] inline bool hasSetting(GLenum name) {
    if (!features().es) {
        return true;
    }
    switch (name) {
    case GL_DEPTH_CLAMP:
        return features().depthClamp;
    case GL_MULTISAMPLE:
    case GL_COLOR_LOGIC_OP:
    case GL_FRAMEBUFFER_SRGB:
    case GL_PRIMITIVE_RESTART:
    case GL_PROGRAM_POINT_SIZE:
    case GL_LINE_SMOOTH:
    case GL_POLYGON_SMOOTH:
    case GL_SAMPLE_ALPHA_TO_ONE:
    case GL_SAMPLE_MASK:
    case GL_UNPACK_SWAP_BYTES:
    case GL_PACK_SWAP_BYTES:
        return false;
    default:
        return name < GL_CLIP_DISTANCE0 || name > GL_CLIP_DISTANCE7;
    }
}

// Each of these leaves out what the context lacks.

inline void setEnabled(GLenum name, bool isOn) {
    if (hasSetting(name)) {
        (isOn ? glEnable : glDisable)(name);
    }
}

inline void setPixelStore(GLenum name, GLint value) {
    if (hasSetting(name)) {
        glPixelStorei(name, value);
    }
}

inline void setPolygonMode(GLenum mode) {
    if (features().wireframe) {
        glPolygonMode(GL_FRONT_AND_BACK, mode);
    }
}

inline void setPointSize(float size) {
    if (!features().es) {
        glPointSize(size);
    }
}

inline void setDepthRange(double nearest, double farthest) {
    if (features().es) {
        glDepthRangef(static_cast<float>(nearest), static_cast<float>(farthest));
    } else {
        glDepthRange(nearest, farthest);
    }
}

} // namespace twofold::gl
