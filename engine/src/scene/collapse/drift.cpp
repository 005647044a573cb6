#include "scene/collapse/drift.hpp"

#include "base/parallel.hpp"
#include "scene/collapse/actions.hpp"
#include "scene/collapse/influence_bounds.hpp"

namespace twofold {
namespace {

constexpr int driftSamples = 64;

/// The vertices of a skinned primitive that a clip moves.
Primitive movingVertices(const Primitive& primitive, const std::vector<bool>& jointMoves) {
    Primitive result{.topology = Topology::Points, .influences = std::vector<Influences>(primitive.influences.size())};
    for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
        const auto moves = [&](const Influences& set) {
            return std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int i) {
                return set.weights[vertex][i] != 0 && jointMoves[set.joints[vertex][i]];
            });
        };
        if (primitive.influences.empty() || std::ranges::any_of(primitive.influences, moves)) {
            result.positions.push_back(primitive.positions[vertex]);
            for (std::size_t set = 0; set < result.influences.size(); ++set) {
                result.influences[set].joints.push_back(primitive.influences[set].joints[vertex]);
                result.influences[set].weights.push_back(primitive.influences[set].weights[vertex]);
            }
        }
    }
    return result;
}

/// Compares a model with its collapse, at rest or in one clip.
class DriftMeter {
public:
    DriftMeter(const ModelAtRest& before, const ModelAtRest& after, const ModelSizes& sizes,
               std::optional<std::size_t> clip)
        : before_(before.model), after_(after.model), was_(before, clip), now_(after, clip),
          parts_(clip ? std::span(sizes.parts) : std::span<const Part>()) {}

    /// The nodes that the clip changes on either side, each as its indices before and after.
    [[nodiscard]] std::map<NodeIndex, NodeIndex> changedPairs(const CollapsePlan& plan,
                                                              std::span<const std::optional<NodeIndex>> results) const {
        std::map<NodeIndex, NodeIndex> pairs;
        for (const NodeIndex source : was_.changedNodes()) {
            if (const std::optional<NodeIndex> result = results[source]) {
                pairs[source] = *result;
            }
        }
        for (const NodeIndex result : now_.changedNodes()) {
            if (const std::optional<NodeIndex> source = plan.sources[result]) {
                pairs[*source] = result;
            }
        }
        return pairs;
    }

    void setTime(double time) {
        was_.setTime(time);
        now_.setTime(time);
    }

    void measure(NodeIndex source, NodeIndex result) {
        // An unnamed empty may have become the joints' common root or a clip's only target, with no place to keep.
        if (!hasContent(before_->nodes[source])) {
            return;
        }
        const ModelNode& node = after_->nodes[result];
        const glm::dmat4 difference = now_.world(result) - was_.world(source);
        if (!node.mesh) {
            drift_.metres = std::max(drift_.metres, glm::length(difference[3]));
            return;
        }
        const double size = parts_.empty() ? INFINITY : parts_[source].size;
        if (!node.skin && node.instances.empty() && !hasMorphs(*node.mesh)) {
            // The mesh's box alone often shows that no vertex sets a new record.
            const double most = farthestCorner(difference, node.mesh->bounds());
            if (most <= drift_.metres && most / size <= drift_.ofPart) {
                return;
            }
        }
        const Mesh* subset = movingPartOfSkin(source, result);
        const double distance = farthestApart(was_.primitives(source, was_.world(source), subset),
                                              now_.primitives(result, now_.world(result), subset));
        drift_.metres = std::max(drift_.metres, distance);
        if (distance / size > drift_.ofPart) {
            drift_.ofPart = distance / size;
            drift_.part = source;
        }
    }

    [[nodiscard]] const Drift& drift() const { return drift_; }

private:
    /// Lets a clip that moves a few joints of a large skin cost only their vertices. Null stands for the whole mesh.
    const Mesh* movingPartOfSkin(NodeIndex source, NodeIndex result) {
        const ModelNode& was = before_->nodes[source];
        const ModelNode& now = after_->nodes[result];
        if (parts_.empty() || !was.skin || !now.skin || was.mesh != now.mesh || hasMorphs(*was.mesh)) {
            return nullptr;
        }
        std::unique_ptr<Mesh>& subset = subsets_[source];
        if (!subset) {
            std::vector<bool> jointMoves;
            for (const NodeIndex joint : before_->skins[*was.skin].joints) {
                jointMoves.push_back(was_.moves(joint));
            }
            std::vector<Primitive> primitives;
            for (const Primitive& primitive : was.mesh->primitives()) {
                primitives.push_back(movingVertices(primitive, jointMoves));
            }
            subset = std::make_unique<Mesh>(std::move(primitives));
        }
        return subset.get();
    }

    const Model* before_;
    const Model* after_;
    ClipPose was_;
    ClipPose now_;
    /// Empty at rest, where nothing counts as a moving part.
    std::span<const Part> parts_;
    std::map<NodeIndex, std::unique_ptr<Mesh>> subsets_;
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

Drift driftOf(const ModelAtRest& before, const ModelSizes& sizes, const CollapsePlan& after) {
    const std::span<const ModelClip> clips = before.model->clips;
    if (after.model.clips.size() < clips.size()) {
        throw Error("the drift cannot be measured, as the collapsed model lacks some of the clips");
    }
    const ModelAtRest collapsed(after.model);
    std::vector<std::optional<NodeIndex>> results(before.worlds.size());
    DriftMeter atRest(before, collapsed, sizes, {});
    for (NodeIndex result = 0; result < after.sources.size(); ++result) {
        if (const std::optional<NodeIndex> source = after.sources[result]) {
            results[*source] = result;
            atRest.measure(*source, result);
        }
    }

    // A few clips are each split into several jobs, so that they still use several cores.
    const std::size_t jobsPerClip = 1 + (8 / (clips.size() + 1));
    std::vector<Drift> drifts(jobsPerClip * clips.size());
    forEachInParallel(drifts.size(), [&](std::size_t job) {
        DriftMeter meter(before, collapsed, sizes, job / jobsPerClip);
        const std::map<NodeIndex, NodeIndex> pairs = meter.changedPairs(after, results);
        const std::vector<double> times = sampleTimes(clips[job / jobsPerClip], driftSamples);
        for (std::size_t i = job % jobsPerClip; i < times.size(); i += jobsPerClip) {
            meter.setTime(times[i]);
            for (const auto& [source, result] : pairs) {
                meter.measure(source, result);
            }
        }
        drifts[job] = meter.drift();
    });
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
