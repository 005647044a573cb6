#include "scene/collapse/world_motion.hpp"

#include "scene/channels.hpp"

#include <algorithm>
#include <cmath>

namespace twofold {
namespace {

Breakpoints breakpointsOf(std::vector<const Track*> tracks) {
    std::erase(tracks, nullptr);
    const auto isStepped = [](const Track* track) {
        return track->interpolation() == Interpolation::Step || track->times().size() == 1;
    };
    Breakpoints breakpoints{.times = {}, .onlySteps = std::ranges::all_of(tracks, isStepped)};
    for (const Track* track : tracks) {
        const std::span<const float> times = track->times();
        breakpoints.times.insert(breakpoints.times.end(), times.begin(), times.end());
        for (std::size_t key = 1; key < times.size() && !breakpoints.onlySteps; ++key) {
            // Two keys at one time are a step too.
            if (isStepped(track) || times[key] == times[key - 1]) {
                breakpoints.times.push_back(std::nextafter(times[key], times.front()));
            }
        }
    }
    std::ranges::sort(breakpoints.times);
    breakpoints.times.erase(std::ranges::unique(breakpoints.times).begin(), breakpoints.times.end());
    return breakpoints;
}

} // namespace

DTransform posedTransform(DTransform rest, const TransformTracks& tracks, double time) {
    for (std::size_t property = 0; property < tracks.size(); ++property) {
        if (tracks[property] != nullptr) {
            applyTrack(*tracks[property], static_cast<Property>(property), time, rest);
        }
    }
    return rest;
}

glm::dmat4 WorldMotion::at(double time) const {
    glm::dmat4 matrix(1);
    for (const Link& link : links_) {
        matrix = link.lead * (model_->localMatrix(posedTransform(link.rest, link.tracks, time)) * matrix);
    }
    return matrix;
}

Breakpoints WorldMotion::positionBreakpoints() const {
    std::vector<const Track*> tracks{links_.front().tracks[0]};
    for (const Link& link : std::span(links_).subspan(1)) {
        tracks.insert(tracks.end(), link.tracks.begin(), link.tracks.end());
    }
    return breakpointsOf(std::move(tracks));
}

Breakpoints WorldMotion::linearBreakpoints() const {
    std::vector<const Track*> tracks;
    for (const Link& link : links_) {
        tracks.insert(tracks.end(), link.tracks.begin() + 1, link.tracks.end());
    }
    return breakpointsOf(std::move(tracks));
}

ClipMotion::ClipMotion(const Model& model, const ModelClip& clip, const std::vector<bool>& fixed)
    : model_(&model), entries_(model.nodes.size()) {
    for (const ModelChannel& channel : clip.channels) {
        if (channel.property != Property::MorphWeights) {
            Entry& entry = entries_[channel.target];
            entry.tracks.at(static_cast<std::size_t>(channel.property)) = channel.track.get();
            entry.mostKeys = std::max(entry.mostKeys, channel.track->times().size());
        }
    }
    for (const NodeIndex node : model.depthFirst(model.allRoots())) {
        if (fixed[node] || model.nodes[node].children.empty()) {
            continue;
        }
        const Entry& entry = entries_[node];
        const bool moves = entry.tracks != TransformTracks{};
        const glm::dmat4 lead = moves ? glm::dmat4(1) : entry.lead * model.localMatrix(model.nodes[node].transform);
        for (const NodeIndex child : model.nodes[node].children) {
            entries_[child].movingAbove = moves ? node : entry.movingAbove;
            entries_[child].lead = lead;
            entries_[child].mostKeys = std::max(entries_[child].mostKeys, entry.mostKeys);
        }
    }
}

std::optional<WorldMotion> ClipMotion::of(NodeIndex node) const {
    if (!entries_[node].movingAbove && entries_[node].tracks == TransformTracks{}) {
        return {};
    }
    std::vector<WorldMotion::Link> links;
    for (std::optional<NodeIndex> step = node; step; step = entries_[*step].movingAbove) {
        links.push_back({entries_[*step].lead, model_->nodes[*step].transform, entries_[*step].tracks});
    }
    return WorldMotion(*model_, std::move(links));
}

} // namespace twofold
