#pragma once

#include "ui/outline.hpp"

#include <imgui.h>

#include <cstdint>
#include <optional>

namespace twofold::ui {

/// The look of one line of the hierarchy: an arrow, an icon, the label, badges for shear and a mirror, and a toggle for
/// visibility.
class NodeRow {
public:
    enum class Part : std::uint8_t { Arrow, Label, Badges, VisibilityToggle };

    /// For the line at ImGui's cursor. `folded` is nothing for a row that cannot fold.
    NodeRow(const Outline::Row& row, float indent, std::optional<bool> folded);

    /// How much of the line is free after the label. Below 0, the label is shortened.
    [[nodiscard]] float spareWidth() const;
    [[nodiscard]] Part partAt(float x) const;
    [[nodiscard]] const char* badgeTooltip() const;
    /// Straight into the window, as a widget would read `##` and `%` in a name as its own.
    void draw(bool highlighted) const;

private:
    [[nodiscard]] ImVec2 point(float left, float across, float down) const;
    [[nodiscard]] float labelLeft() const { return arrow_ + (2.1F * em_); }
    void drawIcon(ImU32 color) const;
    void drawBadges() const;

    Outline::Row row_;
    std::optional<bool> folded_;
    bool sheared_;
    bool mirrored_;
    float em_;
    float top_;
    /// The left edge of each part.
    float arrow_;
    float toggle_;
    float badges_;
};

} // namespace twofold::ui
