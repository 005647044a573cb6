#include <twofold/ui/timeline_panel.hpp>

#include "ui/menu.hpp"
#include "ui/timeline/dope_sheet.hpp"
#include "ui/viewport/painter.hpp"
#include "ui/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace twofold::ui {

struct TimelinePanel::State {
    /// Without a selection, nothing can be edited.
    void draw(Scene& scene, float delta, const Selection* selection, const PanelPlace& place) {
        const bool isEditable = selection != nullptr;
        editor.update(scene, isEditable ? selection->nodes() : std::span<const Node>(), delta);
        if (std::exchange(discards, false)) {
            editor.discardUnkeyed();
        }
        if (const auto* area = std::get_if<Area>(&place); area != nullptr && area->size.y <= 0) {
            sheet = {};
            return;
        }
        if (isEditable && Shortcut{.key = Key::K}.pressed()) {
            attempt([&] { editor.keyPose(); });
        }
        const Panel panel{"Timeline", place, isEditable ? 13.0F : 0.0F};
        if (panel) {
            drawClipChoice(scene.clips(), isEditable);
        }
        if (panel && isEditable) {
            drawEditButtons();
        }
        sheet.follow(scene, editor, isEditable);
        if (isEditable) {
            sheet.readKeys(editor);
        }
        if (panel && editor.clip()) {
            sheet.draw(editor);
        } else if (panel) {
            wrappedText(isEditable              ? "This is the rest pose. To animate, choose a clip or press New."
                        : scene.clips().empty() ? "The scene has no clips."
                                                : "Choose a clip, or press Play.",
                        ImGui::GetColorU32(ImGuiCol_TextDisabled));
        }
        attempt([&] { sheet.applyEdit(editor); });
        failurePopup(failure);
    }

    void attempt(const std::function<void()>& work) {
        try {
            work();
        } catch (const Error& error) {
            failure = error.what();
        }
    }

    void drawClipChoice(std::span<const std::shared_ptr<const Clip>> clips, bool isEditable) {
        const auto nameOf = [&](const std::shared_ptr<const Clip>& clip) -> std::string {
            if (clip && clip->name.empty()) {
                return fmt::format("Clip {}", std::ranges::find(clips, clip) - clips.begin() + 1);
            }
            return clip ? clip->name.substr(0, clip->name.find('\n')) : "Rest pose";
        };
        const float em = ImGui::GetFontSize();
        if (quietButton(editor.isPlaying() ? "Pause###play" : "Play###play", {3.6F * em, 0})) {
            editor.togglePlaying();
        }
        ImGui::SameLine();
        const float room = ImGui::GetContentRegionAvail().x - (isEditable ? 10.5F : 5) * em;
        const float width = std::max(isEditable ? std::min(room, 17 * em) : room, 4 * em);
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        ImGui::SetNextItemWidth(width);
        if (ImGui::BeginCombo("##clip", "", ImGuiComboFlags_HeightLarge)) {
            for (std::size_t line = 0; line <= clips.size(); ++line) {
                const std::shared_ptr<const Clip> clip = line > 0 ? clips[line - 1] : nullptr;
                if (listItem(static_cast<int>(line), nameOf(clip), clip == editor.clip())) {
                    editor.choose(clip);
                }
                if (clip == editor.clip() && ImGui::IsWindowAppearing()) {
                    ImGui::SetScrollHereY();
                }
            }
            ImGui::EndCombo();
        }
        tooltip("A clip only poses the scene, and leaves its rest pose as it is");
        // The combo's own preview would end a name at "##".
        clipName = nameOf(editor.clip());
        const ImVec2 padding = ImGui::GetStyle().FramePadding;
        const ImVec4 box(corner.x, corner.y, corner.x + width - ImGui::GetFrameHeight(), corner.y + 2 * em);
        ImGui::GetWindowDrawList()->AddText(nullptr, 0, {corner.x + padding.x, corner.y + padding.y},
                                            ImGui::GetColorU32(ImGuiCol_Text), clipName.c_str(), nullptr, 0, &box);
        if (!isEditable) {
            ImGui::SameLine();
            drawSpeed(-1);
        }
    }

    void drawSpeed(float width) {
        ImGui::SetNextItemWidth(width);
        ImGui::DragFloat("##speed", &editor.speed, 0.01F, 0.05F, 8, "%.2f×", ImGuiSliderFlags_AlwaysClamp);
        editor.speed = std::isfinite(editor.speed) ? editor.speed : 1;
        tooltip("Speed");
    }

    void drawEditButtons() {
        ImGui::SameLine();
        if (quietButton("New")) {
            editor.addClip();
        }
        tooltip("Make an empty clip");
        if (!editor.clip()) {
            return;
        }
        ImGui::SameLine();
        if (quietButton("Clip")) {
            newName = editor.clip()->name;
            ImGui::OpenPopup("Clip settings");
        }
        tooltip("Rename or delete the clip, and set the frame rate and speed");
        ImGui::SameLine();
        if (ImGui::Button("Key")) {
            attempt([&] { editor.keyPose(); });
        }
        tooltip("Key what you have edited, or else all of the selection, at this frame (K)");
        ImGui::SameLine();
        const float duration = editor.clip()->duration();
        if (!editor.unkeyed().empty()) {
            ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(warningColor), "Not keyed");
        } else if (editor.clip()->channels.empty() && editor.clip()->pointers.empty()) {
            ImGui::TextDisabled("No keys, so not saved");
        } else {
            ImGui::TextDisabled("%.2f of %.2f s, %g fps", editor.time(), duration, editor.frameRate);
        }
        if (ImGui::BeginPopup("Clip settings")) {
            drawClipSettings();
            ImGui::EndPopup();
        } else if (editor.clip() == renamed) { // The name counts however the popup was closed.
            renamed = nullptr;
            if (newName != editor.clip()->name) {
                editor.edit("Rename clip", [&](Clip& clip) { clip.name = newName; });
            }
        }
    }

    void drawClipSettings() {
        const float width = 14 * ImGui::GetFontSize();
        renamed = editor.clip();
        if (ImGui::IsWindowAppearing()) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(width);
        if (textField("Name", "", newName, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
            ImGui::CloseCurrentPopup();
        }
        double rate = editor.frameRate;
        ImGui::SetNextItemWidth(width);
        if (ImGui::InputDouble("Frames a second", &rate, 0, 0, "%g") && rate >= 1 && rate <= 1000) {
            editor.frameRate = rate;
        }
        drawSpeed(width);
        ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
        ImGui::TextUnformatted("Speed");
        ImGui::Separator();
        if (ImGui::MenuItem("Delete the clip")) {
            renamed = nullptr;
            editor.removeClip();
        }
    }

    ClipEditor editor;
    DopeSheet sheet{};
    /// As the panel last showed it.
    std::string clipName{};
    /// The clip that `newName` is being typed for.
    std::shared_ptr<const Clip> renamed{};
    std::string newName{};
    std::string failure{};
    bool discards = false;
};

TimelinePanel::TimelinePanel(History* history) : state_(std::make_unique<State>(State{ClipEditor(history)})) {}
TimelinePanel::~TimelinePanel() = default;
TimelinePanel::TimelinePanel(const TimelinePanel& other) : state_(std::make_unique<State>(*other.state_)) {}

TimelinePanel& TimelinePanel::operator=(const TimelinePanel& other) {
    if (this != &other) {
        *state_ = *other.state_;
    }
    return *this;
}

void TimelinePanel::draw(Scene& scene, float delta, const PanelPlace& place) {
    state_->draw(scene, delta, nullptr, place);
}

void TimelinePanel::draw(Scene& scene, float delta, const Selection& selection, const PanelPlace& place) {
    state_->draw(scene, delta, &selection, place);
}

void TimelinePanel::drawViewOverlay(const Area& view) const {
    if (!state_->editor.clip()) {
        return;
    }
    Painter painter({.area = view});
    const glm::vec2 end = view.origin + view.size;
    const std::array border{view.origin, glm::vec2(end.x, view.origin.y), end, glm::vec2(view.origin.x, end.y)};
    const glm::vec2 corner = border[3] + 8 * painter.unit() * glm::vec2(1, -1);
    if (hasUnkeyedEdits()) {
        painter.stroke(border, warningColor, 6, true);
        painter.label(corner, {0, 1}, "Not keyed: press K to keep this pose. Leaving the frame discards it.",
                      warningColor);
    } else {
        painter.stroke(border, playheadColor, 3, true);
        painter.label(corner, {0, 1}, fmt::format("{}, frame {:.0f}", state_->clipName, state_->editor.frame()));
    }
}

void TimelinePanel::togglePlaying() {
    state_->editor.togglePlaying();
}

bool TimelinePanel::isPlaying() const {
    return state_->editor.isPlaying();
}

bool TimelinePanel::hasUnkeyedEdits() const {
    return !state_->editor.unkeyed().empty() && !state_->discards;
}

void TimelinePanel::discardUnkeyedEdits() {
    state_->discards = true;
}

bool TimelinePanel::hasSelectedKeys() const {
    return state_->sheet.hasSelectedKeys();
}

} // namespace twofold::ui
