#pragma once

#include <twofold/math/transform.hpp>

#include <string>

// Each number has the digits that give the same float back.
namespace twofold::ui {

/// An expression of type `twofold::Transform`.
[[nodiscard]] std::string toCpp(const Transform& transform);
/// A glTF node. With shear, which one cannot hold, an array of two: the parent and its child.
[[nodiscard]] std::string toJson(const Transform& transform);

} // namespace twofold::ui
