#pragma once

#include "render/visibility/instance_run.hpp"

#include <memory>

namespace twofold::detail {

/// Instances that share mesh, material, pose and winding.
struct Batch {
    const std::shared_ptr<Mesh>* mesh = nullptr;
    /// Null where the primitives keep their own.
    const Material* material = nullptr;
    bool mirrored = false;
    InstanceRun instances;
};

} // namespace twofold::detail
