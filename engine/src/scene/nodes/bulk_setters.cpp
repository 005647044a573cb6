// Setting one part of many nodes' transforms. All is checked first, so that a failure leaves them as they were.

#include <twofold/scene/node_group.hpp>

#include "math/finite.hpp"
#include "scene/nodes/scene_data.hpp"

#include <fmt/format.h>

namespace twofold {
namespace {

using detail::SceneData;

void requireValues(std::span<const glm::quat> rotations) {
    if (!simd::areRotations(rotations)) {
        throw Error("a rotation is zero or not finite; it must be a unit quaternion");
    }
}

void requireValues(std::span<const glm::vec3> positions) {
    if (!simd::areFinite(positions)) {
        throw Error("a position is not finite");
    }
}

void requireOneValueEach(std::size_t nodes, std::size_t values) {
    if (nodes != values) {
        throw Error(fmt::format("{} nodes were given {} values", nodes, values));
    }
}

/// Checks the handles. Returns the first one's slot if the nodes lie side by side, and otherwise 0.
simd::Slot findRun(const SceneData& data, std::span<const Node> nodes) {
    const simd::Slot first = nodes.empty() ? 0 : data.transforms.slot(data.indexOf(nodes.front()));
    simd::Slot strays = 0;
    for (simd::Slot i = 0; i < nodes.size(); ++i) {
        strays |= data.transforms.slot(data.indexOf(nodes[i])) ^ (first + i);
    }
    return strays == 0 ? first : 0;
}

/// `findRun` has checked the handles, and `run` is its answer.
template <class Value>
void setValues(SceneData& data, std::span<const Node> nodes, simd::Slot run, std::span<const Value> values) {
    constexpr bool turns = std::is_same_v<Value, glm::quat>;
    requireOneValueEach(nodes.size(), values.size());
    requireValues(values);
    for (std::size_t i = 0; !data.journals.empty() && i < nodes.size(); ++i) {
        data.willEdit(SceneData::knownIndexOf(nodes[i]));
    }
    if (run != 0) {
        data.transforms.setRun(run, values);
    }
    for (std::size_t i = 0; run == 0 && i < nodes.size(); ++i) {
        if constexpr (turns) {
            data.transforms.setRotation(SceneData::knownIndexOf(nodes[i]), values[i]);
        } else {
            data.transforms.setPosition(SceneData::knownIndexOf(nodes[i]), values[i]);
        }
    }
    for (std::size_t i = 0; !data.rests.all().empty() && i < nodes.size(); ++i) {
        const Property property = turns ? Property::Rotation : Property::Position;
        if (detail::RestPose* rest = data.rests.findToEdit(SceneData::knownIndexOf(nodes[i]), property)) {
            std::get<Value&>(std::tie(rest->transform.position, rest->transform.rotation)) = values[i];
        }
    }
}

} // namespace

void Scene::setRotations(std::span<const Node> nodes, std::span<const glm::quat> rotations) {
    SceneData& data = SceneData::of(*this);
    setValues(data, nodes, findRun(data, nodes), rotations);
}

void Scene::setPositions(std::span<const Node> nodes, std::span<const glm::vec3> positions) {
    SceneData& data = SceneData::of(*this);
    setValues(data, nodes, findRun(data, nodes), positions);
}

template <class Value> void NodeGroup::set(std::span<const Value> values) {
    if (nodes_.empty()) {
        requireOneValueEach(0, values.size());
        return;
    }
    SceneData& data = SceneData::of(nodes_.front());
    if (layout_ != data.transforms.layout()) {
        firstSlot_ = findRun(data, nodes_);
        layout_ = data.transforms.layout();
    }
    setValues(data, nodes_, firstSlot_, values);
}

void NodeGroup::setRotations(std::span<const glm::quat> rotations) {
    set(rotations);
}

void NodeGroup::setPositions(std::span<const glm::vec3> positions) {
    set(positions);
}

} // namespace twofold
