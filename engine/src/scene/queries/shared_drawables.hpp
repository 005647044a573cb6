#pragma once

#include "scene/nodes/tree.hpp"

#include <atomic>
#include <memory>
#include <shared_mutex>

namespace twofold::detail {

class Drawables;
struct SceneData;

/// A scene's `Drawables`, which stay as they are for as long as this lives.
struct LockedDrawables {
    const Drawables* drawables = nullptr;
    /// Not held where no reader could change them.
    std::shared_lock<std::shared_mutex> lock{};

    [[nodiscard]] const Drawables& operator*() const { return *drawables; }
    [[nodiscard]] const Drawables* operator->() const { return drawables; }
};

/// Builds a scene's `Drawables` when they are first read, and shares them between the threads that read the scene.
class SharedDrawables {
public:
    /// What a reading costs for each moving node, in rays. Once enough has been spent, the nodes that have not moved
    /// meanwhile are put into the tree.
    enum class Use : std::uint8_t { Ray = 1, Frame = 8 };

    SharedDrawables();
    ~SharedDrawables();

    /// Updates the scene, and then its drawables.
    [[nodiscard]] LockedDrawables read(SceneData& scene, Use use);

    // These are edits, so they overlap no reading.
    void nodeChanged(Index node);
    void poseChanged();
    void lightChanged();

private:
    static constexpr std::uint64_t never = ~std::uint64_t{0};

    void outdate();

    std::unique_ptr<Drawables> drawables_;
    /// The count of updates and mesh edits that they reflect.
    std::atomic<std::uint64_t> currentAt_{never};
    std::atomic<bool> hasMoving_{true};
    std::atomic<unsigned> spent_{0};
    std::shared_mutex settling_;
};

} // namespace twofold::detail
