#include "scene/collapse/parts.hpp"

#include <twofold/math/svd.hpp>
#include <twofold/scene/drift.hpp>

#include "math/norms.hpp"
#include "scene/collapse/influence_bounds.hpp"
#include "scene/nodes/parents_first.hpp"
#include "scene/queries/mesh_pose.hpp"

namespace twofold {
namespace {

constexpr int sizeSamples = 16;

DBounds vertexBounds(ClipPose& pose, std::span<const NodeIndex> nodes) {
    DBounds box;
    for (const NodeIndex node : nodes) {
        forEachWorldVertex(pose.primitives(node, pose.world(node)),
                           [&](const glm::dvec3& vertex) { box.include(vertex); });
    }
    return box;
}

double diagonalOf(const ModelAtRest& rest) {
    const Model& model = *rest.model;
    ClipPose still(rest);
    if (const double atRest = vertexBounds(still, model.depthFirst(model.roots())).diagonal(); atRest > 0) {
        return atRest <= std::numeric_limits<float>::max() ? atRest : INFINITY;
    }
    double ofVertices = 0;
    DBounds positions;
    for (const glm::dmat4& world : rest.worlds) {
        positions.include(glm::dvec3(world[3]));
    }
    for (std::size_t clip = 0; clip < model.clips.size(); ++clip) {
        ClipPose pose(rest, clip);
        const std::vector<NodeIndex> changed = pose.changedNodes();
        for (const double time : sampleTimes(model.clips[clip], sizeSamples)) {
            pose.setTime(time);
            ofVertices = std::max(ofVertices, vertexBounds(pose, changed).diagonal());
            for (const ClipPose::MovingNode& moving : pose.moving()) {
                positions.include(glm::dvec3(moving.world[3]));
            }
        }
    }
    if (ofVertices > 0) {
        return ofVertices;
    }
    return positions.diagonal() > 0 ? positions.diagonal() : 1;
}

class PartMeasurer {
public:
    explicit PartMeasurer(const ModelAtRest& rest)
        : rest_(&rest), model_(rest.model), parts_(rest.worlds.size()), moves_(parts_.size()) {
        const std::vector<Bounds> boxes = influenceBounds(*model_);
        for (std::size_t node = 0; node < parts_.size(); ++node) {
            parts_[node].influence = boxes[node];
        }
        findObjects(sampleClips());
    }

    std::vector<Part> measure(double diagonal) {
        for (NodeIndex node = 0; node < parts_.size(); ++node) {
            Part& part = parts_[node];
            const ObjectSize& object = objects_[part.object];
            // A part that is hidden at rest by a tiny scale is measured at its largest, and a camera by its path.
            const double atRest = object.atRest.diagonal();
            const double size = object.largest > 10 * atRest ? object.largest : atRest;
            part.size = std::min(size > 0 ? size : std::max(object.paths.diagonal(), diagonal / 1000), diagonal);
            if (const auto own = meshesOnJoints_.find(node); own != meshesOnJoints_.end() && own->second > 0) {
                part.size = std::min(part.size, own->second);
            }
        }
        return std::move(parts_);
    }

private:
    struct ObjectSize {
        DBounds atRest;
        DBounds paths;
        double largest = 0;
    };

    /// Returns, for each node, the largest that its influence bounds get in the world.
    std::vector<double> sampleClips() {
        std::vector<double> largest(parts_.size());
        for (std::size_t clip = 0; clip < model_->clips.size(); ++clip) {
            ClipPose pose(*rest_, clip);
            for (const double time : sampleTimes(model_->clips[clip], sizeSamples)) {
                pose.setTime(time);
                for (const auto& [node, parent, tracks, local, world] : pose.moving()) {
                    Part& part = parts_[node];
                    moves_[node] = true;
                    if (parent || tracks[0] != nullptr) {
                        part.path.include(glm::dvec3(world[3]));
                    }
                    part.isSheared = part.isSheared || shear(glm::dmat3(world)) >= negligibleShear;
                    const glm::dvec3 size = columnLengths(world) * glm::dvec3(part.influence.size());
                    largest[node] = std::max(largest[node], glm::length(size));
                }
            }
        }
        return largest;
    }

    void findObjects(std::span<const double> largest) {
        const std::unordered_map<NodeIndex, NodeIndex> characters = charactersOfJoints(*model_);
        ClipPose still(*rest_);
        objects_.resize(parts_.size());
        for (const NodeIndex index : parentsFirst(rest_->parents)) {
            const ModelNode& node = model_->nodes[index];
            const std::optional<NodeIndex> parent = rest_->parents[index];
            const bool isSkinned = node.skin && !model_->skins[*node.skin].joints.empty();
            NodeIndex ofMesh = index;
            if (isSkinned) {
                ofMesh = characters.at(model_->skins[*node.skin].joints.front());
            } else if (!node.mesh && parent && moves_[*parent]) {
                ofMesh = parts_[*parent].object;
            }
            const auto character = characters.find(index);
            Part& part = parts_[index];
            part.object = character != characters.end() ? character->second : ofMesh;
            objects_[part.object].paths.include(part.path);
            if (!isSkinned) {
                objects_[part.object].largest = std::max(objects_[part.object].largest, largest[index]);
            }
            if (const DBounds box = vertexBounds(still, {&index, 1}); character != characters.end() && !isSkinned) {
                meshesOnJoints_[index] = box.diagonal();
            } else {
                objects_[ofMesh].atRest.include(box);
            }
        }
    }

    const ModelAtRest* rest_;
    const Model* model_;
    std::vector<Part> parts_;
    std::vector<bool> moves_;
    /// By the node that stands for each.
    std::vector<ObjectSize> objects_;
    /// The size of a rigid mesh that a joint carries itself.
    std::unordered_map<NodeIndex, double> meshesOnJoints_;
};

} // namespace

std::unordered_map<NodeIndex, NodeIndex> charactersOfJoints(const Model& model) {
    // A union-find forest.
    std::unordered_map<NodeIndex, NodeIndex> links;
    const auto rootOf = [&](NodeIndex joint) {
        links.try_emplace(joint, joint);
        for (; links[joint] != joint; joint = links[joint]) {
            links[joint] = links[links[joint]];
        }
        return joint;
    };
    for (const ModelSkin& skin : model.skins) {
        for (const NodeIndex joint : skin.joints) {
            const NodeIndex first = rootOf(skin.joints.front());
            links[rootOf(joint)] = first;
        }
    }
    for (auto& [joint, character] : links) {
        character = rootOf(joint);
    }
    return links;
}

ModelSizes::ModelSizes(const ModelAtRest& rest) : diagonal(diagonalOf(rest)) {
    if (!rest.model->clips.empty()) {
        parts = PartMeasurer(rest).measure(diagonal);
    }
}

double sceneDiagonal(const Model& model) {
    return diagonalOf(ModelAtRest(model));
}

} // namespace twofold
