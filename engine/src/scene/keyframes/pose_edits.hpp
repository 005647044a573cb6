#pragma once

#include "scene/keyframes/clip_keys.hpp"

#include <map>

namespace twofold::keyframes {

/// Whether a clip or `PoseEdits` has posed the property, so that setting it leaves the rest pose alone.
[[nodiscard]] bool isPosed(const KeyTarget& target);

/// Call this after setting a node's transform, which was `before`. No key can hold a scale orientation, so a posed node
/// gets its old one back. If that changes its shape, the whole edit is taken back, and Error is thrown.
void keepPoseKeyable(Node node, const Transform& before);

/// Keeps edits of some nodes out of their rest pose, and tells which properties have been edited.
class PoseEdits {
public:
    /// An edited property, in the whole pose of its node.
    struct Edit {
        KeyTarget target{};
        Transform transform{};
        std::vector<float> morphWeights{};
    };

    /// From now on, edits of the node's transform and morph weights are temporary.
    void watch(Node node);
    /// Returns the watched nodes to rest, and forgets them.
    void reset(Scene& scene);
    /// False if something else, such as an undo, has put a watched node back to rest.
    [[nodiscard]] bool isIntact(const Scene& scene) const;

    /// The properties that have changed since their nodes were first watched.
    [[nodiscard]] std::vector<Edit> edits(const Scene& scene) const;
    /// Watches the node, and makes the edit again.
    void apply(const Edit& edit);

private:
    struct Watched {
        Node node;
        Transform transform;
        std::vector<float> morphWeights;
        std::span<const Property> properties;
    };

    /// By the node's id.
    std::map<std::uint64_t, Watched> watched_;
};

} // namespace twofold::keyframes
