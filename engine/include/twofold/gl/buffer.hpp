#pragma once

#include <twofold/gl/object.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace twofold::gl {

/// Bytes on the GPU: vertices, indices or uniform blocks.
class Buffer {
public:
    /// A buffer's memory, mapped for writing only. Nothing may draw from the buffer until the mapping is destroyed.
    class Mapping {
    public:
        ~Mapping();
        Mapping(const Mapping&) = delete;
        Mapping& operator=(const Mapping&) = delete;

        /// Returns room for `count` values, starting `offset` bytes in. Throws Error if that reaches past the end.
        template <class T> [[nodiscard]] std::span<T> view(std::size_t offset, std::size_t count) const {
            return {static_cast<T*>(at(offset, count * sizeof(T))), count};
        }

    private:
        friend class Buffer;

        Mapping(Buffer& buffer, std::size_t size);
        [[nodiscard]] void* at(std::size_t offset, std::size_t size) const;

        unsigned buffer_;
        std::span<std::byte> bytes_;
    };

    /// Makes an empty buffer.
    Buffer() = default;
    /// Uploads static data, which will be drawn many times.
    explicit Buffer(std::span<const std::byte> data);
    /// Makes an empty buffer for indices. WebGL keeps these apart from other data, and OpenGL does not mind.
    [[nodiscard]] static Buffer forIndices();

    [[nodiscard]] unsigned name() const { return object_.name(); }

    /// Uploads data that may or may not change again. The first call stores it as static data, and later calls stream.
    void replace(std::span<const std::byte> data);
    /// Uploads data that is new in each frame. It neither affects nor waits for the draw calls already issued.
    void stream(std::span<const std::byte> data);
    /// Streams without a copy: discards the contents and maps `size` bytes to fill. Throws Error if there is no memory.
    [[nodiscard]] Mapping map(std::size_t size);
    /// Makes the buffer `bytes` long, and keeps the contents that fit. Its name changes, so point vertex arrays at it
    /// again. Throws Error, and changes nothing, if there is no memory.
    void resize(std::size_t bytes);
    /// Overwrites the bytes from `offset` on, and keeps the rest. Throws Error if that reaches past the end.
    void write(std::size_t offset, std::span<const std::byte> data);

    /// Binds a range to the uniform blocks at `binding`. `offset` must be a multiple of
    /// `Limits::uniformBlockAlignment`.
    void bindBlock(unsigned binding, std::size_t offset, std::size_t size) const;

private:
    Object object_{ObjectKind::Buffer};
    std::size_t capacity_ = 0;
    /// The number of consecutive mappings that have needed only a small part of the capacity.
    int smallMaps_ = 0;
    bool holdsIndices_ = false;
    /// What a `Mapping` writes to where the context cannot map.
    std::vector<std::byte> unmapped_;
};

} // namespace twofold::gl
