#pragma once

#include <twofold/scene/scene.hpp>

#include <memory>
#include <vector>

namespace twofold {

/// How `ClipPlayer::play` plays a clip.
struct PlayOptions {
    /// Without this, the clip stops at its end and holds that pose.
    bool loop = true;
    /// A negative one plays backwards, from the end.
    float speed = 1;
    /// The seconds over which the clip takes over from what was playing, or from the rest pose.
    float fade = 0;
};

/// Plays one clip at a time, with cross-fades. Give each placed copy of a model its own. It follows its scene through a
/// move, as handles do, and must not outlive it. A call given a number that is not finite throws Error and changes
/// nothing.
class ClipPlayer {
public:
    explicit ClipPlayer(Scene& scene);

    /// Starts `clip`, and ends a pause. What was playing runs on while it fades, so a fade begun during another does
    /// not jump, and a property that only one side drives goes from or to its rest value. Null is the rest pose.
    void play(std::shared_ptr<const Clip> clip, const PlayOptions& options = {});
    /// Returns to the rest pose over `fade` seconds.
    void stop(float fade = 0) { play(nullptr, {.fade = fade}); }
    /// Moves on by `seconds`, which must not be negative, and poses the nodes. Once settled it allocates nothing.
    void advance(double seconds);

    /// Holds the time and any fade.
    void pause() { paused_ = true; }
    void resume() { paused_ = false; }
    [[nodiscard]] bool isPaused() const { return paused_; }

    /// @name The clip that was played last
    /// @{

    [[nodiscard]] std::shared_ptr<const Clip> clip() const { return layers_.back().clip; }
    /// From 0 to the clip's duration.
    [[nodiscard]] double time() const { return layers_.back().time; }
    /// Poses the nodes at once, even in a pause. A time outside the clip wraps if it loops, and is clamped if not.
    void seek(double time);
    [[nodiscard]] float speed() const { return layers_.back().options.speed; }
    void setSpeed(float speed);
    [[nodiscard]] bool isLooping() const { return layers_.back().options.loop; }
    void setLooping(bool loop) { layers_.back().options.loop = loop; }
    /// Whether there is no clip, or one that does not loop has reached the end that it was heading for.
    [[nodiscard]] bool isFinished() const;
    /// @}

private:
    /// A clip that covers those before it by the share of its fade that has passed.
    struct Layer {
        std::shared_ptr<const Clip> clip{};
        PlayOptions options{};
        double time = 0;
        double age = 0;
        /// What only other layers drive, which this one takes to rest.
        Clip undriven{};

        [[nodiscard]] double duration() const { return clip ? clip->duration() : 0; }
        [[nodiscard]] float share() const { return age < options.fade ? static_cast<float>(age / options.fade) : 1; }
        void moveTo(double goal);
    };

    [[nodiscard]] detail::SceneData& scene();
    void findUndriven();
    void dropCoveredLayers();
    void poseNodes();

    detail::SceneData* scene_;
    /// Never empty; the first has faded in fully.
    std::vector<Layer> layers_ = std::vector<Layer>(1);
    bool paused_ = false;
};

} // namespace twofold
