#pragma once

#include <twofold/scene/material.hpp>

#include "scene/nodes/scene_data.hpp"

#include <map>
#include <unordered_map>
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

/// A clip, with its channels and name, which are all that an edit changes. The clip is null if the scene does not have
/// it.
struct ClipRecord {
    std::shared_ptr<Clip> clip{};
    std::vector<Channel> channels{};
    std::vector<PointerChannel> pointers{};
    std::string name{};

    bool operator==(const ClipRecord&) const = default;
};

/// Parts of a scene as they were at some time.
struct SceneRecords {
    std::unordered_map<Index, NodeRecord> nodes{};
    std::map<ClipId, ClipRecord> clips{};
    std::vector<std::pair<std::shared_ptr<Material>, Material>> materials{};
    /// Nothing if it is not recorded, and null for a scene that had none.
    std::optional<std::shared_ptr<const Look>> look{};

    [[nodiscard]] bool empty() const { return nodes.empty() && clips.empty() && materials.empty() && !look; }
};

[[nodiscard]] NodeRecord recordOf(SceneData& data, Index node);
[[nodiscard]] bool haveSameAttachments(const NodeRecord& a, const NodeRecord& b);
[[nodiscard]] ClipRecord clipRecordOf(const SceneData& data, ClipId id);

/// Starts a journal, to which the scene adds each node and clip before its first edit, for as long as the journal
/// lives. A program edits materials directly, so all of those are recorded now.
[[nodiscard]] std::shared_ptr<SceneRecords> openJournal(SceneData& data);
/// Ends a journal, and returns the records in it that the scene no longer matches.
[[nodiscard]] SceneRecords closeJournal(SceneData& data, const std::shared_ptr<SceneRecords>& journal);

/// Swaps the records with the scene's, so that doing it again goes back.
void swapRecords(SceneData& data, SceneRecords& records);

} // namespace twofold::detail
