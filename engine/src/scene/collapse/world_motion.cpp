#include "scene/collapse/world_motion.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace twofold {
namespace {

bool isConstant(const Track& track) {
    const std::span<const float> values = track.values();
    return track.interpolation() != Interpolation::Cubic &&
           std::ranges::equal(values.subspan(track.width()), values.first(values.size() - track.width()));
}

} // namespace

Breakpoints breakpointsOf(std::vector<const Track*> tracks) {
    std::erase(tracks, nullptr);
    const auto isStepped = [](const Track* track) {
        return track->interpolation() == Interpolation::Step || track->times().size() == 1;
    };
    Breakpoints result{.times = {}, .onlySteps = std::ranges::all_of(tracks, isStepped)};
    std::span<const float> longest;
    for (const Track* track : tracks) {
        const std::span<const float> times = track->times();
        // A rig's tracks usually have the same times, which need not be sorted once for each.
        if (!std::ranges::equal(times, longest)) {
            result.times.insert(result.times.end(), times.begin(), times.end());
            longest = times.size() > longest.size() ? times : longest;
        }
        for (std::size_t key = 1; key < times.size() && !result.onlySteps; ++key) {
            // Two keys at one time are a step too.
            if (isStepped(track) || times[key] == times[key - 1]) {
                result.times.push_back(std::nextafter(times[key], times.front()));
            }
        }
    }
    result.times = sortedAndUnique(std::move(result.times));
    return result;
}

ClipMotion::ClipMotion(const ModelAtRest& rest, std::size_t clip, std::span<const NodePlan> plans)
    : model_(rest.model) {
    const ClipPose pose(rest, clip);
    // For each moving node, the start of its children's links.
    std::vector<Link> inherited;
    for (const ClipPose::MovingNode& moving : pose.moving()) {
        const NodePlan& plan = plans[moving.node];
        if (plan.action == CollapseAction::Anchor) {
            inherited.emplace_back();
            continue;
        }
        Link link = moving.parent ? inherited[*moving.parent] : Link{};
        if (!moving.parent && plan.parent && plan.parent != plan.anchor) {
            link.staticTransform = plans[*plan.parent].matrix;
        }
        link.node = moving.node;
        link.tracks = moving.tracks;
        link.constant = posedTransform(model_->nodes[link.node].transform, link.tracks, 0);
        for (std::size_t property = 0; property < link.tracks.size(); ++property) {
            const Track* track = link.tracks[property];
            link.mostKeys = std::max(link.mostKeys, track != nullptr ? track->times().size() : 0);
            link.changing[property] = track == nullptr || isConstant(*track) ? nullptr : track;
        }
        const bool hasTracks = hasAny(link.tracks);
        if (!hasTracks) {
            link.staticTransform = link.staticTransform ? *link.staticTransform * moving.local : moving.local;
        }
        inherited.push_back(hasTracks ? Link{.parent = links_.size(), .mostKeys = link.mostKeys} : link);
        if (hasTracks || (link.parent && plan.action == CollapseAction::Fold)) {
            links_.push_back(link);
        }
    }
}

glm::dmat4 ClipMotion::localMatrix(const Link& link, double time) const {
    if (!hasAny(link.tracks)) {
        return link.staticTransform.value_or(glm::dmat4(1));
    }
    const glm::dmat4 own = model_->localMatrix(posedTransform(link.constant, link.changing, time));
    return link.staticTransform ? *link.staticTransform * own : own;
}

Breakpoints ClipMotion::breakpoints(std::size_t link, std::size_t firstProperty, std::size_t endProperty) const {
    std::vector<const Track*> tracks;
    for (std::optional<std::size_t> step = link; step; step = links_[*step].parent) {
        const TransformTracks& own = links_[*step].tracks;
        tracks.insert(tracks.end(), own.data() + firstProperty, own.data() + endProperty);
        endProperty = own.size(); // An ancestor's rotation and scale move a position too.
    }
    return breakpointsOf(std::move(tracks));
}

MotionSampler::MotionSampler(const ClipMotion& motion, std::size_t nodes)
    : motion_(&motion), cache_(std::bit_ceil(64 * nodes)) {}

MotionSampler::Entry& MotionSampler::entryFor(std::size_t link, float time) {
    const std::uint64_t mixed = (std::bit_cast<std::uint32_t>(time) * 0x9E3779B97F4A7C15ULL) >> 40U;
    return cache_[(mixed + link) & (cache_.size() - 1)];
}

const glm::dmat4& MotionSampler::at(std::size_t link, float time) {
    const glm::dmat4* matrix = nullptr;
    for (std::optional<std::size_t> step = link; step && matrix == nullptr; step = motion_->links()[*step].parent) {
        if (const Entry& entry = entryFor(*step, time); entry.link == *step && entry.time == time) {
            matrix = &entry.matrix;
        } else {
            path_.push_back(*step);
        }
    }
    for (; !path_.empty(); path_.pop_back()) {
        // The upper links of a long chain all use one entry, or they would evict everything else.
        constexpr std::size_t cachedLevels = 32;
        Entry& entry = path_.size() <= cachedLevels ? entryFor(path_.back(), time) : cache_.front();
        const glm::dmat4 local = motion_->localMatrix(motion_->links()[path_.back()], time);
        entry = {path_.back(), time, matrix != nullptr ? *matrix * local : local};
        matrix = &entry.matrix;
    }
    return entryFor(link, time).matrix;
}

} // namespace twofold
