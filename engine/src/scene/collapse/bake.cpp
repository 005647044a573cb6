#include "scene/collapse/bake.hpp"

#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "scene/collapse/curves.hpp"
#include "scene/collapse/key_fitting.hpp"

#include <functional>
#include <thread>

namespace twofold {
namespace {

void appendVector(std::vector<float>& values, const glm::dvec3& vector) {
    const glm::vec3 rounded(vector);
    if (glm::any(glm::isinf(rounded))) {
        throw Error("a clip takes a node's position or scale in the world to more than a float holds");
    }
    values.insert(values.end(), {rounded.x, rounded.y, rounded.z});
}

/// Removing keys can leave neighbours on opposite sides, so each key is signed against the one before it.
void appendRotation(std::vector<float>& values, const glm::dquat& rotation) {
    glm::vec4 rounded(rotation.x, rotation.y, rotation.z, rotation.w);
    if (const std::size_t end = values.size(); end > 0) {
        const glm::vec4 before(values[end - 4], values[end - 3], values[end - 2], values[end - 1]);
        rounded = glm::dot(before, rounded) < 0 ? -rounded : rounded;
    }
    values.insert(values.end(), {rounded.x, rounded.y, rounded.z, rounded.w});
}

double largestScale(const glm::dmat4& matrix) {
    return Sphere{.radius = 1}.transformed(glm::mat4(matrix)).radius;
}

/// Bakes one node in one clip.
struct NodeBaker {
    float advancePast(float time) { return std::min(position.advancePast(time), linearPart.advancePast(time)); }

    [[nodiscard]] BakedMotion result() const {
        using Key = LinearPartCurve::Value;
        return {node, position.track(std::identity(), appendVector),
                linearPart.track([](const Key& key) { return key.rotation; }, appendRotation),
                linearPart.track([](const Key& key) { return key.scale; }, appendVector),
                linearPart.track([](const Key& key) { return key.innerRotation; }, appendRotation)};
    }

    NodeIndex node;
    KeyFitter<PositionCurve> position;
    KeyFitter<LinearPartCurve> linearPart;
};

class ClipBaker {
public:
    ClipBaker(const ModelAtRest& rest, std::span<const NodePlan> plans, const ModelSizes& sizes,
              const CollapseOptions& options)
        : rest_(&rest), plans_(plans), sizes_(&sizes), options_(&options) {}

    std::vector<BakedMotion> bake(std::size_t clip) {
        const ClipMotion motion(*rest_, clip, plans_);
        std::vector<std::size_t> folded;
        std::uint64_t fewestKeys = 0;
        for (std::size_t link = 0; link < motion.links().size(); ++link) {
            if (plans_[motion.links()[link].node].action == CollapseAction::Fold) {
                folded.push_back(link);
                fewestKeys += motion.links()[link].mostKeys;
            }
        }
        budget_.require(fewestKeys);

        // A larger batch shares more samples, but each core needs one.
        const std::size_t batchSize = std::clamp<std::size_t>((folded.size() + cores_ - 1) / cores_, 8, 48);
        const std::size_t batches = (folded.size() + batchSize - 1) / batchSize;
        std::atomic<std::size_t> done = 0;
        const auto countStep = [&, caller = std::this_thread::get_id()] {
            const double share = static_cast<double>(++done) / static_cast<double>(progressSteps * batches);
            if (options_->progress && std::this_thread::get_id() == caller) {
                report((static_cast<double>(clip) + share) / static_cast<double>(rest_->model->clips.size()));
            }
        };
        const float duration = rest_->model->clips[clip].duration();
        std::vector<BakedMotion> baked(folded.size());
        forEachInParallel(batches, [&](std::size_t batch) {
            const std::size_t first = batch * batchSize;
            const auto links = std::span(folded).subspan(first, std::min(batchSize, folded.size() - first));
            bakeBatch(motion, links, duration, std::span(baked).subspan(first), countStep);
        });
        std::erase_if(baked, [](const BakedMotion& tracks) {
            return !tracks.position && !tracks.rotation && !tracks.scale && !tracks.innerRotation;
        });
        return baked;
    }

private:
    static constexpr std::size_t progressSteps = 32;

    /// If the caller's function throws, the other threads leave their batches too.
    void report(double share) {
        try {
            reportProgress(options_->progress, share);
        } catch (...) {
            stopped_ = true;
            throw;
        }
    }

    /// The nodes advance through the clip together, so that the sampler still holds what they share.
    void bakeBatch(const ClipMotion& motion, std::span<const std::size_t> links, float duration,
                   std::span<BakedMotion> baked, const std::function<void()>& countStep) {
        MotionSampler sampler(motion, links.size());
        std::vector<NodeBaker> bakers;
        bakers.reserve(links.size());
        for (const std::size_t link : links) {
            bakers.push_back(bakerOf(motion, link, sampler));
        }
        std::size_t steps = 0;
        std::vector<float> reached(bakers.size(), -INFINITY);
        for (float time = -INFINITY; time < INFINITY;) {
            if (stopped_) {
                return;
            }
            for (std::size_t i = 0; i < bakers.size(); ++i) {
                if (reached[i] <= time) {
                    reached[i] = bakers[i].advancePast(time);
                }
            }
            time = std::ranges::min(reached);
            for (; steps < progressSteps && time > duration / progressSteps * static_cast<float>(steps + 1); ++steps) {
                countStep();
            }
        }
        std::ranges::transform(bakers, baked.begin(), &NodeBaker::result);
    }

    NodeBaker bakerOf(const ClipMotion& motion, std::size_t link, MotionSampler& sampler) {
        const NodeIndex node = motion.links()[link].node;
        const NodePlan& plan = plans_[node];
        const double size = sizes_->toleranceBasis(node, options_->toleranceOf);
        const double anchorScale = plan.anchor ? largestScale(rest_->worlds[*plan.anchor]) : 1;
        const double tolerance = curveShare * options_->tolerance * size / (anchorScale > 0 ? anchorScale : 1);

        // Empties, cameras and lights have no vertices to measure, yet must keep their direction.
        Bounds box = sizes_->parts[node].influence;
        if (const ModelNode& source = rest_->model->nodes[node]; box.diagonal() == 0 || source.camera || source.light) {
            const double scale = largestScale(rest_->worlds[node]);
            const glm::vec3 half(static_cast<float>(0.05 * size / (scale > 1e-20 ? scale : 1)));
            box.include(Bounds{-half, half});
        }
        const DTwoLevel levels = plan.foldedLevels();
        return {node,
                {{&sampler, link, plan.localOrigin.value_or(glm::dvec3(0)), tolerance},
                 motion.positionBreakpoints(link),
                 levels.outer.position,
                 budget_},
                {{sampler, link, box, tolerance},
                 motion.linearBreakpoints(link),
                 {levels.outer.rotation, levels.outer.scale, levels.inner.rotation},
                 budget_}};
    }

    const ModelAtRest* rest_;
    std::span<const NodePlan> plans_;
    const ModelSizes* sizes_;
    const CollapseOptions* options_;
    std::size_t cores_ = std::max(1U, std::thread::hardware_concurrency());
    KeyBudget budget_;
    std::atomic<bool> stopped_ = false;
};

} // namespace

BakedClips bakeClips(const ModelAtRest& rest, std::span<const NodePlan> plans, const ModelSizes& sizes,
                     const CollapseOptions& options) {
    ClipBaker baker(rest, plans, sizes, options);
    BakedClips baked;
    for (std::size_t clip = 0; clip < rest.model->clips.size(); ++clip) {
        baked.push_back(baker.bake(clip));
    }
    return baked;
}

std::shared_ptr<const Track> extendedTo(const Track& track, float time) {
    std::vector<float> times(track.times().begin(), track.times().end());
    std::vector<float> values(track.values().begin(), track.values().end());
    const std::size_t width = track.width();
    const bool isCubic = track.interpolation() == Interpolation::Cubic;
    const std::span<const float> last = track.values().last(isCubic ? 2 * width : width).first(width);
    if (isCubic) {
        // No tangent may leave the last key or reach the new one.
        values.resize(values.size() - width);
        values.resize(values.size() + 2 * width);
    }
    times.push_back(time);
    values.insert(values.end(), last.begin(), last.end());
    values.resize(values.size() + (isCubic ? width : 0));
    return std::make_shared<const Track>(std::move(times), std::move(values), track.interpolation());
}

} // namespace twofold
