#pragma once

// Between GLM's types and Jolt's. Jolt.h must come before Jolt's other headers, so every file here starts with this
// one.

#include <twofold/math/glm.hpp>

#include <Jolt/Jolt.h>

namespace twofold::detail {

inline JPH::Vec3 toJolt(const glm::vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline JPH::Quat toJolt(const glm::quat& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

inline glm::vec3 toGlm(JPH::Vec3Arg vector) {
    return {vector.GetX(), vector.GetY(), vector.GetZ()};
}

inline glm::quat toGlm(JPH::QuatArg rotation) {
    return {rotation.GetW(), rotation.GetX(), rotation.GetY(), rotation.GetZ()};
}

} // namespace twofold::detail
