#include "io/gltf/extensions.hpp"
#include "io/gltf/read/reader.hpp"
#include "io/gltf/write/writer.hpp"

#include <twofold/math/two_level.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace twofold::gltf {
namespace {

/// What to write for a part of a transform: the source's own numbers if it is unchanged, and no default otherwise.
template <class Vector>
std::optional<Vector> partToWrite(Value source, bool isUnchanged, const Vector& part, const Vector& fallback) {
    if (isUnchanged) {
        return source ? std::optional(source.vectorOr(fallback)) : std::nullopt;
    }
    return part != fallback ? std::optional(part) : std::nullopt;
}

void writeTransform(NodeBasics& node, const DTransform& plain, Value source = {}) {
    const DTransform written = readParts(source);
    node.translation =
        partToWrite(source["translation"], plain.position == written.position, plain.position, glm::dvec3(0));
    node.rotation = partToWrite(source["rotation"], plain.rotation == written.rotation, unitXyzw(plain.rotation),
                                glm::dvec4(0, 0, 0, 1));
    node.scale = partToWrite(source["scale"], plain.scale == written.scale, plain.scale, glm::dvec3(1));
}

NodeBasics linkNode(const DTransform& transform, NodeIndex child) {
    NodeBasics node{.children = {child}};
    writeTransform(node, transform);
    return node;
}

/// Spreads P·R·V·S·Vᵀ over the chain's nodes, of which `self` is in place.
void writeChain(std::span<NodeBasics> nodes, const NodeLayout::Chain& chain, const DTransform& transform,
                Value source) {
    if (chain.top == chain.self) {
        writeTransform(nodes[chain.self], transform, source);
        return;
    }
    const auto& [position, rotation, scale, axes] = transform;
    writeTransform(nodes[chain.self], {.rotation = glm::conjugate(axes)}, source);
    if (chain.top == chain.scaled) {
        nodes[chain.top] = linkNode({position, rotation * axes, scale}, chain.self);
    } else {
        nodes[chain.top] = linkNode({position, rotation}, chain.scaled);
        nodes[chain.scaled] = linkNode({.rotation = axes, .scale = scale}, chain.self);
    }
}

void writeExtras(Json& json, const ModelNode& node, Value source) {
    if (node.extras == source["extras"].dump()) {
        return;
    }
    if (node.extras.empty()) {
        json.erase("extras");
        return;
    }
    try {
        json["extras"] = editableCopy(JsonTree(std::as_bytes(std::span(node.extras))).root());
    } catch (const Error& error) {
        throw Error(fmt::format("the extras text of node \"{}\" {}", io::printable(node.name), error.what()));
    }
}

void writeInstances(DocumentBuilder& builder, Json& json, const ModelNode& node, bool hasMesh) {
    const auto& originals = builder.originals.instances;
    const auto before = node.origin ? originals.find(*node.origin) : originals.end();
    if (before != originals.end() && before->second == node.instances && hasMesh) {
        return;
    }
    const bool shown = !node.instances.empty() && hasMesh;
    if (before != originals.end() && (!shown || before->second.size() != node.instances.size())) {
        removeExtension(json, extension::instancing); // with any attributes of its own, which no longer fit
    }
    if (!shown) {
        return;
    }

    std::vector<glm::vec3> positions;
    std::vector<glm::vec4> rotations;
    std::vector<glm::vec3> scales;
    for (const Transform& instance : node.instances) {
        const Transform plain = instance.isPlain() ? instance : nearestTrs(instance.matrix()).transform;
        positions.push_back(plain.position);
        rotations.emplace_back(unitXyzw(glm::dquat(plain.rotation)));
        scales.push_back(plain.scale);
    }
    if (!std::ranges::all_of(node.instances, &Transform::isPlain)) {
        builder.warnings.push_back(
            fmt::format("glTF's instances cannot hold shear: those of node \"{}\" are written as the nearest without",
                        io::printable(node.name)));
    }
    Json& attributes = builder.extensionOf(json, extension::instancing)["attributes"];
    attributes["TRANSLATION"] = builder.addFloats(positions);
    attributes["ROTATION"] = builder.addFloats(rotations);
    attributes["SCALE"] = builder.addFloats(scales);
}

/// Writes the skin and weights, and returns the mesh.
std::optional<std::size_t> writeMeshOf(MeshWriter& meshes, Json& json, const ModelNode& node, Value source) {
    const std::optional<std::size_t> mesh = meshes.indexOf(node);
    if (!mesh) {
        eraseMember(json, "skin");
        eraseMember(json, "weights");
        return std::nullopt;
    }
    const auto hasInfluences = [](const Primitive& primitive) { return !primitive.influences.empty(); };
    setOrErase(json, "skin", node.skin.value_or(0),
               node.skin && std::ranges::any_of(node.mesh->primitives(), hasInfluences));

    const std::vector<float>& defaults = meshes.defaultWeights(*node.mesh);
    std::vector<float> weights = node.morphWeights;
    weights.resize(defaults.size());
    const Value written = source["weights"];
    if (weights != (written ? written.floats() : defaults)) {
        eraseMember(json, "weights");
        for (const float weight : weights) {
            json["weights"].push_back(toJson(weight));
        }
    }
    return mesh;
}

void writeScenes(DocumentBuilder& builder, const Model& model, const NodeLayout& layout) {
    const bool hadScenes = !builder.json["scenes"].empty();
    Json::array_t scenes(layout.scenes.size(), Json::object());
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        if (i < builder.json["scenes"].size()) {
            scenes[i] = std::move(builder.json["scenes"][i]);
        }
        setOrErase(scenes[i], "nodes", layout.scenes[i], !layout.scenes[i].empty());
    }
    const bool namesDefault = builder.json.contains("scene") || !hadScenes || model.defaultScene != 0;
    setOrErase(builder.json, "scene", model.defaultScene, namesDefault && !scenes.empty());
    builder.json["scenes"] = std::move(scenes);
}

} // namespace

void writeNodes(DocumentBuilder& builder, const Model& model, const NodeLayout& layout) {
    MeshWriter meshes(builder);
    Json::array_t nodes(layout.nodeCount);
    builder.nodeBasics.resize(layout.nodeCount);
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const ModelNode& node = model.nodes[i];
        const NodeLayout::Chain& chain = layout.chains[i];
        const Value source = builder.sourceOf(node);
        NodeBasics& basics = builder.nodeBasics[chain.self];
        Json& json = nodes[chain.self] = source ? beyondBasics(source) : Json();

        basics.children.reserve(node.children.size());
        for (const NodeIndex child : node.children) {
            basics.children.push_back(layout.chains[child].top);
        }
        if (!node.name.empty() || source["name"].textOr("none").empty()) {
            basics.name = node.name;
        }
        if (node.visible != source.extension(extension::visibility)["visible"].flagOr(true)) {
            builder.extensionOf(json, extension::visibility)["visible"] = node.visible;
        }
        writeExtras(json, node, source);
        basics.mesh = writeMeshOf(meshes, json, node, source);
        writeInstances(builder, json, node, basics.mesh.has_value());
        if (!chain.keepsMatrix) {
            eraseMember(json, "matrix");
            writeChain(builder.nodeBasics, chain, node.transform, source);
        }
    }
    for (const auto& [index, children] : layout.commonRoots) {
        builder.nodeBasics[index].children = children;
    }
    builder.json["nodes"] = std::move(nodes);
    writeScenes(builder, model, layout);
}

} // namespace twofold::gltf
