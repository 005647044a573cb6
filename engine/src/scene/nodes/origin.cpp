#include "scene/nodes/origin.hpp"

#include <twofold/scene/mesh.hpp>

#include "math/double_bounds.hpp"
#include "math/finite.hpp"
#include "math/norms.hpp"
#include "scene/animation/channels.hpp"

#include <limits>
#include <ranges>
#include <set>

namespace twofold::detail {
namespace {

/// Whether floats that count from `point` are too coarse for the geometry.
bool isFarFrom(const DBounds& geometry, const glm::dvec3& point) {
    const double spacing = glm::distance(point, geometry.center()) * std::numeric_limits<float>::epsilon();
    return geometry.diagonal() > 0 && spacing > 1e-4 * geometry.diagonal();
}

/// The box around what is visible, or if nothing is, around what is hidden. It goes by the meshes' boxes, so that it
/// costs the nodes and not the vertices. `nodes` has parents first.
DBounds geometryBounds(const Model& model, std::span<const NodeIndex> nodes, std::span<const glm::dmat4> worlds) {
    DBounds visible;
    DBounds hidden;
    std::vector<bool> isHidden(model.nodes.size());
    for (const NodeIndex index : nodes) {
        const ModelNode& node = model.nodes[index];
        isHidden[index] = isHidden[index] || !node.visible;
        std::ranges::for_each(node.children, [&](NodeIndex child) { isHidden[child] = isHidden[index]; });
        if (!node.mesh || node.mesh->bounds().empty()) {
            continue;
        }
        const auto include = [&](const glm::dmat4& matrix) {
            for (const glm::vec3& corner : node.mesh->bounds().corners()) {
                (isHidden[index] ? hidden : visible).include(glm::dvec3(matrix * glm::dvec4(corner, 1)));
            }
        };
        const ModelSkin* skin = node.skin ? &model.skins[*node.skin] : nullptr;
        const glm::dmat4 world = skin != nullptr && !skin->joints.empty()
                                     ? worlds[skin->joints[0]] * glm::dmat4(skin->inverseBindMatrices[0])
                                     : worlds[index];
        if (node.instances.empty()) {
            include(world);
        }
        for (const Transform& instance : node.instances) {
            include(world * instance.as<double>().matrix());
        }
    }
    return visible.empty() ? hidden : visible;
}

/// Whether the channel takes the node from its rest rotation or scale. Exporters key many a node that stands still.
bool rotatesOrScales(const ModelChannel& channel, const DTransform& rest) {
    const auto differsAt = [&, atRest = glm::dmat3(rest.matrix())](float time) {
        DTransform posed = rest;
        applyTrack(*channel.track, channel.property, time, posed);
        return frobeniusNorm(glm::dmat3(posed.matrix()) - atRest) > 1e-6 * frobeniusNorm(atRest);
    };
    return (channel.property == Property::Rotation || channel.property == Property::Scale) &&
           (channel.track->interpolation() == Interpolation::Cubic ||
            std::ranges::any_of(channel.track->times(), differsAt));
}

/// The nodes that may stand anywhere, if their children make up for it: those that carry nothing with a position, that
/// are no joint, and that no clip rotates or scales.
std::vector<bool> findMovableNodes(const Model& model) {
    std::vector<bool> movable(model.nodes.size());
    for (std::size_t i = 0; i < movable.size(); ++i) {
        const ModelNode& node = model.nodes[i];
        movable[i] = !node.mesh && !node.camera && (!node.light || node.light->type == LightType::Directional);
    }
    for (const ModelSkin& skin : model.skins) {
        std::ranges::for_each(skin.joints, [&](NodeIndex joint) { movable[joint] = false; });
    }
    for (const ModelClip& clip : model.clips) {
        for (const ModelChannel& channel : clip.channels) {
            const NodeIndex node = channel.target;
            movable[node] = movable[node] && !rotatesOrScales(channel, model.nodes[node].transform);
        }
    }
    return movable;
}

std::shared_ptr<const Track> shiftedTrack(const Track& track, const glm::dvec3& offset) {
    std::vector<float> values(track.values().begin(), track.values().end());
    const bool cubic = track.interpolation() == Interpolation::Cubic;
    for (std::size_t key = cubic ? 3 : 0; key < values.size(); key += cubic ? 9 : 3) {
        for (int axis = 0; axis < 3; ++axis) {
            float& value = values[key + static_cast<std::size_t>(axis)];
            value = static_cast<float>(value + offset[axis]);
        }
    }
    return std::make_shared<const Track>(std::vector(track.times().begin(), track.times().end()), std::move(values),
                                         track.interpolation());
}

/// A node's new shift, and how far that moves the position keys that it has now.
struct ShiftChange {
    OriginShift shift;
    glm::dvec3 keyOffset;
    /// Those of its present tracks that stand for one of the file's; with nothing, all are the file's own.
    std::shared_ptr<const OriginShift> before{};
};

void applyShifts(SceneData& data, std::unordered_map<Node, ShiftChange> changes) {
    std::vector<Node> nodes;
    for (const auto& [node, change] : changes) {
        requireFinite(glm::vec3(change.shift.authored.position + change.shift.offset), "a position, less the origin,");
        nodes.push_back(node);
    }
    for (const ClipId id : data.clips.animating(nodes)) {
        std::vector<Channel> channels = data.clips.at(id).channels;
        for (Channel& channel : channels) {
            const auto found = channel.property == Property::Position ? changes.find(channel.target) : changes.end();
            if (found == changes.end()) {
                continue;
            }
            ShiftChange& change = found->second;
            const auto old = std::exchange(channel.track, shiftedTrack(*channel.track, change.keyOffset));
            if (change.keyOffset == change.shift.offset) {
                change.shift.authoredTracks[channel.track] = old;
            } else if (change.before && change.before->authoredTracks.contains(old)) {
                change.shift.authoredTracks[channel.track] = change.before->authoredTracks.at(old);
            }
        }
        data.clips.setChannels(id, std::move(channels));
    }
    for (auto& [node, change] : changes) {
        node.setPosition(change.shift.authored.position + change.shift.offset);
        data.attachments[data.indexOf(node)].originShift = std::make_shared<const OriginShift>(std::move(change.shift));
    }
}

/// The shift that gives the node its present rest pose. `keepsPivot` is false for a node that is no longer
/// movable.
OriginShift currentShift(const SceneData& data, Node node, const glm::dvec3& parentPivot, bool keepsPivot) {
    const std::shared_ptr<const OriginShift>& known = data.attachmentsOf(data.indexOf(node)).originShift;
    const Transform rest = node.restTransform();
    OriginShift shift{.authored = rest.as<double>()};
    DTransform& transform = shift.authored;
    if (known) {
        restorePrecision(transform, known->authored);
        transform.position = known->authored.position;
    }
    if (known && keepsPivot && known->pivot != glm::dvec3(0)) {
        shift.pivot = known->pivot;
        shift.pivotInParent = known->pivotInParent;
        if (transform != known->authored) {
            transform.rotation = glm::normalize(transform.rotation);
            shift.pivotInParent = glm::dmat3(transform.matrix()) * shift.pivot;
        }
    }
    shift.offset = shift.pivotInParent - parentPivot;
    for (int axis = 0; axis < 3; ++axis) {
        const bool isUnedited =
            known && shift.offset[axis] == known->offset[axis] &&
            rest.position[axis] == static_cast<float>(transform.position[axis] + shift.offset[axis]);
        transform.position[axis] = isUnedited ? transform.position[axis] : rest.position[axis] - shift.offset[axis];
    }
    return shift;
}

/// Gives the channels the file's own tracks, if each has one.
bool restoreTracks(std::span<ModelChannel* const> channels, const OriginShift* known, const glm::dvec3& offset) {
    const auto isKnown = [&](const ModelChannel* channel) {
        return known != nullptr && known->offset == offset && known->authoredTracks.contains(channel->track);
    };
    if (!std::ranges::all_of(channels, isKnown)) {
        return false;
    }
    for (ModelChannel* channel : channels) {
        channel->track = known->authoredTracks.at(channel->track);
    }
    return true;
}

} // namespace

void restorePrecision(DTransform& transform, const DTransform& authored) {
    const DTransform rounded = authored.as<float>().as<double>();
    transform.position =
        glm::mix(transform.position, authored.position, glm::equal(transform.position, rounded.position));
    transform.scale = glm::mix(transform.scale, authored.scale, glm::equal(transform.scale, rounded.scale));
    for (const auto turn : {&DTransform::rotation, &DTransform::scaleOrientation}) {
        transform.*turn = transform.*turn == rounded.*turn ? authored.*turn : transform.*turn;
    }
}

std::optional<glm::dvec3> chooseOrigin(const Model& model, const std::optional<Moment>& moment,
                                       const std::optional<glm::dvec3>& current) {
    model.validate();
    const std::vector<NodeIndex> nodes = model.depthFirst(model.roots());
    const std::vector<glm::dmat4> worlds = model.worldMatrices(moment);
    const DBounds geometry = geometryBounds(model, nodes, worlds);
    if (current && !isFarFrom(geometry, *current)) {
        return current;
    }
    if (!isFarFrom(geometry, glm::dvec3(0))) {
        // A far group can bring far children back, which floats cannot follow either.
        const auto isFarGroup = [&](NodeIndex node) {
            return !model.nodes[node].children.empty() && isFarFrom(geometry, worlds[node][3]);
        };
        return current || std::ranges::any_of(nodes, isFarGroup) ? std::optional(glm::dvec3(0)) : std::nullopt;
    }
    // The highest node that stands by the geometry is where the model's author would have had the origin.
    const auto anchor = std::ranges::find_if(nodes, [&](NodeIndex node) {
        return glm::distance(glm::dvec3(worlds[node][3]), geometry.center()) <= 4 * geometry.diagonal();
    });
    return anchor != nodes.end() ? glm::dvec3(worlds[*anchor][3]) : glm::dvec3(glm::vec3(geometry.center()));
}

void shiftToOrigin(SceneData& data, const Model& model, const Placement& placed) {
    const glm::dvec3 origin = data.origin.value_or(glm::dvec3(0));
    const std::vector<NodeIndex> nodes = model.depthFirst(model.roots());
    const std::vector<glm::dmat4> worlds = model.worldMatrices();
    const std::vector<std::optional<NodeIndex>> parents = model.parents();
    const std::vector<bool> isMovable = findMovableNodes(model);
    const DBounds geometry = geometryBounds(model, nodes, worlds);
    const double farFromGeometry = 16 * (glm::distance(geometry.center(), origin) + geometry.diagonal());

    std::vector<glm::dvec3> pivots(model.nodes.size(), glm::dvec3(0));
    std::unordered_map<Node, ShiftChange> changes;
    for (const NodeIndex node : nodes) {
        const glm::dvec3 toOrigin = origin - glm::dvec3(worlds[node][3]);
        if (isMovable[node] && !model.nodes[node].children.empty() && geometry.diagonal() > 0 &&
            glm::length(toOrigin) > farFromGeometry) {
            const glm::dvec3 pivot = glm::inverse(glm::dmat3(worlds[node])) * toOrigin;
            pivots[node] = isFinite(glm::vec3(pivot)) ? pivot : glm::dvec3(0);
        }
        const DTransform& authored = model.nodes[node].transform;
        const glm::dvec3 pivotInParent = glm::dmat3(model.localMatrix(authored)) * pivots[node];
        const std::optional<NodeIndex> parent = parents[node];
        const glm::dvec3 offset = pivotInParent - (parent ? pivots[*parent] : origin);
        if (offset != glm::dvec3(0) || pivots[node] != glm::dvec3(0)) {
            changes[placed.nodes[node]] = {{authored, pivots[node], pivotInParent, offset}, offset};
        }
    }
    applyShifts(data, std::move(changes));
}

void shiftToFile(SceneData& data, Snapshot& taken) {
    Model& model = taken.model;
    const auto knownShift = [&](NodeIndex index) {
        const Node node = taken.placement.nodes[index];
        return node ? data.attachmentsOf(data.indexOf(node)).originShift.get() : nullptr;
    };
    const std::vector<std::optional<NodeIndex>> parents = model.parents();
    std::vector<bool> keepsPivot = findMovableNodes(model);
    std::unordered_map<NodeIndex, std::vector<ModelChannel*>> positionChannels;
    for (ModelClip& clip : model.clips) {
        for (ModelChannel& channel : clip.channels) {
            if (channel.property != Property::Position) {
                continue;
            }
            positionChannels[channel.target].push_back(&channel);
            // New keys are small numbers only if their parent stays where the scene has it.
            const OriginShift* known = knownShift(channel.target);
            if (const std::optional<NodeIndex> parent = parents[channel.target];
                parent && (known == nullptr || !known->authoredTracks.contains(channel.track))) {
                keepsPivot[*parent] = false;
            }
        }
    }

    const glm::dvec3 origin = data.origin.value_or(glm::dvec3(0));
    std::vector<glm::dvec3> pivots(model.nodes.size(), glm::dvec3(0));
    std::map<std::optional<NodeIndex>, std::set<NodeIndex>> keyedChildren;
    for (const NodeIndex index : model.depthFirst(model.roots())) {
        const Node node = taken.placement.nodes[index];
        const std::optional<NodeIndex> parent = parents[index];
        const glm::dvec3 parentPivot = parent ? pivots[*parent] : origin;
        if (!node || (knownShift(index) == nullptr && parentPivot == glm::dvec3(0))) {
            model.nodes[index].transform.position += parentPivot;
            continue;
        }
        const OriginShift shift = currentShift(data, node, parentPivot, keepsPivot[index]);
        if (restoreTracks(positionChannels[index], knownShift(index), shift.offset)) {
            model.nodes[index].transform = shift.authored;
            pivots[index] = shift.pivot;
        } else if (parentPivot != glm::dvec3(0)) {
            keyedChildren[parent].insert(index);
        }
    }
    // Keys are floats too, so new ones stay as they are, under a node that holds the offset for all such siblings.
    for (const auto& [parent, keyed] : keyedChildren) {
        std::vector<NodeIndex>& siblings = parent ? model.nodes[*parent].children : model.scenes[0];
        std::erase_if(siblings, [&](NodeIndex sibling) { return keyed.contains(sibling); });
        siblings.push_back(static_cast<NodeIndex>(model.nodes.size()));
        model.nodes.push_back(
            {.children = {keyed.begin(), keyed.end()}, .transform = {.position = parent ? pivots[*parent] : origin}});
        taken.placement.nodes.emplace_back();
    }
}

} // namespace twofold::detail

namespace twofold {

glm::dvec3 Scene::origin() const {
    return detail::SceneData::of(*this).origin.value_or(glm::dvec3(0));
}

void Scene::setOrigin(const glm::dvec3& origin) {
    requireFinite(glm::vec3(origin), "the origin");
    detail::SceneData& data = detail::SceneData::of(*this);
    if (const glm::dvec3 before = this->origin(); origin != before) {
        std::unordered_map<Node, detail::ShiftChange> changes;
        for (const Node root : roots()) {
            detail::OriginShift shift = detail::currentShift(data, root, before, true);
            shift.offset = shift.pivotInParent - origin;
            changes[root] = {shift, before - origin, data.attachmentsOf(data.indexOf(root)).originShift};
        }
        data.resetPose();
        detail::applyShifts(data, std::move(changes));
        ++data.identity.epoch;
    }
    data.origin = origin;
}

void Scene::fitOrigin(const Model& model, const std::optional<Moment>& moment) {
    if (const auto origin = detail::chooseOrigin(model, moment, detail::SceneData::of(*this).origin)) {
        setOrigin(*origin);
    }
}

} // namespace twofold
