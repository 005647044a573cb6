#pragma once

#include "ui/outline.hpp"

#include <imgui.h>

#include <cstdint>
#include <optional>

namespace twofold::ui {

/// The look of one line of the hierarchy: an arrow, an icon, the label, marks for shear and a mirror, and a dot.
class NodeRow {
public:
    enum class Part : std::uint8_t { Arrow, Label, Marks, Dot };

    /// For the line at ImGui's cursor. `folded` is nothing for a row that cannot fold.
    NodeRow(const Outline::Row& row, float indent, std::optional<bool> folded);

    [[nodiscard]] Part partAt(float x) const;
    /// What the marks mean.
    [[nodiscard]] const char* explainMarks() const;
    /// Straight into the window, as a widget would read `##` and `%` in a name as its own.
    void draw(bool highlighted) const;

private:
    [[nodiscard]] ImVec2 point(float left, float across, float down) const;
    void drawIcon(ImU32 color) const;
    void drawMarks() const;

    Outline::Row row_;
    std::optional<bool> folded_;
    bool sheared_;
    bool mirrored_;
    float em_;
    float top_;
    /// The left edge of each part.
    float arrow_;
    float dot_;
    float marks_;
};

} // namespace twofold::ui
