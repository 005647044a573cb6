#include "importers/assimp/notes.hpp"

#include "io/gltf/read/reader.hpp"

#include <fmt/format.h>

#include <cstring>

namespace twofold::importers {
namespace {

/// How a binary glTF 1.0 starts. Its data follows the JSON, at the next multiple of four.
struct Glb1Header {
    std::uint32_t magic;
    std::uint32_t version;
    std::uint32_t length;
    std::uint32_t jsonLength;
    std::uint32_t jsonFormat;
};

std::string withMatrices(std::string_view text, Warnings& warnings) {
    std::pmr::monotonic_buffer_resource memory;
    const Json parsed = io::parseJson(text, memory).root;
    Json file = parsed;
    for (const auto& [id, node] : gltf::Value(parsed)["nodes"].members()) {
        if (!node["matrix"]) {
            file["nodes"][id]["matrix"] = listOf(gltf::readParts(node).matrix());
        }
    }
    for (const char* list : {"animations", "skins"}) {
        if (!file.get(list).empty()) {
            warnings.add(fmt::format("its {} are left out, as Assimp reads none from glTF 1.0", list));
        }
    }
    return file.dump();
}

} // namespace

void prepareGltf1(std::string& content, Warnings& warnings) {
    if (!content.starts_with("glTF")) {
        content = withMatrices(content, warnings);
        return;
    }
    auto header = fromBytes<Glb1Header>(content);
    const std::size_t dataStart = gltf::padded(sizeof header + header.jsonLength);
    if (const std::size_t needed = std::max<std::size_t>(header.length, dataStart); needed > content.size()) {
        throw Error(fmt::format("it needs {} bytes but is cut short at {}", grouped(needed), grouped(content.size())));
    }
    std::string text = withMatrices(std::string_view(content).substr(sizeof header, header.jsonLength), warnings);
    text.resize(gltf::padded(text.size()), ' ');
    content.replace(sizeof header, dataStart - sizeof header, text);
    header.length = static_cast<std::uint32_t>(content.size());
    header.jsonLength = static_cast<std::uint32_t>(text.size());
    std::memcpy(content.data(), &header, sizeof header);
}

} // namespace twofold::importers
