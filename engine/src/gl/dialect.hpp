#pragma once

#include <twofold/gl/context.hpp>
#include <twofold/gl/features.hpp>

#include <functional>

// What the rest of the engine needs in order to work with both OpenGL and OpenGL ES.
namespace twofold::gl {

/// Loads the functions of whichever API the current context has, and records its `features()`. Returns false if no
/// context is current.
[[nodiscard]] bool loadDialect(Loader loader);

/// Whether the loaded context is OpenGL 3.3, OpenGL ES 3.0, or later.
[[nodiscard]] bool isSupportedVersion();

/// For a context that was loaded before and has become current again: loads it anew if one of the other API has been
/// loaded since.
void followCurrentContext(Loader loader);

/// The `#version` line for the loaded context.
[[nodiscard]] inline const char* glslVersionLine() {
    return features().es ? "#version 300 es" : "#version 330 core";
}

/// Runs a library's drawing code that was compiled for desktop OpenGL. On OpenGL ES it starts from the default state,
/// and the errors that it raises, by setting state that ES lacks, are dropped.
void runDesktopCode(const std::function<void()>& draw);

} // namespace twofold::gl
