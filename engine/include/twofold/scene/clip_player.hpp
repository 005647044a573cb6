#pragma once

#include <twofold/scene/scene.hpp>

#include <memory>
#include <vector>

namespace twofold {
namespace detail {

class BoundClip;

/// Some of a node's properties, with a bit for each `Property`.
struct NodeProperties {
    Node node{};
    std::uint8_t properties = 0;
};

} // namespace detail

/// How `ClipPlayer::play` plays a clip.
struct PlayOptions {
    /// If this is off, the clip stops at its end and holds that pose.
    bool loop = true;
    /// A negative speed plays the clip backwards, from its end.
    float speed = 1;
    /// The length of the cross-fade from what was playing, or from the rest pose, in seconds.
    float fade = 0;
};

/// Plays one clip at a time, with cross-fades. Give each placed copy of a model its own player. A player stays valid
/// when its scene is moved, and must not outlive the scene. A call that is given a number that is not finite throws
/// Error and changes nothing.
///
/// The first time that a clip is played, its keyframes are repacked into tables, which the scene's copies of the clip
/// share. A clip that your program owns may be edited while it plays, but is then sampled one channel at a time.
class ClipPlayer {
public:
    explicit ClipPlayer(Scene& scene);

    /// Starts `clip`, and resumes if paused. A null clip stands for the rest pose. The previous clip keeps playing
    /// while it fades out, so starting a fade during another causes no jump. A property that only one of the two clips
    /// animates fades from or to its rest value.
    void play(std::shared_ptr<const Clip> clip, const PlayOptions& options = {});
    /// Returns to the rest pose over `fade` seconds.
    void stop(float fade = 0) { play(nullptr, {.fade = fade}); }
    /// Advances by `seconds`, which must not be negative, and poses the nodes. It allocates nothing in steady playback.
    void advance(double seconds);

    /// Stops the clock of the clip and of any fade.
    void pause() { paused_ = true; }
    void resume() { paused_ = false; }
    [[nodiscard]] bool isPaused() const { return paused_; }

    /// @name The clip that was played last
    /// @{

    [[nodiscard]] std::shared_ptr<const Clip> clip() const { return layers_.back().clip; }
    /// The playback position in seconds, from 0 to the clip's duration.
    [[nodiscard]] double time() const { return layers_.back().time; }
    /// Jumps to `time` and poses the nodes at once, even while paused. A time outside the clip wraps around if the clip
    /// loops, and is clamped if it does not.
    void seek(double time);
    [[nodiscard]] float speed() const { return layers_.back().options.speed; }
    void setSpeed(float speed);
    [[nodiscard]] bool isLooping() const { return layers_.back().options.loop; }
    void setLooping(bool loop) { layers_.back().options.loop = loop; }
    /// True if there is no clip, or if a clip that does not loop has reached its end (its start, if played backwards).
    [[nodiscard]] bool isFinished() const;
    /// @}

private:
    /// A clip that is blended over the earlier layers. Its weight is the share of its fade that has passed.
    struct Layer {
        std::shared_ptr<const Clip> clip{};
        PlayOptions options{};
        double time = 0;
        double age = 0;
        /// Null if there is no clip, or once its owner has edited it.
        std::shared_ptr<const detail::BoundClip> bound{};
        /// What only other layers animate, which this layer fades to its rest values.
        std::vector<detail::NodeProperties> undriven{};
        /// During a fade, a channel for each property that any layer's pointer channels animate, in the same order in
        /// every layer. It has no track if this layer leaves the property at rest.
        std::vector<PointerChannel> pointers{};

        /// As of the last `followEdits`.
        [[nodiscard]] double duration() const;
        [[nodiscard]] float share() const { return age < options.fade ? static_cast<float>(age / options.fade) : 1; }
        void moveTo(double goal);
    };

    [[nodiscard]] detail::SceneData& scene();
    void followEdits();
    void findUndriven();
    void alignPointers();
    void dropCoveredLayers();
    void blendPointers();
    void poseNodes();

    detail::SceneData* scene_;
    /// There is always at least one layer, and the first has faded in fully.
    std::vector<Layer> layers_ = std::vector<Layer>(1);
    bool paused_ = false;
};

} // namespace twofold
