#include "scene/animation/root_motion.hpp"

#include "math/finite.hpp"
#include "math/rotation.hpp"

#include <numbers>

namespace twofold::detail {
namespace {

glm::dvec3 yawed(const glm::dvec3& vector, double yaw) {
    return glm::angleAxis(yaw, glm::dvec3(0, 1, 0)) * vector;
}

YawMotion composed(const YawMotion& first, const YawMotion& second) {
    return {first.translation + yawed(second.translation, first.yaw),
            std::remainder(first.yaw + second.yaw, 2 * std::numbers::pi)};
}

YawMotion inverted(const YawMotion& motion) {
    return {-yawed(motion.translation, -motion.yaw), -motion.yaw};
}

} // namespace

RootTracks::Split RootTracks::at(const RootJoint& root, double time) const {
    const auto poseAt = [&](double when) {
        const glm::dquat key = rotation != nullptr ? rotation->rotationAt(when) : root.rest.rotation;
        return DTransform{position != nullptr ? position->vectorAt(when) : root.rest.position,
                          normalized(isRotation(key) ? key : root.rest.rotation)};
    };
    const DTransform start = poseAt(0);
    const DTransform now = poseAt(time);

    const glm::dvec3 up = glm::normalize(glm::dvec3(root.fromModel[1]));
    const glm::dquat turn = now.rotation * glm::conjugate(start.rotation);
    const double twist =
        root.options.yaw ? 2 * std::atan2(glm::dot(glm::dvec3(turn.x, turn.y, turn.z), up), turn.w) : 0;
    const double yaw = glm::determinant(root.toModel) < 0 ? -twist : twist;

    const glm::dvec3 place = root.toModel * glm::dvec4(now.position, 1);
    glm::dvec3 kept = root.toModel * glm::dvec4(start.position, 1);
    kept.y = root.options.vertical ? kept.y : place.y;
    return {{place - yawed(kept, yaw), yaw},
            {glm::dvec3(root.fromModel * glm::dvec4(kept, 1)), glm::angleAxis(-twist, up) * now.rotation}};
}

YawMotion RootTracks::between(const RootJoint& root, double from, double to, double loops, double duration) const {
    YawMotion total = inverted(at(root, from).motion);
    if (loops != 0) {
        // By repeated squaring, so that a step of any length is quick.
        YawMotion cycle = loops > 0 ? at(root, duration).motion : inverted(at(root, duration).motion);
        for (auto left = static_cast<std::uint64_t>(std::min(std::abs(loops), 1e18)); left != 0; left /= 2) {
            total = left % 2 == 1 ? composed(total, cycle) : total;
            cycle = composed(cycle, cycle);
        }
    }
    return composed(total, at(root, to).motion);
}

} // namespace twofold::detail

void twofold::RootMotion::applyTo(Node node) const {
    requireFinite(yaw, "the yaw");
    node.setPosition(node.localMatrix() * glm::vec4(translation, 1));
    node.yaw(node.scale().x * node.scale().z < 0 ? -yaw : yaw); // a mirror turns the other way
}
