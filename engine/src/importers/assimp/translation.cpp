#include "importers/assimp/translation.hpp"

#include "io/gltf/accessors.hpp"
#include "io/gltf/container.hpp"

#include <fmt/core.h>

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

} // namespace

std::size_t Translation::append(const char* list, Json element) {
    json[list].push_back(std::move(element));
    return json[list].size() - 1;
}

std::size_t Translation::addView(io::ByteView bytes) {
    const std::size_t offset = buffer.size();
    buffer += io::asText(bytes);
    buffer.resize(gltf::padded(buffer.size()));
    json["buffers"][0]["byteLength"] = buffer.size();
    return append("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
}

std::size_t Translation::addFloats(std::span<const float> values, std::size_t width, bool withBounds) {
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

std::size_t Translation::addWholes(std::span<const std::uint32_t> values, std::size_t width) {
    if (std::ranges::max(values) >= UINT16_MAX) {
        return append("accessors",
                      accessorOf(addView(std::as_bytes(values)), gltf::Component::Uint32, values.size(), width));
    }
    const std::vector<std::uint16_t> shorts(values.begin(), values.end());
    return append("accessors",
                  accessorOf(addView(std::as_bytes(std::span(shorts))), gltf::Component::Uint16, values.size(), width));
}

Json& Translation::extensionOf(Json& owner, const char* name) {
    Json& used = json["extensionsUsed"];
    if (std::ranges::count(used, Json(name)) == 0) {
        used.push_back(name);
    }
    return owner["extensions"].emplace(name, Json::object()).first.value();
}

void Translation::warn(std::string message) {
    constexpr std::size_t mostWarnings = 100;
    if (warnings.size() <= mostWarnings && std::ranges::count(warnings, message) == 0) {
        warnings.push_back(warnings.size() < mostWarnings ? std::move(message) : "there are more warnings");
    }
}

std::string Translation::shownName(const std::string& name) const {
    const auto found = collada.names.find(name);
    return io::validUtf8(found != collada.names.end() ? found->second : name);
}

std::string Translation::glb() const {
    std::string text = json.dump();
    text.resize(gltf::padded(text.size()), ' ');
    const std::size_t total = gltf::glbHeaderSize + (2 * gltf::chunkHeaderSize) + text.size() + buffer.size();
    if (total > UINT32_MAX) {
        throw Error("as glTF it would be over the limit of 4 GiB");
    }
    const auto words = [](auto... numbers) {
        return std::string(io::asText(
            std::as_bytes(std::span<const std::uint32_t>(std::array{static_cast<std::uint32_t>(numbers)...}))));
    };
    return words(gltf::glbMagic, 2, total, text.size(), gltf::jsonChunk) + text +
           words(buffer.size(), gltf::binaryChunk) + buffer;
}

} // namespace twofold::importers
