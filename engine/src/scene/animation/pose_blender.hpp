#pragma once

#include "scene/animation/bound_clip.hpp"

namespace twofold::detail {

/// Blends clips into one pose of a fixed set of joints, layer by layer. Each property has a slot that holds a vec4:
/// three for each joint, by `Property`, and then one for each morph weight or pointer channel's target.
class PoseBlender {
public:
    /// Where the value of one slot comes from: a column of the packed tracks, or else a track.
    struct Binding {
        std::uint32_t slot = 0;
        std::uint32_t column = 0;
        const Track* track = nullptr;
    };

    /// A clip, with a binding for each slot that it animates.
    struct Source {
        std::shared_ptr<const Clip> clip{};
        std::shared_ptr<const BoundClip> bound{};
        std::vector<Binding> bindings{};
    };

    explicit PoseBlender(std::span<const Node> nodes);

    [[nodiscard]] std::span<const Node> joints() const { return joints_; }
    [[nodiscard]] std::optional<std::uint32_t> jointOf(Node node) const;
    /// The track of a joint's position, rotation or scale, or null.
    [[nodiscard]] const Track* trackOf(const Source& source, std::uint32_t joint, Property property) const;
    /// Call this before each use of a source. It returns false at once unless the clip is new or has been edited.
    bool bind(SceneData& data, Source& source);

    /// Starts from the rest pose.
    void begin(SceneData& data);
    /// Samples a clip, for `accumulate`.
    void sample(SceneData& data, const Source& source, double time);
    /// Replaces what was sampled for one joint.
    void replace(std::uint32_t joint, const glm::vec3& position, const glm::quat& rotation);
    /// Turns what was sampled into its difference from the first frame of `reference`.
    void subtract(SceneData& data, const Source& source, const Source& reference);
    /// Adds what was sampled to the layer. A layer's weights add up to at most 1.
    void accumulate(const Source& source, float weight);
    /// Blends the layer into the pose, and starts the next. `mask` is empty, or has a weight for each joint.
    void endLayer(float weight, std::span<const float> mask, bool isAdditive);
    /// Poses the nodes. Those that no layer has driven return to rest.
    void write(SceneData& data);

private:
    struct Slot {
        /// `MorphWeights` stands for all that is posed through a pointer channel.
        Property property = Property::MorphWeights;
        bool isDriven = false;
        bool wasDriven = false;
        /// Past the last joint for a material.
        std::uint32_t joint = 0;
        float weight = 0;
        glm::vec4 sum{0};
        glm::vec4 rest{0};
        glm::vec4 pose{0};
        glm::vec4 sampled{0};
        glm::vec4 reference{0};
    };

    [[nodiscard]] std::uint32_t slotOf(const PointerChannel& channel);
    [[nodiscard]] const PointerChannel& pointerOf(std::size_t slot) const {
        return pointers_[slot - 3 * joints_.size()];
    }
    void sampleInto(glm::vec4 Slot::* to, SceneData& data, const Source& source, double time);
    void writePointers(SceneData& data);

    /// In the order of their ids.
    std::vector<Node> joints_;
    std::vector<PointerChannel> pointers_;
    std::vector<Slot> slots_;
};

} // namespace twofold::detail
