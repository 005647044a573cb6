#pragma once

#include <twofold/scene/source_id.hpp>
#include <twofold/scene/track.hpp>

#include <algorithm>
#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace twofold {

struct Material;

/// The part of a node that a channel drives.
enum class Property : std::uint8_t { Position, Rotation, Scale, MorphWeights };

/// Binds a track of keyframes to one property of a node. `Target` is a `Node` in a scene and a `NodeIndex` in a model.
template <class Target> struct BasicChannel {
    Target target{};
    Property property = Property::Position;
    std::shared_ptr<const Track> track{};

    bool operator==(const BasicChannel&) const = default;
};

/// Names a property that a pointer channel animates, in the words of glTF's KHR_animation_pointer.
///
/// - In a material, it is the path within the material's JSON: "emissiveFactor",
///   "extensions/KHR_materials_transmission/transmissionFactor" or
///   "normalTexture/extensions/KHR_texture_transform/offset".
/// - In a node, it is "visible", one morph weight such as "weights/2", or "light/" or "camera/" and then the path
/// within
///   their JSON: "light/intensity", "light/spot/outerConeAngle" or "camera/perspective/yfov".
class PropertyPath {
public:
    /// Makes "visible".
    PropertyPath() noexcept = default; // GCC 12 crashes if it has to deduce `noexcept` here
    /// Throws Error if there is no such property.
    PropertyPath(std::string_view text);
    PropertyPath(const char* text) : PropertyPath(std::string_view(text)) {}
    /// Returns nothing if there is no such property.
    [[nodiscard]] static std::optional<PropertyPath> find(std::string_view text);

    [[nodiscard]] std::string text() const;
    /// The number of floats in one value of the property.
    [[nodiscard]] std::size_t width() const;
    /// A number that no other path has. It may differ in another version of the engine.
    [[nodiscard]] std::uint32_t id() const { return id_; }

    auto operator<=>(const PropertyPath&) const = default;

private:
    std::uint32_t id_ = 0;
};

/// Binds a track to a property of a material, or to one of a node that `Property` does not list. A channel for a light
/// or a camera does nothing while its node has none. Any key of "visible" but 0 shows the node, until the next key.
template <class Target> struct BasicPointerChannel {
    /// It is ignored if there is a material.
    Target node{};
    std::shared_ptr<Material> material{};
    PropertyPath path{};
    std::shared_ptr<const Track> track{};

    bool operator==(const BasicPointerChannel&) const = default;
};

/// An animation clip, which is a set of channels that play together.
template <class Target> struct BasicClip {
    std::string name{};
    // Not `{}`, on which GCC 12 crashes when a list of clips leaves the member out.
    std::vector<BasicChannel<Target>> channels = decltype(channels)(0);
    SourceId source{};
    /// The channels that animate materials, lights, cameras, visibility and single morph weights.
    std::vector<BasicPointerChannel<Target>> pointers = decltype(pointers)(0);

    /// The time of the last keyframe, in seconds. A channel with no track does not count.
    [[nodiscard]] float duration() const {
        float last = 0;
        const auto include = [&last](const auto& channel) {
            if (channel.track && !channel.track->times().empty()) {
                last = std::max(last, channel.track->times().back());
            }
        };
        std::ranges::for_each(channels, include);
        std::ranges::for_each(pointers, include);
        return last;
    }

    bool operator==(const BasicClip&) const = default;
};

class Node;
/// A channel whose target is a node of a scene.
using Channel = BasicChannel<Node>;
/// A pointer channel whose target is a material or a node of a scene.
using PointerChannel = BasicPointerChannel<Node>;
/// A clip whose targets are nodes of a scene.
using Clip = BasicClip<Node>;

} // namespace twofold
