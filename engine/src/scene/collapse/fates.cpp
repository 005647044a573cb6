#include "scene/collapse/fates.hpp"

#include <twofold/math/svd.hpp>

#include "scene/collapse/world_motion.hpp"
#include "scene/parents_first.hpp"

#include <map>
#include <ranges>

namespace twofold {
namespace {

class FateDecider {
public:
    FateDecider(const Model& model, AnimationMode animation, const CollapseLimits& limits)
        : model_(&model), parents_(model.parents()), order_(parentsFirst(parents_)), fates_(model.nodes.size()),
          stays_(model.nodes.size()) {
        findWhatStays();
        fix(animation, limits.scope);
        fixGroups(limits.groups);
        findSurvivors();
        decideTheRest();
    }

    std::vector<NodeFate> take() { return std::move(fates_); }

private:
    [[nodiscard]] const ModelNode& node(NodeIndex index) const { return model_->nodes[index]; }
    [[nodiscard]] bool isFixed(NodeIndex index) const { return fates_[index].fate == Fate::Fixed; }

    void findWhatStays() {
        for (const NodeIndex index : order_) {
            stays_[index] = carriesSomething(node(index));
        }
        for (const ModelSkin& skin : model_->skins) {
            for (const NodeIndex joint : skin.joints) {
                stays_[joint] = fates_[joint].isJoint = true;
            }
        }
        for (std::size_t clip = 0; clip < model_->clips.size(); ++clip) {
            for (const ModelChannel& channel : model_->clips[clip].channels) {
                if (channel.property == Property::MorphWeights) {
                    stays_[channel.target] = true;
                } else {
                    tracks_[channel.target][clip].at(static_cast<std::size_t>(channel.property)) = channel.track.get();
                }
            }
        }
    }

    void fix(AnimationMode animation, std::optional<NodeIndex> scope) {
        std::vector<bool> inScope(order_.size(), !scope);
        if (scope) {
            for (const NodeIndex index : model_->depthFirst({&*scope, 1})) {
                inScope[index] = true;
            }
        }
        for (const NodeIndex index : order_) {
            if (!inScope[index] || (animation == AnimationMode::Keep && tracks_.contains(index))) {
                fates_[index].fate = Fate::Fixed;
                stays_[index] = true;
            }
        }
    }

    /// What moves a group is not baked, as the group would magnify the error in all that it holds.
    void fixGroups(std::span<const NodeIndex> groups) {
        for (const NodeIndex group : groups) {
            for (std::optional<NodeIndex> index = group; index && !isFixed(*index); index = parents_[*index]) {
                if (index == group || tracks_.contains(*index)) {
                    fates_[*index].fate = Fate::Fixed;
                    stays_[*index] = true;
                }
            }
        }
    }

    void findSurvivors() {
        for (const NodeIndex index : std::views::reverse(order_)) {
            std::optional<NodeIndex>& survivor = fates_[index].survivor;
            survivor = stays_[index] ? std::optional(index) : std::nullopt;
            for (const NodeIndex child : node(index).children) {
                survivor = survivor ? survivor : fates_[child].survivor;
            }
        }
    }

    void decideTheRest() {
        // Whether all between a node and its anchor is still, and the identity.
        std::vector<bool> isClear(order_.size(), true);
        for (const NodeIndex index : order_) {
            NodeFate& self = fates_[index];
            const glm::dmat4 local = model_->localMatrix(node(index).transform);
            self.matrix *= local;
            self.visible = self.visible && node(index).visible;
            const bool holdsAFixedChild =
                (self.matrix != glm::dmat4(1) || !self.visible) &&
                std::ranges::any_of(node(index).children, [&](NodeIndex child) { return isFixed(child); });
            if (isFixed(index) || !(stays_[index] || holdsAFixedChild)) {
                // Decided already, or dropped.
            } else if (isClear[index] && node(index).transform.isPlain()) {
                self.fate = Fate::AsItIs;
            } else if (self.parent && isClear[*self.parent] && isOuterOf(*self.parent, index)) {
                fates_[*self.parent].fate = Fate::AsItIs;
                self.fate = Fate::InnerAsItIs;
            } else {
                self.fate = Fate::Folded;
            }
            for (const NodeIndex child : node(index).children) {
                NodeFate& below = fates_[child];
                below.parent = index;
                below.anchor = isFixed(index) ? index : self.anchor;
                if (!isFixed(index)) {
                    below.matrix = self.matrix;
                    below.visible = self.visible;
                    isClear[child] = isClear[index] && local == glm::dmat4(1) && !tracks_.contains(index);
                }
            }
        }
    }

    /// Whether the two are a pair such as a collapse makes.
    [[nodiscard]] bool isOuterOf(NodeIndex outer, NodeIndex inner) const {
        const DTransform& turn = node(inner).transform;
        if (fates_[outer].fate != Fate::Dropped || node(outer).children.size() != 1 ||
            !node(outer).transform.isPlain() || turn != DTransform{.rotation = turn.rotation}) {
            return false;
        }
        // Half the limit, so that rounding never undoes what an earlier collapse decided.
        bool sheared = shear(glm::dmat3(fates_[inner].matrix)) > negligibleShear / 2;
        for (std::size_t clip = 0; clip < model_->clips.size(); ++clip) {
            const TransformTracks innerTracks = tracksOf(inner, clip);
            if (innerTracks != TransformTracks{nullptr, innerTracks[1], nullptr}) {
                return false;
            }
            const WorldMotion motion(*model_, {{glm::dmat4(1), turn, innerTracks},
                                               {glm::dmat4(1), node(outer).transform, tracksOf(outer, clip)}});
            sheared = sheared || std::ranges::any_of(motion.shapeBreaks().times, [&](float time) {
                          return shear(glm::dmat3(motion.at(time))) > negligibleShear / 2;
                      });
        }
        return sheared;
    }

    [[nodiscard]] TransformTracks tracksOf(NodeIndex index, std::size_t clip) const {
        const auto clips = tracks_.find(index);
        return clips != tracks_.end() && clips->second.contains(clip) ? clips->second.at(clip) : TransformTracks{};
    }

    const Model* model_;
    std::vector<std::optional<NodeIndex>> parents_;
    std::vector<NodeIndex> order_;
    std::vector<NodeFate> fates_;
    std::vector<bool> stays_;
    /// By node, then clip; only for the nodes whose transform a clip drives.
    std::map<NodeIndex, std::map<std::size_t, TransformTracks>> tracks_;
};

} // namespace

bool carriesSomething(const ModelNode& node) {
    return !node.name.empty() || node.mesh || node.camera || node.light || node.skin || !node.extras.empty() ||
           node.pinned;
}

std::vector<NodeFate> decideFates(const Model& model, AnimationMode animation, const CollapseLimits& limits) {
    return FateDecider(model, animation, limits).take();
}

} // namespace twofold
