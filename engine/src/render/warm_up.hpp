#pragma once

#include "scene/queries/drawables.hpp"

#include <unordered_set>

namespace twofold::detail {

/// Cuts a scene into slices that are each quick to upload and compile, for `Renderer::prepare`.
class WarmUp {
public:
    /// Groups that no slice has had yet, in rising order. It is empty once there are none.
    [[nodiscard]] std::span<const Drawables::GroupId> nextSlice(const Drawables& drawables);

private:
    std::weak_ptr<SceneKey> scene_;
    Drawables::GroupId next_ = 0;
    /// By group: its `stamp` when it was in a slice.
    std::vector<std::uint64_t> stamps_;
    std::unordered_set<const Material*> materials_;
    std::vector<Drawables::GroupId> slice_;
};

} // namespace twofold::detail
