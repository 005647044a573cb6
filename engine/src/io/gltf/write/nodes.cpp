#include "io/gltf/extensions.hpp"
#include "io/gltf/look_extras.hpp"
#include "io/gltf/read/reader.hpp"
#include "io/gltf/write/writer.hpp"
#include "scene/animation/property_table.hpp"

#include <twofold/math/two_level.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace twofold::gltf {
namespace {

/// The members of a node that glTF defines.
constexpr std::array<std::string_view, 12> nodeKeys{"name",     "mesh",   "children", "translation",
                                                    "rotation", "scale",  "matrix",   "skin",
                                                    "weights",  "camera", "extras",   "extensions"};

Json extrasOf(DocumentBuilder& builder, const ModelNode& node, Value source) {
    if (const Value written = source["extras"]; node.extras == written.dump()) {
        return *written.item();
    }
    try {
        return io::parseJson(node.extras, builder.memory).root;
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
        if (scenes.size() == model.defaultScene && model.look && model.look != builder.originals.look) {
            writeLook(scene, *model.look, builder.warnings);
        }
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

/// Those that a clip shows and hides, which glTF wants to have the extension even while they are visible.
std::set<NodeIndex> switchedNodes(const Model& model) {
    std::set<NodeIndex> nodes;
    for (const ModelClip& clip : model.clips) {
        for (const ModelPointerChannel& channel : clip.pointers) {
            if (detail::ownerOf(channel.path) == detail::PropertyOwner::Visibility) {
                nodes.insert(channel.node);
            }
        }
    }
    return nodes;
}

/// Nodes are most of a large file, so each is printed at once, which takes half the time and memory of building it.
class NodeWriter {
public:
    NodeWriter(DocumentBuilder& builder, const Model& model, const NodeLayout& layout)
        : builder_(builder), model_(model), layout_(layout), meshes_(builder), cameras_(writeCameras(builder, model)),
          lights_(writeLights(builder, model)), nodes_(Json::array(std::vector(layout.nodeCount, Json::object()))) {}

    SavedParts write() && {
        for (NodeIndex i = 0; i < model_.nodes.size(); ++i) {
            writeNode(i);
        }
        for (const auto& [index, roots] : layout_.commonRoots) {
            nodes_[index]["children"] = Json::array(roots);
        }
        builder_.setList("nodes", std::move(nodes_));
        return {std::move(morphTargets_), std::move(cameras_), std::move(lights_), meshes_.materials().indices()};
    }

private:
    void writeNode(NodeIndex index) {
        const ModelNode& node = model_.nodes[index];
        const NodeLayout::Chain& chain = layout_.chains[index];
        const Value source = builder_.sourceOf(node);
        const DTransform transform = chain.top == chain.self ? node.transform : writeOuterNodes(chain, node.transform);
        const bool isSplit = chain.rigid != chain.self;
        const std::optional<std::size_t> mesh = meshes_.indexOf(node, isSplit ? MeshPart::Skinned : MeshPart::Whole);
        const Json weights = mesh ? weightsOf(index, source) : Json();
        const Json extensions = extensionsOf(index, source, mesh.has_value());

        if (!node.name.empty() || (source["name"] && source["name"].text().empty())) {
            put("name", Json::view(node.name));
        }
        putChildren(index);
        if (chain.keepsMatrix) {
            put("matrix", *source["matrix"].item());
        } else {
            putTransform(transform, source);
        }
        put("mesh", mesh ? *mesh : Json());
        put("skin", isSkinned(model_, node) ? layout_.skins[node.skin.value_or(0)].index : Json());
        put("weights", weights);
        put("camera", node.camera ? cameras_.at(index) : Json());
        put("extras", node.extras.empty() ? Json() : extrasOf(builder_, node, source));
        put("extensions", extensions);
        const std::span<const Json> members = source ? source.item()->children() : std::span<const Json>();
        for (std::size_t i = 0; i < members.size(); i += 2) {
            if (std::ranges::find(nodeKeys, members[i].text()) == nodeKeys.end()) {
                put(members[i].text(), members[i + 1]);
            }
        }
        finish(chain.self, extensions.contains(extension::instancing));

        if (isSplit) { // It is morphed and instanced like its parent, which has the skinned part.
            Json& rigid = nodes_[chain.rigid] =
                Json::object({{"mesh", meshes_.indexOf(node, MeshPart::Rigid).value_or(0)}});
            setOrErase(rigid, "weights", weights, !weights.isNull());
            if (const Json* instances = extensions.find(extension::instancing)) {
                builder_.extensionOf(rigid, extension::instancing) = *instances;
            }
        }
    }

    /// Null where the mesh's own serve.
    Json weightsOf(NodeIndex index, Value source) {
        const ModelNode& node = model_.nodes[index];
        const std::vector<float>& defaults = meshes_.defaultWeights(*node.mesh);
        if (defaults.empty()) {
            return {};
        }
        std::vector<float> weights = node.morphWeights;
        weights.resize(morphTargets_[index] = defaults.size());
        if (const Value written = source["weights"]; written && weights == written.floats()) {
            return *written.item();
        }
        return weights != defaults ? Json::array(weights) : Json();
    }

    Json extensionsOf(NodeIndex index, Value source, bool hasMesh) {
        const ModelNode& node = model_.nodes[index];
        if (!source["extensions"] && node.visible && !node.light && node.instances.empty() &&
            !switched_.contains(index)) {
            return {};
        }
        Json json = startFrom(source);
        if (node.visible != source.extension(extension::visibility)["visible"].flagOr(true)) {
            builder_.extensionOf(json, extension::visibility)["visible"] = node.visible;
        }
        if (switched_.contains(index)) {
            builder_.extensionOf(json, extension::visibility);
        }
        if (node.light) {
            builder_.extensionOf(json, extension::lights)["light"] = lights_.at(index);
        } else {
            removeExtension(json, extension::lights);
        }
        writeInstances(builder_, json, node, hasMesh);
        return json.get("extensions");
    }

    /// Spreads P·R·V·S·Vᵀ over the chain's nodes. Returns the part that is left for `self`.
    DTransform writeOuterNodes(const NodeLayout::Chain& chain, const DTransform& transform) {
        const auto writeLink = [&](NodeIndex index, const DTransform& plain, Json child) {
            put("children", Json::view(Json::Kind::Array, {&child, 1}));
            putTransform(plain, {});
            finish(index, false);
        };
        const auto& [position, rotation, scale, axes] = transform;
        if (chain.top == chain.scaled) {
            writeLink(chain.top, {position, rotation * axes, scale}, chain.self);
        } else {
            writeLink(chain.top, {position, rotation}, chain.scaled);
            writeLink(chain.scaled, {.rotation = axes, .scale = scale}, chain.self);
        }
        return {.rotation = glm::conjugate(axes)};
    }

    void putChildren(NodeIndex index) {
        children_.clear();
        for (const NodeIndex child : model_.nodes[index].children) {
            children_.emplace_back(layout_.chains[child].top);
        }
        for (auto [alias, end] = layout_.jointAliases.equal_range(index); alias != end; ++alias) {
            children_.emplace_back(alias->second);
        }
        if (const NodeLayout::Chain& chain = layout_.chains[index]; chain.rigid != chain.self) {
            children_.emplace_back(chain.rigid);
        }
        put("children", children_.empty() ? Json() : Json::view(Json::Kind::Array, children_));
    }

    /// A part that is unchanged keeps the source's own numbers, and glTF leaves out a default.
    void putTransform(const DTransform& plain, Value source) {
        const DTransform written = source ? readParts(source) : DTransform{};
        const auto putPart = [&](Json::Key key, bool isUnchanged, const auto& part, const auto& fallback) {
            if (const Value numbers = isUnchanged ? source[key.text] : Value()) {
                put(key, *numbers.item());
            } else if (part != fallback) {
                text_.printKey(key);
                text_.print({glm::value_ptr(part), static_cast<std::size_t>(part.length())});
            }
        };
        putPart("translation", plain.position == written.position, plain.position, glm::dvec3(0));
        putPart("rotation", plain.rotation == written.rotation, unitXyzw(plain.rotation), glm::dvec4(0, 0, 0, 1));
        putPart("scale", plain.scale == written.scale, plain.scale, glm::dvec3(1));
    }

    /// Adds a member to the node that is being printed, unless it is null.
    void put(Json::Key key, const Json& value) {
        if (!value.isNull()) {
            text_.printKey(key);
            text_.print(value);
        }
    }

    /// A node is parsed again if what it names may still be renumbered: accessors, or anything once there are imports.
    void finish(NodeIndex index, bool namesAccessors) {
        text_.put(text_.view().empty() ? "{}" : "}");
        const std::string_view text = text_.view();
        auto* kept = static_cast<char*>(builder_.memory.allocate(text.size(), 1));
        nodes_[index] = namesAccessors || !builder_.base.imports.empty()
                            ? io::parseJson(text, builder_.memory).root
                            : Json::view({kept, text.copy(kept, text.size())}, Json::Kind::Raw);
        text_.text.clear();
    }

    DocumentBuilder& builder_;
    const Model& model_;
    const NodeLayout& layout_;
    MeshWriter meshes_;
    NumberByNode cameras_;
    NumberByNode lights_;
    NumberByNode morphTargets_;
    std::set<NodeIndex> switched_ = switchedNodes(model_);
    Json nodes_;
    io::JsonPrinter text_;
    std::vector<Json> children_;
};

} // namespace

SavedParts writeNodes(DocumentBuilder& builder, const Model& model, const NodeLayout& layout) {
    for (const ModelClip& clip : model.clips) {
        for (const ModelPointerChannel& channel : clip.pointers) {
            if (channel.material) {
                builder.animatedMaterials.insert(channel.material.get());
            }
        }
    }
    writeScenes(builder, model, layout);
    return NodeWriter(builder, model, layout).write();
}

} // namespace twofold::gltf
