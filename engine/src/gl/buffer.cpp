#include <twofold/gl/buffer.hpp>

#include "gl/errors.hpp"
#include "gl/query.hpp"
#include "gl/state_cache.hpp"

#include <twofold/base/error.hpp>
#include <twofold/gl/features.hpp>

#include <fmt/format.h>
#include <glad/gl.h>

#include <algorithm>

namespace twofold::gl {
namespace {

// No draw reads this binding, and unlike the index binding it belongs to no vertex array.
constexpr GLenum editTarget = GL_COPY_WRITE_BUFFER;

/// In WebGL, the context that cannot map, a buffer's first binding settles for good whether it holds indices.
void markAsIndices(GLuint buffer) {
    if (!features().bufferMapping) {
        const GLuint displaced = queryUnsigned(GL_ELEMENT_ARRAY_BUFFER_BINDING);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, displaced);
    }
}

void uploadInto(GLuint buffer, std::size_t offset, std::span<const std::byte> data) {
    cache::bindBufferForEdit(buffer);
    glBufferSubData(editTarget, static_cast<GLintptr>(offset), std::ssize(data), data.data());
}

} // namespace

Buffer::Mapping::Mapping(Buffer& buffer, std::size_t size) : buffer_(buffer.name()) {
    if (size == 0) {
        return;
    }
    if (!features().bufferMapping) {
        buffer.unmapped_.resize(size);
        bytes_ = buffer.unmapped_;
        return;
    }
    cache::bindBufferForEdit(buffer_);
    void* memory =
        glMapBufferRange(editTarget, 0, static_cast<GLsizeiptr>(size), GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    if (memory == nullptr) {
        throw Error(fmt::format("the driver has no room for a buffer of {} bytes", size));
    }
    bytes_ = {static_cast<std::byte*>(memory), size};
}

Buffer::Mapping::~Mapping() {
    if (bytes_.empty()) {
        return;
    }
    if (features().bufferMapping) {
        cache::bindBufferForEdit(buffer_);
        glUnmapBuffer(editTarget);
    } else {
        uploadInto(buffer_, 0, bytes_);
    }
}

void* Buffer::Mapping::at(std::size_t offset, std::size_t size) const {
    if (offset > bytes_.size() || size > bytes_.size() - offset) {
        throw Error(fmt::format("{} bytes at {} do not fit in the {} that are mapped", size, offset, bytes_.size()));
    }
    return bytes_.data() + offset;
}

Buffer::Buffer(std::span<const std::byte> data) {
    replace(data);
}

Buffer Buffer::forIndices() {
    Buffer buffer;
    buffer.holdsIndices_ = true;
    markAsIndices(buffer.name());
    return buffer;
}

void Buffer::replace(std::span<const std::byte> data) {
    if (capacity_ > 0) {
        stream(data);
        return;
    }
    cache::bindBufferForEdit(name());
    glBufferData(editTarget, std::ssize(data), data.data(), GL_STATIC_DRAW);
    requireMemory("a buffer");
    capacity_ = data.size();
}

void Buffer::stream(std::span<const std::byte> data) {
    const Mapping mapping = map(data.size());
    std::ranges::copy(data, mapping.bytes_.begin());
}

Buffer::Mapping Buffer::map(std::size_t size) {
    // With slack both ways, so that a size that wavers settles, and one huge frame is not paid for ever. It is slow
    // to shrink, since small and large views may take turns.
    constexpr int patience = 256;
    smallMaps_ = size < capacity_ / 8 ? smallMaps_ + 1 : 0;
    if (size > capacity_ || smallMaps_ > patience) {
        const std::size_t wanted = size + size / 4;
        capacity_ = 0;
        unmapped_ = std::vector<std::byte>();
        cache::bindBufferForEdit(name());
        glBufferData(editTarget, static_cast<GLsizeiptr>(wanted), nullptr, GL_STREAM_DRAW);
        requireMemory("a buffer");
        capacity_ = wanted;
    }
    return {*this, size};
}

void Buffer::resize(std::size_t bytes) {
    Object resized(ObjectKind::Buffer);
    if (holdsIndices_) {
        markAsIndices(resized.name());
    }
    cache::bindBufferForEdit(resized.name());
    glBufferData(editTarget, static_cast<GLsizeiptr>(bytes), nullptr, GL_STATIC_DRAW);
    requireMemory("a buffer");
    if (const std::size_t kept = std::min(bytes, capacity_); kept > 0) {
        glBindBuffer(GL_COPY_READ_BUFFER, name());
        glCopyBufferSubData(GL_COPY_READ_BUFFER, editTarget, 0, 0, static_cast<GLsizeiptr>(kept));
    }
    object_ = std::move(resized);
    capacity_ = bytes;
}

void Buffer::write(std::size_t offset, std::span<const std::byte> data) {
    if (offset > capacity_ || data.size() > capacity_ - offset) {
        throw Error(fmt::format("{} bytes at {} do not fit in a buffer of {}", data.size(), offset, capacity_));
    }
    if (!features().bufferMapping) {
        uploadInto(name(), offset, data);
    } else if (!data.empty()) {
        // Through a staging buffer, so that it never waits for draws. glBufferSubData also crashes Mesa's no-op driver.
        const Buffer staging(data);
        glBindBuffer(GL_COPY_READ_BUFFER, staging.name());
        cache::bindBufferForEdit(name());
        glCopyBufferSubData(GL_COPY_READ_BUFFER, editTarget, 0, static_cast<GLintptr>(offset), std::ssize(data));
    }
}

void Buffer::bindBlock(unsigned binding, std::size_t offset, std::size_t size) const {
    cache::bindBlock(binding, name(), offset, size);
}

} // namespace twofold::gl
