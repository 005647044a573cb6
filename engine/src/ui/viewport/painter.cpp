#include "ui/viewport/painter.hpp"

#include "math/box_edges.hpp"

#include <algorithm>

namespace twofold::ui {
namespace {

ImVec2 toImGui(const glm::vec2& point) {
    return {point.x, point.y};
}

} // namespace

ImU32 faded(ImU32 color, float opacity) {
    ImVec4 parts = ImGui::ColorConvertU32ToFloat4(color);
    parts.w *= opacity;
    return ImGui::ColorConvertFloat4ToU32(parts);
}

Painter::Painter(const Screen& screen) : screen_(screen), list_(ImGui::GetBackgroundDrawList()), unit_(paintUnit()) {
    list_->PushClipRect(toImGui(screen.area.origin), toImGui(screen.area.origin + screen.area.size));
}

Painter::~Painter() {
    list_->PopClipRect();
}

void Painter::stroke(std::span<const glm::vec2> points, ImU32 color, float width, bool closed) {
    for (const glm::vec2& point : points) {
        list_->PathLineTo(toImGui(point));
    }
    list_->PathStroke(color, closed ? ImDrawFlags_Closed : ImDrawFlags_None, width * unit_);
}

void Painter::fill(std::span<const glm::vec2> outline, ImU32 color) {
    if (outline.size() < 3) {
        return;
    }
    // ImGui smooths the edges of clockwise outlines only.
    const glm::vec2 first = outline[1] - outline[0];
    const glm::vec2 second = outline[2] - outline[1];
    const bool clockwise = first.x * second.y > first.y * second.x;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        list_->PathLineTo(toImGui(outline[clockwise ? i : outline.size() - 1 - i]));
    }
    list_->PathFillConvex(color);
}

void Painter::disc(const glm::vec2& centre, float radius, ImU32 color) {
    list_->AddCircleFilled(toImGui(centre), radius * unit_, color);
}

void Painter::text(const glm::vec2& centre, const char* text, ImU32 color) {
    const ImVec2 size = ImGui::CalcTextSize(text);
    list_->AddText(toImGui(glm::round(centre - glm::vec2(size.x, size.y) / 2.0F)), color, text);
}

void Painter::label(const glm::vec2& position, const glm::vec2& anchor, const std::string& text, ImU32 color) {
    const glm::vec2 padding = glm::vec2(7, 4) * unit_;
    const Area& view = screen_.area;
    const float widest = view.size.x - 4 * padding.x;
    const ImVec2 textSize = ImGui::CalcTextSize(text.c_str(), nullptr, false, widest);
    const glm::vec2 size = glm::vec2(textSize.x, textSize.y) + 2.0F * padding;
    const glm::vec2 corner =
        glm::round(glm::max(glm::min(position - anchor * size, view.origin + view.size - size), view.origin));
    list_->AddRectFilled(toImGui(corner), toImGui(corner + size), ImGui::GetColorU32(ImGuiCol_PopupBg, 0.9F),
                         4 * unit_);
    list_->AddText(ImGui::GetFont(), ImGui::GetFontSize(), toImGui(corner + padding), color, text.c_str(), nullptr,
                   widest);
}

void Painter::line(glm::vec3 from, glm::vec3 to, ImU32 color, float width) {
    float fromDepth = screen_.depthOf(from) - screen_.camera.nearPlane();
    float toDepth = screen_.depthOf(to) - screen_.camera.nearPlane();
    if (fromDepth > toDepth) {
        std::swap(from, to);
        std::swap(fromDepth, toDepth);
    }
    if (toDepth <= 0) {
        return;
    }
    if (fromDepth < 0) {
        from = glm::mix(from, to, fromDepth / (fromDepth - toDepth));
    }
    const std::optional<glm::vec2> start = screen_.project(from);
    const std::optional<glm::vec2> end = screen_.project(to);
    if (start && end) {
        stroke(std::array{*start, *end}, color, width);
    }
}

void Painter::box(const Bounds& box, const glm::mat4& modelToWorld, ImU32 color, float width, float share) {
    if (box.empty()) {
        return;
    }
    forEachEdge(box.corners(), [&](const glm::vec3& low, const glm::vec3& high) {
        const glm::vec3 from(modelToWorld * glm::vec4(low, 1));
        const glm::vec3 to(modelToWorld * glm::vec4(high, 1));
        if (share < 0.5F) {
            line(from, glm::mix(from, to, share), color, width);
            line(to, glm::mix(to, from, share), color, width);
        } else {
            line(from, to, color, width);
        }
    });
}

} // namespace twofold::ui
