#include <twofold/scene/drift.hpp>

#include <twofold/math/svd.hpp>
#include <twofold/math/two_level.hpp>
#include <twofold/scene/posed_vertices.hpp>

#include "scene/collapse/actions.hpp"
#include "scene/collapse/influence_bounds.hpp"
#include "scene/parallel.hpp"

#include <cmath>
#include <set>

namespace twofold {
namespace {

/// Steps of the golden ratio spread evenly from a clip's first key to its last, and miss those between.
void addMoments(const Model& model, std::size_t clip, int count, std::vector<std::optional<Moment>>& moments) {
    const double end = model.clips[clip].duration();
    double start = end;
    for (const ModelChannel& channel : model.clips[clip].channels) {
        start = std::min<double>(start, channel.track->times().front());
    }
    for (int i = 1; i <= count; ++i) {
        moments.emplace_back(Moment{clip, std::lerp(start, end, std::fmod(i * glm::golden_ratio<double>(), 1.0))});
    }
}

/// The rest pose, then `each` moments of every clip.
std::vector<std::optional<Moment>> momentsOf(const Model& model, int each) {
    std::vector<std::optional<Moment>> moments(1);
    for (std::size_t clip = 0; clip < model.clips.size(); ++clip) {
        addMoments(model, clip, each, moments);
    }
    return moments;
}

/// Infinite unless both are poses of the same mesh with as many copies.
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

/// Whether a mesh's box alone shows that the two matrices put none of its vertices more than `limit` apart.
bool isSurelyWithin(const ModelNode& node, const glm::dmat4& difference, double limit) {
    const auto isWithin = [&](const glm::vec3& corner) {
        return glm::length(difference * glm::dvec4(corner, 1)) <= limit;
    };
    const auto isRigid = [](const Primitive& primitive) { return primitive.morphTargets.empty(); };
    return !node.skin && node.instances.empty() && std::ranges::all_of(node.mesh->primitives(), isRigid) &&
           std::ranges::all_of(node.mesh->bounds().corners(), isWithin);
}

double driftAt(const Model& before, const CollapsePlan& after, std::optional<Moment> moment) {
    const PosedModel was(before, moment);
    const PosedModel now(after.model, moment);
    double farthest = 0;
    for (NodeIndex index = 0; index < after.sources.size(); ++index) {
        const std::optional<NodeIndex> source = after.sources[index];
        const ModelNode& node = after.model.nodes[index];
        // An unnamed empty may have become the joints' common root or a clip's only target, with no place to keep.
        if (!source || !hasContent(node)) {
            continue;
        }
        const glm::dmat4 difference = now.worldMatrices()[index] - was.worldMatrices()[*source];
        if (!node.mesh) {
            farthest = std::max(farthest, glm::length(difference[3]));
        } else if (!isSurelyWithin(node, difference, farthest)) {
            farthest = std::max(farthest, farthestApart(was.primitives(*source, was.worldMatrices()[*source]),
                                                        now.primitives(index, now.worldMatrices()[index])));
        }
    }
    return farthest;
}

/// How far `lossyTrs` would move what a sheared node moves.
double flattenDistance(const Model& model, const PosedModel& posed, NodeIndex index, const Bounds& box) {
    const glm::dmat4& world = posed.worldMatrices()[index];
    const glm::dmat4 flattened = lossyTrs(world).matrix();
    const ModelNode& node = model.nodes[index];
    if (node.mesh) {
        return farthestApart(posed.primitives(index, world), posed.primitives(index, flattened));
    }
    double farthest = 0;
    for (const glm::vec3& corner : box.corners()) {
        farthest = box.empty() ? 0 : std::max(farthest, glm::length((flattened - world) * glm::dvec4(corner, 1)));
    }
    return farthest;
}

std::vector<Distortion> distortionsAt(const Model& model, std::span<const std::optional<Moment>> moments,
                                      double diagonal) {
    const std::vector<Bounds> boxes = influenceBounds(model);
    std::vector<Distortion> worst(model.nodes.size());
    for (const std::optional<Moment>& moment : moments) {
        const PosedModel posed(model, moment);
        for (NodeIndex index = 0; index < worst.size(); ++index) {
            const glm::dmat3 linear(posed.worldMatrices()[index]);
            const double sheared = shear(linear);
            Distortion& node = worst[index];
            node.shear = std::max(node.shear, sheared);
            node.mirrored = node.mirrored || isMirrored(linear);
            if (sheared >= negligibleShear) {
                node.flattenDrift =
                    std::max(node.flattenDrift, flattenDistance(model, posed, index, boxes[index]) / diagonal);
            }
        }
    }
    return worst;
}

} // namespace

double sceneDiagonal(const Model& model) {
    if (const double atRest = PosedModel(model).bounds().diagonal(); atRest > 0) {
        return atRest;
    }
    double ofVertices = 0;
    Bounds positions;
    for (const std::optional<Moment>& moment : momentsOf(model, 16)) {
        const PosedModel posed(model, moment);
        ofVertices = std::max<double>(ofVertices, posed.bounds().diagonal());
        for (const glm::dmat4& world : posed.worldMatrices()) {
            positions.include(glm::vec3(world[3]));
        }
    }
    if (ofVertices > 0) {
        return ofVertices;
    }
    return positions.diagonal() > 0 ? positions.diagonal() : 1;
}

double driftDistance(const Model& before, const CollapsePlan& after) {
    const std::vector<std::optional<Moment>> moments = momentsOf(before, 64);
    std::vector<double> drifts(moments.size());
    forEachInParallel(moments.size(), [&](std::size_t i) { drifts[i] = driftAt(before, after, moments[i]); });
    return std::ranges::max(drifts);
}

double measureDrift(const Model& before, const CollapsePlan& after) {
    return driftDistance(before, after) / sceneDiagonal(before);
}

std::vector<Distortion> distortions(const Model& model, double diagonal, std::optional<Moment> moment) {
    return distortionsAt(model, {&moment, 1}, diagonal);
}

std::vector<Distortion> worstDistortions(const Model& model, double diagonal, std::size_t clip) {
    constexpr std::size_t mostKeys = 128;
    std::set<float> keys;
    for (const ModelChannel& channel : model.clips.at(clip).channels) {
        keys.insert(channel.track->times().begin(), channel.track->times().end());
    }
    std::vector<std::optional<Moment>> moments;
    const std::vector<float> times(keys.begin(), keys.end());
    for (std::size_t key = 0; key < times.size(); key += times.size() / mostKeys + 1) {
        moments.emplace_back(Moment{clip, times[key]});
    }
    addMoments(model, clip, 64, moments);
    return distortionsAt(model, moments, diagonal);
}

} // namespace twofold
