#include "importers/common/gltf_builder.hpp"

#include "io/gltf/accessors.hpp"
#include "io/gltf/container.hpp"
#include "io/gltf/limits.hpp"

#include <algorithm>
#include <cmath>

namespace twofold::importers {
namespace {

Json accessorOf(std::size_t view, gltf::Component component, std::size_t numbers, std::size_t width) {
    return {{"bufferView", view},
            {"componentType", static_cast<int>(component)},
            {"count", numbers / width},
            {"type", gltf::typeOfWidth(width)}};
}

void requireWithinGlb(std::uint64_t bytes) {
    if (bytes > UINT32_MAX) {
        throw Error("as glTF it would be over the limit of 4 GiB");
    }
}

} // namespace

std::size_t GltfBuilder::append(const char* list, Json element) {
    json[list].push_back(std::move(element));
    return json[list].size() - 1;
}

std::size_t GltfBuilder::addView(ByteView bytes) {
    const std::size_t offset = buffer_.size();
    requireWithinGlb(std::uint64_t{offset} + bytes.size());
    buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
    buffer_.resize(gltf::padded(buffer_.size()));
    json["buffers"][0]["byteLength"] = buffer_.size();
    return append("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
}

std::size_t GltfBuilder::addFloats(std::span<const float> values, std::size_t width, bool withBounds) {
    if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
        throw Error("a vertex, a bone or a key has a number that is not finite");
    }
    Json accessor = accessorOf(addView(std::as_bytes(values)), gltf::Component::Float, values.size(), width);
    for (std::size_t axis = 0; withBounds && axis < width; ++axis) {
        float least = values[axis];
        float most = least;
        for (std::size_t i = axis; i < values.size(); i += width) {
            least = std::min(least, values[i]);
            most = std::max(most, values[i]);
        }
        accessor["min"].push_back(least);
        accessor["max"].push_back(most);
    }
    return append("accessors", std::move(accessor));
}

std::size_t GltfBuilder::addWholes(std::span<const std::uint32_t> values, std::size_t width) {
    if (std::ranges::max(values) >= UINT16_MAX) {
        return append("accessors",
                      accessorOf(addView(std::as_bytes(values)), gltf::Component::Uint32, values.size(), width));
    }
    const std::vector<std::uint16_t> shorts(values.begin(), values.end());
    return append("accessors",
                  accessorOf(addView(std::as_bytes(std::span(shorts))), gltf::Component::Uint16, values.size(), width));
}

Json& GltfBuilder::extensionOf(Json& owner, const char* name) {
    Json& used = json["extensionsUsed"];
    if (std::ranges::count(used, Json(name)) == 0) {
        used.push_back(name);
    }
    return owner["extensions"].emplace(name, Json::object()).first.value();
}

std::size_t GltfBuilder::addFlags(std::span<const std::uint8_t> values) {
    return append("accessors", accessorOf(addView(std::as_bytes(values)), gltf::Component::Uint8, values.size(), 1));
}

std::size_t GltfBuilder::addNode(Json node, std::optional<std::size_t> parent) {
    if (json["nodes"].size() >= gltf::maxNodes) {
        throw Error("it has more than " + grouped(gltf::maxNodes) + " nodes");
    }
    const std::size_t index = append("nodes", std::move(node));
    (parent ? json["nodes"][*parent]["children"] : json["scenes"][0]["nodes"]).push_back(index);
    return index;
}

void GltfBuilder::warn(std::string_view message) {
    warnOnce(std::string(message), message);
}

void GltfBuilder::warnOnce(std::string kind, std::string_view message) {
    constexpr std::size_t mostWarnings = 100;
    if (warnings_.size() <= mostWarnings && kindsTold_.insert(std::move(kind)).second) {
        warnings_.push_back(warnings_.size() < mostWarnings ? validUtf8(message) : "there are more warnings");
    }
}

Bytes GltfBuilder::glb() const {
    std::string text = json.dump();
    text.resize(gltf::padded(text.size()), ' ');
    const std::uint64_t total =
        std::uint64_t{gltf::glbHeaderSize + (2 * gltf::chunkHeaderSize)} + text.size() + buffer_.size();
    requireWithinGlb(total);
    Bytes file;
    file.reserve(static_cast<std::size_t>(total));
    const auto put = [&](const auto& values) {
        std::ranges::copy(std::as_bytes(std::span(values)), std::back_inserter(file));
    };
    const auto words = [](auto... numbers) { return std::array{static_cast<std::uint32_t>(numbers)...}; };
    put(words(gltf::glbMagic, 2, total, text.size(), gltf::jsonChunk));
    put(text);
    put(words(buffer_.size(), gltf::binaryChunk));
    file.insert(file.end(), buffer_.begin(), buffer_.end());
    return file;
}

} // namespace twofold::importers
