#pragma once

#include <twofold/math/transform.hpp>
#include <twofold/scene/clip.hpp>

#include "scene/nodes/tree.hpp"

#include <span>
#include <vector>

namespace twofold::detail {

/// A bit for each `Property`.
using Properties = std::uint8_t;

[[nodiscard]] constexpr Properties bitOf(Property property) {
    return static_cast<Properties>(1U << static_cast<unsigned>(property));
}

[[nodiscard]] constexpr bool has(Properties properties, Property property) {
    return (properties & bitOf(property)) != 0;
}

/// What a node was before a clip posed it.
struct RestPose {
    Index node;
    Transform transform;
    std::vector<float> morphWeights;
};

/// The rest poses of the nodes that clips have posed.
class RestPoses {
public:
    [[nodiscard]] std::span<const RestPose> all() const { return poses_; }
    [[nodiscard]] bool contains(Index node) const { return node < states_.size() && states_[node].place != none; }
    /// Null unless a clip has posed the node. Adding or erasing a pose invalidates it.
    [[nodiscard]] RestPose* find(Index node) { return contains(node) ? &poses_[states_[node].place] : nullptr; }
    /// The rest pose that an edit of `property` must change too: none while a clip has that property posed.
    [[nodiscard]] RestPose* findToEdit(Index node, Property property) {
        return contains(node) && !isPosed(node, property) ? find(node) : nullptr;
    }

    // These three are for a node that has a rest pose.
    /// Whether a clip has set the property since it was last at rest.
    [[nodiscard]] bool isPosed(Index node, Property property) const {
        return (states_[node].posed & bitOf(property)) != 0;
    }
    void markPosed(Index node, Properties properties) { states_[node].posed |= properties; }
    void markAtRest(Index node, Properties properties) { states_[node].posed &= ~std::uint32_t{properties}; }

    void add(RestPose pose) {
        states_.resize(std::max<std::size_t>(states_.size(), pose.node + 1));
        states_[pose.node].place = static_cast<std::uint32_t>(poses_.size());
        poses_.push_back(std::move(pose));
    }

    void erase(Index node) {
        if (RestPose* pose = find(node)) {
            states_[poses_.back().node].place = states_[node].place;
            std::swap(*pose, poses_.back());
            poses_.pop_back();
            states_[node] = {};
        }
    }

    void clear() {
        for (const RestPose& pose : poses_) {
            states_[pose.node] = {};
        }
        poses_.clear();
    }

private:
    static constexpr std::uint32_t none = ~0U;

    struct State {
        std::uint32_t place = none;
        /// `Properties`, but not as a byte, since writing one makes a compiler reload everything.
        std::uint32_t posed = 0;
    };

    /// By index. It ends at the last node that has been posed.
    std::vector<State> states_;
    std::vector<RestPose> poses_;
};

} // namespace twofold::detail
