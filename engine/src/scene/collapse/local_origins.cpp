#include "scene/collapse/local_origins.hpp"

#include <map>

namespace twofold {
namespace {

/// The nodes of one object that would get position keys, and all of its joints, which must stay under one root.
struct OriginGroup {
    std::vector<NodeIndex> nodes;
    DBounds path;
    double size = INFINITY;
    bool hasAnchor = false;
    bool needsThirdLevel = false;
};

/// The farthest that rounding to floats moves a point of `box`, once that is measured from `origin`.
double roundingError(const DBounds& box, const glm::dvec3& origin) {
    const glm::dvec3 largest = glm::max(glm::abs(box.min - origin), glm::abs(box.max - origin));
    return glm::length(glm::exp2(glm::floor(glm::log2(largest)) - 24.0));
}

std::map<NodeIndex, OriginGroup> originGroups(const ModelSizes& sizes, ToleranceOf basis,
                                              std::span<const NodePlan> plans) {
    std::map<NodeIndex, OriginGroup> groups;
    for (NodeIndex node = 0; node < plans.size(); ++node) {
        const NodePlan& plan = plans[node];
        const Part& part = sizes.parts[node];
        const bool getsKeys = plan.action == CollapseAction::Fold && !part.path.empty();
        if (getsKeys || plan.character) {
            OriginGroup& group = groups[part.object];
            group.nodes.push_back(node);
            group.path.include(getsKeys ? part.path : DBounds{});
            group.size = std::min(group.size, sizes.toleranceBasis(node, basis));
            group.hasAnchor = group.hasAnchor || plan.anchor || plan.action == CollapseAction::Anchor;
            // For a character, the origin takes the place of the common root.
            group.needsThirdLevel = group.needsThirdLevel || (part.isSheared && !plans[part.object].character);
        }
    }
    return groups;
}

} // namespace

void chooseLocalOrigins(const ModelSizes& sizes, const CollapseOptions& options, std::span<NodePlan> plans) {
    constexpr double roundingShare = 0.2;
    std::optional<glm::dvec3> origin;
    for (const auto& [object, group] : originGroups(sizes, options.toleranceOf, plans)) {
        if (group.path.empty() || group.hasAnchor) {
            continue;
        }
        // A third level is worth it only if the error would show in the scene as a whole.
        const double limit = group.needsThirdLevel ? roundingShare * std::max(options.tolerance, 1e-3) * sizes.diagonal
                                                   : roundingShare * std::max(options.tolerance, 1e-5) * group.size;
        const glm::dvec3 center{glm::vec3(group.path.center())};
        const double error = roundingError(group.path, glm::dvec3(0));
        if (error <= limit || !(error >= 4 * roundingError(group.path, center))) {
            continue;
        }
        // Neighbours share an origin.
        if (!origin || roundingError(group.path, *origin) > roundingShare * options.tolerance * group.size / 4) {
            origin = center;
        }
        for (const NodeIndex node : group.nodes) {
            NodePlan& plan = plans[node];
            if (plan.action == CollapseAction::KeepAsInner && plan.parent) {
                plans[*plan.parent].action = CollapseAction::Remove;
            }
            plan.action = CollapseAction::Fold;
            plan.localOrigin = origin;
        }
    }
}

} // namespace twofold
