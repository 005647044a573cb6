#include <twofold/ui/transform_panel.hpp>

#include "app/imgui_version.hpp"
#include "math/finite.hpp"
#include "math/norms.hpp"
#include "scene/keyframes/pose_edits.hpp"
#include "scene/nodes/scene_data.hpp"
#include "ui/outline.hpp"
#include "ui/transform_text.hpp"
#include "ui/widgets.hpp"

#include <twofold/base/error.hpp>

#include <glm/gtc/matrix_access.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace twofold::ui {
namespace {

/// The most that a unit of the node's position can come to in the world.
float parentStretch(Node node) {
    const glm::dmat4 parent(node.parent() ? node.parent().worldMatrix() : glm::mat4(1));
    const auto longest = static_cast<float>(largestEntry(columnLengths(parent)));
    return std::isnormal(longest) ? longest : 1;
}

/// Zero in place of what is only rounding beside the rest of its axis, so that a quarter turn reads as one.
glm::mat4 withoutRounding(glm::mat4 matrix) {
    for (int axis = 0; axis < 4; ++axis) {
        const glm::vec4 size = glm::abs(matrix[axis]);
        const float noise = 5e-7F * std::max({size.x, size.y, size.z});
        matrix[axis] = glm::mix(matrix[axis], glm::vec4(0), glm::lessThan(size, glm::vec4(noise)));
    }
    return matrix;
}

void showVector(const char* label, const glm::vec3& vector, const char* meaning) {
    numberRow(label, std::array{vector.x, vector.y, vector.z});
    tooltip(meaning);
}

void showAngles(const char* label, const glm::quat& rotation, const char* meaning) {
    // Below a ten-thousandth of a degree there is only the rounding of the decomposition.
    showVector(label, glm::round(glm::degrees(toYawPitchRoll(rotation)) * 1e4F) / 1e4F, meaning);
}

void showWorld(Node node) {
    const glm::mat4 world = withoutRounding(node.worldMatrix());
    heading("World matrix");
    for (int index = 0; index < 3; ++index) {
        const glm::vec4 row = glm::row(world, index);
        numberRow("", std::array{row.x, row.y, row.z, row.w});
    }
    if (!isFinite(world)) {
        return;
    }
    if (const glm::dvec3 origin = detail::SceneData::of(node).origin.value_or(glm::dvec3(0)); origin != glm::dvec3(0)) {
        heading("World origin in the file");
        ImGui::TextWrapped("%.12g, %.12g, %.12g", origin.x, origin.y, origin.z);
        tooltip("The model lies far out, so positions here count from this point. Saving adds it back");
    }

    const TwoLevel parts = node.twoLevel();
    heading("As two plain nodes");
    showVector("P", parts.outer.position, "The outer node's position");
    showAngles("U", parts.outer.rotation, "The outer node's yaw, pitch and roll, in degrees");
    showVector("S", parts.outer.scale, "The outer node's scale; a mirror has one that is negative");
    showAngles(imgui::fontHas(u'ᵀ') ? "Vᵀ" : "V^T", parts.inner.rotation,
               "The inner node's yaw, pitch and roll, in degrees; without shear it is not needed");
    numberRow("Shear", std::array{parts.needsInner() ? node.shear() : 0});
    tooltip("The largest |cosine| between two of the node's axes in the world");
}

void offerCopies(const Transform& transform) {
    rowLabel("Copy as");
    const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    if (quietButton("C++", {half, 0})) {
        ImGui::SetClipboardText(toCpp(transform).c_str());
    }
    tooltip("Copies these numbers as a twofold::Transform");
    ImGui::SameLine();
    if (quietButton("JSON", {half, 0})) {
        ImGui::SetClipboardText(toJson(transform).c_str());
    }
    tooltip("Copies these numbers as a glTF node; with shear, as two");
}

} // namespace

bool TransformPanel::draw(Node node, const PanelPlace& place) {
    if (std::exchange(node_, node) != node) {
        rotation_ = scaleOrientation_ = {};
        world_ = {};
        worldMatrix_ = glm::mat4(1);
    }
    bool edited = false;
    if (const Panel panel{"Transform", place}; panel && node) {
        drawTitle(node);
        // Each node has fields of its own, so that a number half typed for one never lands in another.
        ImGui::PushID(std::to_string(node.id()).c_str());
        try {
            const Transform before = node.transform();
            edited = inWorld_ && isFinite(node.worldMatrix()) ? editWorld(node) : editLocal(node);
            keyframes::keepPoseKeyable(node, before);
        } catch (const Error& error) {
            failure_ = error.what();
        }
        ImGui::PopID();
        if (node.transform() != node.restTransform()) {
            ImGui::TextDisabled("Posed by a clip");
            tooltip("An edit of this pose is temporary, unless you key it in the timeline");
        }
        showWorld(node);
        failurePopup(failure_);
    } else if (panel) {
        ImGui::TextDisabled("Select a node to see its transform.");
    }
    step_.closeWhenIdle();
    return edited;
}

void TransformPanel::drawTitle(Node node) {
    const float width = 3.4F * ImGui::GetFontSize();
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float room = ImGui::GetContentRegionAvail().x - 2 * (width + gap);
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const ImVec4 clip(start.x, start.y, start.x + room, start.y + ImGui::GetTextLineHeightWithSpacing());
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, start, ImGui::GetColorU32(ImGuiCol_Text),
                                        elided(labelOf(node), room).c_str(), nullptr, 0, &clip);
    ImGui::Dummy({room, ImGui::GetTextLineHeight()});
    tooltip(labelOf(node).c_str());
    ImGui::PushStyleVar(ImGuiStyleVar_SelectableTextAlign, ImVec2(0.5F, 0));
    for (const bool world : {false, true}) {
        ImGui::SameLine();
        if (ImGui::Selectable(world ? "World" : "Local", inWorld_ == world, 0, {width, 0})) {
            inWorld_ = world;
            rotation_ = scaleOrientation_ = {};
        }
        tooltip(world ? "Show and edit the transform in the world" : "Show and edit it relative to the parent");
    }
    ImGui::PopStyleVar();
}

bool TransformPanel::editLocal(Node node) {
    Transform transform = node.transform();
    if (!editRows(transform, dragStep_ / parentStretch(node))) {
        return false;
    }
    step_.open("Transform");
    node.setTransform(transform);
    return true;
}

bool TransformPanel::editWorld(Node node) {
    if (node.worldMatrix() != worldMatrix_) {
        world_ = Transform::fromMatrix(node.worldMatrix(), world_);
        worldMatrix_ = node.worldMatrix();
    }
    Transform edited = world_;
    if (!editRows(edited, dragStep_)) {
        return false;
    }
    step_.open("Transform");
    if (edited.position != world_.position) {
        node.setWorldPosition(edited.position);
    } else {
        node.setWorldMatrix(edited.matrix());
    }
    world_ = edited;
    worldMatrix_ = node.worldMatrix();
    return true;
}

bool TransformPanel::editRows(Transform& transform, float positionStep) {
    const glm::vec3 size = glm::abs(transform.scale);
    const float largest = std::max({size.x, size.y, size.z});

    bool edited = dragRow("Position", transform.position, positionStep);
    tooltip("Drag, or double-click to type");
    edited |= rotation_.edit("Rotation", transform.rotation);
    tooltip("Yaw, pitch and roll in degrees: about Y, X and Z");
    edited |= dragRow("Scale", transform.scale, 0.005F * (largest > 0 ? largest : 1));
    if (!transform.isPlain() || scaleOrientation_.degrees != glm::vec3(0)) {
        edited |= scaleOrientation_.edit("Scale axes", transform.scaleOrientation);
        tooltip("The yaw, pitch and roll of the axes along which the scale applies");
    }
    offerCopies(transform);
    return edited;
}

bool TransformPanel::Angles::edit(const char* label, glm::quat& edited) {
    if (edited != rotation) {
        degrees = glm::degrees(toYawPitchRoll(edited, glm::radians(degrees)));
        // This much is the quaternion's rounding.
        degrees = glm::mix(degrees, glm::vec3(0), glm::lessThan(glm::abs(degrees), glm::vec3(2e-5F)));
    }
    const bool changed = dragRow(label, degrees, 0.5F);
    if (changed) {
        edited = fromYawPitchRoll(glm::radians(degrees));
    }
    rotation = edited;
    return changed;
}

} // namespace twofold::ui
