// Builds the collapsed model from each node's action: bakes what moves, then lays out nodes, scenes, skins and clips.

#include "scene/collapse/plan.hpp"

#include <twofold/math/error.hpp>
#include <twofold/scene/drift.hpp>

#include "scene/collapse/actions.hpp"
#include "scene/collapse/bake.hpp"
#include "scene/collapse/influence_bounds.hpp"
#include "scene/parallel.hpp"

#include <fmt/core.h>

namespace twofold {
namespace {

/// For each clip, the motion of each folded node that it moves.
using BakedClips = std::vector<std::vector<std::pair<NodeIndex, BakedMotion>>>;

double largestScale(const glm::dmat4& matrix) {
    return Sphere{.radius = 1}.transformed(glm::mat4(matrix)).radius;
}

/// Empties, cameras and lights have no vertices to measure, yet must keep their direction: they count as a tenth of
/// the scene in size.
Bounds withNominalSize(Bounds box, const ModelNode& node, const glm::dmat4& world, double diagonal) {
    if (box.diagonal() == 0 || node.camera || node.light) {
        const double scale = largestScale(world);
        const glm::vec3 half(static_cast<float>(0.05 * diagonal / (scale > 1e-20 ? scale : 1)));
        box.include(Bounds{-half, half});
    }
    return box;
}

BakedClips bakeClips(const Model& model, std::span<const NodePlan> plans, const CollapseOptions& options,
                     std::optional<double> knownDiagonal) {
    BakedClips baked(model.clips.size());
    if (options.animation == AnimationMode::Keep || model.clips.empty()) {
        return baked;
    }
    const double diagonal = knownDiagonal ? *knownDiagonal : sceneDiagonal(model);
    const std::vector<Bounds> boxes = influenceBounds(model);
    const std::vector<glm::dmat4> worlds = model.worldMatrices();
    std::vector<bool> fixed(plans.size());
    std::vector<NodeIndex> folded;
    for (NodeIndex node = 0; node < plans.size(); ++node) {
        fixed[node] = plans[node].action == CollapseAction::Anchor;
        if (plans[node].action == CollapseAction::Fold) {
            folded.push_back(node);
        }
    }

    KeyBudget budget;
    for (std::size_t clip = 0; clip < baked.size(); ++clip) {
        const ClipMotion motions(model, model.clips[clip], fixed);
        std::size_t foreseen = 0;
        for (const NodeIndex node : folded) {
            foreseen += motions.mostKeys(node);
        }
        budget.require(foreseen);
        baked[clip].resize(folded.size());
        const auto bakeOne = [&](std::size_t i) {
            const NodeIndex node = folded[i];
            if (const std::optional<WorldMotion> motion = motions.of(node)) {
                const std::optional<NodeIndex> anchor = plans[node].anchor;
                const double anchorScale = anchor ? largestScale(worlds[*anchor]) : 1;
                baked[clip][i] = {node,
                                  bake(*motion, twoLevel(plans[node].matrix),
                                       withNominalSize(boxes[node], model.nodes[node], worlds[node], diagonal),
                                       options.tolerance * diagonal / (anchorScale > 0 ? anchorScale : 1), budget)};
            }
        };
        forEachInParallel(folded.size(), bakeOne, [&](double share) {
            if (options.progress) {
                options.progress((static_cast<double>(clip) + share) / static_cast<double>(baked.size()));
            }
        });
        std::erase_if(baked[clip], [](const auto& entry) {
            const BakedMotion& tracks = entry.second;
            return !tracks.position && !tracks.rotation && !tracks.scale && !tracks.innerRotation;
        });
    }
    return baked;
}

class PlanBuilder {
public:
    PlanBuilder(const Model& model, std::span<const NodePlan> plans, const BakedClips& baked)
        : model_(&model), plans_(plans), outputs_(plans.size()), hasInnerKeys_(plans.size()) {
        for (const auto& clip : baked) {
            for (const auto& [node, tracks] : clip) {
                hasInnerKeys_[node] = hasInnerKeys_[node] || tracks.innerRotation;
            }
        }
        plan_.model.nodes.reserve(2 * plans.size());
        plan_.model.rotationsAsWritten = model.rotationsAsWritten;
        plan_.model.variants = model.variants;
        addScenes();
        plan_.model.skins = model.skins;
        for (ModelSkin& skin : plan_.model.skins) {
            for (NodeIndex& joint : skin.joints) {
                joint = outputs_[joint].inner;
            }
        }
        for (std::size_t clip = 0; clip < baked.size(); ++clip) {
            addClip(model.clips[clip], baked[clip]);
        }
    }

    CollapsePlan take() { return std::move(plan_); }

private:
    /// Where a node that stays is in the result.
    struct OutputNodes {
        /// The node itself.
        NodeIndex inner = 0;
        /// Its outer node, or itself if it has none.
        NodeIndex outer = 0;
        /// Its root, as a place among its tree's.
        std::size_t root = 0;
    };

    NodeIndex append(ModelNode node, std::optional<NodeIndex> source) {
        node.children.clear();
        plan_.model.nodes.push_back(std::move(node));
        plan_.sources.push_back(source);
        return static_cast<NodeIndex>(plan_.sources.size() - 1);
    }

    /// Reuses a node that would be removed, with no transform, so that a second collapse gives the same file.
    NodeIndex appendEmptied(NodeIndex source) {
        return append({.origin = model_->nodes[source].origin, .originFile = model_->nodes[source].originFile}, source);
    }

    void addScenes() {
        std::vector<std::vector<NodeIndex>> rootsOfTree(plans_.size());
        for (const NodeIndex root : model_->allRoots()) {
            rootsOfTree[root] = addTree(root);
        }
        plan_.model.defaultScene = model_->defaultScene;
        for (const std::vector<NodeIndex>& scene : model_->scenes) {
            std::vector<NodeIndex>& roots = plan_.model.scenes.emplace_back();
            for (const NodeIndex root : scene) {
                roots.insert(roots.end(), rootsOfTree[root].begin(), rootsOfTree[root].end());
            }
        }
    }

    /// Returns the roots that the tree becomes.
    std::vector<NodeIndex> addTree(NodeIndex top) {
        std::vector<NodeIndex> roots;
        std::vector<bool> hasJoint;
        for (const NodeIndex node : model_->depthFirst({&top, 1})) {
            if (plans_[node].action == CollapseAction::Remove) {
                continue;
            }
            OutputNodes& output = outputs_[node] = addNode(node);
            if (const std::optional<NodeIndex> parent = newParentOf(node)) {
                plan_.model.nodes[outputs_[*parent].inner].children.push_back(output.outer);
                output.root = outputs_[*parent].root;
            } else {
                output.root = roots.size();
                roots.push_back(output.outer);
                hasJoint.push_back(false);
            }
            hasJoint[output.root] = hasJoint[output.root] || plans_[node].isJoint;
        }
        return std::count(hasJoint.begin(), hasJoint.end(), true) > 1 ? withCommonRoot(top, roots, hasJoint) : roots;
    }

    /// The node of the input that this one goes under.
    [[nodiscard]] std::optional<NodeIndex> newParentOf(NodeIndex node) const {
        const NodePlan& self = plans_[node];
        const bool needsParent = self.action == CollapseAction::Anchor || self.action == CollapseAction::KeepAsInner;
        return needsParent && self.parent && plans_[*self.parent].action != CollapseAction::Remove ? self.parent
                                                                                                   : self.anchor;
    }

    OutputNodes addNode(NodeIndex source) {
        ModelNode node = model_->nodes[source];
        node.visible = plans_[source].visible;
        std::optional<NodeIndex> outer;
        if (plans_[source].action == CollapseAction::Fold) {
            const DTwoLevel levels = twoLevel(plans_[source].matrix);
            if (levels.needsInner() || hasInnerKeys_[source]) {
                outer = append({.transform = levels.outer}, {});
            }
            node.transform = outer ? levels.inner : levels.outer;
        }
        const NodeIndex inner = append(std::move(node), source);
        if (outer) {
            plan_.model.nodes[*outer].children = {inner};
        }
        return {inner, outer.value_or(inner)};
    }

    /// glTF wants a skin's joints under one node. The tree's own top serves if it has no other use.
    std::vector<NodeIndex> withCommonRoot(NodeIndex top, std::span<const NodeIndex> roots,
                                          const std::vector<bool>& hasJoint) {
        const bool isSpare = plans_[top].action == CollapseAction::Remove;
        const NodeIndex common = isSpare ? appendEmptied(top) : append({}, {});
        std::vector<NodeIndex> result{common};
        for (std::size_t i = 0; i < roots.size(); ++i) {
            (hasJoint[i] ? plan_.model.nodes[common].children : result).push_back(roots[i]);
        }
        return result;
    }

    void addClip(const ModelClip& source, std::span<const std::pair<NodeIndex, BakedMotion>> baked) {
        ModelClip& clip = plan_.model.clips.emplace_back(ModelClip{.name = source.name, .source = source.source});
        const auto add = [&](NodeIndex target, Property property, const std::shared_ptr<const Track>& track) {
            if (track) {
                clip.channels.push_back({target, property, track});
            }
        };
        for (const ModelChannel& channel : source.channels) {
            const CollapseAction action = plans_[channel.target].action;
            if (channel.property == Property::MorphWeights ||
                (action != CollapseAction::Remove && action != CollapseAction::Fold)) {
                add(outputs_[channel.target].inner, channel.property, channel.track);
            }
        }
        for (const auto& [node, tracks] : baked) {
            add(outputs_[node].outer, Property::Position, tracks.position);
            add(outputs_[node].outer, Property::Rotation, tracks.rotation);
            add(outputs_[node].outer, Property::Scale, tracks.scale);
            add(outputs_[node].inner, Property::Rotation, tracks.innerRotation);
        }

        // A clip that turns out to move nothing holds one node where it is, and every clip keeps its length.
        if (clip.channels.empty() && !source.channels.empty()) {
            const NodeIndex target = nodeToHold(source);
            const glm::vec3 at(plan_.model.nodes[target].transform.position);
            const ModelChannel& first = source.channels.front();
            // The keys that an earlier collapse gave the spare empty serve again.
            const bool holdsAlready =
                target == placeholder_ && first.property == Property::Position &&
                std::ranges::all_of(first.track->values(), [](float value) { return value == 0; });
            add(target, Property::Position,
                holdsAlready ? first.track : std::make_shared<const Track>(Track({0}, {at.x, at.y, at.z})));
        }
        if (clip.duration() < source.duration()) {
            clip.channels.back().track = heldUntil(*clip.channels.back().track, source.duration());
        }
    }

    /// One that the clip drove, or else a spare empty that all such clips share: glTF has no clip without a node.
    NodeIndex nodeToHold(const ModelClip& source) {
        for (const ModelChannel& channel : source.channels) {
            if (const std::optional<NodeIndex> keptDescendant = plans_[channel.target].keptDescendant) {
                return outputs_[*keptDescendant].outer;
            }
        }
        const NodeIndex spare = source.channels.front().target;
        const NodeIndex placeholder = placeholder_ ? *placeholder_ : appendEmptied(spare);
        if (!placeholder_ && !plan_.model.scenes.empty()) {
            plan_.model.scenes[plan_.model.defaultScene].push_back(placeholder);
        }
        placeholder_ = placeholder;
        return placeholder;
    }

    const Model* model_;
    std::span<const NodePlan> plans_;
    std::vector<OutputNodes> outputs_;
    std::vector<bool> hasInnerKeys_;
    std::optional<NodeIndex> placeholder_;
    CollapsePlan plan_;
};

} // namespace

CollapsePlan planValidCollapse(const Model& model, const CollapseOptions& options, const CollapseLimits& limits,
                               std::optional<double> diagonal) {
    if (std::isnan(options.tolerance) || options.tolerance < finestTolerance || options.tolerance > 1) {
        throw Error(
            fmt::format("the tolerance is {}, but must be between {} and 1", options.tolerance, finestTolerance));
    }
    const std::vector<NodePlan> plans = planNodes(model, options.animation, limits);
    CollapsePlan plan = PlanBuilder(model, plans, bakeClips(model, plans, options, diagonal)).take();
    try {
        plan.model.validate();
    } catch (const Error& error) {
        throw Error(fmt::format("the scales multiply to more than a float holds: once collapsed, {}", error.what()));
    }
    return plan;
}

CollapsePlan planCollapse(const Model& model, const CollapseOptions& options) {
    model.validate();
    return planValidCollapse(model, options, {});
}

} // namespace twofold
