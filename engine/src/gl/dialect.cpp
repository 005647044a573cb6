#include "gl/dialect.hpp"

#include "gl/errors.hpp"
#ifdef TWOFOLD_WEB
#include "gl/web/webgl_context.hpp"
#endif

#include <twofold/gl/features.hpp>
#include <twofold/gl/state_scope.hpp>

#include <glad/gl.h>

#include <algorithm>

namespace twofold::gl {
namespace {

/// One for the process, as glad's function pointers are.
Features loadedFeatures;

/// Empty if no context is current.
std::string_view contextVersion(Loader loader) {
    const auto getString = reinterpret_cast<PFNGLGETSTRINGPROC>(loader("glGetString"));
    const auto* text = getString != nullptr ? reinterpret_cast<const char*>(getString(GL_VERSION)) : nullptr;
    return text != nullptr ? text : "";
}

bool isEsVersion(std::string_view version) {
    return version.starts_with("OpenGL ES");
}

int mostSamplesOf(GLenum format) {
    GLint most = 1; // The driver writes nothing if the format cannot be multisampled.
    glGetInternalformativ(GL_RENDERBUFFER, format, GL_SAMPLES, 1, &most);
    return std::max(most, 1);
}

Features esFeatures(std::string_view version) {
    Features found{
        .es = true,
        .bufferMapping = version.find("WebGL") == std::string_view::npos,
        .wireframe = false,
        .depthClamp = GLAD_GL_EXT_depth_clamp != 0,
        .multiDraw = GLAD_GL_EXT_multi_draw_arrays != 0,
        .halfFloatTargets = GLAD_GL_EXT_color_buffer_float != 0 || GLAD_GL_EXT_color_buffer_half_float != 0,
        .floatTargets = GLAD_GL_EXT_color_buffer_float != 0,
    };
#ifdef TWOFOLD_WEB
    found.multiDraw = loadWebGlMultiDraw();
#endif
    if (found.halfFloatTargets && GLAD_GL_ES_VERSION_3_0 != 0) {
        found.halfFloatSamples = std::min(mostSamplesOf(GL_RGBA16F), mostSamplesOf(GL_RG16F));
    }
    return found;
}

} // namespace

const Features& features() {
    return loadedFeatures;
}

bool loadDialect(Loader loader) {
    const std::string_view version = contextVersion(loader);
    const bool es = isEsVersion(version);
    if (version.empty() || (es ? gladLoadGLES2(loader) : gladLoadGL(loader)) == 0) {
        return false;
    }
    Features found = es ? esFeatures(version) : Features{};
    found.anisotropy = GLAD_GL_EXT_texture_filter_anisotropic != 0;
    // Other threads may be reading them, for contexts of the same kind.
    if (found != loadedFeatures) {
        loadedFeatures = found;
    }
    return true;
}

bool isSupportedVersion() {
    return (loadedFeatures.es ? GLAD_GL_ES_VERSION_3_0 : GLAD_GL_VERSION_3_3) != 0;
}

void followCurrentContext(Loader loader) {
    if (isEsVersion(contextVersion(loader)) != loadedFeatures.es) {
        static_cast<void>(loadDialect(loader));
    }
}

void runDesktopCode(const std::function<void()>& draw) {
    // For WebGL, which alone has no mapping, the code is compiled for ES, and asking for errors would stall each frame.
    if (!loadedFeatures.es || !loadedFeatures.bufferMapping) {
        draw();
        return;
    }
    const StateScope scope;
    ignoreErrorsOf(draw);
}

} // namespace twofold::gl
