#pragma once

#include <twofold/math/bounds.hpp>
#include <twofold/scene/node.hpp>

#include <span>
#include <unordered_set>
#include <vector>

namespace twofold::ui {

/// Those of `nodes` that exist and lie below no other of them. Each ancestor is visited once.
[[nodiscard]] std::vector<Node> topmostOf(std::span<const Node> nodes);

/// `tops` and all below them, less what is hidden.
[[nodiscard]] std::vector<Node> shownFrom(std::vector<Node> tops);

/// The joints of the nodes' skins.
[[nodiscard]] std::unordered_set<Node> jointsOf(std::span<const Node> nodes);

/// The box around a node's mesh and its instances, in the node's space and before any morph or skin.
[[nodiscard]] Bounds ownBox(Node node);

} // namespace twofold::ui
