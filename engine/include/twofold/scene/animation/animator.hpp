#pragma once

#include <twofold/scene/scene.hpp>

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace twofold {
namespace detail {
struct AnimatorData;
}

/// One of the clips of a blend.
struct BlendClip {
    std::string name{};
    /// The value of `Animator::setBlend`, such as a speed, at which this clip plays alone.
    float at = 0;
    /// How far this clip is ahead in a looping blend, as a share of its length. Use it to line up the footfalls.
    float phase = 0;
};

/// How much a layer affects a joint and all below it, from 0 to 1. An entry for a lower joint overrides it.
struct JointWeight {
    JointWeight(const char* name, float share = 1) : joint(name), weight(share) {}
    JointWeight(std::string name, float share = 1) : joint(std::move(name)), weight(share) {}

    std::string joint;
    float weight;
};

/// Describes a layer for `Animator::addLayer`.
struct AnimationLayerOptions {
    /// The joints that the layer affects. If it is empty, the layer affects the whole model.
    std::vector<JointWeight> mask{};
    float weight = 1;
    /// Adds to the layers below how each clip differs from a reference pose, instead of replacing them.
    bool additive = false;
    /// The clip whose first frame is the reference pose. By default, each clip is compared with its own first frame.
    std::string reference{};
};

/// How an `Animator` plays a clip or a blend.
struct AnimationOptions {
    /// The name of a layer. The base layer's is empty.
    std::string_view layer{};
    /// If this is off, the clip stops at its end and holds that pose.
    bool loop = true;
    /// A negative speed plays backwards, from the end.
    float speed = 1;
    /// The length of the cross-fade, in seconds. What is played before the first `advance` starts without one.
    float fade = 0.2F;
    /// The share of the clip that is skipped at first, from 0 to 1.
    float phase = 0;
};

/// An event that a clip has passed. Its names last as long as the animator.
struct AnimationEvent {
    std::string_view name{};
    std::string_view clip{};
    /// How long before the end of the step it happened, in seconds.
    double age = 0;
};

/// Which part of a joint's motion `Animator::extractRootMotion` takes, beside its travel along the model's X and Z.
struct RootMotionOptions {
    /// Turning about the model's Y axis.
    bool yaw = true;
    /// Travel along that axis.
    bool vertical = false;
};

/// How far the clips have carried a character in one step.
struct RootMotion {
    /// In the model's own axes and units, as it stood before the step.
    glm::vec3 translation{0};
    /// In radians, about the model's own Y axis.
    float yaw = 0;

    /// Moves and turns the node that the model is placed under, such as `Placement::root`.
    void applyTo(Node node) const;
};

/// Animates one placed character: it cross-fades between clips and blends of clips, in layers, and reports events and
/// root motion. It poses only the placement's nodes and the materials that its clips animate. A node that no playing
/// clip animates is in its rest pose.
///
/// Clips, blends and layers go by name. An unknown name, or a number that is not finite, throws Error. An animator
/// stays valid when its scene is moved, and must not outlive the scene. Once each clip has been played, the calls that
/// a game makes in each frame allocate nothing.
class Animator {
public:
    /// Throws Error if the placement's nodes belong to another scene.
    Animator(Scene& scene, const Placement& character);
    ~Animator();
    Animator(Animator&& other) noexcept;
    Animator& operator=(Animator&& other) noexcept;
    Animator(const Animator&) = delete;
    Animator& operator=(const Animator&) = delete;

    /// @name Setting up
    /// @{

    /// Adds a blend, which is played by name as a clip is. Its clips stay in phase: they start and end together, and
    /// one cycle takes the weighted mean of their lengths. At first, the first clip has all the weight.
    void addBlend(std::string name, const std::vector<BlendClip>& clips);
    /// Adds a layer over those so far. Each layer plays a clip or a blend of its own.
    void addLayer(std::string name, const AnimationLayerOptions& options = {});
    /// Makes `advance` report `name` whenever the clip passes `time`, in seconds. Of a blend's clips, only the heaviest
    /// reports events. A clip that has been replaced reports none while it fades out.
    void addEvent(std::string_view clip, double time, std::string name);
    /// Keeps this joint, usually the root or the hips, in place, and reports its motion in `rootMotion` instead. The
    /// nodes above the joint are taken to be in their rest pose.
    void extractRootMotion(std::string_view joint, const RootMotionOptions& options = {});

    /// @}
    /// @name In each frame
    /// @{

    /// Cross-fades to a clip or a blend. If that is the one that the layer was last given, only its `speed` and `loop`
    /// change, so you may call this in every frame.
    void play(std::string_view name, const AnimationOptions& options = {});
    /// Plays a clip or a blend once, and fades back to what `play` last gave the layer, if anything. Each fade takes at
    /// most half of the clip. Another `playOnce`, a `stop`, or a `play` of something new interrupts it.
    void playOnce(std::string_view name, const AnimationOptions& options = {});
    /// Fades a layer out, to the layers below or the rest pose. It uses only `layer` and `fade`.
    void stop(const AnimationOptions& options = {});
    /// Shares a blend's weight between the two clips whose `at` lie on either side of `value`.
    void setBlend(std::string_view blend, float value);
    /// Gives each of a blend's clips a weight. They are scaled to add up to 1; none may be negative, nor all zero.
    void setWeights(std::string_view blend, std::span<const float> weights);
    void setWeights(std::string_view blend, std::initializer_list<float> weights) {
        setWeights(blend, std::span(weights.begin(), weights.size()));
    }
    /// The weight is clamped to between 0 and 1. A layer with none reports no events.
    void setLayerWeight(std::string_view layer, float weight);

    /// Advances by `seconds`, which must not be negative, and poses the nodes. It returns the events that were passed,
    /// oldest first, from at most the last 1,000 loops. The list is valid until the next `advance`.
    std::span<const AnimationEvent> advance(double seconds);
    /// The motion in the last `advance`, blended by the weights at its end. Additive layers add none.
    [[nodiscard]] RootMotion rootMotion() const;

    /// The clip or blend that the layer is playing or fading to. It is empty if there is none.
    [[nodiscard]] std::string_view playing(std::string_view layer = {}) const;
    /// How far into that clip or blend the layer is, from 0 to 1.
    [[nodiscard]] double phase(std::string_view layer = {}) const;
    /// True if the layer plays nothing, or what it plays does not loop and has reached its end.
    [[nodiscard]] bool isFinished(std::string_view layer = {}) const;

    /// @}

private:
    [[nodiscard]] detail::AnimatorData& data() const;

    std::unique_ptr<detail::AnimatorData> data_;
};

} // namespace twofold
