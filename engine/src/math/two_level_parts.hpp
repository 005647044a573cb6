#pragma once

#include <twofold/math/svd.hpp>
#include <twofold/math/two_level.hpp>

#include "math/rotation.hpp"

namespace twofold {

/// The two nodes for a decomposed matrix, with quaternions signed as `previous`'s are.
inline DTwoLevel toTwoLevel(const glm::dvec3& position, const DSvd& parts, const DTwoLevel& previous = {}) {
    return {.outer = {position, toQuaternion(parts.u, previous.outer.rotation), parts.s},
            .inner = {.rotation = toQuaternion(glm::transpose(parts.v), previous.inner.rotation)}};
}

inline DSvd toSvd(const DTwoLevel& nodes) {
    return {toMatrix(nodes.outer.rotation), nodes.outer.scale, glm::transpose(toMatrix(nodes.inner.rotation))};
}

} // namespace twofold
