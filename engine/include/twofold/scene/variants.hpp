#pragma once

#include <twofold/scene/model.hpp>
#include <twofold/scene/scene.hpp>

#include <string_view>

namespace twofold {

/// Draws one copy of a model with a variant's materials. Primitives that the variant does not list keep their
/// materials, and a node's own material still overrides both. Only the drawing changes: other copies, `Node::mesh()`
/// and saved files are not affected. While any copy shows the variant, the scene holds one duplicate of each mesh that
/// it changes.
void showVariant(const Placement& placed, const MaterialVariant& variant);
/// Shows the variant that has this name. Throws Error, listing the names, if the model has no such variant.
void showVariant(const Placement& placed, const Model& model, std::string_view name);
/// Goes back to the model's own materials.
void resetVariant(const Placement& placed);

} // namespace twofold
