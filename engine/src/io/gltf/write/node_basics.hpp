#pragma once

#include "io/gltf/value.hpp"

#include <twofold/scene/model.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace twofold::gltf {

/// The members that most of a file's nodes have and few go beyond. They are printed directly, since building JSON
/// for each node would be most of the time that a large save takes. Texts point into the model that is being saved.
struct NodeBasics {
    std::optional<std::string_view> name{};
    std::vector<NodeIndex> children{};
    std::optional<std::size_t> mesh{};
    std::optional<glm::dvec3> translation{};
    std::optional<glm::dvec4> rotation{};
    std::optional<glm::dvec3> scale{};
};

/// The members of `node` that are not among its basics; null if there are none.
[[nodiscard]] Json beyondBasics(Value node);

/// Appends the list of nodes, of which `others` has the remaining members. `lineStart` goes before each node.
void printNodes(std::string& text, std::span<const NodeBasics> basics, const Json& others, std::string_view lineStart);

/// Compact for an `indent` of -1. Bytes that are not UTF-8 are replaced.
[[nodiscard]] std::string printJson(const Json& json, int indent = -1);

} // namespace twofold::gltf
