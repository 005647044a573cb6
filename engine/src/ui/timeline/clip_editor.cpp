#include "ui/timeline/clip_editor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace twofold::ui {
namespace {

/// It goes by the first few keys of each channel.
bool hasKeysOnFrames(const Clip& clip, double frameRate) {
    return std::ranges::all_of(clip.channels, [&](const Channel& channel) {
        const std::span<const float> times = channel.track->times();
        return std::ranges::all_of(times.first(std::min<std::size_t>(times.size(), 8)), [&](float time) {
            return std::abs(std::remainder(time, 1 / frameRate)) <= keyframes::timeTolerance(time);
        });
    });
}

} // namespace

void ClipEditor::update(Scene& scene, std::span<const Node> selection, float delta) {
    scene_ = &scene;
    selection_.clear();
    std::ranges::copy_if(selection, std::back_inserter(selection_), [&](Node node) { return scene.contains(node); });

    const std::vector<std::shared_ptr<const Clip>> clips = scene.clips();
    const bool isListed = std::ranges::find(clips, chosen_) != clips.end();
    if (!isListed && playing_ && !clip_ && !clips.empty()) {
        choose(clips.front());
    } else if (isListed != (clip_ != nullptr)) {
        clip_ = isListed ? chosen_ : nullptr;
        scene.resetPose();
        pose();
    }
    playing_ = playing_ && clip_;
    if (!clip_) {
        return;
    }

    const Edits edits = poseEdits_.edits(scene);
    playing_ = playing_ && (edits.empty() || !hasPlayed_) && clip_->duration() > 0;
    if (playing_) {
        time_ = std::fmod(time_ + speed * delta, clip_->duration());
        hasPlayed_ = true;
        pose();
    } else if (std::exchange(hasPlayed_, false)) {
        time_ = static_cast<float>(frame() / frameRate);
        pose(edits);
    } else if (posedRevision_ != scene.structureRevision() || !poseEdits_.isIntact(scene)) {
        pose(edits); // Undo and some edits leave the scene at rest.
    } else {
        watchSelection();
    }
}

void ClipEditor::choose(std::shared_ptr<const Clip> clip) {
    clip_ = chosen_ = std::move(clip);
    playing_ = playing_ && clip_;
    time_ = 0;
    for (const double rate : {frameRate, 30.0, 24.0, 25.0, 60.0}) {
        if (clip_ && hasKeysOnFrames(*clip_, rate)) {
            frameRate = rate;
            break;
        }
    }
    scene_->resetPose();
    pose();
}

void ClipEditor::seek(float time) {
    playing_ = hasPlayed_ = false;
    if (std::isfinite(time) && std::max(time, 0.0F) != time_) {
        time_ = std::max(time, 0.0F);
        pose();
    }
}

void ClipEditor::togglePlaying() {
    playing_ = !playing_;
    if (playing_ && clip_ && time_ >= clip_->duration() && clip_->duration() > 0) {
        time_ = 0;
    }
}

void ClipEditor::discardUnkeyed() {
    if (!unkeyed_.empty()) {
        pose();
    }
}

void ClipEditor::addClip() {
    std::set<std::string> taken;
    for (const std::shared_ptr<const Clip>& clip : scene_->clips()) {
        taken.insert(clip->name);
    }
    std::string name;
    for (std::size_t number = scene_->clips().size() + 1; name.empty() || taken.contains(name); ++number) {
        name = fmt::format("Clip {}", number);
    }
    playing_ = false;
    step("New clip", [&] { choose(scene_->addClip({.name = name})); });
}

void ClipEditor::removeClip() {
    step("Delete clip", [&] { scene_->removeClip(clip_); });
    playing_ = false;
    clip_ = nullptr;
    pose();
}

void ClipEditor::edit(const char* stepName, const std::function<void(Clip&)>& work) {
    if (!clip_) {
        throw Error("Keys belong to a clip. Choose one, or press New.");
    }
    Clip edited = *clip_;
    work(edited);
    const Edits kept = poseEdits_.edits(*scene_);
    step(stepName, [&] { keyframes::replaceClip(*scene_, *clip_, std::move(edited)); });
    pose(kept);
}

void ClipEditor::setKeys(std::span<const keyframes::KeyTarget> targets) {
    std::set<std::pair<std::uint64_t, Property>> keyed;
    for (const auto& [node, property] : targets) {
        keyed.emplace(node.id(), property);
    }
    if (playing_) {
        seekFrame(frame());
    }
    edit("Set keys", [&](Clip& clip) { keyframes::setKeys(clip, targets, time_); });
    // A key may differ from its edit in the last bit, or in the sign of its rotation.
    Edits others = poseEdits_.edits(*scene_);
    std::erase_if(others,
                  [&](const auto& edit) { return keyed.contains({edit.target.node.id(), edit.target.property}); });
    pose(others);
}

void ClipEditor::keyPose() {
    std::vector<keyframes::KeyTarget> targets = unkeyed_;
    for (const Node node : unkeyed_.empty() ? selection() : std::span<const Node>()) {
        for (const Property property : keyframes::keyableProperties(node)) {
            targets.push_back({node, property});
        }
    }
    if (clip_ && targets.empty()) {
        throw Error("Select the nodes to key.");
    }
    setKeys(targets);
}

void ClipEditor::step(const char* name, const std::function<void()>& work) {
    if (history_ != nullptr) {
        history_->edit(name, work);
    } else {
        work();
    }
}

void ClipEditor::pose(const Edits& kept) {
    poseEdits_.reset(*scene_);
    unkeyed_.clear();
    posedRevision_ = scene_->structureRevision();
    if (clip_) {
        scene_->pose(*clip_, time_);
        for (const keyframes::PoseEdits::Edit& edit : kept) {
            poseEdits_.apply(edit);
        }
        watchSelection();
    }
}

void ClipEditor::watchSelection() {
    for (const Node node : selection_) {
        poseEdits_.watch(node);
    }
    unkeyed_.clear();
    for (const keyframes::PoseEdits::Edit& edit : poseEdits_.edits(*scene_)) {
        unkeyed_.push_back(edit.target);
    }
}

} // namespace twofold::ui
