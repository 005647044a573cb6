#include "ui/viewport/toolbar.hpp"

#include "ui/widgets.hpp"

#include <imgui.h>

#include <tuple>

namespace twofold::ui {
namespace {

/// Where the strip's window keeps how far right its buttons may reach.
ImGuiID rightEdgeId() {
    return ImGui::GetID("Right edge");
}

void snapStepField(const char* label, float& step, float shownPerUnit) {
    float shown = step * shownPerUnit;
    ImGui::SetNextItemWidth(6 * ImGui::GetFontSize());
    if (ImGui::InputFloat(label, &shown, 0, 0, "%g") && std::isfinite(shown) && shown >= 0) {
        step = shown / shownPerUnit;
    }
}

} // namespace

bool beginToolbar(const Area& view) {
    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({view.origin.x + em / 2, view.origin.y + em / 2});
    ImGui::SetNextWindowSizeConstraints({0, 0}, {std::fmax(view.size.x - em, em), view.size.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em / 4, em / 4});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {em, em});
    const bool open = ImGui::Begin("Viewport tools", nullptr,
                                   ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                                       ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                                       ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoSavedSettings);
    ImGui::PopStyleVar(2);
    ImGui::GetStateStorage()->SetFloat(rightEdgeId(), view.origin.x + view.size.x - 0.75F * em);
    return open;
}

bool toolButton(const char* label, const char* hint, bool lit, bool startsGroup) {
    const float gap = ImGui::GetFontSize() * (startsGroup ? 0.7F : 0.15F);
    const float width = ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x;
    if (ImGui::GetCursorPosY() > ImGui::GetCursorStartPos().y &&
        ImGui::GetItemRectMax().x + gap + width <= ImGui::GetStateStorage()->GetFloat(rightEdgeId())) {
        ImGui::SameLine(0, gap);
    }
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(lit ? ImGuiCol_Header : ImGuiCol_FrameBg));
    const bool clicked = ImGui::Button(label);
    ImGui::PopStyleColor();
    tooltip(hint);
    return clicked;
}

void gizmoButtons(Gizmo& gizmo) {
    for (const auto& [label, hint, mode] : {std::tuple{"Move", "Move (1)", GizmoMode::Move},
                                            {"Rotate", "Rotate (2)", GizmoMode::Rotate},
                                            {"Scale", "Scale (3)", GizmoMode::Scale}}) {
        if (toolButton(label, hint, gizmo.mode == mode)) {
            gizmo.mode = mode;
        }
    }
    if (toolButton("World", "Along the world's axes (X switches)", gizmo.space == GizmoSpace::World, true)) {
        gizmo.space = GizmoSpace::World;
    }
    if (toolButton("Local", "Along the node's own axes (X switches)", gizmo.space == GizmoSpace::Local)) {
        gizmo.space = GizmoSpace::Local;
    }
    const auto snapButton = [&](const char* label, const char* hint, SnapTarget target) {
        const bool lit = gizmo.snap && gizmo.snapTarget == target;
        if (toolButton(label, hint, lit, target == SnapTarget::Steps)) {
            gizmo.snap = !lit;
            gizmo.snapTarget = lit ? SnapTarget::Steps : target;
        }
    };
    snapButton("Snap", "Drag in steps; holding Ctrl does the opposite\nRight-click to set the steps",
               SnapTarget::Steps);
    if (ImGui::BeginPopupContextItem("Steps")) {
        snapStepField("Distance", gizmo.steps.distance, 1);
        snapStepField("Degrees", gizmo.steps.angle, glm::degrees(1.0F));
        snapStepField("Scale factor", gizmo.steps.factor, 1);
        ImGui::EndPopup();
    }
    snapButton("Surface", "Move onto the surface under the cursor (or hold S)", SnapTarget::Surface);
    snapButton("Vertex", "Move onto the vertex under the cursor (or hold V)", SnapTarget::Vertex);
}

void shadingMenuItems(RenderSettings& settings) {
    for (const auto& [label, shading] :
         {std::pair{"Lit", Shading::Lit}, {"Base colour", Shading::BaseColor}, {"Normals", Shading::Normals}}) {
        if (ImGui::MenuItem(label, nullptr, settings.shading == shading)) {
            settings.shading = shading;
        }
    }
    ImGui::MenuItem("Wireframe", nullptr, &settings.wireframe);
}

Node cameraMenu(std::span<const Node> cameras, Node current) {
    if (!ImGui::BeginMenu("Look through", !cameras.empty())) {
        return {};
    }
    Node chosen;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(cameras.size()));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const Node camera = cameras[static_cast<std::size_t>(row)];
            const std::string name = camera.name();
            if (listItem(row, name.empty() ? "Camera " + std::to_string(row + 1) : name, camera == current)) {
                chosen = camera;
            }
        }
    }
    ImGui::EndMenu();
    return chosen;
}

} // namespace twofold::ui
