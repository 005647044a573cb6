#pragma once

#include "io/gltf/document_data.hpp"

#include <twofold/scene/model.hpp>

#include <optional>
#include <vector>

// Which object of a file each thing in a model came from. All of it rests on the `SourceId` that loading gave.
namespace twofold::gltf {

using SourceIndices = std::vector<std::optional<std::size_t>>;

/// An index in the file's top-level `list`; nothing for a thing that is new or came from a file that is not in it.
[[nodiscard]] std::optional<std::size_t> findSource(const DocumentData& file, std::string_view list, SourceId id);

/// For each clip, and each skin. One that was built afresh replaces one of the file's that is gone and had its name.
[[nodiscard]] SourceIndices findSources(const DocumentData& file, const std::vector<ModelClip>& clips);
[[nodiscard]] SourceIndices findSources(const DocumentData& file, const std::vector<ModelSkin>& skins);

/// For each scene. A scene is only a list of roots, so it goes by the sources of its nodes.
[[nodiscard]] SourceIndices findSceneSources(const DocumentData& file, const Model& model);

} // namespace twofold::gltf
