#pragma once

#include "io/gltf/value.hpp"

#include <cstdint>
#include <functional>
#include <string_view>

// Where a file's JSON holds indices into each of its lists.
namespace twofold::gltf {

/// The lists of a file, apart from its scenes.
// clang-format off
enum class List : std::uint8_t {
    Packets, Buffers, Views, Accessors, Images, Samplers, Textures, Materials, Variants, Meshes, Cameras, Lights, Skins,
    Nodes, Animations,
};
// clang-format on
inline constexpr std::size_t listCount = static_cast<std::size_t>(List::Animations) + 1;

/// A null value if the file has no such list.
[[nodiscard]] const Json& elementsOf(const Json& file, List list);
/// The list is added, as a null value, if the file has none.
[[nodiscard]] Json& editElements(Json& file, List list);
/// Removes the list if there are no elements, and then any extension's object that this leaves empty.
void setElements(Json& file, List list, Json elements);

/// Calls `visit(index, use)` for each index that lies within `list`. References of one kind, such as those from
/// vertex attributes, have the same `use`.
void forEachReference(const Json& file, List list, const std::function<void(std::size_t, std::size_t)>& visit);
/// The same for the indices in animation pointers alone.
void forEachPointerReference(const Json& file, List list, const std::function<void(std::size_t)>& visit);
/// Replaces each of those indices that is below `newIndices.size()`.
void renumberReferences(Json& file, List list, std::span<const std::size_t> newIndices);

} // namespace twofold::gltf
