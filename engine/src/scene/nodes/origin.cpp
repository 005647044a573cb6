#include "scene/nodes/origin.hpp"

#include <twofold/scene/mesh.hpp>

#include "math/finite.hpp"

#include <limits>
#include <ranges>

namespace twofold::detail {
namespace {

/// A sphere around a model's geometry, in double precision.
struct Extent {
    glm::dvec3 center{0};
    /// 0 without geometry.
    double diagonal = 0;

    /// Whether floats that count from `point` are too coarse for the geometry.
    [[nodiscard]] bool isFarFrom(const glm::dvec3& point) const {
        return diagonal > 0 && glm::distance(point, center) * std::numeric_limits<float>::epsilon() > 1e-4 * diagonal;
    }
};

/// By the meshes' boxes, so that it costs the nodes and not the vertices.
Extent extentOf(const Model& model, std::span<const NodeIndex> nodes, std::span<const glm::dmat4> worlds) {
    glm::dvec3 low(std::numeric_limits<double>::infinity());
    glm::dvec3 high = -low;
    const auto include = [&](const Bounds& box, const glm::dmat4& matrix) {
        for (const glm::vec3& corner : box.corners()) {
            const glm::dvec3 point = matrix * glm::dvec4(corner, 1);
            low = glm::min(low, point);
            high = glm::max(high, point);
        }
    };
    for (const NodeIndex index : nodes) {
        const ModelNode& node = model.nodes[index];
        if (!node.mesh || node.mesh->bounds().empty()) {
            continue;
        }
        const ModelSkin* skin = node.skin ? &model.skins[*node.skin] : nullptr;
        const glm::dmat4 world = skin != nullptr && !skin->joints.empty()
                                     ? worlds[skin->joints[0]] * glm::dmat4(skin->inverseBindMatrices[0])
                                     : worlds[index];
        if (node.instances.empty()) {
            include(node.mesh->bounds(), world);
        }
        for (const Transform& instance : node.instances) {
            include(node.mesh->bounds(), world * instance.as<double>().matrix());
        }
    }
    return low.x <= high.x ? Extent{(low + high) / 2.0, glm::distance(low, high)} : Extent{};
}

/// The nodes that may stand anywhere, if their children make up for it: those that carry nothing, that are no joint,
/// and that no clip moves.
std::vector<bool> findPlainGroups(const Model& model) {
    std::vector<bool> plain(model.nodes.size());
    for (std::size_t i = 0; i < plain.size(); ++i) {
        const ModelNode& node = model.nodes[i];
        plain[i] = !node.children.empty() && !node.mesh && !node.camera && !node.light;
    }
    for (const ModelSkin& skin : model.skins) {
        std::ranges::for_each(skin.joints, [&](NodeIndex joint) { plain[joint] = false; });
    }
    for (const ModelClip& clip : model.clips) {
        std::ranges::for_each(clip.channels, [&](const ModelChannel& channel) { plain[channel.target] = false; });
    }
    return plain;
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
struct Move {
    OriginShift shift;
    glm::dvec3 keyOffset;
    /// Those of its present tracks that stand for one of the file's; with nothing, all are the file's own.
    std::shared_ptr<const OriginShift> before{};
};

void applyMoves(SceneData& data, std::unordered_map<Node, Move> moves, std::span<const std::shared_ptr<Clip>> clips) {
    for (const auto& [node, move] : moves) {
        requireFinite(glm::vec3(move.shift.authored.position + move.shift.offset), "a position, less the origin,");
    }
    for (const std::shared_ptr<Clip>& clip : clips) {
        for (Channel& channel : clip->channels) {
            const auto found = channel.property == Property::Position ? moves.find(channel.target) : moves.end();
            if (found == moves.end()) {
                continue;
            }
            Move& move = found->second;
            const auto old = std::exchange(channel.track, shiftedTrack(*channel.track, move.keyOffset));
            if (move.keyOffset == move.shift.offset) {
                move.shift.authoredTracks[channel.track] = old;
            } else if (move.before && move.before->authoredTracks.contains(old)) {
                move.shift.authoredTracks[channel.track] = move.before->authoredTracks.at(old);
            }
        }
    }
    for (auto& [node, move] : moves) {
        node.setPosition(move.shift.authored.position + move.shift.offset);
        data.attachments[data.indexOf(node)].originShift = std::make_shared<const OriginShift>(std::move(move.shift));
    }
}

/// The shift that gives the node its present rest pose. `keepsPivot` is false for a node that is no longer a plain
/// group.
OriginShift presentShift(const SceneData& data, Node node, const glm::dvec3& parentPivot, bool keepsPivot) {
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
        shift.turnedPivot = known->turnedPivot;
        if (transform != known->authored) {
            transform.rotation = glm::normalize(transform.rotation);
            shift.turnedPivot = glm::dmat3(transform.matrix()) * shift.pivot;
        }
    }
    shift.offset = shift.turnedPivot - parentPivot;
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
    const Extent extent = extentOf(model, nodes, worlds);
    if (current && !extent.isFarFrom(*current)) {
        return current;
    }
    if (!extent.isFarFrom(glm::dvec3(0))) {
        // A far group can bring far children back, which floats cannot follow either.
        const auto isFarGroup = [&](NodeIndex node) {
            return !model.nodes[node].children.empty() && extent.isFarFrom(worlds[node][3]);
        };
        return current || std::ranges::any_of(nodes, isFarGroup) ? std::optional(glm::dvec3(0)) : std::nullopt;
    }
    // The highest node that stands by the geometry is where the model's author would have had the origin.
    const auto anchor = std::ranges::find_if(nodes, [&](NodeIndex node) {
        return glm::distance(glm::dvec3(worlds[node][3]), extent.center) <= 4 * extent.diagonal;
    });
    return anchor != nodes.end() ? glm::dvec3(worlds[*anchor][3]) : glm::dvec3(glm::vec3(extent.center));
}

void shiftToOrigin(SceneData& data, const Model& model, const Placement& placed) {
    const glm::dvec3 origin = data.origin.value_or(glm::dvec3(0));
    const std::vector<NodeIndex> nodes = model.depthFirst(model.roots());
    const std::vector<glm::dmat4> worlds = model.worldMatrices();
    const std::vector<std::optional<NodeIndex>> parents = model.parents();
    const std::vector<bool> isPlainGroup = findPlainGroups(model);
    const Extent extent = extentOf(model, nodes, worlds);
    const double farFromGeometry = 16 * (glm::distance(extent.center, origin) + extent.diagonal);

    std::vector<glm::dvec3> pivots(model.nodes.size(), glm::dvec3(0));
    std::unordered_map<Node, Move> moves;
    for (const NodeIndex node : nodes) {
        const glm::dvec3 toOrigin = origin - glm::dvec3(worlds[node][3]);
        if (isPlainGroup[node] && extent.diagonal > 0 && glm::length(toOrigin) > farFromGeometry) {
            const glm::dvec3 pivot = glm::inverse(glm::dmat3(worlds[node])) * toOrigin;
            pivots[node] = isFinite(glm::vec3(pivot)) ? pivot : glm::dvec3(0);
        }
        const DTransform& authored = model.nodes[node].transform;
        const glm::dvec3 turnedPivot = glm::dmat3(model.localMatrix(authored)) * pivots[node];
        const std::optional<NodeIndex> parent = parents[node];
        const glm::dvec3 offset = turnedPivot - (parent ? pivots[*parent] : origin);
        if (offset != glm::dvec3(0) || pivots[node] != glm::dvec3(0)) {
            moves[placed.nodes[node]] = {{authored, pivots[node], turnedPivot, offset}, offset};
        }
    }
    applyMoves(data, std::move(moves), std::span(data.clips).last(placed.clips.size()));
}

void shiftToFile(SceneData& data, Snapshot& taken) {
    Model& model = taken.model;
    std::unordered_map<NodeIndex, std::vector<ModelChannel*>> positionChannels;
    for (ModelClip& clip : model.clips) {
        for (ModelChannel& channel : clip.channels) {
            if (channel.property == Property::Position) {
                positionChannels[channel.target].push_back(&channel);
            }
        }
    }
    const std::vector<std::optional<NodeIndex>> parents = model.parents();
    std::vector<bool> keepsPivot = findPlainGroups(model);
    std::vector<glm::dvec3> pivots(model.nodes.size(), glm::dvec3(0));
    for (const NodeIndex index : model.depthFirst(model.roots())) {
        const Node node = taken.placement.nodes[index];
        const std::optional<NodeIndex> parent = parents[index];
        const glm::dvec3 parentPivot = parent ? pivots[*parent] : data.origin.value_or(glm::dvec3(0));
        const OriginShift* known = node ? data.attachmentsOf(data.indexOf(node)).originShift.get() : nullptr;
        if (!node || (known == nullptr && parentPivot == glm::dvec3(0))) {
            model.nodes[index].transform.position += parentPivot;
            continue;
        }
        const OriginShift shift = presentShift(data, node, parentPivot, keepsPivot[index]);
        pivots[index] = shift.pivot;
        if (restoreTracks(positionChannels[index], known, shift.offset)) {
            model.nodes[index].transform = shift.authored;
        } else if (shift.offset != glm::dvec3(0)) {
            // Keys are floats too, so new ones stay as they are, under a node that holds the offset.
            std::vector<NodeIndex>& siblings = parent ? model.nodes[*parent].children : model.scenes[0];
            std::ranges::replace(siblings, index, static_cast<NodeIndex>(model.nodes.size()));
            model.nodes.push_back({.children = {index}, .transform = {.position = -shift.offset}});
            taken.placement.nodes.emplace_back();
        }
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
        std::unordered_map<Node, detail::Move> moves;
        for (const Node root : roots()) {
            detail::OriginShift shift = detail::presentShift(data, root, before, true);
            shift.offset = shift.turnedPivot - origin;
            moves[root] = {shift, before - origin, data.attachmentsOf(data.indexOf(root)).originShift};
        }
        data.resetPose();
        detail::applyMoves(data, std::move(moves), data.clips);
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
