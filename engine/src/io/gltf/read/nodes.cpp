#include "io/gltf/extensions.hpp"
#include "io/gltf/limits.hpp"
#include "io/gltf/read/reader.hpp"

#include <twofold/scene/mesh.hpp>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace twofold::gltf {
namespace {

/// All zeros, which some exporters write for no rotation, is taken as that.
template <class T> glm::qua<T> rotationFromXyzw(const glm::vec<4, T>& numbers) {
    if (numbers == glm::vec<4, T>(0)) {
        return {1, 0, 0, 0};
    }
    return {numbers.w, numbers.x, numbers.y, numbers.z};
}

DTransform readMatrix(Value numbers) {
    glm::dmat4 matrix;
    numbers.readNumbers(std::span(glm::value_ptr(matrix), 16));
    for (int column = 0; column < 4; ++column) {
        const double affine = column == 3 ? 1 : 0;
        if (std::abs(matrix[column].w - affine) > 1e-4) { // a matrix that was inverted in float is a little off
            numbers.fail("is not affine: its bottom row must be 0, 0, 0, 1");
        }
        matrix[column].w = affine;
    }
    return DTransform::fromMatrix(matrix);
}

std::vector<Transform> readInstances(Reader& reader, Value attributes) {
    std::optional<std::size_t> count;
    for (const auto& [name, reference] : attributes.members()) {
        const std::size_t length = reference.follow("accessors")["count"].whole();
        if (count.value_or(length) != length) {
            attributes.fail("must all have the same count");
        }
        count = length;
    }
    reader.accessors.claim(count.value_or(0), 2 * sizeof(Transform), attributes);
    std::vector<Transform> instances(count.value_or(0));
    const auto readEach = [&]<class Vector>(std::string_view name, Vector /*type*/, auto assign) {
        if (const Value reference = attributes[name]) {
            const auto values = groupFloats<Vector>(reader.accessors.read(reference, sizeof(Vector) / 4).floats());
            for (std::size_t i = 0; i < instances.size(); ++i) {
                assign(instances[i], values[i]);
            }
        }
    };
    readEach("TRANSLATION", glm::vec3(), [](Transform& to, const glm::vec3& value) { to.position = value; });
    readEach("ROTATION", glm::vec4(),
             [](Transform& to, const glm::vec4& value) { to.rotation = rotationFromXyzw(value); });
    readEach("SCALE", glm::vec3(), [](Transform& to, const glm::vec3& value) { to.scale = value; });
    return instances;
}

void readNodeExtensions(Reader& reader, Value extensions, NodeIndex index, ModelNode& node) {
    for (const auto& [name, value] : extensions.members()) {
        if (name == extension::lights) {
            const Value lights = reader.root.extension(extension::lights)["lights"];
            node.light = reader.originals.lights[value["light"].indexInto(lights)];
        } else if (name == extension::visibility) {
            node.visible = value["visible"].flagOr(true);
        } else if (name == extension::instancing) {
            node.instances = readInstances(reader, value["attributes"]);
            reader.originals.instances.emplace(index, node.instances);
        } else {
            node.pinned = true;
        }
    }
}

void readNode(Reader& reader, Value nodes, Value meshes, NodeIndex index, ModelNode& node) {
    const Value source = nodes.at(index);
    const Originals& originals = reader.originals;
    node.origin = index;
    node.originFile = reader.document.id;
    node.name = source["name"].textOr("");
    if (const Value extras = source["extras"]) {
        node.extras = extras.dump();
    }
    node.transform = readTransform(source);
    if (std::abs(glm::dot(node.transform.rotation, node.transform.rotation) - 1) >= 1e-3) {
        reader.warnings.add(source["rotation"], "is not of unit length; only its direction counts");
    }

    const Value children = source["children"];
    node.children.resize(children.size());
    for (std::size_t i = 0; i < node.children.size(); ++i) {
        node.children[i] = static_cast<NodeIndex>(children.at(i).indexInto(nodes));
    }
    if (const Value reference = source["mesh"]) {
        const std::size_t mesh = reference.indexInto(meshes);
        const std::vector<float>& weights = originals.meshWeights[mesh];
        reader.accessors.claim(weights.size(), sizeof(float), reference);
        node.mesh = originals.meshes[mesh];
        node.morphWeights = source["weights"] ? source["weights"].floats() : weights;
        node.morphWeights.resize(weights.size());
    }
    if (const Value camera = source["camera"]) {
        node.camera = originals.cameras[camera.indexInto(reader.root["cameras"])];
    }
    if (const Value skin = source["skin"]) {
        node.skin = skin.indexInto(reader.root["skins"]);
    }
    if (const Value extensions = source["extensions"]) {
        readNodeExtensions(reader, extensions, index, node);
    }
}

void checkInstancedVertices(const Reader& reader, const Model& model) {
    const std::uint64_t limit = maxInstancedVertices(reader.document.totalBytes);
    double total = 0;
    for (const auto& [index, instances] : reader.originals.instances) {
        if (const std::shared_ptr<Mesh>& mesh = model.nodes[index].mesh) {
            for (const Primitive& primitive : mesh->primitives()) {
                total += static_cast<double>(instances.size()) * static_cast<double>(primitive.positions.size());
            }
        }
        if (total > static_cast<double>(limit)) {
            reader.root["nodes"].at(index).fail(
                fmt::format("takes the instanced vertices past {}, the limit for a file of this size", grouped(limit)));
        }
    }
}

} // namespace

DTransform readParts(Value node) {
    return {.position = node["translation"].vectorOr(glm::dvec3(0)),
            .rotation = rotationFromXyzw(node["rotation"].vectorOr(glm::dvec4(0))),
            .scale = node["scale"].vectorOr(glm::dvec3(1))};
}

DTransform readTransform(Value node) {
    const DTransform parts = readParts(node);
    if (const Value matrix = node["matrix"]) {
        // A node should not have both; where it does, an identity matrix is the one that was written by default.
        const DTransform whole = readMatrix(matrix);
        return whole == DTransform{} ? parts : whole;
    }
    return parts;
}

void readNodes(Reader& reader, Model& model) {
    const Value nodes = reader.root["nodes"];
    if (nodes.size() > maxNodes) {
        nodes.fail(fmt::format("has {}, past the limit of {}", grouped(nodes.size()), grouped(maxNodes)));
    }
    const Value meshes = reader.root["meshes"];
    model.nodes.reserve(nodes.size());
    for (NodeIndex i = 0; i < nodes.size(); ++i) {
        readNode(reader, nodes, meshes, i, model.nodes.emplace_back());
    }
    checkInstancedVertices(reader, model);
}

void readScenes(Reader& reader, Model& model) {
    std::vector<bool> isChild(model.nodes.size());
    for (const ModelNode& node : model.nodes) {
        for (const NodeIndex child : node.children) {
            isChild[child] = true;
        }
    }
    const Value nodes = reader.root["nodes"];
    const Value scenes = reader.root["scenes"];
    std::vector<std::size_t> lastListedBy(model.nodes.size()); // counting scenes from 1
    for (const Value scene : scenes.elements()) {
        std::vector<NodeIndex>& roots = model.scenes.emplace_back();
        for (const Value reference : scene["nodes"].elements()) {
            const std::size_t root = reference.indexInto(nodes);
            if (isChild[root]) {
                reference.fail(fmt::format("is {}, which is not a root: it has a parent or is in a cycle", root));
            }
            if (std::exchange(lastListedBy[root], model.scenes.size()) == model.scenes.size()) {
                reader.warnings.add(reference, "lists a node again; it is placed once");
            } else {
                roots.push_back(static_cast<NodeIndex>(root));
            }
        }
    }
    if (const Value scene = reader.root["scene"]; scene && (scenes.size() > 0 || scene.whole() > 0)) {
        model.defaultScene = scene.indexInto(scenes);
    }
}

} // namespace twofold::gltf
