#include "io/gltf/extensions.hpp"
#include "io/gltf/write/writer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace twofold::gltf {
namespace {

/// Whether a primitive of the file has more than a `Primitive` holds, apart from its compression and its variants.
bool hasUnreadParts(Value primitive) {
    const auto isUnreadExtension = [](const auto& member) {
        return member.first != extension::draco && member.first != extension::variants;
    };
    const auto isUnreadAttribute = [](const auto& member) {
        return member.first.starts_with('_') || (member.first.starts_with("COLOR_") && member.first != "COLOR_0");
    };
    const auto morphsMore = [](Value target) { return target["TEXCOORD_0"] || target["COLOR_0"]; };
    return primitive["extras"] || std::ranges::any_of(primitive["extensions"].members(), isUnreadExtension) ||
           std::ranges::any_of(primitive["attributes"].members(), isUnreadAttribute) ||
           std::ranges::any_of(primitive["targets"].elements(), morphsMore);
}

/// Whether `copy` differs from a mesh that is as it was loaded in nothing but its materials.
bool hasGeometryOf(const Mesh& copy, const Mesh& loaded) {
    const auto vertices = [](const Primitive& of) {
        return std::tie(of.topology, of.positions, of.normals, of.tangents, of.texCoords, of.colors, of.indices);
    };
    const auto influence = [](const Influences& of) { return std::tie(of.joints, of.weights); };
    const auto morph = [](const MorphTarget& of) { return std::tie(of.positions, of.normals, of.tangents); };
    const auto isSame = [&](const Primitive& a, const Primitive& b) {
        return vertices(a) == vertices(b) && std::ranges::equal(a.influences, b.influences, {}, influence, influence) &&
               std::ranges::equal(a.morphTargets, b.morphTargets, {}, morph, morph);
    };
    return loaded.revision() == 0 && copy.name() == loaded.name() &&
           std::ranges::equal(copy.primitives(), loaded.primitives(), isSame);
}

} // namespace

MeshWriter::MeshWriter(DocumentBuilder& builder) : builder_(builder), materials_(builder) {
    for (std::size_t i = 0; i < builder.originals.meshes.size(); ++i) {
        const Mesh& mesh = *builder.originals.meshes[i];
        loadedIndices_[&mesh] = i;
        const Geometry geometry = mesh.revision() == 0 ? addGeometry(mesh) : geometryOf(mesh);
        if (!geometry.primitives.empty()) {
            Json json = withMaterials(geometry, nullptr, glm::vec4(1), MeshPart::Whole);
            builder.json["meshes"][i] = std::move(json);
            if (mesh.revision() != 0) {
                meshes_[{&mesh, nullptr, keyOf(glm::vec4(1)), MeshPart::Whole}] = i;
            }
        }
    }
}

std::optional<std::size_t> MeshWriter::indexOf(const ModelNode& node, MeshPart part) {
    if (!node.mesh) {
        return std::nullopt;
    }
    if (const auto index = unchangedIndex(*node.mesh);
        index && !node.material && node.tint == glm::vec4(1) && part == MeshPart::Whole) {
        return index;
    }
    const std::tuple key{static_cast<const Mesh*>(node.mesh.get()), static_cast<const Material*>(node.material.get()),
                         keyOf(node.tint), part};
    if (const auto known = meshes_.find(key); known != meshes_.end()) {
        return known->second;
    }
    const Geometry& geometry = geometryOf(*node.mesh);
    if (geometry.primitives.empty()) {
        return std::nullopt;
    }
    return meshes_[key] = builder_.append("meshes", withMaterials(geometry, node.material.get(), node.tint, part));
}

const std::vector<float>& MeshWriter::defaultWeights(const Mesh& mesh) {
    const std::optional<std::size_t> index = unchangedIndex(mesh);
    return index ? builder_.originals.meshWeights[*index] : geometryOf(mesh).weights;
}

std::optional<std::size_t> MeshWriter::unchangedIndex(const Mesh& mesh) const {
    const auto found = loadedIndices_.find(&mesh);
    return found != loadedIndices_.end() && mesh.revision() == 0 ? std::optional(found->second) : std::nullopt;
}

MeshWriter::Geometry MeshWriter::addGeometry(const Mesh& mesh) {
    const std::optional<std::size_t> unchanged = unchangedIndex(mesh);
    const auto source = unchanged ? unchanged : findSource(builder_.base, "meshes", mesh.source());
    Geometry geometry{startFrom(builder_.original("meshes", source)), {}, {}};
    if (source) {
        geometry.weights = builder_.originals.meshWeights[*source];
    }
    if (unchanged || (source && hasGeometryOf(mesh, *builder_.originals.meshes[*source]))) {
        for (const Primitive& primitive : mesh.primitives()) {
            geometry.primitives.push_back(&primitive);
        }
        return geometry;
    }

    if (std::ranges::any_of(builder_.original("meshes", source)["primitives"].elements(), hasUnreadParts)) {
        builder_.warnings.add("mesh", mesh.name(),
                              "is written afresh, without its primitives' extras, extensions and the attributes that "
                              "Twofold does not draw");
    }
    std::size_t targets = 0;
    for (const Primitive& primitive : mesh.primitives()) {
        targets = std::max(targets, primitive.morphTargets.size());
    }
    if (geometry.weights.size() != targets) {
        geometry.json.erase("weights");
        geometry.weights.assign(targets, 0);
    }
    setOrErase(geometry.json, "name", mesh.name(), !mesh.name().empty());
    Json& primitives = geometry.json["primitives"] = Json::array();
    for (const Primitive& primitive : mesh.primitives()) {
        if (drawsAnything(primitive)) { // glTF cannot hold one that does not
            primitives.append(addPrimitive(builder_, primitive, targets, mesh.name()));
            geometry.primitives.push_back(&primitive);
        }
    }
    return geometry;
}

const MeshWriter::Geometry& MeshWriter::geometryOf(const Mesh& mesh) {
    const auto known = geometries_.find(&mesh);
    return known != geometries_.end() ? known->second : geometries_[&mesh] = addGeometry(mesh);
}

Json MeshWriter::withMaterials(const Geometry& geometry, const Material* override, const glm::vec4& tint,
                               MeshPart part) {
    Json primitives;
    bool isSame = part == MeshPart::Whole;
    for (std::size_t i = 0; i < geometry.primitives.size(); ++i) {
        const Primitive& primitive = *geometry.primitives[i];
        if (part != MeshPart::Whole && primitive.influences.empty() != (part == MeshPart::Rigid)) {
            continue;
        }
        Json json = geometry.json.get("primitives").get(i);
        const auto material = materials_.indexOf(override != nullptr ? override : primitive.material.get(), tint);
        if (material != (json.contains("material") ? std::optional(wholeOf(json.get("material"))) : std::nullopt)) {
            setOrErase(json, "material", material.value_or(0), material.has_value());
            isSame = false;
        }
        const std::size_t sets = material ? materials_.texCoordSetsOf(*material) : 0;
        if (sets > primitive.texCoords.size() && !primitive.positions.empty()) {
            addMissingTexCoords(json, primitive, sets);
            isSame = false;
        }
        primitives.append(std::move(json));
    }
    Json mesh = geometry.json;
    if (!isSame) {
        mesh["primitives"] = std::move(primitives);
    }
    return mesh;
}

void MeshWriter::addMissingTexCoords(Json& json, const Primitive& primitive, std::size_t sets) {
    // A loaded primitive may hold only those of its accessor's vertices that it uses.
    const Json& positions = builder_.json.get("accessors").get(wholeOf(json.get("attributes").get("POSITION")));
    const bool isCompressed = json.get("extensions").contains(extension::draco);
    const std::size_t count = isCompressed ? primitive.positions.size() : wholeOf(positions.get("count"));
    const auto [zeros, isNew] = zeroTexCoords_.try_emplace(count);
    if (isNew) {
        zeros->second = builder_.addFloats(std::vector(count, glm::vec2(0)), ViewTarget::Vertices);
    }
    for (std::size_t set = primitive.texCoords.size(); set < sets; ++set) {
        if (const std::string name = fmt::format("TEXCOORD_{}", set); !json.get("attributes").contains(name)) {
            json["attributes"][name] = zeros->second;
        }
    }
}

} // namespace twofold::gltf
