#pragma once

#include <twofold/scene/model.hpp>
#include <twofold/scene/scene.hpp>

#include <string_view>

namespace twofold {

/// Draws one copy of a model in a variant's materials; what the variant does not name keeps the model's own, and a
/// node's own material still comes first. Only drawing changes: other copies, `Node::mesh()` and a saved file do not.
/// While any copy shows the variant, the scene holds one duplicate of each mesh that it changes.
void showVariant(const Placement& placed, const MaterialVariant& variant);
/// The same by name. Throws Error, listing the names, if the model has no such variant.
void showVariant(const Placement& placed, const Model& model, std::string_view name);
/// Goes back to the model's own materials.
void resetVariant(const Placement& placed);

} // namespace twofold
