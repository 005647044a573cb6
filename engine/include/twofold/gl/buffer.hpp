#pragma once

#include <twofold/gl/object.hpp>

#include <cstddef>
#include <span>

namespace twofold::gl {

/// Bytes on the GPU: vertices, indices or uniform blocks.
class Buffer {
public:
    /// A buffer's memory, to be written and never read. Nothing may draw from the buffer until this is gone.
    class Mapping {
    public:
        ~Mapping();
        Mapping(const Mapping&) = delete;
        Mapping& operator=(const Mapping&) = delete;

        /// Room for `count` values, `offset` bytes in. Throws Error if that reaches past the end.
        template <class T> [[nodiscard]] std::span<T> view(std::size_t offset, std::size_t count) const {
            return {static_cast<T*>(at(offset, count * sizeof(T))), count};
        }

    private:
        friend class Buffer;

        Mapping(unsigned buffer, std::size_t size);
        [[nodiscard]] void* at(std::size_t offset, std::size_t size) const;

        unsigned buffer_;
        std::span<std::byte> bytes_;
    };

    /// Empty.
    Buffer() = default;
    /// For data that is drawn many times.
    explicit Buffer(std::span<const std::byte> data);

    [[nodiscard]] unsigned name() const { return object_.name(); }

    /// For data that may or may not change again: the first is stored to be drawn many times, and later ones stream.
    void replace(std::span<const std::byte> data);
    /// For data that is new each frame. Draws already made keep what they read, and are not waited for.
    void stream(std::span<const std::byte> data);
    /// The same with no copy: discards the contents and gives `size` bytes to fill. Throws Error if there is no room.
    [[nodiscard]] Mapping map(std::size_t size);

    /// Feeds the uniform blocks at `binding`. `offset` is a multiple of `Limits::uniformBlockAlignment`.
    void bindBlock(unsigned binding, std::size_t offset, std::size_t size) const;

private:
    Object object_{ObjectKind::Buffer};
    std::size_t capacity_ = 0;
    /// How many maps in a row have needed only a small part of it.
    int smallMaps_ = 0;
};

} // namespace twofold::gl
