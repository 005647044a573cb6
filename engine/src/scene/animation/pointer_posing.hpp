#pragma once

// Posing by pointer channels: materials, lights, cameras, visibility and single morph weights.

#include "scene/animation/property_table.hpp"
#include "scene/nodes/scene_data.hpp"

namespace twofold::detail {

/// One property of a node or a material, for the moment in which a clip poses it. Values are as in `PropertyRow`.
class PosedProperty {
public:
    /// Keeps the property's rest value, unless it is posed already. Nothing if the node is gone or lacks the property.
    [[nodiscard]] static std::optional<PosedProperty> toPose(SceneData& data, const PointerChannel& channel);
    /// Nothing unless a clip has posed the property.
    [[nodiscard]] static std::optional<PosedProperty> ifPosed(SceneData& data, const PointerChannel& channel);

    [[nodiscard]] glm::vec4 current() const { return row_->get(holder_); }
    [[nodiscard]] const glm::vec4& rest() const { return rest_; }
    /// For a morph weight, the track may be one of all the node's weights.
    [[nodiscard]] glm::vec4 sample(const Track& track, double time) const;
    /// What has no values in between, such as visibility or an unlimited range, switches halfway.
    [[nodiscard]] glm::vec4 blend(const glm::vec4& from, const glm::vec4& to, float weight) const;

    /// Tells the scene only if the value is new.
    void set(const glm::vec4& value) const;
    /// Goes back to the rest value, and forgets it.
    void release() const;

private:
    PosedProperty(SceneData& data, const PointerChannel& channel, const PropertyHolder& holder,
                  std::vector<RestValue>& rests);

    [[nodiscard]] std::uint32_t restId() const { return id_ - static_cast<std::uint32_t>(row_->first); }

    SceneData* data_;
    Index node_;
    std::uint32_t id_;
    const PropertyRow* row_;
    PropertyHolder holder_;
    std::vector<RestValue>* rests_;
    glm::vec4 rest_{0};
};

/// Throws Error if a track or a path does not suit its channel, or a node belongs to another scene.
void requirePlayable(const SceneData& data, std::span<const PointerChannel> channels);
/// These do for pointer channels what `Scene::pose` and `Scene::resetPose` do.
void posePointers(SceneData& data, std::span<const PointerChannel> channels, double time, float weight);
void resetPointers(SceneData& data, std::span<const PointerChannel> channels, float weight = 1);
void resetAllPointers(SceneData& data);

} // namespace twofold::detail
