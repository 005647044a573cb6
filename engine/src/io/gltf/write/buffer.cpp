#include "io/gltf/write/writer.hpp"

#include <algorithm>

namespace twofold::gltf {
namespace {

/// Bytes of one buffer that must be kept, and the JSON object that names them, if one does.
struct Range {
    std::size_t begin;
    std::size_t end;
    Json* owner;
};

/// The views, and their extensions that name bytes in the same way, as compression does.
std::vector<Json*> rangeOwners(Json& root) {
    std::vector<Json*> owners;
    for (Json& view : root.contains("bufferViews") ? root["bufferViews"].editChildren() : std::span<Json>()) {
        owners.push_back(&view);
        // These lie in their own container, which a change to the view's members does not move.
        for (Json& each : view.contains("extensions") ? view["extensions"].editChildren() : std::span<Json>()) {
            if (each.contains("buffer") && each.contains("byteLength")) {
                owners.push_back(&each);
            }
        }
    }
    return owners;
}

/// Appends the ranges to `packed`. Overlapping ones stay so, and every one keeps its alignment.
void packRanges(ByteView source, std::vector<Range> ranges, Bytes& packed) {
    std::ranges::sort(ranges, {}, &Range::begin);
    std::size_t copiedTo = 0; // in `source`; that place is the end of `packed`
    packed.resize(ranges.empty() ? packed.size() : padded(packed.size()));
    for (const auto& [begin, end, owner] : ranges) {
        copiedTo += begin > copiedTo ? (begin - copiedTo) / 4 * 4 : 0;
        if (end > copiedTo) {
            const ByteView fresh = source.subspan(copiedTo, end - copiedTo);
            packed.insert(packed.end(), fresh.begin(), fresh.end());
            copiedTo = end;
        }
        const std::size_t offset = packed.size() - (copiedTo - begin);
        if (owner != nullptr && (offset != begin || wholeOf(owner->get("buffer")) != 0)) {
            (*owner)["buffer"] = 0;
            setOrErase(*owner, "byteOffset", offset, offset != 0);
        }
    }
}

} // namespace

Bytes packBuffer(DocumentBuilder& builder) {
    std::vector<std::optional<ByteView>> sources = builder.base.buffers;
    sources.emplace_back(builder.addedBytes());
    std::vector<std::vector<Range>> ranges(sources.size());
    for (Json* owner : rangeOwners(builder.json)) {
        const std::size_t begin = wholeOf(owner->get("byteOffset"));
        const std::size_t end = begin + wholeOf(owner->get("byteLength")); // loading checked it
        ranges.at(wholeOf(owner->get("buffer"))).push_back({begin, end, owner});
    }

    const bool keepAllBytes = !builder.unknownExtensions().empty();
    Bytes packed;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (const std::optional<ByteView> source = sources[i]) {
            if (keepAllBytes && i < builder.base.opened().buffers.size() && !source->empty()) {
                ranges[i].push_back({0, source->size(), nullptr});
            }
            packRanges(*source, ranges[i], packed);
            if (packed.empty() && !ranges[i].empty()) {
                packed.resize(padded(1)); // Even empty views need a buffer to point at, and no buffer is empty.
            }
        }
    }

    Json buffers;
    if (!packed.empty()) {
        const bool inherits =
            !builder.base.buffers.empty() && sources.front() && !builder.original("buffers", 0)["extensions"];
        Json buffer = startFrom(inherits ? builder.original("buffers", 0) : Value());
        buffer.erase("uri");
        buffer["byteLength"] = packed.size();
        buffers.append(std::move(buffer));
    }
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (!sources[i] && !ranges[i].empty()) { // it only stands in for compressed data
            for (const Range& range : ranges[i]) {
                (*range.owner)["buffer"] = buffers.size();
            }
            buffers.append(startFrom(builder.original("buffers", i)));
        }
    }
    builder.setList("buffers", std::move(buffers));
    return packed;
}

} // namespace twofold::gltf
