// Builds the collapsed model from each node's action: bakes what moves, then lays out nodes, scenes, skins and clips.

#include "scene/collapse/plan.hpp"

#include <twofold/base/error.hpp>

#include "scene/collapse/bake.hpp"
#include "scene/collapse/blender_skins.hpp"
#include "scene/collapse/key_budget.hpp"
#include "scene/collapse/local_origins.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

namespace twofold {
namespace {

class PlanBuilder {
public:
    PlanBuilder(const Model& model, std::span<const NodePlan> plans, const BakedClips& baked)
        : model_(&model), plans_(plans), outputs_(plans.size()), hasInnerKeys_(plans.size()) {
        for (const auto& clip : baked) {
            for (const BakedMotion& tracks : clip) {
                hasInnerKeys_[tracks.node] = hasInnerKeys_[tracks.node] || tracks.innerRotation;
            }
        }
        plan_.model.nodes.reserve(2 * plans.size());
        plan_.model.rotationsAsWritten = model.rotationsAsWritten;
        plan_.model.variants = model.variants;
        plan_.model.look = model.look;
        addScenes();
        plan_.model.skins = model.skins;
        for (ModelSkin& skin : plan_.model.skins) {
            for (NodeIndex& joint : skin.joints) {
                joint = outputs_[joint].inner;
            }
        }
        for (std::size_t clip = 0; clip < model.clips.size(); ++clip) {
            addClip(model.clips[clip], baked.empty() ? std::span<const BakedMotion>() : baked[clip]);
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
        std::map<std::array<double, 3>, std::size_t> rootOfOrigin;
        std::map<NodeIndex, std::size_t> rootOfCharacter;
        std::set<std::size_t> needCommonRoot;
        for (const NodeIndex node : model_->depthFirst({&top, 1})) {
            if (plans_[node].action == CollapseAction::Remove) {
                continue;
            }
            OutputNodes& output = outputs_[node] = addNode(node);
            if (const std::optional<NodeIndex> parent = newParentOf(node)) {
                plan_.model.nodes[outputs_[*parent].inner].children.push_back(output.outer);
                output.root = outputs_[*parent].root;
            } else if (const std::optional<glm::dvec3> origin = plans_[node].localOrigin) {
                output.root = rootOfOrigin.try_emplace({origin->x, origin->y, origin->z}, roots.size()).first->second;
                if (output.root == roots.size()) {
                    roots.push_back(append({.name = std::string(addedRootName), .transform = {*origin}}, {}));
                }
                plan_.model.nodes[roots[output.root]].children.push_back(output.outer);
            } else {
                output.root = roots.size();
                roots.push_back(output.outer);
            }
            if (const std::optional<NodeIndex> character = plans_[node].character) {
                if (const std::size_t first = rootOfCharacter.try_emplace(*character, output.root).first->second;
                    first != output.root) {
                    needCommonRoot.insert({first, output.root});
                }
            }
        }
        return needCommonRoot.empty() ? roots : addCommonRoot(top, roots, needCommonRoot);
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
            const DTwoLevel levels = plans_[source].foldedLevels();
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
    std::vector<NodeIndex> addCommonRoot(NodeIndex top, std::span<const NodeIndex> roots,
                                         const std::set<std::size_t>& withJoints) {
        const bool isSpare = plans_[top].action == CollapseAction::Remove;
        const NodeIndex common = isSpare ? appendEmptied(top) : append({}, {});
        std::vector<NodeIndex> result{common};
        for (std::size_t i = 0; i < roots.size(); ++i) {
            (withJoints.contains(i) ? plan_.model.nodes[common].children : result).push_back(roots[i]);
        }
        return result;
    }

    void addClip(const ModelClip& source, std::span<const BakedMotion> baked) {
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
        for (const auto& [node, material, path, track] : source.pointers) {
            clip.pointers.push_back({material ? 0 : outputs_[node].inner, material, path, track});
        }
        for (const auto& [node, position, rotation, scale, innerRotation] : baked) {
            add(outputs_[node].outer, Property::Position, position);
            add(outputs_[node].outer, Property::Rotation, rotation);
            add(outputs_[node].outer, Property::Scale, scale);
            add(outputs_[node].inner, Property::Rotation, innerRotation);
        }

        // A clip that turns out to move nothing holds one node where it is, and every clip keeps its length.
        if (clip.channels.empty() && !source.channels.empty()) {
            clip.channels.push_back(constantChannel(source));
        }
        if (clip.duration() < source.duration()) {
            clip.channels.back().track = extendedTo(*clip.channels.back().track, source.duration());
        }
    }

    ModelChannel constantChannel(const ModelClip& source) {
        const NodeIndex target = constantTarget(source);
        const ModelChannel& first = source.channels.front();
        // The keys that an earlier collapse gave the spare empty serve again.
        if (target == placeholder_ && first.property == Property::Position &&
            std::ranges::all_of(first.track->values(), [](float value) { return value == 0; })) {
            return {target, Property::Position, first.track};
        }
        // Rounding a position to a key's floats would move a node that is far from the origin.
        const DTransform& transform = plan_.model.nodes[target].transform;
        const bool fitsFloats = glm::dvec3(glm::vec3(transform.position)) == transform.position;
        const glm::vec3 key(fitsFloats ? transform.position : transform.scale);
        return {target, fitsFloats ? Property::Position : Property::Scale,
                std::make_shared<const Track>(Track({0}, {key.x, key.y, key.z}))};
    }

    /// One that the clip drove, or else a spare empty that all such clips share: glTF has no clip without a node.
    NodeIndex constantTarget(const ModelClip& source) {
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

CollapsePlan bakedPlan(const ModelAtRest& rest, std::vector<NodePlan> plans, const ModelSizes& sizes,
                       const CollapseOptions& options) {
    const Model& model = *rest.model;
    chooseLocalOrigins(sizes, options, plans);
    const BakedClips baked = bakeClips(rest, plans, sizes, options);
    CollapsePlan plan = PlanBuilder(model, plans, baked).take();

    std::set<NodeIndex> bakedCharacters;
    for (const std::vector<BakedMotion>& clip : baked) {
        for (const BakedMotion& tracks : clip) {
            if (const std::optional<NodeIndex> character = plans[tracks.node].character) {
                bakedCharacters.insert(*character);
            }
        }
    }
    std::vector<std::size_t> skins;
    for (std::size_t skin = 0; skin < model.skins.size(); ++skin) {
        const std::vector<NodeIndex>& joints = model.skins[skin].joints;
        if (!joints.empty() && bakedCharacters.contains(sizes.parts[joints.front()].object)) {
            skins.push_back(skin);
        }
    }
    addRootJoints(plan.model, skins);
    return plan;
}

CollapsePlan buildPlan(const Model& model, CollapseOptions options, const CollapseLimits& limits,
                       const ModelSizes* knownSizes) {
    const std::vector<NodePlan> plans = planNodes(model, options.animation, limits);
    if (options.animation == AnimationMode::Keep || model.clips.empty()) {
        return PlanBuilder(model, plans, {}).take();
    }
    const ModelAtRest rest(model);
    std::optional<ModelSizes> ownSizes;
    const ModelSizes& sizes = knownSizes != nullptr ? *knownSizes : ownSizes.emplace(rest);
    try {
        return bakedPlan(rest, plans, sizes, options);
    } catch (const TooManyKeys&) {
        // The scene's tolerance may still fit. The measured drift then shows which part missed its own.
        if (std::exchange(options.toleranceOf, ToleranceOf::Scene) == ToleranceOf::Scene) {
            throw;
        }
        return bakedPlan(rest, plans, sizes, options);
    }
}

} // namespace

CollapsePlan planValidCollapse(const Model& model, const CollapseOptions& options, const CollapseLimits& limits,
                               const ModelSizes* sizes) {
    if (std::isnan(options.tolerance) || options.tolerance < finestTolerance || options.tolerance > 1) {
        throw Error(
            fmt::format("the tolerance is {}, but must be between {} and 1", options.tolerance, finestTolerance));
    }
    CollapsePlan plan = buildPlan(model, options, limits, sizes);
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
