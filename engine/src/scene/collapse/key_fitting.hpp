#pragma once

#include <twofold/math/error.hpp>

#include "scene/collapse/key_budget.hpp"
#include "scene/collapse/world_motion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

namespace twofold {

template <class Value> struct FittedKey {
    float time;
    Value value;
};

/// Places keys on a curve so that interpolating them stays near it. It halves each span between breakpoints until
/// probes inside it agree, then drops the keys that the probes show to be needless. A `Curve` has:
///
///     Sample at(double time)
///     Value keyFor(Sample, Value previous, bool afterJump)
///     bool isWithinTolerance(Value from, Value to, double share, Sample)    whether the blend is near enough
template <class Curve> class KeyFitter {
public:
    using Value = typename Curve::Value;
    using Sample = typename Curve::Sample;
    using Keys = std::vector<FittedKey<Value>>;

    explicit KeyFitter(const Curve& curve) : curve_(&curve) {}

    /// `breakpoints` has at least one time. The first key is the one nearest `rest`.
    [[nodiscard]] Keys fit(const Breakpoints& breakpoints, const Value& rest, KeyBudget& budget) {
        mostKeys_ = 200'000 + (16 * breakpoints.times.size());
        for (const float time : breakpoints.times) {
            if (keys_.empty() || breakpoints.onlySteps) {
                const Sample sample = curve_->at(time);
                addKey(time, curve_->keyFor(sample, keys_.empty() ? rest : keys_.back().value, true), sample);
            } else {
                advanceTo(time);
            }
        }
        budget.spend(keys_.size());
        return breakpoints.onlySteps ? keys_ : reducedKeys();
    }

private:
    /// Uneven, so that no whole number of turns lands on them all; the likeliest to fail come first.
    static constexpr std::array probeShares{0.5, 0.309, 0.691, 0.127, 0.873};

    struct Probe {
        double time;
        Sample sample;
    };

    void addKey(float time, const Value& value, const Sample& sample) {
        if (keys_.size() == mostKeys_) {
            throw Error(fmt::format("baking one channel needs over {} keys; raise the tolerance, or keep the animation",
                                    mostKeys_));
        }
        keys_.push_back({time, value});
        probeOfKey_.push_back(probes_.size());
        probes_.push_back({time, sample});
    }

    void advanceTo(float end) {
        for (std::vector<float> goals{end}; !goals.empty();) {
            const FittedKey<Value> from = keys_.back();
            const float middle = from.time / 2 + goals.back() / 2;
            const bool isJump = middle <= from.time || middle >= goals.back();
            const Sample sample = curve_->at(goals.back());
            const FittedKey<Value> to{goals.back(), curve_->keyFor(sample, from.value, isJump)};
            if (isJump || probe(from, to)) {
                addKey(to.time, to.value, sample);
                goals.pop_back();
            } else {
                goals.push_back(middle);
            }
        }
    }

    /// Whether the curve between two keys is near their blend. If so, the probes are kept for thinning.
    bool probe(const FittedKey<Value>& from, const FittedKey<Value>& to) {
        for (const double share : probeShares) {
            const double time = from.time + share * (double{to.time} - from.time);
            probes_.push_back({time, curve_->at(time)});
            if (!curve_->isWithinTolerance(from.value, to.value, share, probes_.back().sample)) {
                probes_.resize(probeOfKey_.back() + 1);
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] bool canJoin(std::size_t first, std::size_t last) const {
        const FittedKey<Value>& from = keys_[first];
        const FittedKey<Value>& to = keys_[last];
        const auto between = std::span(probes_).subspan(probeOfKey_[first], probeOfKey_[last] - probeOfKey_[first]);
        return std::ranges::all_of(between, [&](const Probe& each) {
            const double share = (each.time - from.time) / (double{to.time} - from.time);
            return curve_->isWithinTolerance(from.value, to.value, share, each.sample);
        });
    }

    [[nodiscard]] Keys reducedKeys() const {
        Keys kept{keys_.front()};
        for (std::size_t first = 0; first + 1 < keys_.size();) {
            // Strides double while they hold and then halve, so a long straight run is not quadratic.
            std::size_t last = first + 1;
            bool growing = true;
            for (std::size_t stride = 1; stride > 0; stride = growing ? stride * 2 : stride / 2) {
                if (last + stride < keys_.size() && canJoin(first, last + stride)) {
                    last += stride;
                } else {
                    growing = false;
                }
            }
            kept.push_back(keys_[last]);
            first = last;
        }
        return kept;
    }

    const Curve* curve_;
    std::size_t mostKeys_ = 0;
    Keys keys_;
    std::vector<Probe> probes_;
    std::vector<std::size_t> probeOfKey_;
};

} // namespace twofold
