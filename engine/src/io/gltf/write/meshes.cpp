#include "io/gltf/write/writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace twofold::gltf {
namespace {

/// glTF requires unit normals and tangents, which the engine does not.
glm::vec3 unitDirection(const glm::vec3& direction) {
    const double length = glm::length(glm::dvec3(direction));
    if (!std::isfinite(length) || length == 0) {
        return {0, 0, 1};
    }
    return std::abs(length - 1) < 1e-6 ? direction : glm::vec3(glm::dvec3(direction) / length);
}

template <class Element, class Change>
std::size_t addChanged(DocumentBuilder& builder, std::vector<Element> elements, const Change& change) {
    std::ranges::transform(elements, elements.begin(), change);
    return builder.addFloats(elements, ViewTarget::Vertices);
}

std::size_t addPositions(DocumentBuilder& builder, const std::vector<glm::vec3>& positions) {
    Bounds bounds;
    for (const glm::vec3& position : positions) {
        bounds.include(position);
    }
    const std::size_t index = builder.addFloats(positions, ViewTarget::Vertices);
    Json& accessor = builder.json["accessors"][index];
    accessor["min"] = toJson(bounds.min);
    accessor["max"] = toJson(bounds.max);
    return index;
}

void addInfluences(DocumentBuilder& builder, std::vector<Influences> sets, Json& attributes) {
    for (std::size_t vertex = 0; !sets.empty() && vertex < sets.front().weights.size(); ++vertex) {
        double sum = 0;
        for (const Influences& set : sets) {
            sum += glm::dot(glm::dvec4(set.weights[vertex]), glm::dvec4(1));
        }
        for (Influences& set : sets) {
            set.weights[vertex] = glm::dvec4(set.weights[vertex]) / (sum > 0 ? sum : 1);
        }
    }
    for (std::size_t i = 0; i < sets.size(); ++i) {
        attributes[fmt::format("JOINTS_{}", i)] =
            builder.addAccessor(std::as_bytes(std::span(sets[i].joints)), Component::Uint16, 4, ViewTarget::Vertices);
        attributes[fmt::format("WEIGHTS_{}", i)] = builder.addFloats(sets[i].weights, ViewTarget::Vertices);
    }
}

Json addAttributes(DocumentBuilder& builder, const Primitive& primitive) {
    Json attributes = Json::object({{"POSITION", addPositions(builder, primitive.positions)}});
    if (!primitive.normals.empty()) {
        attributes["NORMAL"] = addChanged(builder, primitive.normals, unitDirection);
    }
    if (!primitive.tangents.empty()) {
        attributes["TANGENT"] = addChanged(builder, primitive.tangents, [](const glm::vec4& tangent) {
            return glm::vec4(unitDirection(tangent), tangent.w < 0 ? -1 : 1);
        });
    }
    for (std::size_t i = 0; i < primitive.texCoords.size(); ++i) {
        std::vector<glm::vec2> set = primitive.texCoords[i];
        set.resize(primitive.positions.size(), glm::vec2(0)); // glTF allows no gap in the sets
        attributes[fmt::format("TEXCOORD_{}", i)] = builder.addFloats(set, ViewTarget::Vertices);
    }
    if (!primitive.colors.empty()) {
        attributes["COLOR_0"] =
            addChanged(builder, primitive.colors, [](const glm::vec4& color) { return glm::clamp(color, 0.0F, 1.0F); });
    }
    addInfluences(builder, primitive.influences, attributes);
    return attributes;
}

Json addMorphTarget(DocumentBuilder& builder, const Primitive& primitive, MorphTarget target) {
    target.positions.resize(primitive.positions.size(), glm::vec3(0)); // glTF allows no empty target
    Json attributes = Json::object({{"POSITION", addPositions(builder, target.positions)}});
    if (!target.normals.empty() && !primitive.normals.empty()) {
        attributes["NORMAL"] = builder.addFloats(target.normals, ViewTarget::Vertices);
    }
    if (!target.tangents.empty() && !primitive.tangents.empty()) {
        attributes["TANGENT"] = builder.addFloats(target.tangents, ViewTarget::Vertices);
    }
    return attributes;
}

/// Nothing for a primitive whose vertices are drawn in order.
std::optional<std::vector<std::uint32_t>> wideIndices(const Indices& indices) {
    if (const auto* narrow = std::get_if<std::vector<std::uint16_t>>(&indices)) {
        return std::vector<std::uint32_t>(narrow->begin(), narrow->end());
    }
    const auto* wide = std::get_if<std::vector<std::uint32_t>>(&indices);
    return wide != nullptr ? std::optional(*wide) : std::nullopt;
}

std::size_t addIndices(DocumentBuilder& builder, const std::vector<std::uint32_t>& indices) {
    if (std::ranges::max(indices) >= UINT16_MAX) { // which itself would mean a restart
        return builder.addAccessor(std::as_bytes(std::span(indices)), Component::Uint32, 1, ViewTarget::Indices);
    }
    const std::vector<std::uint16_t> narrow(indices.begin(), indices.end());
    return builder.addAccessor(std::as_bytes(std::span(narrow)), Component::Uint16, 1, ViewTarget::Indices);
}

/// Null for one that draws nothing, which glTF cannot hold.
Json addPrimitive(DocumentBuilder& builder, const Primitive& primitive, std::size_t targetCount) {
    const std::optional<std::vector<std::uint32_t>> indices = wideIndices(primitive.indices);
    if (primitive.positions.empty() || (indices && indices->empty())) {
        return {};
    }
    Json json = Json::object({{"attributes", addAttributes(builder, primitive)}});
    setOrErase(json, "mode", static_cast<int>(primitive.topology), primitive.topology != Topology::Triangles);
    if (indices) {
        json["indices"] = addIndices(builder, *indices);
    }
    for (std::size_t i = 0; i < targetCount; ++i) {
        const bool has = i < primitive.morphTargets.size();
        json["targets"].append(addMorphTarget(builder, primitive, has ? primitive.morphTargets[i] : MorphTarget{}));
    }
    return json;
}

} // namespace

MeshWriter::MeshWriter(DocumentBuilder& builder) : builder_(builder), materials_(builder) {
    for (std::size_t i = 0; i < builder.originals.meshes.size(); ++i) {
        const Mesh& mesh = *builder.originals.meshes[i];
        const Geometry geometry = mesh.revision() == 0 ? addGeometry(mesh) : geometryOf(mesh);
        if (!geometry.materials.empty()) {
            Json json = withMaterials(geometry, nullptr, glm::vec4(1));
            builder.json["meshes"][i] = std::move(json);
            if (mesh.revision() != 0) {
                meshes_[{&mesh, nullptr, keyOf(glm::vec4(1))}] = i;
            }
        }
    }
}

std::optional<std::size_t> MeshWriter::indexOf(const ModelNode& node) {
    if (!node.mesh) {
        return std::nullopt;
    }
    if (const auto index = unchangedIndex(*node.mesh); index && !node.material && node.tint == glm::vec4(1)) {
        return index;
    }
    const std::tuple key{static_cast<const Mesh*>(node.mesh.get()), static_cast<const Material*>(node.material.get()),
                         keyOf(node.tint)};
    if (const auto known = meshes_.find(key); known != meshes_.end()) {
        return known->second;
    }
    const Geometry& geometry = geometryOf(*node.mesh);
    if (geometry.materials.empty()) {
        return std::nullopt;
    }
    return meshes_[key] = builder_.append("meshes", withMaterials(geometry, node.material.get(), node.tint));
}

const std::vector<float>& MeshWriter::defaultWeights(const Mesh& mesh) {
    const std::optional<std::size_t> index = unchangedIndex(mesh);
    return index ? builder_.originals.meshWeights[*index] : geometryOf(mesh).weights;
}

std::optional<std::size_t> MeshWriter::unchangedIndex(const Mesh& mesh) const {
    const std::optional<std::size_t> index = findSource(builder_.base, "meshes", mesh.source());
    return index && builder_.originals.meshes[*index].get() == &mesh && mesh.revision() == 0 ? index : std::nullopt;
}

MeshWriter::Geometry MeshWriter::addGeometry(const Mesh& mesh) {
    const std::optional<std::size_t> source = findSource(builder_.base, "meshes", mesh.source());
    Geometry geometry{startFrom(builder_.original("meshes", source)), {}, {}};
    if (source) {
        geometry.weights = builder_.originals.meshWeights[*source];
    }
    if (unchangedIndex(mesh)) {
        for (const Primitive& primitive : mesh.primitives()) {
            geometry.materials.push_back(primitive.material.get());
        }
        return geometry;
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
        if (Json json = addPrimitive(builder_, primitive, targets); !json.isNull()) {
            primitives.append(std::move(json));
            geometry.materials.push_back(primitive.material.get());
        }
    }
    return geometry;
}

const MeshWriter::Geometry& MeshWriter::geometryOf(const Mesh& mesh) {
    const auto known = geometries_.find(&mesh);
    return known != geometries_.end() ? known->second : geometries_[&mesh] = addGeometry(mesh);
}

Json MeshWriter::withMaterials(const Geometry& geometry, const Material* override, const glm::vec4& tint) {
    Json json = geometry.json;
    for (std::size_t i = 0; i < geometry.materials.size(); ++i) {
        const auto material = materials_.indexOf(override != nullptr ? override : geometry.materials[i], tint);
        const Json& written = json.get("primitives").get(i).get("material");
        if (material != (written.isNull() ? std::nullopt : std::optional(wholeOf(written)))) {
            setOrErase(json["primitives"][i], "material", material.value_or(0), material.has_value());
        }
    }
    return json;
}

} // namespace twofold::gltf
