#pragma once

#include "io/gltf/document_data.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace twofold::gltf {

enum class Component : std::uint16_t {
    Int8 = 5120,
    Uint8 = 5121,
    Int16 = 5122,
    Uint16 = 5123,
    Uint32 = 5125,
    Float = 5126,
};

[[nodiscard]] std::size_t sizeOf(Component component);

/// An accessor's values with their layout undone: side by side, with no stride, padding or sparse part.
struct Elements {
    Component component = Component::Float;
    bool normalized = false;
    /// The components in one element.
    std::size_t width = 1;
    std::size_t count = 0;
    Bytes bytes{};

    [[nodiscard]] std::size_t elementSize() const { return width * sizeOf(component); }
    [[nodiscard]] bool isUnsigned() const {
        return component == Component::Uint8 || component == Component::Uint16 || component == Component::Uint32;
    }
    [[nodiscard]] std::vector<float> floats() const;
    /// Only if `isUnsigned()`.
    [[nodiscard]] std::vector<std::uint32_t> integers() const;
};

/// Which of an accessor's elements are wanted, rising and in range; nothing for all of them.
using ElementSubset = std::optional<std::vector<std::uint32_t>>;

/// Reads a document's accessors, checking every range, and counts what they grow to against the limit.
class AccessorReader {
public:
    explicit AccessorReader(const DocumentData& document) : document_(document) {}

    [[nodiscard]] Elements read(Value accessor, const ElementSubset& subset = {});
    /// The accessor whose index is `reference`, which must have `width` components an element.
    [[nodiscard]] Elements read(Value reference, std::size_t width);

    /// Call before allocating `count` things of `size` bytes on behalf of `place`. Throws Error past the limit, and
    /// `std::bad_alloc` if no array can be so large. Afterwards their product fits a `std::size_t`.
    void claim(std::uint64_t count, std::size_t size, Value place);
    /// The bytes of the buffer view whose index is `reference`, decompressed.
    [[nodiscard]] ByteView view(Value reference);

private:
    struct Layout;

    /// The elements that an accessor's sparse part replaces.
    struct Sparse {
        /// Each one's place in the accessor and then in `values`, rising.
        std::vector<std::pair<std::uint32_t, std::size_t>> places;
        Bytes values;
    };

    [[nodiscard]] Bytes gather(Value source, std::size_t count, const Layout& layout, Value owner,
                               const ElementSubset& subset = {});
    [[nodiscard]] Sparse readSparse(Value accessor, const Layout& layout);
    void applySparse(Value accessor, const Layout& layout, const ElementSubset& subset, Elements& elements);

    const DocumentData& document_;
    std::uint64_t claimed_ = 0;
    std::map<std::size_t, Bytes> decompressed_;
    /// Kept for accessors that are read in parts, so that each part costs only its own size.
    std::map<const Json*, Sparse> sharedSparse_;
};

// Only a build with their libraries has these.

/// What keeps the installed meshoptimizer from decoding the view; empty if nothing does.
[[nodiscard]] std::string_view whatMeshoptLacks(Value compression, ByteView encoded);
/// The contents of a buffer view, from the object of either meshopt extension and the bytes that this names.
[[nodiscard]] Bytes decodeMeshopt(Value compression, ByteView encoded, AccessorReader& accessors);

struct DracoPrimitive {
    std::map<std::string_view, Elements> attributes;
    /// Of triangles; nothing for a point cloud.
    std::optional<Elements> indices;
};

/// From a primitive's KHR_draco_mesh_compression object.
[[nodiscard]] DracoPrimitive decodeDraco(Value compression, AccessorReader& accessors);

} // namespace twofold::gltf
