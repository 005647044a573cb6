#pragma once

#include "render/visibility/instance_run.hpp"

#include <twofold/scene/material.hpp>

#include <memory>

namespace twofold::detail {

/// Instances that share mesh, material, pose and winding.
struct Batch {
    const std::shared_ptr<Mesh>* mesh = nullptr;
    /// Null where the primitives keep their own.
    const Material* material = nullptr;
    bool mirrored = false;
    InstanceRun instances;
    /// Its group's. Where depth cannot decide, what was added to the scene first is drawn first.
    std::uint32_t order = 0;
};

/// `replacement`, or else the primitive's own, or else a default one.
[[nodiscard]] inline const Material& materialOf(const Primitive& primitive, const Material* replacement) {
    static const Material fallback;
    const Material* own = primitive.material ? primitive.material.get() : &fallback;
    return *(replacement != nullptr ? replacement : own);
}

} // namespace twofold::detail
