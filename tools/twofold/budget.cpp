#include "budget.hpp"

#include "verb.hpp"

#include "base/files.hpp"

#include <twofold/io/image_file.hpp>
#include <twofold/scene/mesh.hpp>

#include <set>

namespace twofold::command {
namespace {

std::uint64_t sizeOf(const auto&... lists) {
    return (std::span(lists).size_bytes() + ...);
}

std::uint64_t trianglesOf(const Primitive& primitive) {
    std::size_t corners = primitive.positions.size();
    if (const auto* narrow = std::get_if<std::vector<std::uint16_t>>(&primitive.indices)) {
        corners = narrow->size();
    } else if (const auto* wide = std::get_if<std::vector<std::uint32_t>>(&primitive.indices)) {
        corners = wide->size();
    }
    if (primitive.topology == Topology::Triangles) {
        return corners / 3;
    }
    return primitive.topology > Topology::Triangles && corners > 2 ? corners - 2 : 0;
}

std::uint64_t gpuBytesOf(const Primitive& primitive) {
    std::uint64_t bytes = sizeOf(primitive.positions, primitive.normals, primitive.tangents, primitive.colors);
    for (const std::vector<glm::vec2>& set : primitive.texCoords) {
        bytes += sizeOf(set);
    }
    for (const Influences& set : primitive.influences) {
        bytes += sizeOf(set.joints, set.weights);
    }
    for (const MorphTarget& target : primitive.morphTargets) {
        bytes += sizeOf(target.positions, target.normals, target.tangents);
    }
    const auto* narrow = std::get_if<std::vector<std::uint16_t>>(&primitive.indices);
    const auto* wide = std::get_if<std::vector<std::uint32_t>>(&primitive.indices);
    return bytes + (narrow != nullptr ? sizeOf(*narrow) : 0) + (wide != nullptr ? sizeOf(*wide) : 0);
}

ImageCost costOf(const gltf::Document& document, std::size_t index) {
    ImageCost cost{.name = nameAt(document, fmt::format("/images/{}/name", index))};
    if (const std::string uri = nameAt(document, fmt::format("/images/{}/uri", index));
        cost.name.empty() && !uri.starts_with("data:")) {
        cost.name = uri;
    }
    std::uint64_t texelBytes = 4;
    try {
        const Bytes bytes = document.image(index);
        cost.fileBytes = bytes.size();
        constexpr std::size_t ktx2SizeOffset = 20;
        if (const std::string_view text = asText(bytes);
            text.starts_with("\xABKTX 20") && text.size() > ktx2SizeOffset) {
            cost.size = glm::clamp(fromBytes<glm::ivec2>(text.substr(ktx2SizeOffset)), 0, 4 * maxImageSide);
            texelBytes = 1; // as BC7 or ASTC 4x4, the largest formats that it is transcoded to
        } else {
            cost.size = encodedImageSize(bytes);
        }
    } catch (const Error&) {
        return cost;
    }
    for (glm::u64vec2 level(cost.size); level.x + level.y > 0; level /= std::uint64_t{2}) {
        cost.gpuBytes += texelBytes * std::max<std::uint64_t>(level.x, 1) * std::max<std::uint64_t>(level.y, 1);
    }
    return cost;
}

} // namespace

Budget budgetOf(const gltf::Asset& asset) {
    Budget budget;
    const std::vector<bool> isShown = shownNodes(asset.model);
    std::set<const Mesh*> meshes;
    for (std::size_t index = 0; index < isShown.size(); ++index) {
        const ModelNode& node = asset.model.nodes[index];
        if (!isShown[index] || !node.mesh) {
            continue;
        }
        const bool isFirstUse = meshes.insert(node.mesh.get()).second;
        const std::uint64_t copies = std::max<std::size_t>(node.instances.size(), 1);
        for (const Primitive& primitive : node.mesh->primitives()) {
            budget.triangles += copies * trianglesOf(primitive);
            budget.vertices += copies * primitive.positions.size();
            ++budget.drawCalls;
            budget.instancedDrawCalls += isFirstUse ? 1 : 0;
            budget.meshBytes += isFirstUse ? gpuBytesOf(primitive) : 0;
        }
    }
    for (std::size_t index = 0; index < asset.document.count("images"); ++index) {
        budget.textureBytes += budget.images.emplace_back(costOf(asset.document, index)).gpuBytes;
    }
    return budget;
}

} // namespace twofold::command
