#include "gl/web/webgl_context.hpp"

#include <twofold/base/error.hpp>

#include <glad/gl.h>

extern "C" {
// In webgl_context.js.
int twofoldCreateContext(bool onPage);
void twofoldDestroyContext(int handle);
void twofoldMakeContextCurrent(int handle);
bool twofoldHasMultiDraw();
// In Emscripten, whose headers declare OpenGL's functions in another way than glad.
GLADapiproc emscripten_webgl_get_proc_address(const char* name); // NOLINT(readability-identifier-naming)
void glMultiDrawElementsWEBGL(GLenum mode, const GLsizei* counts, GLenum type, const void* const* offsets,
                              GLsizei draws);
}

namespace twofold::gl {

WebGlContext::WebGlContext(Canvas canvas) : handle_(twofoldCreateContext(canvas == Canvas::Page)) {
    if (handle_ == 0) {
        throw Error("this browser has no WebGL 2, or has turned it off; "
                    "turn on graphics acceleration in its settings, or use another browser");
    }
    makeCurrent();
    loadFunctions(load);
}

WebGlContext::~WebGlContext() {
    twofoldDestroyContext(handle_);
}

void WebGlContext::makeCurrent() const {
    twofoldMakeContextCurrent(handle_);
}

GLADapiproc WebGlContext::load(const char* name) {
    return emscripten_webgl_get_proc_address(name);
}

bool loadWebGlMultiDraw() {
    glMultiDrawElementsEXT = glMultiDrawElementsWEBGL;
    return twofoldHasMultiDraw();
}

} // namespace twofold::gl
