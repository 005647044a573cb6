#include <twofold/ui/hierarchy_panel.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <string>

namespace twofold::ui {
namespace {

/// Indents the rows in sight from the shallowest of them, in steps that leave room for the deepest one's name.
class Indentation {
public:
    Indentation(std::span<const Outline::Row> rows, float width) {
        constexpr int levelsBeforeShifting = 4;
        const auto [shallowest, deepest] = std::ranges::minmax(rows, {}, &Outline::Row::depth);
        first_ = std::max(shallowest.depth - levelsBeforeShifting, 0);
        step_ = std::min(0.8F * ImGui::GetFontSize(), 0.4F * width / static_cast<float>(deepest.depth - first_ + 1));
    }

    [[nodiscard]] float of(const Outline::Row& row) const { return step_ * static_cast<float>(row.depth - first_); }

private:
    int first_ = 0;
    float step_ = 0;
};

void drawArrow(const ImVec2& center, bool folded) {
    const float size = 0.25F * ImGui::GetFontSize();
    const auto point = [&](float along, float across) {
        return folded ? ImVec2(center.x + along * size, center.y + across * size)
                      : ImVec2(center.x - across * size, center.y + along * size);
    };
    ImGui::GetWindowDrawList()->AddTriangleFilled(point(0.9F, 0), point(-0.7F, 1), point(-0.7F, -1),
                                                  ImGui::GetColorU32(ImGuiCol_TextDisabled));
}

void drawVisibility(const ImVec2& center, bool visible) {
    const float radius = 0.22F * ImGui::GetFontSize();
    const ImU32 color = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    if (visible) {
        ImGui::GetWindowDrawList()->AddCircleFilled(center, radius, color);
    } else {
        ImGui::GetWindowDrawList()->AddCircle(center, radius, color);
    }
}

/// Draws straight into the window, as a widget would read `##` and `%` in a name as its own.
void drawName(const Outline::Row& row, const ImVec2& position, float right) {
    std::string name = row.node.name();
    std::ranges::replace(name, '\n', ' ');
    const ImU32 color = ImGui::GetColorU32(row.shown && !name.empty() ? ImGuiCol_Text : ImGuiCol_TextDisabled);
    const ImVec4 clip(position.x, position.y, right, position.y + ImGui::GetTextLineHeightWithSpacing());
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, position, color, name.empty() ? "(no name)" : name.c_str(), nullptr,
                                        0, &clip);
}

} // namespace

Node HierarchyPanel::draw(Scene& scene, const Place& place) {
    selection_.keepWithin(scene);
    if (const Panel panel{"Hierarchy", place, 16}) {
        const std::span<const Outline::Row> rows = outline_.rows(scene);
        if (rows.empty()) {
            ImGui::TextDisabled("The scene is empty.");
        }
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(rows.size()), ImGui::GetTextLineHeightWithSpacing());
        while (clipper.Step()) {
            const std::span<const Outline::Row> inSight(rows.begin() + clipper.DisplayStart,
                                                        rows.begin() + clipper.DisplayEnd);
            if (inSight.empty()) {
                continue;
            }
            const Indentation indentation(inSight, ImGui::GetContentRegionAvail().x);
            for (const Outline::Row& row : inSight) {
                drawRow(row, indentation.of(row));
            }
        }
    }
    return selection_.active();
}

void HierarchyPanel::drawRow(const Outline::Row& row, float indent) {
    const Node node = row.node;
    const float em = ImGui::GetFontSize();
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float nameLeft = start.x + indent + em;
    const float nameRight = start.x + ImGui::GetContentRegionAvail().x - em;
    const bool hasChildren = static_cast<bool>(node.firstChild());

    // Names may be equal or empty, so a row goes by its node's number.
    const auto id = std::bit_cast<std::array<char, sizeof(std::uint64_t)>>(node.id());
    ImGui::PushID(id.data(), id.data() + id.size());
    const bool selected = selection_.contains(node);
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered,
                          ImGui::GetColorU32(selected ? ImGuiCol_Header : ImGuiCol_HeaderHovered));
    const bool clicked = ImGui::Selectable("##row", selected);
    ImGui::PopStyleColor();
    ImGui::PopID();

    if (clicked) {
        const float x = ImGui::GetMousePos().x;
        if (x >= nameRight) {
            node.setVisible(!node.visible());
        } else if (hasChildren && x < nameLeft && x >= nameLeft - 1.3F * em) {
            outline_.setFolded(node, !outline_.isFolded(node));
        } else if (ImGui::GetIO().KeyCtrl) {
            selection_.toggle(node);
        } else {
            selection_.set(node);
        }
    }
    if (hasChildren) {
        drawArrow({nameLeft - em / 2, start.y + em / 2}, outline_.isFolded(node));
    }
    drawName(row, {nameLeft, start.y}, nameRight);
    drawVisibility({nameRight + em / 2, start.y + em / 2}, node.visible());
}

} // namespace twofold::ui
