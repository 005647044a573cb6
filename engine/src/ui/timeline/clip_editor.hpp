#pragma once

#include "scene/keyframes/pose_edits.hpp"

#include <twofold/scene/history.hpp>

#include <functional>

namespace twofold::ui {

/// What a timeline does, apart from drawing: the chosen clip and time, the pose that they give, and undoable edits.
/// The calls that edit, and `update`, throw Error if they fail.
class ClipEditor {
public:
    explicit ClipEditor(History* history = nullptr) : history_(history) {}

    /// Call this in each frame, before the others. It plays for `delta` seconds and poses the scene. While a clip is
    /// chosen, edits to the poses of `selection` are temporary, and pause it.
    void update(Scene& scene, std::span<const Node> selection, float delta = 0);

    /// Null for the rest pose.
    [[nodiscard]] const std::shared_ptr<const Clip>& clip() const { return clip_; }
    void choose(std::shared_ptr<const Clip> clip);
    [[nodiscard]] std::span<const Node> selection() const { return selection_; }

    [[nodiscard]] float time() const { return time_; }
    /// The frame nearest to the time.
    [[nodiscard]] double frame() const { return std::round(time_ * frameRate); }
    /// These pause. Going to another time discards the unkeyed edits.
    void seek(float time);
    void seekFrame(double frame) { seek(static_cast<float>(frame / frameRate)); }

    [[nodiscard]] bool isPlaying() const { return playing_; }
    /// If the rest pose is chosen, the next `update` starts the first clip.
    void togglePlaying();

    /// The properties whose pose has been edited since the time last changed.
    [[nodiscard]] std::span<const keyframes::KeyTarget> unkeyed() const { return unkeyed_; }
    void discardUnkeyed();

    /// Adds an empty clip with a name of its own, and chooses it.
    void addClip();
    void removeClip();
    /// Runs `work` on a copy of the chosen clip, which then replaces it as one undo step.
    void edit(const char* stepName, const std::function<void(Clip&)>& work);
    void setKeys(std::span<const keyframes::KeyTarget> targets);
    /// Keys the unkeyed edits, or if there are none, every property of the selection.
    void keyPose();

    float speed = 1;
    /// Choosing a clip sets it to a usual rate that the clip's keys lie on, if there is one.
    double frameRate = 30;

private:
    using Edits = std::vector<keyframes::PoseEdits::Edit>;

    void step(const char* name, const std::function<void()>& work);
    /// Poses the scene by the clip, with `kept` on top.
    void pose(const Edits& kept = {});
    void watchSelection();

    History* history_;
    Scene* scene_ = nullptr;
    std::vector<Node> selection_;
    /// It stays while the scene lacks it, so that undo or redo brings it back.
    std::shared_ptr<const Clip> chosen_;
    std::shared_ptr<const Clip> clip_;
    float time_ = 0;
    bool playing_ = false;
    /// Whether playback has left the time between two frames.
    bool hasPlayed_ = false;
    std::uint64_t posedRevision_ = 0;
    keyframes::PoseEdits poseEdits_;
    std::vector<keyframes::KeyTarget> unkeyed_;
};

} // namespace twofold::ui
