#pragma once

#include "scene/keyframes/clip_keys.hpp"

#include <optional>
#include <string>

namespace twofold::ui {

/// A row of the dope sheet: the whole clip, a node, or one of a node's properties.
struct KeyRow {
    std::string label{};
    /// Null in the row of the whole clip.
    Node node{};
    /// The property, if the row has one that can be keyed.
    std::optional<Property> property{};
    bool isHeading = false;
    /// As `KeySelection` counts them.
    std::vector<std::size_t> channels{};
};

/// The rows for a clip and some nodes. The first is always that of the whole clip.
class KeyRows {
public:
    KeyRows() = default;
    KeyRows(std::shared_ptr<const Clip> clip, std::span<const Node> nodes);

    [[nodiscard]] std::size_t size() const { return rows_.size(); }
    [[nodiscard]] const KeyRow& operator[](std::size_t row) const { return rows_[row]; }

    /// The times of the row's keys, in order. They are merged when they are first asked for.
    [[nodiscard]] std::span<const float> times(std::size_t row);
    /// The channels of the rows from `first` to `last`, each once.
    [[nodiscard]] std::vector<std::size_t> channels(std::size_t first, std::size_t last) const;
    /// The nearest key of the nodes that is before or after `time`. If they have no channel, it is the whole clip's.
    [[nodiscard]] std::optional<float> keyBeside(float time, bool after) const;

private:
    std::shared_ptr<const Clip> clip_;
    std::vector<KeyRow> rows_;
    std::vector<std::vector<float>> times_;
};

} // namespace twofold::ui
