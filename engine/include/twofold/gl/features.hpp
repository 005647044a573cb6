#pragma once

#include <limits>

namespace twofold::gl {

/// What a context can do beyond WebGL 2. The defaults are those of OpenGL 3.3 core.
struct Features {
    /// Whether the context is OpenGL ES or WebGL, whose shaders are in GLSL ES 3.00.
    bool es = false;
    /// Without it, `Buffer::map` fills memory of its own, which is then uploaded.
    bool bufferMapping = true;
    /// Without it, `DrawState::wireframe` is ignored.
    bool wireframe = true;
    /// Without it, `DrawState::clampDepth` is ignored, and shaders have `TF_NO_DEPTH_CLAMP` defined.
    bool depthClamp = true;
    /// Without it, `VertexArray::multiDraw` makes one call for each range.
    bool multiDraw = true;
    /// Without it, `SamplerOptions::anisotropy` is ignored.
    bool anisotropy = false;
    /// Whether a framebuffer can have `Rgba16F` and `Rg16F` colours. These can always be filtered and blended.
    bool halfFloatTargets = true;
    /// Whether it can have `Rgba32F` and `Rg32F` colours. Neither filter nor blend these.
    bool floatTargets = true;
    /// The most samples that a framebuffer of half floats can have, where that is less than `Limits::samples`.
    int halfFloatSamples = std::numeric_limits<int>::max();

    bool operator==(const Features&) const = default;
};

/// The features of the context that was current at the last `loadFunctions()`. It makes no OpenGL call.
[[nodiscard]] const Features& features();

} // namespace twofold::gl
