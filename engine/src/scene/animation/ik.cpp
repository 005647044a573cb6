// Each solver works in the space of the turned joint's parent. There a rotation is rigid, whatever the nodes above do,
// and an affine map keeps a point on its line and on its side of a plane. So what is exact there is exact in the world.

#include <twofold/scene/animation/ik.hpp>

#include "math/finite.hpp"
#include "math/rotation.hpp"
#include "scene/animation/posing.hpp"
#include "scene/animation/shortest_arc.hpp"

namespace twofold {
namespace {

/// From the space of `node` to that of `ancestor`.
glm::dmat4 matrixUpTo(Node node, Node ancestor) {
    glm::dmat4 matrix(1);
    for (; node != ancestor; node = node.parent()) {
        matrix = node.transform().as<double>().matrix() * matrix;
    }
    return matrix;
}

glm::dmat4 worldToParentOf(Node joint) {
    const detail::SceneData& data = detail::SceneData::of(joint);
    return data.exactInverse(data.tree.parent(data.indexOf(joint)));
}

/// Takes the shortest arc from `from` to `to`, and then twists about `to` until `side` is turned towards `pole`.
glm::dquat swingAndTwist(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& side, const glm::dvec3& pole) {
    const glm::dquat swing = shortestArc(from, to, side);
    if (areParallel(from, side) || areParallel(to, pole)) {
        return swing;
    }
    return shortestArc(glm::cross(to, swing * side), glm::cross(to, pole), to) * swing;
}

/// Turns a joint by a share of a rotation in its parent's space.
void turnJoint(Node joint, const glm::dquat& turn, double share) {
    if (share <= 0) {
        return;
    }
    detail::SceneData& data = detail::SceneData::of(joint);
    const glm::dquat part = slerpShortest({1, 0, 0, 0}, turn, std::min(share, 1.0));
    const glm::quat rotation(part * normalized(glm::dquat(joint.rotation())));
    detail::markPosed(data, data.indexOf(joint), detail::bitOf(Property::Rotation));
    data.transforms.setRotation(data.indexOf(joint), rotation);
}

} // namespace

bool solveTwoBoneIk(Node end, const glm::vec3& target, const TwoBoneIkOptions& options) {
    requireFinite(target, "the target");
    requireFinite(options.pole.value_or(target), "the pole");
    requireFinite(options.weight, "the weight");
    const Node middle = options.middle != Node() ? options.middle : end.parent();
    const Node upper = options.upper != Node() || !middle ? options.upper : middle.parent();
    if (!upper || !middle || middle == end || upper == middle || !end.isWithin(middle) || !middle.isWithin(upper)) {
        throw Error("two-bone IK needs a middle joint above \"" + end.name() + "\", and an upper joint above that");
    }

    // In the space of the upper joint's parent, from the upper joint.
    const glm::dmat4 fromWorld = worldToParentOf(upper);
    const glm::dvec3 origin = upper.position();
    const glm::dvec3 goal = glm::dvec3(fromWorld * glm::dvec4(target, 1)) - origin;
    const glm::dvec3 pole =
        options.pole ? glm::dvec3(fromWorld * glm::dvec4(*options.pole, 1)) - origin : glm::dvec3(0);
    const glm::dmat4 fromMiddle = matrixUpTo(middle.parent(), upper.parent());
    const glm::dvec3 knee = glm::dvec3(fromMiddle * glm::dvec4(middle.position(), 1)) - origin;

    // The two bones in the space of the middle joint's parent, where the lower one turns rigidly.
    const glm::dmat3 toUpper(fromMiddle);
    const glm::dvec3 thigh = glm::inverse(toUpper) * knee;
    const glm::dvec3 shin = glm::dvec3(matrixUpTo(end, middle.parent())[3]) - glm::dvec3(middle.position());
    if (!isFinite(thigh) || glm::length(thigh) == 0 || glm::length(shin) == 0) {
        throw Error("a bone above \"" + end.name() + "\" has no length or is scaled flat, so IK cannot bend it");
    }
    // A straight limb has no hinge yet, so it bends away from the pole or towards the target.
    const glm::dvec3 towards =
        areParallel(thigh, shin, 1e-3) ? glm::inverse(toUpper) * (options.pole ? -pole : goal) : shin;
    const glm::dvec3 hinge = perpendicularTo(thigh, towards);
    const glm::dvec3 straight = glm::normalize(thigh) * glm::length(shin);
    const glm::dvec3 across = glm::cross(hinge, straight);
    const auto shinAt = [&](double bend) { return straight * std::cos(bend) + across * std::sin(bend); };
    const auto reachAt = [&](double bend) { return knee + toUpper * shinAt(bend); };

    // The law of cosines fails if the upper joint is scaled unevenly. Bisection does not.
    const double distance = glm::length(goal);
    double least = 0;
    double most = distance < glm::length(reachAt(0)) ? std::numbers::pi : 0;
    while (most - least > 1e-8) {
        const double bend = (least + most) / 2;
        (glm::length(reachAt(bend)) > distance ? least : most) = bend;
    }
    // Unlike the knee's offset, this side of the limb is still defined when the limb is straight.
    const glm::dvec3 reach = reachAt(least);
    const glm::dvec3 kneeSide = glm::cross(reach, glm::cross(knee, toUpper * across));
    turnJoint(middle, shortestArc(shin, shinAt(least), hinge), options.weight);
    turnJoint(upper, swingAndTwist(reach, goal, kneeSide, pole), options.weight);
    return std::abs(glm::length(reach) - distance) <= 1e-5 * glm::length(reachAt(0));
}

void lookAt(Node joint, const glm::vec3& target, const LookAtOptions& options) {
    requireFinite(target, "the target");
    requireFinite(glm::vec2(options.weight, options.maxAngle), "the weight or the largest angle");
    requireFinite(glm::mat3(options.forward, options.up, options.worldUp.value_or(options.up)), "an axis");
    if (options.forward == glm::vec3(0)) {
        throw Error("the forward axis is zero");
    }
    const glm::dmat4 fromWorld = worldToParentOf(joint);
    const glm::dmat4 local = joint.transform().as<double>().matrix();
    const glm::dquat turn = swingAndTwist(glm::dmat3(local) * glm::dvec3(options.forward),
                                          glm::dvec3(fromWorld * glm::dvec4(target, 1) - local[3]),
                                          glm::dmat3(local) * glm::dvec3(options.up),
                                          glm::dmat3(fromWorld) * glm::dvec3(options.worldUp.value_or(glm::vec3(0))));
    const double angle = 2 * std::acos(std::min(std::abs(turn.w), 1.0));
    const double limit = std::max(options.maxAngle, 0.0F);
    turnJoint(joint, turn, std::min(options.weight, 1.0F) * (angle > limit ? limit / angle : 1));
}

} // namespace twofold
