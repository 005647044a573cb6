#pragma once

#include <twofold/gl/buffer.hpp>

namespace twofold::gl {

/// How vertices are joined into points, lines or triangles. The values equal OpenGL's.
enum class DrawMode : std::uint8_t { Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan };
/// How indices are stored, if there are any.
enum class IndexType : std::uint8_t { None, Uint16, Uint32 };
/// How an attribute is stored. A shader reads whole numbers as they are, into a `uint` or a `uvec`.
enum class ComponentType : std::uint8_t { Float, Uint16 };

/// Where a vertex attribute, of one to four components, lies in its buffer.
struct Attribute {
    unsigned location = 0;
    int components = 3;
    /// In bytes.
    std::size_t offset = 0;
    /// In bytes. 0 means that the values are tightly packed.
    std::size_t stride = 0;
    ComponentType type = ComponentType::Float;
};

/// A vertex array object, which says which buffers a draw call reads, and how.
class VertexArray {
public:
    [[nodiscard]] unsigned name() const { return object_.name(); }

    void setAttribute(const Buffer& buffer, const Attribute& attribute);
    void removeAttribute(unsigned location);
    void setIndices(const Buffer& buffer, IndexType type);

    /// Draws with the current program. `count` is the number of indices, or of vertices if there are no indices.
    void draw(DrawMode mode, std::size_t count, std::size_t instances = 1) const;
    /// Draws many ranges of the indices in one call. Range i has `counts[i]` indices, and starts `byteOffsets[i]` into
    /// their buffer. Throws Error if there are no indices, or if the spans differ in size.
    void multiDraw(DrawMode mode, std::span<const std::int32_t> counts,
                   std::span<const std::uintptr_t> byteOffsets) const;

private:
    Object object_{ObjectKind::VertexArray};
    IndexType indexType_ = IndexType::None;
};

} // namespace twofold::gl
