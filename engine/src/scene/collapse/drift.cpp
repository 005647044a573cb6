#include "scene/collapse/drift.hpp"

#include "base/parallel.hpp"
#include "scene/collapse/actions.hpp"
#include "scene/collapse/influence_bounds.hpp"

namespace twofold {
namespace {

constexpr int driftSamples = 64;

/// For each primitive of a skinned mesh, and each joint, the vertices that the joint moves.
using VerticesByJoint = std::vector<std::vector<std::vector<std::uint32_t>>>;

/// Empty unless the vertices that no moving joint touches are sure to stay at rest on both sides.
VerticesByJoint verticesByJoint(const Mesh& was, const Mesh& now) {
    const auto haveSameInfluences = [](const Primitive& a, const Primitive& b) {
        return !a.influences.empty() &&
               std::ranges::equal(a.influences, b.influences, [](const auto& x, const auto& y) {
                   return x.joints == y.joints && x.weights == y.weights;
               });
    };
    if (hasMorphs(was) || hasMorphs(now) ||
        !std::ranges::equal(was.primitives(), now.primitives(), haveSameInfluences)) {
        return {};
    }
    VerticesByJoint result;
    for (const Primitive& primitive : was.primitives()) {
        forEachInfluence(primitive, [&lists = result.emplace_back()](std::uint32_t vertex, std::size_t joint) {
            lists.resize(std::max(lists.size(), joint + 1));
            lists[joint].push_back(vertex);
        });
    }
    return result;
}

/// The vertices of a skinned mesh that these joints move, as points.
std::unique_ptr<Mesh> movedVertices(const Mesh& mesh, const VerticesByJoint& index,
                                    std::span<const std::size_t> joints) {
    std::vector<Primitive> primitives;
    for (const Primitive& primitive : mesh.primitives()) {
        const std::vector<std::vector<std::uint32_t>>& lists = index[primitives.size()];
        std::vector<std::uint32_t> vertices;
        for (const std::size_t joint : joints) {
            if (joint < lists.size()) {
                std::ranges::copy(lists[joint], std::back_inserter(vertices));
            }
        }
        Primitive& points = primitives.emplace_back(Primitive{Topology::Points});
        points.influences.resize(primitive.influences.size());
        for (const std::uint32_t vertex : sortedAndUnique(std::move(vertices))) {
            points.positions.push_back(primitive.positions[vertex]);
            for (std::size_t set = 0; set < points.influences.size(); ++set) {
                points.influences[set].joints.push_back(primitive.influences[set].joints[vertex]);
                points.influences[set].weights.push_back(primitive.influences[set].weights[vertex]);
            }
        }
    }
    return std::make_unique<Mesh>(std::move(primitives));
}

/// What lets a clip that moves a few joints of a large skin cost only their vertices.
struct SkinAtRest {
    const VerticesByJoint* vertices = nullptr;
    /// It stands in for the drift of the other vertices.
    double drift = 0;
};

/// Compares a model with its collapse, at rest or in one clip.
class DriftMeter {
public:
    /// `skins` is by the node of `before`. With no `parts`, as at rest, nothing counts as a moving part.
    DriftMeter(const ModelAtRest& before, const ModelAtRest& after, std::optional<std::size_t> clip,
               std::span<const Part> parts, const std::map<NodeIndex, SkinAtRest>& skins)
        : before_(before.model), after_(after.model), poseBefore_(before, clip), poseAfter_(after, clip), parts_(parts),
          skins_(&skins) {}

    /// The nodes that the clip changes on either side, each as its indices before and after.
    [[nodiscard]] std::map<NodeIndex, NodeIndex> changedPairs(const CollapsePlan& plan,
                                                              std::span<const std::optional<NodeIndex>> results) const {
        std::map<NodeIndex, NodeIndex> pairs;
        for (const NodeIndex source : poseBefore_.changedNodes()) {
            if (const std::optional<NodeIndex> result = results[source]) {
                pairs[source] = *result;
            }
        }
        for (const NodeIndex result : poseAfter_.changedNodes()) {
            if (const std::optional<NodeIndex> source = plan.sources[result]) {
                pairs[*source] = result;
            }
        }
        return pairs;
    }

    void setTime(double time) {
        poseBefore_.setTime(time);
        poseAfter_.setTime(time);
    }

    /// Returns how far the node's mesh is off, or 0 if that is sure to set no record.
    double measure(NodeIndex source, NodeIndex result) {
        // An unnamed empty may have become the joints' common root or a clip's only target, with no place to keep.
        if (!hasContent(before_->nodes[source])) {
            return 0;
        }
        const ModelNode& node = after_->nodes[result];
        const glm::dmat4 difference = poseAfter_.world(result) - poseBefore_.world(source);
        if (!node.mesh) {
            drift_.metres = std::max(drift_.metres, glm::length(difference[3]));
            return 0;
        }
        const double size = parts_.empty() ? INFINITY : parts_[source].size;
        if (!node.skin && node.instances.empty() && !hasMorphs(*node.mesh)) {
            // The mesh's box alone often shows that no vertex sets a new record.
            const double most = farthestCorner(difference, node.mesh->bounds());
            if (most <= drift_.metres && most / size <= drift_.ofPart) {
                return 0;
            }
        }
        const Subset& subset = subsetOf(source, result);
        const double distance =
            std::max(subset.driftOfOthers,
                     farthestApart(poseBefore_.primitives(source, poseBefore_.world(source), subset.was.get()),
                                   poseAfter_.primitives(result, poseAfter_.world(result), subset.now.get())));
        drift_.metres = std::max(drift_.metres, distance);
        if (distance / size > drift_.ofPart) {
            drift_.ofPart = distance / size;
            drift_.part = source;
        }
        return distance;
    }

    [[nodiscard]] const Drift& drift() const { return drift_; }

private:
    /// The vertices of a skin that the clip moves, on each side. Null stands for the whole mesh.
    struct Subset {
        std::unique_ptr<Mesh> was;
        std::unique_ptr<Mesh> now;
        double driftOfOthers = 0;
    };

    const Subset& subsetOf(NodeIndex source, NodeIndex result) {
        static const Subset wholeMesh;
        const auto skin = skins_->find(source);
        if (skin == skins_->end() || skin->second.vertices->empty()) {
            return wholeMesh;
        }
        const auto [subset, isNew] = subsets_.try_emplace(source);
        if (isNew) {
            const ModelNode& was = before_->nodes[source];
            const ModelNode& now = after_->nodes[result];
            const std::vector<NodeIndex>& wasJoints = before_->skins[was.skin.value_or(0)].joints;
            const std::vector<NodeIndex>& nowJoints = after_->skins[now.skin.value_or(0)].joints;
            std::vector<std::size_t> moving;
            for (std::size_t i = 0; i < std::min(wasJoints.size(), nowJoints.size()); ++i) {
                if (poseBefore_.moves(wasJoints[i]) || poseAfter_.moves(nowJoints[i])) {
                    moving.push_back(i);
                }
            }
            if (2 * moving.size() <= wasJoints.size()) {
                subset->second = {movedVertices(*was.mesh, *skin->second.vertices, moving),
                                  movedVertices(*now.mesh, *skin->second.vertices, moving), skin->second.drift};
            }
        }
        return subset->second;
    }

    const Model* before_;
    const Model* after_;
    ClipPose poseBefore_;
    ClipPose poseAfter_;
    std::span<const Part> parts_;
    const std::map<NodeIndex, SkinAtRest>* skins_;
    std::map<NodeIndex, Subset> subsets_;
    Drift drift_;
};

} // namespace

double farthestApart(std::span<const PosedPrimitive> was, std::span<const PosedPrimitive> now) {
    const auto haveSameShape = [](const PosedPrimitive& a, const PosedPrimitive& b) {
        return a.positions.size() == b.positions.size() && a.copies.size() == b.copies.size();
    };
    if (!std::ranges::equal(was, now, haveSameShape)) {
        return std::numeric_limits<double>::infinity();
    }
    double farthest = 0;
    for (std::size_t primitive = 0; primitive < was.size(); ++primitive) {
        const PosedPrimitive& a = was[primitive];
        const PosedPrimitive& b = now[primitive];
        for (std::size_t copy = 0; copy < a.copies.size(); ++copy) {
            for (std::size_t i = 0; i < a.positions.size(); ++i) {
                farthest = std::max(farthest, glm::distance(a.copies[copy] * glm::dvec4(a.positions[i], 1),
                                                            b.copies[copy] * glm::dvec4(b.positions[i], 1)));
            }
        }
    }
    return farthest;
}

double farthestCorner(const glm::dmat4& difference, const Bounds& box) {
    double farthest = 0;
    for (const glm::vec3& corner : box.corners()) {
        farthest = std::max(farthest, glm::length(difference * glm::dvec4(corner, 1)));
    }
    return box.empty() ? 0 : farthest;
}

Drift driftOf(const ModelAtRest& before, const ModelSizes& sizes, const CollapsePlan& after, const Progress& progress) {
    const std::span<const ModelClip> clips = before.model->clips;
    if (after.model.clips.size() < clips.size()) {
        throw Error("the drift cannot be measured, as the collapsed model lacks some of the clips");
    }
    const ModelAtRest collapsed(after.model);
    std::vector<std::optional<NodeIndex>> results(before.worlds.size());
    std::map<std::pair<const Mesh*, const Mesh*>, VerticesByJoint> indices;
    std::map<NodeIndex, SkinAtRest> skins;
    DriftMeter atRest(before, collapsed, {}, {}, skins);
    for (NodeIndex result = 0; result < after.sources.size(); ++result) {
        if (const std::optional<NodeIndex> source = after.sources[result]) {
            reportProgress(progress, 0);
            results[*source] = result;
            const double drift = atRest.measure(*source, result);
            const ModelNode& was = before.model->nodes[*source];
            const ModelNode& now = after.model.nodes[result];
            if (!clips.empty() && was.skin && was.mesh && now.skin && now.mesh) {
                const auto [index, isNew] = indices.try_emplace({was.mesh.get(), now.mesh.get()});
                if (isNew) {
                    index->second = verticesByJoint(*was.mesh, *now.mesh);
                }
                skins[*source] = {&index->second, drift};
            }
        }
    }

    // A few clips are each split into several jobs, so that they still use several cores.
    const std::size_t jobsPerClip = 1 + (8 / (clips.size() + 1));
    std::vector<Drift> drifts(jobsPerClip * clips.size());
    forEachInParallel(
        drifts.size(),
        [&](std::size_t job) {
            DriftMeter meter(before, collapsed, job / jobsPerClip, sizes.parts, skins);
            const std::map<NodeIndex, NodeIndex> pairs = meter.changedPairs(after, results);
            const std::vector<double> times = sampleTimes(clips[job / jobsPerClip], driftSamples);
            for (std::size_t i = job % jobsPerClip; i < times.size(); i += jobsPerClip) {
                meter.setTime(times[i]);
                for (const auto& [source, result] : pairs) {
                    meter.measure(source, result);
                }
            }
            drifts[job] = meter.drift();
        },
        progress);
    drifts.push_back(atRest.drift());
    Drift worst = std::ranges::max(drifts, {}, &Drift::ofPart);
    worst.metres = std::ranges::max(drifts, {}, &Drift::metres).metres;
    worst.ofScene = worst.metres / sizes.diagonal;
    return worst;
}

Drift driftOf(const Model& before, const CollapsePlan& after) {
    const ModelAtRest rest(before);
    return driftOf(rest, ModelSizes(rest), after);
}

double measureDrift(const Model& before, const CollapsePlan& after) {
    return driftOf(before, after).ofScene;
}

} // namespace twofold
