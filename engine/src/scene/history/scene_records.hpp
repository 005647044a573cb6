#pragma once

#include <twofold/scene/material.hpp>

#include "scene/nodes/scene_data.hpp"

#include <optional>
#include <utility>
#include <vector>

namespace twofold::detail {

/// All that is stored under one index, at rest. A free index has a default record.
struct NodeRecord {
    std::uint32_t generation = 0;
    Tree::Links links{};
    Transform transform{};
    glm::vec4 tint{1};
    Contents contents{};
    Label label{};
    /// Null for none, as for most nodes.
    std::shared_ptr<const Attachments> attachments{};
};

using ClipRecords = std::vector<std::pair<std::shared_ptr<Clip>, Clip>>;

/// Parts of a scene as they were at some time.
struct SceneRecords {
    std::vector<std::pair<Index, NodeRecord>> nodes{};
    /// All of the clips, or nothing.
    std::optional<ClipRecords> clips{};
    std::vector<std::pair<std::shared_ptr<Material>, Material>> materials{};

    [[nodiscard]] bool empty() const { return nodes.empty() && !clips && materials.empty(); }
};

[[nodiscard]] SceneRecords recordAll(SceneData& data);
/// Of `all`, which came from `recordAll`, the parts that the scene no longer matches.
[[nodiscard]] SceneRecords changedSince(SceneData& data, SceneRecords all);
/// Swaps the records with the scene's, so that doing it again goes back.
void swapRecords(SceneData& data, SceneRecords& records);

} // namespace twofold::detail
