#include <twofold/gl/vertex_array.hpp>

#include "gl/state_cache.hpp"

#include <twofold/base/error.hpp>
#include <twofold/gl/features.hpp>

#include <glad/gl.h>

#include <bit>

namespace twofold::gl {
namespace {

GLenum indexTypeName(IndexType type) {
    return type == IndexType::Uint16 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
}

} // namespace

static_assert(static_cast<GLenum>(DrawMode::Points) == GL_POINTS);
static_assert(static_cast<GLenum>(DrawMode::TriangleFan) == GL_TRIANGLE_FAN);

void VertexArray::setAttribute(const Buffer& buffer, const Attribute& attribute) {
    cache::bindVertexArray(name());
    glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
    glEnableVertexAttribArray(attribute.location);
    const auto stride = static_cast<GLsizei>(attribute.stride);
    const auto* offset = std::bit_cast<const void*>(attribute.offset);
    if (attribute.type == ComponentType::Float) {
        glVertexAttribPointer(attribute.location, attribute.components, GL_FLOAT, GL_FALSE, stride, offset);
    } else {
        glVertexAttribIPointer(attribute.location, attribute.components, GL_UNSIGNED_SHORT, stride, offset);
    }
}

void VertexArray::removeAttribute(unsigned location) {
    cache::bindVertexArray(name());
    glDisableVertexAttribArray(location);
}

void VertexArray::setIndices(const Buffer& buffer, IndexType type) {
    cache::bindVertexArray(name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer.name());
    indexType_ = type;
}

void VertexArray::draw(DrawMode mode, std::size_t count, std::size_t instances) const {
    cache::prepareDraw(name());
    if (indexType_ == IndexType::None) {
        glDrawArraysInstanced(static_cast<GLenum>(mode), 0, static_cast<GLsizei>(count),
                              static_cast<GLsizei>(instances));
    } else {
        glDrawElementsInstanced(static_cast<GLenum>(mode), static_cast<GLsizei>(count), indexTypeName(indexType_),
                                nullptr, static_cast<GLsizei>(instances));
    }
}

void VertexArray::multiDraw(DrawMode mode, std::span<const std::int32_t> counts,
                            std::span<const std::uintptr_t> byteOffsets) const {
    if (indexType_ == IndexType::None || counts.size() != byteOffsets.size()) {
        throw Error("a multi-draw needs indices, and one offset for each count");
    }
    cache::prepareDraw(name());
    if (!features().multiDraw) {
        for (std::size_t i = 0; i < counts.size(); ++i) {
            glDrawElements(static_cast<GLenum>(mode), counts[i], indexTypeName(indexType_),
                           std::bit_cast<const void*>(byteOffsets[i]));
        }
        return;
    }
    const auto drawRanges = features().es ? glMultiDrawElementsEXT : glMultiDrawElements;
    drawRanges(static_cast<GLenum>(mode), counts.data(), indexTypeName(indexType_),
               reinterpret_cast<const void* const*>(byteOffsets.data()), static_cast<GLsizei>(counts.size()));
}

} // namespace twofold::gl
