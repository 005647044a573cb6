#pragma once

#include <string>
#include <string_view>

/// Move-only values that own objects of OpenGL 3.3 or OpenGL ES 3.0. Everything here needs a current context, which
/// must outlive the objects. The calls change OpenGL's bindings freely, so use a `StateScope` if you share a context
/// with other code.
namespace twofold::gl {

/// Finds an OpenGL function by name, as `glfwGetProcAddress` does.
using Loader = void (*(*)(const char*))();

/// Loads OpenGL's functions. Call it when a context is current, before anything draws. Throws Error if the context
/// has neither OpenGL 3.3 nor OpenGL ES 3.0. The functions serve the whole process, so call it again when you switch
/// from a context of one of these APIs to the other.
void loadFunctions(Loader loader);

/// Returns the loader that `loadFunctions()` was last given, so that you can load your own bindings with it:
/// `gladLoadGL(gl::loader())`. It also works with no window. Throws Error if nothing has been loaded.
[[nodiscard]] Loader loader();

/// Throws Error unless `loadFunctions()` has succeeded.
void requireFunctions();

/// The renderer and its OpenGL version, for messages and reports.
[[nodiscard]] std::string driverDescription();

/// Whether the driver is Mesa's llvmpipe, which draws on the CPU.
[[nodiscard]] bool isLlvmpipe();

/// Tells the driver to start on the calls made so far, without waiting for them.
void flush();

/// Throws Error if OpenGL has recorded an error, and clears the record. The message says "while" and then `doing`.
void checkErrors(std::string_view doing);

/// The largest sizes and counts that the driver allows.
struct Limits {
    int textureSize = 0;
    int framebufferSize = 0;
    int samples = 0;
    std::size_t uniformBlockSize = 0;
    /// A uniform block starts at a multiple of this in its buffer.
    std::size_t uniformBlockAlignment = 0;
};

/// Asks the driver for its limits. The answer is not cached.
[[nodiscard]] Limits queryLimits();

} // namespace twofold::gl
