#include "io/gltf/extensions.hpp"
#include "io/gltf/read/reader.hpp"
#include "io/gltf/write/writer.hpp"

#include <twofold/math/two_level.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace twofold::gltf {
namespace {

/// glTF leaves out a default.
template <class Vector> void writePart(Json& node, Json::Key key, const Vector& part, const Vector& fallback) {
    setOrErase(node, key, part != fallback ? toJson(part) : Json(), part != fallback);
}

/// A part that is unchanged keeps the source's own numbers.
void writeTransform(Json& node, const DTransform& plain, Value source = {}) {
    const DTransform written = source ? readParts(source) : DTransform{};
    if (plain.position != written.position) {
        writePart(node, "translation", plain.position, glm::dvec3(0));
    }
    if (plain.rotation != written.rotation) {
        writePart(node, "rotation", unitXyzw(plain.rotation), glm::dvec4(0, 0, 0, 1));
    }
    if (plain.scale != written.scale) {
        writePart(node, "scale", plain.scale, glm::dvec3(1));
    }
}

Json linkNode(const DTransform& transform, NodeIndex child) {
    Json node = Json::object({{"children", Json::array(std::array{child})}});
    writeTransform(node, transform);
    return node;
}

void writeExtras(DocumentBuilder& builder, Json& json, const ModelNode& node, Value source) {
    if (node.extras == source["extras"].dump()) {
        return;
    }
    if (node.extras.empty()) {
        json.erase("extras");
        return;
    }
    try {
        json["extras"] = builder.parser.parse(std::as_bytes(std::span(node.extras))).root;
    } catch (const Error& error) {
        throw Error(fmt::format("the extras text of node \"{}\" {}", printable(node.name), error.what()));
    }
}

void writeInstances(DocumentBuilder& builder, Json& json, const ModelNode& node, bool hasMesh) {
    const auto& originals = builder.originals.instances;
    const std::optional<std::size_t> source = findSource(builder.base, "nodes", node.source());
    const auto before = source ? originals.find(static_cast<NodeIndex>(*source)) : originals.end();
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
        builder.warnings.add(
            fmt::format("glTF's instances cannot hold shear: those of node \"{}\" are written as the nearest without",
                        printable(node.name)));
    }
    Json& attributes = builder.extensionOf(json, extension::instancing)["attributes"];
    attributes["TRANSLATION"] = builder.addFloats(positions);
    attributes["ROTATION"] = builder.addFloats(rotations);
    attributes["SCALE"] = builder.addFloats(scales);
}

void writeScenes(DocumentBuilder& builder, const Model& model, const NodeLayout& layout) {
    const SourceIndices sources = findSceneSources(builder.base, model);
    Json scenes;
    for (const std::vector<NodeIndex>& roots : layout.scenes) {
        Json scene = startFrom(builder.original("scenes", sources[scenes.size()]));
        setOrErase(scene, "nodes", Json::array(roots), !roots.empty());
        scenes.append(std::move(scene));
    }
    const bool namesDefault =
        builder.json.contains("scene") || builder.json.get("scenes").empty() || model.defaultScene != 0;
    setOrErase(builder.json, "scene", model.defaultScene, namesDefault && !scenes.empty());
    builder.setList("scenes", std::move(scenes));
    if (layout.addsToScenes) {
        builder.warnings.add("a skin has joints outside a scene that uses it, so they are added to that scene");
    }
}

class NodeWriter {
public:
    NodeWriter(DocumentBuilder& builder, const Model& model, const NodeLayout& layout)
        : builder_(builder), model_(model), layout_(layout), meshes_(builder), cameras_(writeCameras(builder, model)),
          lights_(writeLights(builder, model)), nodes_(Json::array(std::vector(layout.nodeCount, Json::object()))) {}

    NumberByNode write() && {
        for (NodeIndex i = 0; i < model_.nodes.size(); ++i) {
            writeNode(i);
        }
        for (const auto& [index, roots] : layout_.commonRoots) {
            nodes_[index]["children"] = Json::array(roots);
        }
        builder_.setList("nodes", std::move(nodes_));
        return std::move(morphTargets_);
    }

private:
    void writeNode(NodeIndex index) {
        const ModelNode& node = model_.nodes[index];
        const NodeLayout::Chain& chain = layout_.chains[index];
        const Value source = builder_.sourceOf(node);
        Json json = startFrom(source);

        if (node.name != source["name"].textOr("")) {
            setOrErase(json, "name", Json::view(node.name), !node.name.empty());
        }
        Json children;
        for (const NodeIndex child : node.children) {
            children.append(layout_.chains[child].top);
        }
        for (auto [alias, end] = layout_.jointAliases.equal_range(index); alias != end; ++alias) {
            children.append(alias->second);
        }
        if (chain.rigid != chain.self) {
            children.append(chain.rigid);
        }
        const bool hasChildren = !children.empty();
        setOrErase(json, "children", std::move(children), hasChildren);
        if (node.visible != source.extension(extension::visibility)["visible"].flagOr(true)) {
            builder_.extensionOf(json, extension::visibility)["visible"] = node.visible;
        }
        if (node.camera) {
            json["camera"] = cameras_.at(index);
        } else {
            json.erase("camera");
        }
        if (node.light) {
            builder_.extensionOf(json, extension::lights)["light"] = lights_.at(index);
        } else {
            removeExtension(json, extension::lights);
        }
        writeExtras(builder_, json, node, source);
        writeInstances(builder_, json, node, writeMesh(json, index, source));
        if (chain.rigid != chain.self) {
            store(chain.rigid, rigidPartOf(node, json));
        }
        if (!chain.keepsMatrix) {
            json.erase("matrix");
            writeTransform(json, chain.top == chain.self ? node.transform : writeOuterNodes(chain, node.transform),
                           source);
        }
        store(chain.self, std::move(json));
    }

    /// Writes the mesh, skin and weights. Returns whether there is a mesh.
    bool writeMesh(Json& json, NodeIndex index, Value source) {
        const ModelNode& node = model_.nodes[index];
        const bool isSplit = layout_.chains[index].rigid != layout_.chains[index].self;
        const std::optional<std::size_t> mesh = meshes_.indexOf(node, isSplit ? MeshPart::Skinned : MeshPart::Whole);
        setOrErase(json, "mesh", mesh.value_or(0), mesh.has_value());
        if (isSkinned(model_, node)) {
            json["skin"] = layout_.skins[node.skin.value_or(0)].index;
        } else {
            json.erase("skin");
        }
        if (!mesh) {
            json.erase("weights");
            return false;
        }
        const std::vector<float>& defaults = meshes_.defaultWeights(*node.mesh);
        std::vector<float> weights = node.morphWeights;
        weights.resize(defaults.size());
        if (const Value written = source["weights"]; weights != (written ? written.floats() : defaults)) {
            setOrErase(json, "weights", Json::array(weights), !weights.empty());
        }
        if (!weights.empty()) {
            morphTargets_[index] = weights.size();
        }
        return true;
    }

    /// It is morphed and instanced like `parent`, which has the skinned part.
    Json rigidPartOf(const ModelNode& node, const Json& parent) {
        Json json = Json::object({{"mesh", meshes_.indexOf(node, MeshPart::Rigid).value_or(0)}});
        setOrErase(json, "weights", parent.get("weights"), parent.contains("weights"));
        if (const Json* instances = parent.get("extensions").find(extension::instancing)) {
            builder_.extensionOf(json, extension::instancing) = *instances;
        }
        return json;
    }

    /// Spreads P·R·V·S·Vᵀ over the chain's nodes. Returns the part that is left for `self`.
    DTransform writeOuterNodes(const NodeLayout::Chain& chain, const DTransform& transform) {
        const auto& [position, rotation, scale, axes] = transform;
        if (chain.top == chain.scaled) {
            store(chain.top, linkNode({position, rotation * axes, scale}, chain.self));
        } else {
            store(chain.top, linkNode({position, rotation}, chain.scaled));
            store(chain.scaled, linkNode({.rotation = axes, .scale = scale}, chain.self));
        }
        return {.rotation = glm::conjugate(axes)};
    }

    /// Nodes are most of a large file, so each is printed at once, unless an extension may still need renumbering.
    void store(NodeIndex index, Json json) {
        nodes_[index] = json.contains("extensions") ? std::move(json) : builder_.printed(json);
    }

    DocumentBuilder& builder_;
    const Model& model_;
    const NodeLayout& layout_;
    MeshWriter meshes_;
    NumberByNode cameras_;
    NumberByNode lights_;
    NumberByNode morphTargets_;
    Json nodes_;
};

} // namespace

NumberByNode writeNodes(DocumentBuilder& builder, const Model& model, const NodeLayout& layout) {
    writeScenes(builder, model, layout);
    return NodeWriter(builder, model, layout).write();
}

} // namespace twofold::gltf
