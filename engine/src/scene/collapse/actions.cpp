#include "scene/collapse/actions.hpp"

#include <twofold/math/svd.hpp>

#include "scene/animation/property_table.hpp"
#include "scene/collapse/parts.hpp"
#include "scene/collapse/world_motion.hpp"
#include "scene/nodes/parents_first.hpp"
#include "scene/nodes/scene_data.hpp"

#include <map>
#include <ranges>
#include <set>

namespace twofold {
namespace {

class ActionChooser {
public:
    ActionChooser(const Model& model, AnimationMode animation, const CollapseLimits& limits)
        : model_(&model), parents_(model.parents()), order_(parentsFirst(parents_)), plans_(model.nodes.size()),
          isRequired_(model.nodes.size()) {
        findRequiredNodes();
        findAnchors(animation, limits.subtrees);
        anchorGroups(switchedGroups(model));
        findKeptDescendants();
        chooseActions();
    }

    std::vector<NodePlan> take() { return std::move(plans_); }

private:
    [[nodiscard]] const ModelNode& node(NodeIndex index) const { return model_->nodes[index]; }
    [[nodiscard]] bool isAnchor(NodeIndex index) const { return plans_[index].action == CollapseAction::Anchor; }

    void findRequiredNodes() {
        for (const NodeIndex index : order_) {
            isRequired_[index] = hasContent(node(index));
        }
        for (const auto& [joint, character] : charactersOfJoints(*model_)) {
            isRequired_[joint] = true;
            plans_[joint].character = character;
        }
        for (std::size_t clip = 0; clip < model_->clips.size(); ++clip) {
            for (const ModelChannel& channel : model_->clips[clip].channels) {
                if (channel.property == Property::MorphWeights) {
                    isRequired_[channel.target] = true;
                } else {
                    tracks_[channel.target][clip].at(static_cast<std::size_t>(channel.property)) = channel.track.get();
                }
            }
            for (const ModelPointerChannel& channel : model_->clips[clip].pointers) {
                if (!channel.material) {
                    isRequired_[channel.node] = true;
                }
            }
        }
    }

    void findAnchors(AnimationMode animation, std::span<const NodeIndex> subtrees) {
        std::vector<bool> inScope(order_.size(), subtrees.empty());
        for (const NodeIndex index : model_->depthFirst(subtrees)) {
            inScope[index] = true;
        }
        for (const NodeIndex index : order_) {
            const bool wasAdded = node(index).name == addedRootName && !parents_[index] && !tracks_.contains(index);
            if (!inScope[index] || wasAdded || (animation == AnimationMode::Keep && tracks_.contains(index))) {
                makeAnchor(index);
            }
        }
    }

    /// What moves a group is not baked, as the group would magnify the error in all that it holds.
    void anchorGroups(std::span<const NodeIndex> groups) {
        std::vector<bool> holdsAGroup(order_.size());
        for (const NodeIndex group : groups) {
            for (auto index = parents_[group]; index && !holdsAGroup[*index] && !isAnchor(*index);
                 index = parents_[*index]) {
                holdsAGroup[*index] = true;
                if (tracks_.contains(*index)) {
                    makeAnchor(*index);
                }
            }
            makeAnchor(group);
        }
    }

    void makeAnchor(NodeIndex index) {
        plans_[index].action = CollapseAction::Anchor;
        isRequired_[index] = true;
    }

    void findKeptDescendants() {
        for (const NodeIndex index : std::views::reverse(order_)) {
            std::optional<NodeIndex>& keptDescendant = plans_[index].keptDescendant;
            keptDescendant = isRequired_[index] ? std::optional(index) : std::nullopt;
            for (const NodeIndex child : node(index).children) {
                keptDescendant = keptDescendant ? keptDescendant : plans_[child].keptDescendant;
            }
        }
    }

    void chooseActions() {
        // Whether all between a node and its anchor is still, and the identity.
        std::vector<bool> hasIdentityParent(order_.size(), true);
        for (const NodeIndex index : order_) {
            NodePlan& self = plans_[index];
            const glm::dmat4 local = model_->localMatrix(node(index).transform);
            self.matrix *= local;
            self.visible = self.visible && node(index).visible;
            const bool hasAnchorChild =
                (self.matrix != glm::dmat4(1) || !self.visible) &&
                std::ranges::any_of(node(index).children, [&](NodeIndex child) { return isAnchor(child); });
            if (isAnchor(index) || !(isRequired_[index] || hasAnchorChild)) {
                // Decided already, or removed.
            } else if (hasIdentityParent[index] && node(index).transform.isPlain()) {
                self.action = CollapseAction::Keep;
            } else if (self.parent && hasIdentityParent[*self.parent] && isOuterOf(*self.parent, index)) {
                plans_[*self.parent].action = CollapseAction::Keep;
                self.action = CollapseAction::KeepAsInner;
            } else {
                self.action = CollapseAction::Fold;
            }
            for (const NodeIndex child : node(index).children) {
                NodePlan& below = plans_[child];
                below.parent = index;
                below.anchor = isAnchor(index) ? index : self.anchor;
                if (!isAnchor(index)) {
                    below.matrix = self.matrix;
                    below.visible = self.visible;
                    hasIdentityParent[child] =
                        hasIdentityParent[index] && local == glm::dmat4(1) && !tracks_.contains(index);
                }
            }
        }
    }

    /// Whether the two are a pair such as a collapse makes.
    [[nodiscard]] bool isOuterOf(NodeIndex outer, NodeIndex inner) const {
        const DTransform& turn = node(inner).transform;
        if (plans_[outer].action != CollapseAction::Remove || node(outer).children.size() != 1 ||
            !node(outer).transform.isPlain() || turn != DTransform{.rotation = turn.rotation}) {
            return false;
        }
        // Half the limit, so that rounding never undoes what an earlier collapse decided.
        bool sheared = shear(glm::dmat3(plans_[inner].matrix)) > negligibleShear / 2;
        for (const auto& [clip, tracks] : tracksByClip(inner)) {
            if (tracks != TransformTracks{nullptr, tracks[1], nullptr}) {
                return false;
            }
            sheared = sheared || isShearedIn(clip, outer, inner);
        }
        for (const auto& [clip, tracks] : tracksByClip(outer)) {
            sheared = sheared || isShearedIn(clip, outer, inner);
        }
        return sheared;
    }

    [[nodiscard]] bool isShearedIn(std::size_t clip, NodeIndex outer, NodeIndex inner) const {
        const auto tracksOf = [&](NodeIndex index) {
            return tracksByClip(index).contains(clip) ? tracksByClip(index).at(clip) : TransformTracks{};
        };
        const TransformTracks above = tracksOf(outer);
        const TransformTracks below = tracksOf(inner);
        return std::ranges::any_of(breakpointsOf({above[1], above[2], below[1]}).times, [&](float time) {
            return shear(glm::dmat3(model_->localMatrix(posedTransform(node(outer).transform, above, time)) *
                                    model_->localMatrix(posedTransform(node(inner).transform, below, time)))) >
                   negligibleShear / 2;
        });
    }

    [[nodiscard]] const std::map<std::size_t, TransformTracks>& tracksByClip(NodeIndex index) const {
        static const std::map<std::size_t, TransformTracks> none;
        const auto clips = tracks_.find(index);
        return clips != tracks_.end() ? clips->second : none;
    }

    const Model* model_;
    std::vector<std::optional<NodeIndex>> parents_;
    std::vector<NodeIndex> order_;
    std::vector<NodePlan> plans_;
    std::vector<bool> isRequired_;
    /// By node, then clip; only for the nodes whose transform a clip drives.
    std::map<NodeIndex, std::map<std::size_t, TransformTracks>> tracks_;
};

std::vector<bool> nodesBelowHidden(const Model& model) {
    std::vector<bool> result(model.nodes.size());
    for (const NodeIndex node : model.depthFirst(model.allRoots())) {
        for (const NodeIndex child : model.nodes[node].children) {
            result[child] = result[node] || !model.nodes[node].visible;
        }
    }
    return result;
}

} // namespace

std::vector<NodeIndex> switchedGroups(const Model& model) {
    std::set<NodeIndex> groups;
    for (const ModelClip& clip : model.clips) {
        for (const ModelPointerChannel& channel : clip.pointers) {
            if (detail::ownerOf(channel.path) == detail::PropertyOwner::Visibility) {
                groups.insert(channel.node);
            }
        }
    }
    if (!groups.empty()) {
        const std::vector<bool> isBelowHidden = nodesBelowHidden(model);
        std::erase_if(groups,
                      [&](NodeIndex node) { return model.nodes[node].children.empty() && !isBelowHidden[node]; });
    }
    return {groups.begin(), groups.end()};
}

bool hasContent(const ModelNode& node) {
    return !node.name.empty() || node.mesh || node.skin || node.pinned || detail::attachedParts(node);
}

std::vector<NodePlan> planNodes(const Model& model, AnimationMode animation, const CollapseLimits& limits) {
    return ActionChooser(model, animation, limits).take();
}

} // namespace twofold
