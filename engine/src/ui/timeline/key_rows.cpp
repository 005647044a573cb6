#include "ui/timeline/key_rows.hpp"

#include "ui/outline.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace twofold::ui {
namespace {

template <class Value> void sortAndDropRepeats(std::vector<Value>& values) {
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
}

} // namespace

KeyRows::KeyRows(std::shared_ptr<const Clip> clip, std::span<const Node> nodes) : clip_(std::move(clip)) {
    const std::size_t plain = clip_->channels.size();
    KeyRow whole{.label = "Whole clip", .isHeading = true};
    std::unordered_map<Node, std::vector<std::size_t>> channelsOf;
    for (std::size_t i = 0; i < plain + clip_->pointers.size(); ++i) {
        const bool isOfMaterial = i >= plain && clip_->pointers[i - plain].material;
        const Node node = i < plain ? clip_->channels[i].target : clip_->pointers[i - plain].node;
        if (isOfMaterial || node) {
            whole.channels.push_back(i);
            channelsOf[isOfMaterial ? Node() : node].push_back(i);
        }
    }
    rows_.push_back(std::move(whole));

    constexpr std::array names{"Position", "Rotation", "Scale", "Morph weights"};
    for (const Node node : nodes) {
        const std::vector<std::size_t>& own = channelsOf[node];
        rows_.push_back({.label = labelOf(node), .node = node, .isHeading = true, .channels = own});
        for (const Property property : keyframes::keyableProperties(node)) {
            KeyRow row{.label = names.at(static_cast<std::size_t>(property)), .node = node, .property = property};
            std::ranges::copy_if(own, std::back_inserter(row.channels),
                                 [&](std::size_t i) { return i < plain && clip_->channels[i].property == property; });
            rows_.push_back(std::move(row));
        }
        for (const std::size_t i : own) {
            if (i >= plain) {
                rows_.push_back({.label = clip_->pointers[i - plain].path.text(), .node = node, .channels = {i}});
            }
        }
    }
    times_.resize(rows_.size());
}

std::span<const float> KeyRows::times(std::size_t row) {
    const std::vector<std::size_t>& channels = rows_[row].channels;
    if (channels.size() == 1) {
        return keyframes::trackOf(*clip_, channels.front()).times();
    }
    std::vector<float>& merged = times_[row];
    if (merged.empty()) {
        std::span<const float> longest;
        for (const std::size_t channel : channels) {
            // Most tracks of a sampled clip have the same times.
            if (const auto own = keyframes::trackOf(*clip_, channel).times(); !std::ranges::equal(own, longest)) {
                merged.insert(merged.end(), own.begin(), own.end());
                longest = own.size() >= longest.size() ? own : longest;
            }
        }
        sortAndDropRepeats(merged);
    }
    return merged;
}

std::vector<std::size_t> KeyRows::channels(std::size_t first, std::size_t last) const {
    std::vector<std::size_t> all;
    for (std::size_t row = first; row <= last && row < rows_.size(); ++row) {
        all.insert(all.end(), rows_[row].channels.begin(), rows_[row].channels.end());
    }
    sortAndDropRepeats(all);
    return all;
}

std::optional<float> KeyRows::keyBeside(float time, bool after) const {
    const std::vector<std::size_t> ofNodes = channels(1, size());
    std::optional<float> nearest;
    for (const std::size_t channel : ofNodes.empty() ? channels(0, 0) : ofNodes) {
        const std::span<const float> all = keyframes::trackOf(*clip_, channel).times();
        const std::span<const float> here = keyframes::timesIn(all, {time, time});
        const auto before = static_cast<std::size_t>(here.data() - all.data());
        if (after && before + here.size() < all.size()) {
            nearest = std::min(all[before + here.size()], nearest.value_or(INFINITY));
        } else if (!after && before > 0) {
            nearest = std::max(all[before - 1], nearest.value_or(-INFINITY));
        }
    }
    return nearest;
}

} // namespace twofold::ui
