#pragma once

#include "scene/collapse/key_budget.hpp"
#include "scene/collapse/world_motion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace twofold {

template <class Value> struct FittedKey {
    float time;
    Value value;
};

/// Places keys on a curve so that interpolating them stays near it. It halves each span between breakpoints until
/// probes inside it agree, then removes the keys that the probes show to be redundant. A `Curve` has:
///
///     Sample at(float time)
///     Value keyFor(Sample, Value previous, bool afterJump)
///     bool isWithinTolerance(Value from, Value to, double share, Sample)    whether the blend is near enough
template <class Curve> class KeyFitter {
public:
    using Value = typename Curve::Value;
    using Sample = typename Curve::Sample;
    using Key = FittedKey<Value>;

    /// The first key is the one nearest `rest`.
    KeyFitter(const Curve& curve, Breakpoints breakpoints, const Value& rest, KeyBudget& budget)
        : curve_(curve), rest_(rest), budget_(&budget), openTimes_(std::move(breakpoints.times)),
          onlySteps_(breakpoints.onlySteps), mostKeys_(200'000 + (16 * openTimes_.size())) {
        std::ranges::reverse(openTimes_);
    }

    /// Adds keys until one lies after `time`. Returns that key's time, or infinity once the curve is done.
    float advancePast(float time) {
        while (!openTimes_.empty() && (pending_.empty() || pending_.back().time <= time)) {
            step();
        }
        return openTimes_.empty() ? INFINITY : pending_.back().time;
    }

    /// The track of one part of the finished keys: none if it stays near the rest pose's, and a single key if it stays
    /// near anything. `append(values, part)` writes a key's numbers.
    template <class Part, class Append>
    [[nodiscard]] std::shared_ptr<const Track> track(Part part, Append append) const {
        const auto staysNear = [&](const Value& value) {
            return std::ranges::all_of(
                keys_, [&](const Key& key) { return curve_.isNear(key.value, part(key.value), part(value)); });
        };
        if (staysNear(rest_)) {
            return nullptr;
        }
        std::vector<float> times;
        std::vector<float> values;
        for (const Key& key : std::span(keys_).first(staysNear(keys_.front().value) ? 1 : keys_.size())) {
            times.push_back(key.time);
            append(values, part(key.value));
        }
        return std::make_shared<const Track>(std::move(times), std::move(values),
                                             onlySteps_ ? Interpolation::Step : Interpolation::Linear);
    }

private:
    /// Where the quadratic and the cubic part of an error peak. No whole number of turns lands on them all.
    static constexpr std::array probePositions{0.5, 0.2113, 0.7887};
    /// Keys are reduced in batches of this many, so that a long clip's probes need not all be held.
    static constexpr std::size_t batchSize = 512;

    struct Probe {
        float time;
        Sample sample;
    };

    static float timeBetween(float from, float to, double share) {
        return static_cast<float>(from + (share * (double{to} - from)));
    }

    /// Adds a key at the next open time, or halves the span up to it.
    void step() {
        const Probe target{openTimes_.back(), curve_.at(openTimes_.back())};
        if (pending_.empty()) {
            addKey({target.time, curve_.keyFor(target.sample, rest_, true)}, target);
            return;
        }
        const Key& from = pending_.back();
        const float middle = timeBetween(from.time, target.time, 0.5);
        const bool isJump = onlySteps_ || middle <= from.time || middle >= target.time;
        const Key to{target.time, curve_.keyFor(target.sample, from.value, isJump)};
        if (isJump || probe(from, to)) {
            addKey(to, target);
        } else {
            openTimes_.push_back(middle);
        }
    }

    void addKey(const Key& key, const Probe& probe) {
        if (fittedKeys_++ == mostKeys_) {
            throw TooManyKeys(fmt::format(
                "baking one channel needs over {} keys; raise the tolerance, or keep the animation", mostKeys_));
        }
        pending_.push_back(key);
        probeOfKey_.push_back(probes_.size());
        probes_.push_back(probe);
        openTimes_.pop_back();
        if (openTimes_.empty() || pending_.size() == batchSize) {
            reducePending();
        }
    }

    [[nodiscard]] bool fits(const Key& from, const Key& to, const Probe& probe) const {
        const double share = (double{probe.time} - from.time) / (double{to.time} - from.time);
        return curve_.isWithinTolerance(from.value, to.value, share, probe.sample);
    }

    /// Whether the curve between two keys is near their blend. If so, the probes are kept for the reduction.
    bool probe(const Key& from, const Key& to) {
        for (const double share : probePositions) {
            const float time = timeBetween(from.time, to.time, share);
            probes_.push_back({time, curve_.at(time)});
            if (!fits(from, to, probes_.back())) {
                probes_.resize(probeOfKey_.back() + 1);
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] bool canRemoveKeysBetween(std::size_t first, std::size_t last) const {
        const auto fitsProbe = [&](const Probe& probe) { return fits(pending_[first], pending_[last], probe); };
        const auto between = std::span(probes_).first(probeOfKey_[last]).subspan(probeOfKey_[first] + 1);
        // The middle key is the likeliest to fail.
        return !onlySteps_ && fitsProbe(probes_[probeOfKey_[(first + last) / 2]]) &&
               std::ranges::all_of(between, fitsProbe);
    }

    /// Moves the pending keys that are needed to `keys_`. The last also starts the next batch.
    void reducePending() {
        budget_->spend(pending_.size());
        if (keys_.empty()) {
            keys_.push_back(pending_.front());
        }
        for (std::size_t first = 0; first + 1 < pending_.size();) {
            // Strides double while they hold and then halve, so a long straight run is not quadratic.
            std::size_t last = first + 1;
            bool growing = true;
            for (std::size_t stride = 1; stride > 0; stride = growing ? stride * 2 : stride / 2) {
                if (last + stride < pending_.size() && canRemoveKeysBetween(first, last + stride)) {
                    last += stride;
                } else {
                    growing = false;
                }
            }
            keys_.push_back(pending_[last]);
            first = last;
        }
        pending_ = {keys_.back()};
        probes_.erase(probes_.begin(), probes_.end() - 1);
        probeOfKey_ = {0};
    }

    Curve curve_;
    Value rest_;
    KeyBudget* budget_;
    /// The times that still need a key, the earliest last.
    std::vector<float> openTimes_;
    bool onlySteps_;
    std::size_t mostKeys_;
    std::size_t fittedKeys_ = 0;
    std::vector<Key> keys_;
    std::vector<Key> pending_;
    std::vector<Probe> probes_;
    /// For each pending key, its own sample's place in `probes_`.
    std::vector<std::size_t> probeOfKey_;
};

} // namespace twofold
