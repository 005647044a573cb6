// A joint of the target is to turn in the world as its match does. With the rest rotations in the world of the two
// joints, Ws and Wt, and of their parents, Ps and Pt, a key q becomes Pt⁻¹·Ps·q·Ws⁻¹·Wt. That is linear in q, so every
// key and tangent is converted as it is, and nothing is resampled.

#include <twofold/scene/animation/retarget.hpp>

#include "math/finite.hpp"
#include "math/rotation.hpp"
#include "scene/animation/shortest_arc.hpp"
#include "scene/assets/find_named.hpp"

#include <numbers>
#include <set>

namespace twofold {
namespace {

/// A model's rest pose in the world.
struct RestSkeleton {
    explicit RestSkeleton(const Model& of)
        : model(&of), order(of.depthFirst(of.roots())), parents(of.parents()), locals(of.transforms()),
          matrices(of.nodes.size()), rotations(of.nodes.size()) {
        update();
    }

    [[nodiscard]] glm::dmat4 parentMatrix(NodeIndex node) const {
        const std::optional<NodeIndex> parent = parents[node];
        return parent ? matrices[*parent] : glm::mat4_cast(facing);
    }
    [[nodiscard]] glm::dquat parentRotation(NodeIndex node) const {
        const std::optional<NodeIndex> parent = parents[node];
        return parent ? rotations[*parent] : facing;
    }
    [[nodiscard]] glm::dvec3 position(NodeIndex node) const { return matrices[node][3]; }

    void update(NodeIndex node) {
        matrices[node] = parentMatrix(node) * locals[node].matrix();
        rotations[node] = parentRotation(node) * normalized(locals[node].rotation);
    }
    void update() {
        std::ranges::for_each(order, [&](NodeIndex node) { update(node); });
    }

    const Model* model;
    std::vector<NodeIndex> order;
    std::vector<std::optional<NodeIndex>> parents;
    std::vector<DTransform> locals;
    std::vector<glm::dmat4> matrices;
    std::vector<glm::dquat> rotations;
    glm::dquat facing{1, 0, 0, 0};
};

/// The source's node for each of the target's that has one.
using JointMatches = std::map<NodeIndex, NodeIndex>;

std::string_view withoutPrefix(std::string_view name) {
    return name.substr(name.rfind(':') + 1);
}

/// The first node of each name. A skinned mesh may have a joint's name, and its own transform does nothing.
std::map<std::string_view, NodeIndex> jointsByName(const RestSkeleton& skeleton) {
    std::map<std::string_view, NodeIndex> joints;
    for (const NodeIndex node : skeleton.order) {
        if (const ModelNode& joint = skeleton.model->nodes[node]; !joint.skin && !joint.name.empty()) {
            joints.try_emplace(withoutPrefix(joint.name), node);
        }
    }
    return joints;
}

JointMatches matchJoints(const RestSkeleton& from, const RestSkeleton& to, const RetargetOptions& options) {
    auto sources = jointsByName(from);
    auto targets = jointsByName(to);
    JointMatches matches;
    for (const auto& [sourceName, targetName] : options.names) {
        const auto source = sources.extract(withoutPrefix(sourceName));
        const auto target = targets.extract(withoutPrefix(targetName));
        if (!source || !target) {
            throw Error(fmt::format("the {} has no joint \"{}\", or RetargetOptions::names pairs it twice",
                                    source ? "target" : "source", source ? targetName : sourceName));
        }
        matches[target.mapped()] = source.mapped();
    }
    for (const auto& [name, node] : targets) {
        if (const auto source = sources.find(name); source != sources.end()) {
            matches[node] = source->second;
        }
    }
    return matches;
}

/// Turns the source by the quarter turns that best line it up with the target, and returns the target's relative size.
double fitSkeleton(RestSkeleton& from, const RestSkeleton& to, const JointMatches& matches) {
    glm::dvec3 fromCenter(0);
    glm::dvec3 toCenter(0);
    for (const auto& [node, match] : matches) {
        fromCenter += from.position(match) / static_cast<double>(matches.size());
        toCenter += to.position(node) / static_cast<double>(matches.size());
    }
    glm::dvec2 turn(0);
    glm::dvec2 spreads(0);
    for (const auto& [node, match] : matches) {
        const glm::dvec3 a = from.position(match) - fromCenter;
        const glm::dvec3 b = to.position(node) - toCenter;
        turn += glm::dvec2(a.x * b.x + a.z * b.z, a.z * b.x - a.x * b.z);
        spreads += glm::dvec2(glm::length(a), glm::length(b)) / static_cast<double>(matches.size());
    }
    // A skeleton that is nearly a vertical line faces no way.
    if (constexpr double quarter = std::numbers::pi / 2; glm::length(turn) > 0.05 * spreads.x * spreads.y) {
        from.facing = glm::angleAxis(std::round(std::atan2(turn.y, turn.x) / quarter) * quarter, glm::dvec3(0, 1, 0));
        from.update();
    }
    // The hips are the first joint that is clear of the ground.
    for (const NodeIndex node : to.order) {
        if (const auto match = matches.find(node); match != matches.end() &&
                                                   from.position(match->second).y > 0.2 * spreads.x &&
                                                   to.position(node).y > 0.2 * spreads.y) {
            return to.position(node).y / from.position(match->second).y;
        }
    }
    return spreads.x > 0 && spreads.y > 0 ? spreads.y / spreads.x : 1;
}

/// Points each bone of a limb as the source's points. A limb is a chain of single joints below a branch. Returns the
/// joints that it turned.
std::set<NodeIndex> alignLimbs(const RestSkeleton& from, RestSkeleton& to, const JointMatches& matches) {
    std::set<NodeIndex> aligned;
    std::vector<bool> isInLimb(to.locals.size());
    for (const NodeIndex node : to.order) {
        to.update(node);
        std::vector<NodeIndex> joints;
        for (const NodeIndex child : to.model->nodes[node].children) {
            if (matches.contains(child) && !to.model->nodes[child].mesh) {
                joints.push_back(child);
            }
        }
        for (const NodeIndex child : to.model->nodes[node].children) {
            isInLimb[child] = isInLimb[node] || joints.size() > 1;
        }
        if (!isInLimb[node] || joints.size() != 1 || !matches.contains(node)) {
            continue;
        }
        const glm::dvec3 own = glm::dmat3(to.matrices[node]) * to.locals[joints[0]].position;
        const glm::dvec3 wanted = from.position(matches.at(joints[0])) - from.position(matches.at(node));
        // A bone that is only rounding has no direction.
        if (std::min(glm::length(own) / glm::length(to.position(node)),
                     glm::length(wanted) / glm::length(from.position(matches.at(node)))) > 1e-4) {
            to.locals[node].rotation =
                glm::conjugate(to.parentRotation(node)) * shortestArc(own, wanted) * to.rotations[node];
            to.update(node);
            aligned.insert(node);
        }
    }
    return aligned;
}

/// Applies `linear` to each value and tangent, and adds `offset` to each value.
template <class Linear>
std::shared_ptr<const Track> mapKeys(const Track& track, const glm::dvec4& offset, Linear linear) {
    std::vector<float> values(track.values().begin(), track.values().end());
    const auto width = static_cast<int>(track.width());
    for (std::size_t key = 0; key * track.width() < values.size(); ++key) {
        float* const numbers = &values[key * track.width()];
        const bool isTangent = track.interpolation() == Interpolation::Cubic && key % 3 != 1;
        const glm::dvec4 mapped = linear(glm::dvec4(numbers[0], numbers[1], numbers[2], width == 4 ? numbers[3] : 0));
        for (int i = 0; i < width; ++i) {
            numbers[i] = static_cast<float>(mapped[i] + (isTangent ? 0 : offset[i]));
        }
    }
    return std::make_shared<const Track>(std::vector(track.times().begin(), track.times().end()), std::move(values),
                                         track.interpolation());
}

std::shared_ptr<const Track> retargetTrack(const ModelChannel& channel, const RestSkeleton& from,
                                           const RestSkeleton& to, NodeIndex node, double size) {
    const NodeIndex match = channel.target;
    const glm::dquat before = glm::conjugate(to.parentRotation(node)) * from.parentRotation(match);
    const glm::dquat after = glm::conjugate(from.rotations[match]) * to.rotations[node];
    if (channel.property == Property::Rotation) {
        return mapKeys(*channel.track, glm::dvec4(0), [&](const glm::dvec4& key) {
            const glm::dquat rotation = before * glm::dquat(key.w, key.x, key.y, key.z) * after;
            return glm::dvec4(rotation.x, rotation.y, rotation.z, rotation.w);
        });
    }
    // Positions and scales keep their change from rest, along the target's axes.
    const auto part = channel.property == Property::Position ? &DTransform::position : &DTransform::scale;
    glm::dmat3 linear = glm::inverse(glm::dmat3(to.parentMatrix(node))) * glm::dmat3(from.parentMatrix(match)) * size;
    if (channel.property == Property::Scale) {
        const glm::dmat3 axes = glm::mat3_cast(glm::conjugate(after));
        linear = glm::matrixCompMult(glm::matrixCompMult(axes, axes),
                                     glm::outerProduct(to.locals[node].scale, 1.0 / from.locals[match].scale));
    }
    linear = isFinite(linear) ? linear : glm::dmat3(0); // a joint that is scaled flat stays at rest
    return mapKeys(*channel.track, glm::dvec4(to.locals[node].*part - linear * (from.locals[match].*part), 0),
                   [&](const glm::dvec4& key) { return glm::dvec4(linear * glm::dvec3(key), 0); });
}

} // namespace

ModelClip retarget(const Model& source, std::string_view clip, const Model& target, const RetargetOptions& options) {
    source.validate();
    target.validate();
    const ModelClip& original = findNamed(source.clips, &ModelClip::name, "clip", clip);
    RestSkeleton from(source);
    RestSkeleton to(target);
    const JointMatches matches = matchJoints(from, to, options);
    const double size = fitSkeleton(from, to, matches);
    std::set<NodeIndex> unkeyed = options.alignLimbs ? alignLimbs(from, to, matches) : std::set<NodeIndex>();

    std::map<NodeIndex, NodeIndex> targets;
    for (const auto& [node, match] : matches) {
        targets[match] = node;
    }
    ModelClip result{.name = original.name};
    for (const ModelChannel& channel : original.channels) {
        if (const auto found = targets.find(channel.target);
            found != targets.end() && channel.property != Property::MorphWeights) {
            const NodeIndex node = found->second;
            result.channels.push_back({node, channel.property, retargetTrack(channel, from, to, node, size)});
            if (channel.property == Property::Rotation) {
                unkeyed.erase(node);
            }
        }
    }
    if (result.channels.empty()) {
        throw Error(fmt::format("the clip \"{}\" moves no joint whose name the target has; pair the joints' names in "
                                "RetargetOptions::names",
                                clip));
    }
    for (const NodeIndex node : unkeyed) {
        const glm::quat held(to.locals[node].rotation);
        result.channels.push_back(
            {node, Property::Rotation, std::make_shared<const Track>(Track({0}, {held.x, held.y, held.z, held.w}))});
    }
    return result;
}

} // namespace twofold
