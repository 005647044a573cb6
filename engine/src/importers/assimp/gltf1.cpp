#include "importers/assimp/gltf1.hpp"

#include "io/gltf/container.hpp"

#include <twofold/math/transform.hpp>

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

std::string withMatrices(std::string_view text, GltfBuilder& gltf) {
    Json file = Json::parse(text, nullptr, false);
    if (!file.is_object()) {
        throw Error("its JSON is damaged");
    }
    for (Json& node : file.emplace("nodes", Json::object()).first.value()) {
        if (!node.contains("matrix")) {
            const auto position = node.value("translation", std::array{0.0, 0.0, 0.0});
            const auto [x, y, z, w] = node.value("rotation", std::array{0.0, 0.0, 0.0, 1.0});
            const auto scale = node.value("scale", std::array{1.0, 1.0, 1.0});
            const DTransform transform{glm::make_vec3(position.data()), {w, x, y, z}, glm::make_vec3(scale.data())};
            node["matrix"] = listOf(transform.matrix());
        }
    }
    for (const char* list : {"animations", "skins"}) {
        if (!file.value(list, Json()).empty()) {
            gltf.warn(fmt::format("its {} are left out, as Assimp reads none from glTF 1.0", list));
        }
    }
    return file.dump();
}

} // namespace

void prepareGltf1(std::string& content, GltfBuilder& gltf) {
    if (!content.starts_with("glTF")) {
        content = withMatrices(content, gltf);
        return;
    }
    Glb1Header header{};
    std::memcpy(&header, content.data(), std::min(sizeof header, content.size()));
    const std::size_t dataStart = gltf::padded(sizeof header + header.jsonLength);
    if (const std::size_t needed = std::max<std::size_t>(header.length, dataStart); needed > content.size()) {
        throw Error(fmt::format("it needs {} bytes but is cut short at {}", grouped(needed), grouped(content.size())));
    }
    std::string text = withMatrices(std::string_view(content).substr(sizeof header, header.jsonLength), gltf);
    text.resize(gltf::padded(text.size()), ' ');
    content.replace(sizeof header, dataStart - sizeof header, text);
    header.length = static_cast<std::uint32_t>(content.size());
    header.jsonLength = static_cast<std::uint32_t>(text.size());
    std::memcpy(content.data(), &header, sizeof header);
}

} // namespace twofold::importers
