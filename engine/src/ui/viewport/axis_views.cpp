#include "ui/viewport/axis_views.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace twofold::ui {
namespace {

// In a painter's units.
constexpr float spokeLength = 32;
constexpr float endRadius = 9;

constexpr std::array viewNames{"Right", "Top", "Front", "Left", "Bottom", "Back"};

AxisView opposite(AxisView view) {
    return static_cast<AxisView>((static_cast<int>(view) + 3) % 6);
}

/// From the scene to the viewer.
glm::vec3 directionOf(AxisView view) {
    return glm::mat3(view < AxisView::Left ? 1 : -1)[static_cast<int>(view) % 3];
}

bool isSeenFrom(const Camera& camera, AxisView view) {
    return glm::distance(-camera.forwardDirection(), directionOf(view)) < 1e-3F;
}

glm::vec2 indicatorCentre(const Area& view) {
    const float margin = (spokeLength + 2 * endRadius) * paintUnit();
    // In a narrow view, it goes below the toolbar.
    const float drop = view.size.x < 54 * ImGui::GetFontSize() ? 2 * ImGui::GetFrameHeight() : 0;
    return view.origin + glm::vec2(view.size.x - margin, margin + drop);
}

struct AxisEnd {
    AxisView view;
    glm::vec2 position;
    float depth;
};

/// From back to front.
std::array<AxisEnd, 6> axisEnds(const Screen& screen) {
    std::array<AxisEnd, 6> ends{};
    for (int index = 0; AxisEnd & end : ends) {
        const auto view = static_cast<AxisView>(index++);
        const glm::vec3 seen = glm::mat3(screen.camera.worldToCameraMatrix()) * directionOf(view);
        end = {view, indicatorCentre(screen.area) + spokeLength * paintUnit() * glm::vec2(seen.x, -seen.y), seen.z};
    }
    std::ranges::sort(ends, {}, &AxisEnd::depth);
    return ends;
}

std::optional<AxisView> endUnder(const Screen& screen, const glm::vec2& cursor) {
    std::optional<AxisView> found;
    for (const AxisEnd& end : axisEnds(screen)) {
        found = glm::distance(cursor, end.position) <= (endRadius + 1) * paintUnit() ? end.view : found;
    }
    return found;
}

} // namespace

std::optional<AxisView> axisViewKey(const Input& input) {
    for (const auto& [digit, keypad, view] : {std::tuple{Key::Digit4, Key::Keypad1, AxisView::Front},
                                              {Key::Digit5, Key::Keypad3, AxisView::Right},
                                              {Key::Digit6, Key::Keypad7, AxisView::Top}}) {
        if (input.anyPressed(digit, keypad)) {
            return input.shiftHeld() ? opposite(view) : view;
        }
    }
    return {};
}

std::optional<AxisView> axisViewMenuItems() {
    std::optional<AxisView> chosen;
    if (ImGui::BeginMenu("Look from")) {
        for (const auto& [view, keys] : {std::pair{AxisView::Front, "4"},
                                         {AxisView::Right, "5"},
                                         {AxisView::Top, "6"},
                                         {AxisView::Back, "Shift+4"},
                                         {AxisView::Left, "Shift+5"},
                                         {AxisView::Bottom, "Shift+6"}}) {
            chosen = ImGui::MenuItem(viewNames.at(static_cast<std::size_t>(view)), keys) ? view : chosen;
        }
        ImGui::EndMenu();
    }
    return chosen;
}

void drawAxisIndicator(Painter& painter, const std::optional<glm::vec2>& cursor) {
    const Screen& screen = painter.screen();
    const glm::vec2 centre = indicatorCentre(screen.area);
    const std::optional<AxisView> hovered = cursor ? endUnder(screen, *cursor) : std::nullopt;
    for (const AxisEnd& end : axisEnds(screen)) {
        const auto index = static_cast<std::size_t>(end.view);
        const bool isPositive = end.view < AxisView::Left;
        const ImU32 color = end.view == hovered ? IM_COL32_WHITE : axisColors.at(index % 3);
        if (isPositive) {
            painter.stroke(std::array{centre, end.position}, color, 2);
            painter.disc(end.position, endRadius, color);
            painter.text(end.position, axisNames.at(index), IM_COL32_BLACK);
        } else {
            painter.disc(end.position, endRadius - 1, color);
            painter.disc(end.position, endRadius - 2.5F, IM_COL32(30, 32, 38, 255));
        }
        if (isSeenFrom(screen.camera, end.view)) {
            const glm::vec2 below(0, (spokeLength + endRadius + 4) * painter.unit());
            painter.label(centre + below, {0.5F, 0}, viewNames.at(index));
        }
    }
}

std::optional<AxisView> axisViewAt(const Screen& screen, const glm::vec2& cursor) {
    const std::optional<AxisView> view = endUnder(screen, cursor);
    return view && isSeenFrom(screen.camera, *view) ? opposite(*view) : view;
}

void AxisCamera::look(Camera& camera, const CameraControls& controls, AxisView view) {
    const glm::vec3 target = controls.orbit.target;
    const float distance = std::max(glm::distance(camera.position(), target), controls.orbit.minDistance);
    const glm::vec3 outward = directionOf(view);
    const glm::vec3 up = outward.y == 0 ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -outward.y);
    camera = Camera(target + distance * outward, -outward, up, camera.lens());
    const bool isPerspective = camera.lens().projection == Projection::Perspective;
    view_ = isPerspective || view_ ? std::optional(view) : std::nullopt;
    if (isPerspective) {
        const float farPlane = std::isfinite(camera.farPlane()) ? camera.farPlane() : 1e5F * camera.nearPlane();
        camera.setClipPlanes(camera.nearPlane(), farPlane);
        camera.setOrthographic(2 * distance * std::tan(camera.viewAngle() / 2));
    }
}

void AxisCamera::follow(Camera& camera) {
    if (view_ && !isSeenFrom(camera, *view_)) {
        view_.reset();
        if (camera.nearPlane() > 0) {
            camera.setViewAngle(camera.viewAngle());
        }
    }
}

} // namespace twofold::ui
