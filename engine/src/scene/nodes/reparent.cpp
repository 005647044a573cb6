#include <twofold/scene/scene.hpp>

#include "math/finite.hpp"
#include "scene/nodes/scene_data.hpp"

#include <fmt/format.h>

namespace twofold {
namespace {

using detail::Index;
using detail::SceneData;

void requireNoCycle(const SceneData& data, Node node, Node parent) {
    const Index moving = data.indexOf(node);
    const Index goal = data.parentIndexOf(parent);
    if (goal == moving || (parent && node.firstChild() && parent.isWithin(node))) {
        throw Error(fmt::format("{} cannot go under {}, which is in its own subtree", data.describe(moving),
                                data.describe(goal)));
    }
}

bool isDriven(const SceneData& data, Node node) {
    return std::ranges::any_of(data.clips.animating({&node, 1}), [&](detail::ClipId id) {
        return std::ranges::any_of(data.clips.at(id).channels, [&](const Channel& channel) {
            return channel.target == node && channel.property != Property::MorphWeights;
        });
    });
}

/// Whether an earlier move put an offset node above this one, and it serves no other.
bool hasOwnOffset(const SceneData& data, Index node) {
    const Index parent = data.tree.parent(node);
    return data.contents[parent].isOffset && data.tree.firstChild(parent) == node &&
           data.tree.nextSibling(node) == detail::world;
}

glm::dmat4 exactLocal(const SceneData& data, Index node) {
    const Transform local = data.transforms.local(node);
    const auto known = data.unrounded.find(node);
    return known != data.unrounded.end() && known->second.rounded == local ? known->second.exact
                                                                           : local.as<double>().matrix();
}

detail::UnroundedLocal toLocal(const glm::dmat4& exact, const Transform& hint) {
    const Transform rounded = DTransform::fromMatrix(exact, hint.as<double>()).as<float>();
    requireValid(rounded);
    return {rounded, exact};
}

} // namespace

void Scene::reparent(Node node, Node parent) {
    SceneData& data = SceneData::of(*this);
    requireNoCycle(data, node, parent);
    const Index to = data.parentIndexOf(parent);
    Index moving = data.indexOf(node);
    bool needsOffset = isDriven(data, node);
    if (needsOffset && data.tree.parent(moving) != to && hasOwnOffset(data, moving)) {
        moving = data.tree.parent(moving);
        needsOffset = false;
    }
    if (data.tree.parent(moving) == to) {
        return;
    }

    const glm::dmat4 change = data.exactInverse(to) * data.exactWorld(data.tree.parent(moving));
    const detail::UnroundedLocal local =
        needsOffset ? toLocal(change, {}) : toLocal(change * exactLocal(data, moving), data.transforms.local(moving));
    // A node that is posed, but not by one of the scene's clips, has a rest pose to move too.
    const Transform rest = data.handle(moving).restTransform();
    const bool isPosed = !needsOffset && rest != data.transforms.local(moving);
    const Transform movedRest = isPosed ? toLocal(change * rest.as<double>().matrix(), rest).rounded : local.rounded;
    if (needsOffset) {
        const Index offset = data.indexOf(add());
        data.contents[offset].isOffset = true;
        data.relink(moving, offset);
        moving = offset;
    }
    data.relink(moving, to);
    data.handle(moving).setTransform(local.rounded);
    if (detail::RestPose* pose = data.rests.find(moving)) {
        pose->transform = movedRest;
    }
    data.unrounded[moving] = local;
}

void Scene::setParent(Node node, Node parent) {
    SceneData& data = SceneData::of(*this);
    requireNoCycle(data, node, parent);
    data.relink(data.indexOf(node), data.parentIndexOf(parent));
}

} // namespace twofold
