#pragma once

#include <string>
#include <string_view>

/// Move-only values that own OpenGL 3.3 objects. All of it needs a current context, which must outlive the objects.
/// Calls change OpenGL's bindings freely: see `StateScope` for sharing a context with other code.
namespace twofold::gl {

/// Finds an OpenGL function by name, as `glfwGetProcAddress` does.
using Loader = void (*(*)(const char*))();

/// Call it once a context is current, before anything else draws. Throws Error if the context lacks OpenGL 3.3.
void loadFunctions(Loader loader);

/// What `loadFunctions()` was last given, for a loader of your own: `gladLoadGL(gl::loader())`. It works with no
/// window too. Throws Error if nothing is loaded.
[[nodiscard]] Loader loader();

/// Throws Error unless `loadFunctions()` has succeeded.
void requireFunctions();

/// The renderer and its OpenGL version, for messages and reports.
[[nodiscard]] std::string driverDescription();

/// Whether the driver is Mesa's llvmpipe, which draws on the CPU.
[[nodiscard]] bool isLlvmpipe();

/// Has the driver start on the calls made so far, without waiting for it.
void flush();

/// Throws Error if OpenGL has recorded an error, and clears the record. `doing` completes "while ...".
void checkErrors(std::string_view doing);

/// What the driver can hold.
struct Limits {
    int textureSize = 0;
    int framebufferSize = 0;
    int samples = 0;
    std::size_t uniformBlockSize = 0;
    /// A uniform block starts at a multiple of this in its buffer.
    std::size_t uniformBlockAlignment = 0;
};

/// Asks the driver on each call.
[[nodiscard]] Limits queryLimits();

} // namespace twofold::gl
