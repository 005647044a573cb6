#include <twofold/ui/timeline_panel.hpp>

#include "ui/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace twofold::ui {

void TimelinePanel::draw(Scene& scene, float delta, const PanelPlace& place) {
    const std::vector<std::shared_ptr<const Clip>> clips = scene.clips();
    const std::shared_ptr<const Clip> before = clip_;
    if (std::ranges::find(clips, clip_) == clips.end()) {
        playing_ = playing_ && !clip_ && !clips.empty();
        clip_ = playing_ ? clips.front() : nullptr;
        time_ = 0;
    }
    // Undo and some edits leave the scene at rest, and each of those is a new revision.
    bool moved = std::exchange(posedRevision_, scene.structureRevision()) != scene.structureRevision();
    if (playing_ && clip_->duration() > 0) {
        time_ = std::fmod(time_ + speed_ * delta, clip_->duration());
        moved = true;
    }
    if (const Panel panel{"Timeline", place}; panel && !clips.empty()) {
        moved |= drawClipChoice(clips);
        moved |= drawScrubber();
    } else if (panel) {
        ImGui::TextDisabled("The scene has no clips.");
    }
    if (clip_ != before) {
        scene.resetPose();
    }
    if (clip_ && (moved || clip_ != before)) {
        scene.pose(*clip_, time_);
    }
}

bool TimelinePanel::drawClipChoice(std::span<const std::shared_ptr<const Clip>> clips) {
    const auto nameOf = [&](const std::shared_ptr<const Clip>& clip) -> std::string {
        if (clip && clip->name.empty()) {
            return fmt::format("Clip {}", std::ranges::find(clips, clip) - clips.begin() + 1);
        }
        return clip ? clip->name : "Rest pose";
    };
    const float em = ImGui::GetFontSize();
    if (ImGui::Button(playing_ ? "Pause###play" : "Play###play", {4 * em, 0})) {
        togglePlaying();
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-5 * em);
    bool chosen = false;
    if (ImGui::BeginCombo("##clip", nameOf(clip_).c_str())) {
        for (std::size_t line = 0; line <= clips.size(); ++line) {
            const std::shared_ptr<const Clip> clip = line > 0 ? clips[line - 1] : nullptr;
            if (listItem(static_cast<int>(line), nameOf(clip), clip == clip_)) {
                clip_ = clip;
                playing_ = playing_ && clip;
                time_ = 0;
                chosen = true;
            }
        }
        ImGui::EndCombo();
    }
    tooltip("A clip only poses the scene: what is saved is the rest pose");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::DragFloat("##speed", &speed_, 0.01F, 0.05F, 8, "%.2f×", ImGuiSliderFlags_AlwaysClamp);
    speed_ = std::isfinite(speed_) ? speed_ : 1;
    tooltip("Speed");
    return chosen;
}

bool TimelinePanel::drawScrubber() {
    const float duration = clip_ ? clip_->duration() : 0;
    const std::string format = clip_ ? fmt::format("%.2f of {:.2f} s", duration) : "Choose a clip, or press Play";
    ImGui::BeginDisabled(duration <= 0);
    ImGui::SetNextItemWidth(-1);
    const bool scrubbed = ImGui::SliderFloat("##time", &time_, 0, duration, format.c_str(),
                                             ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
    ImGui::EndDisabled();
    time_ = std::isfinite(time_) ? time_ : 0;
    playing_ = playing_ && !scrubbed;
    return scrubbed;
}

} // namespace twofold::ui
