#include <twofold/scene/scene.hpp>

#include "math/finite.hpp"
#include "scene/scene_data.hpp"

#include <fmt/core.h>
#include <hwy/cache_control.h>

namespace twofold {

using detail::Index;
using detail::SceneData;

namespace {

Index claimIndex(SceneData& data) {
    if (data.freeIndices.empty()) {
        data.freeIndices.push_back(static_cast<Index>(data.generations.size()));
        data.generations.emplace_back();
        data.contents.emplace_back();
    }
    const Index node = data.freeIndices.back();
    data.freeIndices.pop_back();
    // Generation 0 marks a free index, so a wrapping count skips it.
    data.lastGeneration = std::max(data.lastGeneration + 1, 1U);
    data.generations[node] = data.lastGeneration;
    return node;
}

void releaseIndex(SceneData& data, Index node) {
    data.tree.setLinks(node, {});
    data.generations[node] = 0;
    data.contents[node] = {};
    data.attachments.erase(node);
    data.rests.erase(node);
    data.unrounded.erase(node);
    data.freeIndices.push_back(node);
}

/// Checks every handle first, so that a bad one leaves all nodes as they were.
template <class Value, class Set>
void setEach(SceneData& data, std::span<const Node> nodes, std::span<const Value> values, Value Transform::* part,
             Property property, Set set) {
    if (nodes.size() != values.size()) {
        throw Error(fmt::format("{} nodes were given {} values", nodes.size(), values.size()));
    }
    // Nodes that were added one after another lie side by side, and take their values in one copy.
    const simd::Slot first = nodes.empty() ? 0 : data.transforms.slot(data.indexOf(nodes.front()));
    simd::Slot strays = 0;
    for (simd::Slot i = 0; i < nodes.size(); ++i) {
        // Some way ahead, which the processor does not guess by itself across pages.
        hwy::Prefetch(&nodes[std::min<std::size_t>(i + 256, nodes.size() - 1)]);
        strays |= data.transforms.slot(data.indexOf(nodes[i])) ^ (first + i);
    }
    if (strays == 0) {
        data.transforms.setRun(first, values);
    }
    for (std::size_t i = 0; strays != 0 && i < nodes.size(); ++i) {
        set(data.indexOf(nodes[i]), values[i]);
    }
    for (std::size_t i = 0; !data.rests.empty() && i < nodes.size(); ++i) {
        if (detail::RestPose* rest = data.restToEdit(data.indexOf(nodes[i]), property)) {
            rest->transform.*part = values[i];
        }
    }
}

} // namespace

Scene::Scene() : data_(std::make_unique<SceneData>()) {}
Scene::~Scene() = default;
Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;

Node Scene::add(NodeOptions options) {
    SceneData& data = SceneData::of(*this);
    const Index parent = data.parentIndexOf(options.parent);
    const Transform transform{options.position, options.rotation, options.scale, options.scaleOrientation};
    requireValid(transform);
    requireFinite(options.tint, "the tint");
    if (options.camera) {
        options.camera->validate();
    }
    if (options.light) {
        options.light->validate();
    }

    const Index node = claimIndex(data);
    data.tree.attach(node, parent);
    data.transforms.add(node, transform, options.tint);
    data.contents[node] = {.name = std::move(options.name),
                           .mesh = std::move(options.mesh),
                           .material = std::move(options.material),
                           .userId = options.userId,
                           .visible = options.visible};
    if (options.camera || options.light) {
        data.attachments[node] = {.camera = options.camera, .light = options.light};
    }
    data.structureChanged();
    return data.handle(node);
}

void Scene::remove(Node node) {
    SceneData& data = SceneData::of(*this);
    const std::vector<Index> removed = data.tree.subtree(data.indexOf(node));
    data.tree.detach(removed.front());
    data.transforms.remove(removed);
    for (const Index each : removed) {
        releaseIndex(data, each);
    }
    std::erase_if(data.clips, [&](const std::shared_ptr<Clip>& clip) {
        return !clip->channels.empty() &&
               std::ranges::none_of(clip->channels, [&](const Channel& channel) { return data.holds(channel.target); });
    });
    data.structureChanged();
}

void Scene::clear() {
    SceneData::of(*this).clips.clear();
    for (const Node root : roots()) {
        remove(root);
    }
}

std::size_t Scene::size() const {
    const SceneData& data = SceneData::of(*this);
    return data.generations.size() - 1 - data.freeIndices.size();
}

bool Scene::contains(Node node) const {
    return SceneData::of(*this).holds(node);
}

std::size_t Scene::depth() const {
    std::size_t deepest = 0;
    SceneData::of(*this).tree.walk(detail::world, [&](Index, std::size_t depth) {
        deepest = std::max(deepest, depth);
        return true;
    });
    return deepest;
}

std::vector<Node> Scene::roots() const {
    return SceneData::of(*this).childrenOf(detail::world);
}

std::vector<Node> Scene::nodes() const {
    SceneData& data = SceneData::of(*this);
    return data.handles(data.tree.subtree(detail::world));
}

Node Scene::find(std::string_view name) const {
    SceneData& data = SceneData::of(*this);
    Index found = detail::world;
    data.tree.walk(detail::world, [&](Index node, std::size_t) {
        if (found == detail::world && data.contents[node].name == name) {
            found = node;
        }
        return found == detail::world;
    });
    return data.handle(found);
}

std::uint64_t Scene::structureRevision() const {
    return SceneData::of(*this).structureRevision;
}

void Scene::setRotations(std::span<const Node> nodes, std::span<const glm::quat> rotations) {
    SceneData& data = SceneData::of(*this);
    if (!simd::areRotations(rotations)) {
        throw Error("a rotation is zero or not finite; it must be a unit quaternion");
    }
    setEach(data, nodes, rotations, &Transform::rotation, Property::Rotation,
            [&](Index node, const glm::quat& rotation) { data.transforms.setRotation(node, rotation); });
}

void Scene::setPositions(std::span<const Node> nodes, std::span<const glm::vec3> positions) {
    SceneData& data = SceneData::of(*this);
    for (const glm::vec3& position : positions) {
        requireFinite(position, "a position");
    }
    setEach(data, nodes, positions, &Transform::position, Property::Position,
            [&](Index node, const glm::vec3& position) { data.transforms.setPosition(node, position); });
}

std::size_t Scene::update() const {
    return SceneData::of(*this).transforms.update();
}

} // namespace twofold
