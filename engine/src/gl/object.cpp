#include <twofold/gl/object.hpp>

#include "gl/state_cache.hpp"

#include <twofold/gl/context.hpp>

#include <glad/gl.h>

namespace twofold::gl {

Object::Object(ObjectKind kind) : kind_(kind) {
    requireFunctions();
    switch (kind) {
    case ObjectKind::Buffer:
        glGenBuffers(1, &name_);
        break;
    case ObjectKind::VertexArray:
        glGenVertexArrays(1, &name_);
        break;
    case ObjectKind::Texture:
        glGenTextures(1, &name_);
        break;
    case ObjectKind::Sampler:
        glGenSamplers(1, &name_);
        break;
    case ObjectKind::Renderbuffer:
        glGenRenderbuffers(1, &name_);
        break;
    case ObjectKind::Framebuffer:
        glGenFramebuffers(1, &name_);
        break;
    case ObjectKind::VertexShader:
        name_ = glCreateShader(GL_VERTEX_SHADER);
        break;
    case ObjectKind::FragmentShader:
        name_ = glCreateShader(GL_FRAGMENT_SHADER);
        break;
    case ObjectKind::Program:
        name_ = glCreateProgram();
        break;
    }
}

Object::~Object() {
    if (name_ == 0) {
        return;
    }
    cache::forget(kind_, name_);
    switch (kind_) {
    case ObjectKind::Buffer:
        glDeleteBuffers(1, &name_);
        break;
    case ObjectKind::VertexArray:
        glDeleteVertexArrays(1, &name_);
        break;
    case ObjectKind::Texture:
        glDeleteTextures(1, &name_);
        break;
    case ObjectKind::Sampler:
        glDeleteSamplers(1, &name_);
        break;
    case ObjectKind::Renderbuffer:
        glDeleteRenderbuffers(1, &name_);
        break;
    case ObjectKind::Framebuffer:
        glDeleteFramebuffers(1, &name_);
        break;
    case ObjectKind::VertexShader:
    case ObjectKind::FragmentShader:
        glDeleteShader(name_);
        break;
    case ObjectKind::Program:
        glDeleteProgram(name_);
        break;
    }
}

Object& Object::operator=(Object&& other) noexcept {
    Object taken(std::move(other));
    std::swap(kind_, taken.kind_);
    std::swap(name_, taken.name_);
    return *this;
}

} // namespace twofold::gl
