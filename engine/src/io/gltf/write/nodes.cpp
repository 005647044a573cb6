#include "io/gltf/container.hpp"
#include "io/gltf/extensions.hpp"
#include "io/gltf/read/reader.hpp"
#include "io/gltf/write/writer.hpp"

#include <twofold/math/two_level.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace twofold::gltf {
namespace {

/// Writes the parts of a plain transform that differ from what `node` says already.
void patchTransform(Json& node, const DTransform& transform) {
    node.erase("matrix");
    const DTransform written = readTransform(Value(node));
    if (transform.position != written.position) {
        setOrErase(node, "translation", toJson(transform.position), transform.position != glm::dvec3(0));
    }
    if (transform.rotation != written.rotation) {
        const glm::dvec4 rotation = unitXyzw(transform.rotation);
        setOrErase(node, "rotation", toJson(rotation), rotation != glm::dvec4(0, 0, 0, 1));
    }
    if (transform.scale != written.scale) {
        setOrErase(node, "scale", toJson(transform.scale), transform.scale != glm::dvec3(1));
    }
}

Json linkNode(const DTransform& transform, NodeIndex child) {
    Json node{{"children", Json::array({child})}};
    patchTransform(node, transform);
    return node;
}

/// Spreads P·R·V·S·Vᵀ over the chain's nodes, of which `self` is in place.
void writeChain(Json::array_t& nodes, const NodeLayout::Chain& chain, const DTransform& transform) {
    if (chain.top == chain.self) {
        if (!chain.keepsMatrix) {
            patchTransform(nodes[chain.self], transform);
        }
        return;
    }
    const auto& [position, rotation, scale, axes] = transform;
    patchTransform(nodes[chain.self], {.rotation = glm::conjugate(axes)});
    if (chain.top == chain.scaled) {
        nodes[chain.top] = linkNode({position, rotation * axes, scale}, chain.self);
    } else {
        nodes[chain.top] = linkNode({position, rotation}, chain.scaled);
        nodes[chain.scaled] = linkNode({.rotation = axes, .scale = scale}, chain.self);
    }
}

void writeExtras(Json& json, const ModelNode& node) {
    if (node.extras == Value(json)["extras"].dump()) {
        return;
    }
    if (node.extras.empty()) {
        json.erase("extras");
        return;
    }
    try {
        json["extras"] = *parseJson(std::as_bytes(std::span(node.extras)));
    } catch (const Error& error) {
        throw Error(fmt::format("the extras text of node \"{}\" {}", io::printable(node.name), error.what()));
    }
}

void writeInstances(Draft& draft, Json& json, const ModelNode& node) {
    const auto& originals = draft.originals.instances;
    const auto before = node.origin ? originals.find(*node.origin) : originals.end();
    if (before != originals.end() && before->second == node.instances && json.contains("mesh")) {
        return;
    }
    const bool shown = !node.instances.empty() && json.contains("mesh");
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
        draft.warnings.push_back(
            fmt::format("glTF's instances cannot hold shear: those of node \"{}\" are written as the nearest without",
                        io::printable(node.name)));
    }
    Json& attributes = draft.extensionOf(json, extension::instancing)["attributes"];
    attributes["TRANSLATION"] = draft.addFloats(positions);
    attributes["ROTATION"] = draft.addFloats(rotations);
    attributes["SCALE"] = draft.addFloats(scales);
}

void writeMeshOf(MeshWriter& meshes, Json& json, const ModelNode& node) {
    const std::optional<std::size_t> mesh = meshes.indexOf(node);
    if (!mesh) {
        for (const char* key : {"mesh", "skin", "weights"}) {
            json.erase(key);
        }
        return;
    }
    json["mesh"] = *mesh;
    const auto hasInfluences = [](const Primitive& primitive) { return !primitive.influences.empty(); };
    setOrErase(json, "skin", node.skin.value_or(0),
               node.skin && std::ranges::any_of(node.mesh->primitives(), hasInfluences));

    const std::vector<float>& defaults = meshes.defaultWeights(*node.mesh);
    std::vector<float> weights = node.morphWeights;
    weights.resize(defaults.size());
    const Value written = Value(json)["weights"];
    if (weights != (written ? written.floats() : defaults)) {
        json.erase("weights");
        for (const float weight : weights) {
            json["weights"].push_back(toJson(weight));
        }
    }
}

void writeScenes(Draft& draft, const Model& model, const NodeLayout& layout) {
    const bool hadScenes = !draft.json["scenes"].empty();
    Json::array_t scenes(layout.scenes.size(), Json::object());
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        if (i < draft.json["scenes"].size()) {
            scenes[i] = std::move(draft.json["scenes"][i]);
        }
        setOrErase(scenes[i], "nodes", layout.scenes[i], !layout.scenes[i].empty());
    }
    const bool namesDefault = draft.json.contains("scene") || !hadScenes || model.defaultScene != 0;
    setOrErase(draft.json, "scene", model.defaultScene, namesDefault && !scenes.empty());
    draft.json["scenes"] = std::move(scenes);
}

} // namespace

void writeNodes(Draft& draft, const Model& model, const NodeLayout& layout) {
    MeshWriter meshes(draft);
    Json::array_t nodes(layout.nodeCount);
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const ModelNode& node = model.nodes[i];
        Json& json = nodes[layout.chains[i].self];
        json =
            node.origin && *node.origin < layout.heirs.size() ? draft.original("nodes", *node.origin) : Json::object();

        json.erase("children");
        for (const NodeIndex child : node.children) {
            json["children"].push_back(layout.chains[child].top);
        }
        if (node.name != Value(json)["name"].textOr("")) {
            setOrErase(json, "name", node.name, !node.name.empty());
        }
        if (node.visible != Value(json).extension(extension::visibility)["visible"].flagOr(true)) {
            draft.extensionOf(json, extension::visibility)["visible"] = node.visible;
        }
        writeExtras(json, node);
        writeMeshOf(meshes, json, node);
        writeInstances(draft, json, node);
        writeChain(nodes, layout.chains[i], node.transform);
    }
    for (const auto& [index, children] : layout.commonRoots) {
        nodes[index] = {{"children", children}};
    }
    draft.json["nodes"] = std::move(nodes);
    writeScenes(draft, model, layout);
}

} // namespace twofold::gltf
