#include "io/gltf/accessors.hpp"

#include "io/gltf/container.hpp"
#include "io/gltf/extensions.hpp"
#include "io/gltf/limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <limits>

namespace twofold::gltf {
namespace {

Component readComponent(Value componentType) {
    const std::size_t code = componentType.whole();
    if (code < 5120 || code > 5126 || code == 5124) {
        componentType.fail(fmt::format("is {}, which is not a component type of glTF", code));
    }
    return static_cast<Component>(code);
}

template <class To, class From> std::vector<To> convertFrom(const Elements& elements, bool normalized) {
    std::vector<To> result(elements.bytes.size() / sizeof(From));
    for (std::size_t i = 0; i < result.size(); ++i) {
        From value{};
        std::memcpy(&value, &elements.bytes[i * sizeof(From)], sizeof(From));
        result[i] = static_cast<To>(value); // NOLINT(bugprone-signed-char-misuse): these are numbers, not letters
    }
    if constexpr (std::is_floating_point_v<To> && std::is_integral_v<From>) {
        if (normalized) {
            for (To& value : result) {
                value = std::max(value / static_cast<To>(std::numeric_limits<From>::max()), To{-1});
            }
        }
    }
    return result;
}

template <class To> std::vector<To> convert(const Elements& elements, bool normalized) {
    switch (elements.component) {
    case Component::Int8:
        return convertFrom<To, std::int8_t>(elements, normalized);
    case Component::Uint8:
        return convertFrom<To, std::uint8_t>(elements, normalized);
    case Component::Int16:
        return convertFrom<To, std::int16_t>(elements, normalized);
    case Component::Uint16:
        return convertFrom<To, std::uint16_t>(elements, normalized);
    case Component::Uint32:
        return convertFrom<To, std::uint32_t>(elements, normalized);
    case Component::Float:
        break;
    }
    return convertFrom<To, float>(elements, normalized);
}

} // namespace

std::size_t sizeOf(Component component) {
    return component <= Component::Uint8 ? 1 : component <= Component::Uint16 ? 2 : 4;
}

std::vector<float> Elements::floats() const {
    return convert<float>(*this, normalized);
}

std::vector<std::uint32_t> Elements::integers() const {
    return convert<std::uint32_t>(*this, false);
}

/// How one element lies in a buffer: each column of a matrix starts on a multiple of four bytes.
struct AccessorReader::Layout {
    std::size_t columnSize = 0;
    std::size_t columns = 1;

    [[nodiscard]] std::size_t columnStride() const { return columns > 1 ? padded(columnSize) : columnSize; }
    [[nodiscard]] std::size_t stride() const { return columns * columnStride(); }
    [[nodiscard]] std::size_t extent() const { return stride() - columnStride() + columnSize; }
};

void AccessorReader::claim(std::uint64_t count, std::size_t size, Value place) {
    const std::uint64_t bytes = count * size;
    const std::uint64_t limit = maxDecodedBytes(document_.totalBytes);
    if (bytes > limit - claimed_) {
        place.fail(
            fmt::format("takes the decoded data past {} bytes, the limit for a file of this size", grouped(limit)));
    }
    if (bytes > Bytes().max_size()) {
        throw std::bad_alloc();
    }
    claimed_ += bytes;
}

ByteView AccessorReader::view(Value reference) {
    const Value bufferView = reference.follow("bufferViews");
#ifdef TWOFOLD_HAS_MESHOPT
    const Value successor = bufferView.extension(extension::meshoptSuccessor);
    if (const Value compressed = successor ? successor : bufferView.extension(extension::meshopt)) {
        const std::string_view lacking = whatMeshoptLacks(compressed, document_.bytesOf(compressed));
        if (!lacking.empty()) {
            if (document_.buffers[bufferView["buffer"].indexInto(document_.root()["buffers"])]) {
                return document_.bytesOf(bufferView);
            }
            compressed.fail(fmt::format("needs {}, and the file has no uncompressed fallback; build Twofold with a "
                                        "newer meshoptimizer, or export the file with {}",
                                        lacking, extension::meshopt));
        }
        const auto [entry, isNew] = decompressed_.try_emplace(reference.whole());
        if (isNew) {
            entry->second = decodeMeshopt(compressed, document_.bytesOf(compressed), *this);
        }
        return entry->second;
    }
#endif
    return document_.bytesOf(bufferView);
}

Bytes AccessorReader::gather(Value source, std::size_t count, const Layout& layout, Value owner,
                             const ElementSubset& subset) {
    const Value reference = source["bufferView"];
    const ByteView bytes = view(reference);
    const Value byteStride = reference.follow("bufferViews")["byteStride"];
    const std::size_t stride = byteStride.wholeOr(0) == 0 ? layout.stride() : byteStride.whole();
    constexpr std::size_t widestStride = 4096; // glTF's own limit is 252; this one only keeps products in range
    if (stride < layout.stride() || stride > widestStride) {
        byteStride.fail(
            fmt::format("is {}, but an element of {} takes {} bytes", stride, owner.place(), layout.stride()));
    }
    const std::size_t offset = source["byteOffset"].wholeOr(0);
    const std::uint64_t needed = count == 0 ? 0 : offset + (std::uint64_t{count - 1} * stride) + layout.extent();
    if (needed > bytes.size()) {
        owner.fail(fmt::format("needs {} bytes but bufferViews[{}] has {}", grouped(needed), reference.whole(),
                               grouped(bytes.size())));
    }

    const std::size_t packedSize = layout.columns * layout.columnSize;
    const std::size_t wanted = subset ? subset->size() : count;
    claim(wanted, packedSize, owner);
    if (!subset && count > 0 && stride == packedSize) {
        const ByteView packed = bytes.subspan(offset, count * packedSize);
        return {packed.begin(), packed.end()};
    }
    Bytes result(wanted * packedSize);
    for (std::size_t i = 0; i < wanted; ++i) {
        const std::size_t start = offset + ((subset ? (*subset)[i] : i) * stride);
        for (std::size_t column = 0; column < layout.columns; ++column) {
            std::memcpy(&result[(i * packedSize) + (column * layout.columnSize)],
                        &bytes[start + (column * layout.columnStride())], layout.columnSize);
        }
    }
    return result;
}

AccessorReader::Sparse AccessorReader::readSparse(Value accessor, const Layout& layout) {
    const Value sparse = accessor["sparse"];
    const Value indices = sparse["indices"];
    Elements places{.component = readComponent(indices["componentType"]), .count = sparse["count"].whole()};
    if (!places.isUnsigned()) {
        indices["componentType"].fail("must be an unsigned integer type");
    }
    places.bytes = gather(indices, places.count, {places.elementSize()}, indices);
    Sparse result{{}, gather(sparse["values"], places.count, layout, sparse["values"])};

    const std::size_t count = accessor["count"].whole();
    result.places.reserve(places.count);
    for (const std::uint32_t place : places.integers()) {
        if (place >= count) {
            indices.fail(fmt::format("holds {}, but the accessor has only {} elements", place, count));
        }
        result.places.emplace_back(place, result.places.size());
    }
    if (!std::ranges::is_sorted(result.places)) {
        std::ranges::sort(result.places);
    }
    return result;
}

void AccessorReader::applySparse(Value accessor, const Layout& layout, const ElementSubset& subset,
                                 Elements& elements) {
    const auto replace = [&, size = elements.elementSize()](std::size_t element, const Sparse& from,
                                                            std::size_t value) {
        std::memcpy(&elements.bytes[element * size], &from.values[value * size], size);
    };
    if (!subset) {
        const Sparse sparse = readSparse(accessor, layout);
        for (const auto& [place, value] : sparse.places) {
            replace(place, sparse, value);
        }
        return;
    }
    if (!sharedSparse_.contains(accessor.item())) {
        Sparse kept = readSparse(accessor, layout);
        claim(kept.places.size(), sizeof kept.places[0], accessor);
        sharedSparse_.emplace(accessor.item(), std::move(kept));
    }
    const Sparse& sparse = sharedSparse_.at(accessor.item());
    for (std::size_t i = 0; i < subset->size(); ++i) {
        // Where a place is named twice, the later value counts.
        const auto after = std::ranges::upper_bound(sparse.places, std::pair((*subset)[i], sparse.places.size()));
        if (after != sparse.places.begin() && std::prev(after)->first == (*subset)[i]) {
            replace(i, sparse, std::prev(after)->second);
        }
    }
}

Elements AccessorReader::read(Value accessor, const ElementSubset& subset) {
    constexpr std::array<std::string_view, 7> types{"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"};
    const std::size_t type = accessor["type"].oneOf(types);
    const std::size_t rows = type < 4 ? type + 1 : type - 2;
    const std::size_t columns = type < 4 ? 1 : rows;
    const std::size_t count = accessor["count"].whole();
    Elements elements{.component = readComponent(accessor["componentType"]),
                      .normalized = accessor["normalized"].flagOr(false),
                      .width = rows * columns,
                      .count = subset ? subset->size() : count};
    const Layout layout{rows * sizeOf(elements.component), columns};

    if (accessor["bufferView"]) {
        elements.bytes = gather(accessor, count, layout, accessor, subset);
    } else {
        claim(elements.count, elements.elementSize(), accessor);
        elements.bytes.resize(elements.count * elements.elementSize());
    }
    claim(elements.count, (elements.width * sizeof(float)) - elements.elementSize(), accessor); // once converted
    if (accessor["sparse"]) {
        applySparse(accessor, layout, subset, elements);
    }
    return elements;
}

Elements AccessorReader::read(Value reference, std::size_t width) {
    Elements elements = read(reference.follow("accessors"));
    if (elements.width != width) {
        reference.fail(fmt::format("needs {} components an element but accessors[{}] has {}", width, reference.whole(),
                                   elements.width));
    }
    return elements;
}

} // namespace twofold::gltf
