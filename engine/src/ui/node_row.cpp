#include "ui/node_row.hpp"

#include "ui/widgets.hpp"

namespace twofold::ui {
namespace {

constexpr ImU32 mirrorColor = IM_COL32(190, 150, 250, 255);
constexpr ImU32 meshColor = IM_COL32(125, 165, 230, 255);

} // namespace

NodeRow::NodeRow(const Outline::Row& row, float indent, std::optional<bool> folded)
    : row_(row), folded_(folded), sheared_(isSheared(row.node)), mirrored_(row.node.isMirrored()),
      em_(ImGui::GetFontSize()), top_(ImGui::GetCursorScreenPos().y), arrow_(ImGui::GetCursorScreenPos().x + indent),
      toggle_(ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x - em_),
      badges_(toggle_ - (sheared_ ? em_ : 0) - (mirrored_ ? em_ : 0)) {}

float NodeRow::spareWidth() const {
    return badges_ - labelLeft() - ImGui::CalcTextSize(labelOf(row_.node).c_str()).x;
}

NodeRow::Part NodeRow::partAt(float x) const {
    if (x >= badges_) {
        return x >= toggle_ ? Part::VisibilityToggle : Part::Badges;
    }
    return folded_ && x >= arrow_ - 0.3F * em_ && x < arrow_ + em_ ? Part::Arrow : Part::Label;
}

const char* NodeRow::badgeTooltip() const {
    if (!sheared_) {
        return "Mirrored in the world";
    }
    return mirrored_ ? "Sheared and mirrored in the world"
                     : "Sheared in the world: one position, rotation and scale cannot hold it";
}

void NodeRow::draw(bool highlighted) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 dim = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    if (folded_ == true) {
        list.AddTriangleFilled(point(arrow_, -0.17F, -0.25F), point(arrow_, 0.23F, 0), point(arrow_, -0.17F, 0.25F),
                               dim);
    } else if (folded_) {
        list.AddTriangleFilled(point(arrow_, -0.25F, -0.17F), point(arrow_, 0.25F, -0.17F), point(arrow_, 0, 0.23F),
                               dim);
    }
    drawIcon(dim);

    const ImVec2 label(labelLeft(), top_);
    const ImVec4 clip(label.x, top_, badges_, top_ + ImGui::GetTextLineHeightWithSpacing());
    const ImU32 color = row_.shown && !row_.node.name().empty() ? ImGui::GetColorU32(ImGuiCol_Text) : dim;
    list.AddText(nullptr, 0, label, color, elided(labelOf(row_.node), badges_ - label.x).c_str(), nullptr, 0, &clip);

    drawBadges();
    if (row_.node.isVisible()) {
        list.AddCircleFilled(point(toggle_, 0, 0), 0.2F * em_,
                             ImGui::GetColorU32(ImGuiCol_Text, highlighted ? 0.9F : 0.2F));
    } else {
        list.AddCircle(point(toggle_, 0, 0), 0.24F * em_, ImGui::GetColorU32(ImGuiCol_Text));
    }
}

/// From the middle of the square that starts at `left`, in units of its side.
ImVec2 NodeRow::point(float left, float across, float down) const {
    return {left + (0.5F + across) * em_, top_ + (0.5F + down) * em_};
}

void NodeRow::drawIcon(ImU32 color) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto at = [&](float across, float down) { return point(arrow_ + em_, across, down); };
    if (row_.node.mesh()) {
        list.AddRectFilled(at(-0.27F, -0.27F), at(0.27F, 0.27F), row_.shown ? meshColor : color, 0.1F * em_);
    } else if (row_.node.camera()) {
        list.AddRectFilled(at(-0.36F, -0.22F), at(0.1F, 0.22F), color);
        list.AddTriangleFilled(at(0, 0), at(0.38F, -0.24F), at(0.38F, 0.24F), color);
    } else if (row_.node.light()) {
        list.AddCircleFilled(at(0, 0), 0.28F * em_, row_.shown ? IM_COL32(250, 230, 140, 255) : color);
    } else {
        list.AddRect(at(-0.27F, -0.27F), at(0.27F, 0.27F), color, 0.1F * em_);
    }
}

void NodeRow::drawBadges() const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (const float left = toggle_ - em_; sheared_) {
        list.AddQuad(point(left, -0.1F, -0.22F), point(left, 0.34F, -0.22F), point(left, 0.1F, 0.22F),
                     point(left, -0.34F, 0.22F), warningColor, em_ / 15);
    }
    if (const float left = badges_; mirrored_) {
        list.AddTriangleFilled(point(left, -0.06F, -0.28F), point(left, -0.06F, 0.26F), point(left, -0.38F, 0.26F),
                               mirrorColor);
        list.AddTriangleFilled(point(left, 0.06F, -0.28F), point(left, 0.38F, 0.26F), point(left, 0.06F, 0.26F),
                               mirrorColor);
    }
}

} // namespace twofold::ui
