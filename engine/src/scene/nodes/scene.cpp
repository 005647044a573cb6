#include <twofold/scene/scene.hpp>

#include "math/finite.hpp"
#include "scene/animation/pointer_posing.hpp"
#include "scene/nodes/scene_data.hpp"

#include <utility>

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
    data.willEdit(node);
    // Generation 0 marks a free index, so a wrapping count skips it.
    std::uint32_t& last = data.identity.lastGeneration;
    data.generations[node] = last = std::max(last + 1, 1U);
    return node;
}

void releaseIndex(SceneData& data, Index node) {
    data.tree.setLinks(node, {});
    data.generations[node] = 0;
    data.setContents(node, {});
    data.setLabel(node, {});
    data.attachments.erase(node);
    data.rests.erase(node);
    data.restProperties.ofNodes.erase(node);
    data.unrounded.erase(node);
    data.freeIndices.push_back(node);
    data.nodeChanged(node);
}

bool animatesAnything(SceneData& data, const Clip& clip) {
    const auto isLeft = [&](const Channel& channel) { return data.holds(channel.target); };
    const auto isUsed = [&](const PointerChannel& channel) {
        return channel.material ? data.usedMaterials.in(data.contents).contains(channel.material)
                                : data.holds(channel.node);
    };
    return std::ranges::any_of(clip.channels, isLeft) || std::ranges::any_of(clip.pointers, isUsed);
}

bool mayBeReferenced(const SceneData* data) {
    return data != nullptr && (data->identity.lastGeneration != 0 || data->identity.isReferenced);
}

/// Keeps emptied data alive for as long as the data that replaces it.
void retire(std::unique_ptr<SceneData> old, SceneData& successor) {
    old->identity.successor = &successor;
    successor.identity.structureRevision += old->identity.structureRevision;
    SceneData* oldest = &successor;
    while (oldest->identity.predecessor) {
        oldest = oldest->identity.predecessor.get();
    }
    oldest->identity.predecessor = std::move(old);
}

} // namespace

Scene::Scene() : data_(std::make_unique<SceneData>()) {}
Scene::~Scene() = default;
Scene::Scene(Scene&& other) noexcept = default;

Scene& Scene::operator=(Scene&& other) noexcept {
    std::unique_ptr<SceneData> incoming = std::move(other.data_);
    if (!mayBeReferenced(data_.get())) {
        data_ = std::move(incoming);
        return *this;
    }
    data_->reset();
    if (mayBeReferenced(incoming.get())) {
        retire(std::move(data_), *incoming);
        data_ = std::move(incoming);
    } else if (incoming) {
        data_->origin = incoming->origin;
        data_->look = incoming->look;
        for (const auto& [id, clip] : incoming->clips.all()) {
            data_->clips.add(clip);
        }
    }
    return *this;
}

std::shared_ptr<const Look> Scene::look() const {
    return SceneData::of(*this).look;
}

void Scene::setLook(std::shared_ptr<const Look> look) {
    SceneData::of(*this).look = std::move(look);
}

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
    data.attach(node, parent);
    data.transforms.add(node, transform, options.tint);
    data.setContents(node, {std::move(options.mesh), std::move(options.material), options.visible});
    data.setLabel(node, {std::move(options.name), options.userId});
    if (options.camera || options.light) {
        data.attachments[node] = {{.camera = options.camera, .light = options.light}};
    }
    data.nodeChanged(node);
    return data.handle(node);
}

void Scene::reserve(std::size_t nodes) {
    if (nodes >= std::numeric_limits<Index>::max()) {
        throw Error("a scene cannot hold " + std::to_string(nodes) + " nodes");
    }
    SceneData& data = SceneData::of(*this);
    const std::size_t withWorld = nodes + 1;
    data.tree.reserve(withWorld);
    data.transforms.reserve(withWorld);
    data.generations.reserve(withWorld);
    data.contents.reserve(withWorld);
}

void Scene::remove(Node node) {
    SceneData& data = SceneData::of(*this);
    const std::vector<Index> removed = data.tree.subtree(data.indexOf(node));
    const std::vector<detail::ClipId> clips =
        data.clips.all().empty() ? std::vector<detail::ClipId>() : data.clips.animating(data.handles(removed));
    for (const Index each : removed) {
        data.willEdit(each);
    }
    data.detach(removed.front());
    data.transforms.remove(removed);
    for (const Index each : removed) {
        releaseIndex(data, each);
    }
    for (const detail::ClipId id : clips) {
        if (!animatesAnything(data, data.clips.at(id))) {
            resetPointers(data, data.clips.at(id).pointers);
            data.clips.remove(id);
        }
    }
}

void Scene::clear() {
    setLook(nullptr);
    SceneData::of(*this).restProperties.resetMaterials();
    detail::ClipLibrary& clips = SceneData::of(*this).clips;
    while (!clips.all().empty()) {
        clips.remove(clips.all().begin()->first);
    }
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
        if (found == detail::world && data.labelOf(node).name == name) {
            found = node;
        }
        return found == detail::world;
    });
    return data.handle(found);
}

std::uint64_t Scene::structureRevision() const {
    return SceneData::of(*this).identity.structureRevision;
}

std::size_t Scene::update() const {
    return SceneData::of(*this).transforms.update();
}

} // namespace twofold
