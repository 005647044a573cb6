#include "diff/parts.hpp"

#include "verb.hpp"

#include "base/files.hpp"

namespace twofold::command {
namespace {

/// The origin, and then as many as `directions` of forward and up.
const std::shared_ptr<const Mesh>& pointsWith(std::size_t directions) {
    static const auto meshes = [] {
        std::array<std::shared_ptr<const Mesh>, 3> all;
        Primitive points{Topology::Points};
        for (const glm::vec3& point : {glm::vec3(0), glm::vec3(0, 0, -1), glm::vec3(0, 1, 0)}) {
            points.positions.push_back(point);
            all.at(points.positions.size() - 1) = makeMesh(points);
        }
        return all;
    }();
    return meshes.at(directions);
}

} // namespace

PartList::PartList(const gltf::Asset& asset, double lever)
    : asset_(&asset), lever_(lever), pose_(namingFile(asset.document.path(), [&] { return LazyPose(asset.model); })),
      ranges_(asset.model.nodes.size()) {
    const std::vector<bool> isShown = shownNodes(asset.model);
    const std::vector<bool> isJoint = jointNodes(asset.model);
    for (const NodeIndex node : asset.model.depthFirst(sceneRoots(asset.model))) {
        ranges_[node].first = parts_.size();
        addPartsOf(node, isShown[node], isJoint[node]);
        ranges_[node].second = parts_.size();
    }
}

const Shape* PartList::shapeOf(const std::shared_ptr<const Mesh>& mesh) {
    return &shapes_.try_emplace(mesh.get(), mesh).first->second;
}

void PartList::addPartsOf(NodeIndex index, bool isShown, bool isJoint) {
    const ModelNode& node = model().nodes[index];
    for (std::uint32_t copy = 0; node.mesh && copy < std::max<std::size_t>(node.instances.size(), 1); ++copy) {
        parts_.push_back({index, copy, PartKind::Mesh, isShown, shapeOf(node.mesh)});
    }
    if (node.camera) {
        parts_.push_back({index, 0, PartKind::Camera, true, shapeOf(pointsWith(2))});
    }
    if (node.light) {
        parts_.push_back(
            {index, 0, PartKind::Light, isShown, shapeOf(pointsWith(node.light->type == LightType::Point ? 0 : 1))});
    }
    if (!node.mesh && !node.camera && !node.light && !isJoint && node.children.empty() && !node.name.empty()) {
        parts_.push_back({index, 0, PartKind::Marker, true, shapeOf(pointsWith(0))});
    }
}

std::map<std::size_t, const KeyTimes*> PartList::setClip(std::size_t clip, KeyTimesPool& pool) {
    std::map<std::size_t, const KeyTimes*> changed;
    for (const auto& [node, times] : pose_.setClip(model().clips[clip], pool)) {
        for (std::size_t part = ranges_[node].first; part < ranges_[node].second; ++part) {
            changed.emplace(part, times);
        }
    }
    return changed;
}

void PartList::setRestPose() {
    KeyTimesPool unused;
    pose_.setClip({}, unused);
}

PosedShape PartList::posed(std::size_t index, double time) {
    const Part& part = parts_[index];
    const ModelNode& node = model().nodes[part.node];
    pose_.setTime(time);
    return namingFile(asset_->document.path(), [&] {
        PosedShape result{part.shape, pose_.world(part.node)};
        if (part.kind != PartKind::Mesh) {
            for (int axis = 0; axis < 3; ++axis) {
                const double length = glm::length(result.world[axis]);
                result.world[axis] *= length > 0 ? lever_ / length : 0;
            }
            return result;
        }
        result.morphWeights = pose_.morphWeights(part.node);
        if (node.skin) {
            const std::span<const glm::dmat4> joints = pose_.jointMatrices(*node.skin);
            result.joints.assign(joints.begin(), joints.end());
        }
        if (!node.instances.empty()) {
            const glm::dmat4 instance = node.instances[part.instance].as<double>().matrix();
            result.world *= instance;
            for (glm::dmat4& joint : result.joints) {
                joint = instance * joint;
            }
        }
        return result;
    });
}

} // namespace twofold::command
