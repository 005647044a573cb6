#include <twofold/gl/context.hpp>

#include "gl/dialect.hpp"
#include "gl/errors.hpp"
#include "gl/query.hpp"

#include <twofold/base/error.hpp>
#include <twofold/gl/features.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace twofold::gl {
namespace {

Loader lastLoader = nullptr;

std::string_view queryText(GLenum name) {
    const auto* text = reinterpret_cast<const char*>(glGetString(name));
    return text != nullptr ? text : "unknown";
}

std::string errorName(GLenum error) {
    switch (error) {
    case GL_INVALID_ENUM:
        return "GL_INVALID_ENUM";
    case GL_INVALID_VALUE:
        return "GL_INVALID_VALUE";
    case GL_INVALID_OPERATION:
        return "GL_INVALID_OPERATION";
    case GL_INVALID_FRAMEBUFFER_OPERATION:
        return "GL_INVALID_FRAMEBUFFER_OPERATION";
    case GL_OUT_OF_MEMORY:
        return "GL_OUT_OF_MEMORY";
    default:
        return fmt::format("error {:#06x}", error);
    }
}

/// An error that was taken from OpenGL and is yet to be reported.
thread_local GLenum keptError = GL_NO_ERROR;

/// Clears OpenGL's record into `keptError`, and returns whether it held a lack of memory.
bool takeErrors() {
    // A driver may hold one flag for each kind of error, and a lost context reports for ever.
    constexpr int mostFlags = 16;
    bool outOfMemory = false;
    GLenum error = GL_NO_ERROR;
    for (int flag = 0; flag < mostFlags && (error = glGetError()) != GL_NO_ERROR; ++flag) {
        outOfMemory = outOfMemory || error == GL_OUT_OF_MEMORY;
        keptError = keptError == GL_NO_ERROR && error != GL_OUT_OF_MEMORY ? error : keptError;
    }
    return outOfMemory;
}

} // namespace

void loadFunctions(Loader loader) {
    if (loader == nullptr || !loadDialect(loader)) {
        throw Error("cannot load OpenGL's functions: make a context current on this thread first");
    }
    if (!isSupportedVersion()) {
        throw Error(fmt::format(
            "Twofold needs OpenGL 3.3, but this context is {}: ask for a 3.3 core or an ES 3.0 context, update "
            "the graphics driver, or set LIBGL_ALWAYS_SOFTWARE=1 to use Mesa's software renderer",
            driverDescription()));
    }
    lastLoader = loader;
    keptError = GL_NO_ERROR;
}

Loader loader() {
    requireFunctions();
    return lastLoader;
}

void requireFunctions() {
    if (!isSupportedVersion()) {
        throw Error("OpenGL is not loaded: create an App or a HeadlessContext first, or make your own context current "
                    "and call twofold::gl::loadFunctions(glfwGetProcAddress)");
    }
}

std::string driverDescription() {
    // The version of OpenGL ES starts with that name.
    return fmt::format("{}, {}{}", queryText(GL_RENDERER), features().es ? "" : "OpenGL ", queryText(GL_VERSION));
}

bool isLlvmpipe() {
    return queryText(GL_RENDERER).starts_with("llvmpipe");
}

void flush() {
    glFlush();
}

void checkErrors(std::string_view doing) {
    const bool outOfMemory = takeErrors();
    if (const GLenum error = std::exchange(keptError, GL_NO_ERROR); outOfMemory || error != GL_NO_ERROR) {
        throw Error(
            fmt::format("OpenGL reported {} while {}", errorName(outOfMemory ? GL_OUT_OF_MEMORY : error), doing));
    }
}

void requireMemory(std::string_view what) {
    if (takeErrors()) {
        throw Error(fmt::format("the graphics driver is out of memory for {} (GL_OUT_OF_MEMORY): use smaller textures "
                                "or meshes, or a smaller picture",
                                what));
    }
}

void ignoreErrorsOf(const std::function<void()>& calls) {
    requireMemory("drawing");
    const GLenum earlier = keptError;
    calls();
    requireMemory("drawing");
    keptError = earlier;
}

Limits queryLimits() {
    std::array<GLint, 2> viewport{};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
    const int textureSize = queryInteger(GL_MAX_TEXTURE_SIZE);
    return {
        .textureSize = textureSize,
        .framebufferSize = std::min({textureSize, queryInteger(GL_MAX_RENDERBUFFER_SIZE), viewport[0], viewport[1]}),
        .samples = queryInteger(GL_MAX_SAMPLES),
        .uniformBlockSize = queryUnsigned(GL_MAX_UNIFORM_BLOCK_SIZE),
        .uniformBlockAlignment = queryUnsigned(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT),
    };
}

} // namespace twofold::gl
