#pragma once

#include <twofold/gl/draw_state.hpp>
#include <twofold/gl/object.hpp>

#include <cstddef>
#include <functional>
#include <optional>

// The wrappers change OpenGL's state through these functions. Inside a `FrameScope`, where no other code calls OpenGL,
// they skip the calls that would change nothing. Anywhere else they make every call at once.
namespace twofold::gl::cache {

/// Starts this thread's cache, knowing nothing.
void start();
void stop();
[[nodiscard]] bool isActive();
/// Makes the calls with no cache. They must leave OpenGL's state as they found it, and delete nothing.
void suspendFor(const std::function<void()>& calls);

/// For an object that is being deleted, since the driver may give its name to the next one.
void forget(ObjectKind kind, unsigned name);

void useProgram(unsigned program);
void bindVertexArray(unsigned array);
/// Binds to `GL_COPY_WRITE_BUFFER`.
void bindBufferForEdit(unsigned buffer);
void bindBlock(unsigned binding, unsigned buffer, std::size_t offset, std::size_t size);

/// Records the state that the caller is about to set, and returns the one before, if that is known.
[[nodiscard]] std::optional<DrawState> exchangeDrawState(const DrawState& state);
void enableDepthWrites();

void selectUnit(unsigned unit);
/// While the cache is active, these two wait for `prepareDraw`, which may bind a material's maps in one call. A unit
/// then has no sampler until it is given one.
void bindTexture(unsigned unit, unsigned texture);
void bindSampler(unsigned unit, unsigned sampler);
/// Only while the cache is active: binds to the active unit at once. `prepareDraw` puts back what that displaces.
void bindTextureForEdit(unsigned texture);

/// Binds the vertex array, and the textures and samplers that are waiting.
void prepareDraw(unsigned array);

} // namespace twofold::gl::cache
