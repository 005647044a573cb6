// Putting records back into a scene, for undo and redo.

#include "scene/history/scene_records.hpp"

namespace twofold::detail {
namespace {

using NodeRecords = std::unordered_map<Index, NodeRecord>;

void writeTables(SceneData& data, Index node, const NodeRecord& before, const NodeRecord& after) {
    data.generations[node] = after.generation;
    data.tree.setLinks(node, after.links);
    data.setContents(node, after.contents);
    data.setLabel(node, after.label);
    const bool keepsAttachments = haveSameAttachments(before, after);
    if (!keepsAttachments) {
        data.attachments.erase(node);
        if (after.attachments) {
            data.attachments[node] = *after.attachments;
        }
    }
    const bool keepsPlace = before.generation == after.generation && before.links.parent == after.links.parent;
    if (!keepsPlace) {
        data.unrounded.erase(node);
    }
    if (!keepsPlace || !keepsAttachments || before.contents != after.contents) {
        data.nodeChanged(node);
    }
}

/// Takes the indices that are in use again from the free list. They are near its end, where they were put.
void reclaimIndices(SceneData& data, std::size_t count) {
    const auto isInUse = [&](Index node) { return data.generations[node] != 0; };
    auto first = data.freeIndices.end();
    while (count > 0) {
        count -= isInUse(*--first) ? 1U : 0U;
    }
    data.freeIndices.erase(std::remove_if(first, data.freeIndices.end(), isInUse), data.freeIndices.end());
}

/// Gives slots to the nodes that have come back, parents first, and returns how many there are.
std::size_t addRevived(SceneData& data, const NodeRecords& before, const NodeRecords& after) {
    const auto isRevived = [&](Index node) {
        return before.contains(node) && before.at(node).generation == 0 && after.at(node).generation != 0;
    };
    std::size_t count = 0;
    for (const auto& [top, record] : after) {
        if (isRevived(top) && !isRevived(record.links.parent)) {
            data.tree.walk(top, [&](Index node, std::size_t) {
                if (!isRevived(node)) {
                    return false;
                }
                data.transforms.add(node, after.at(node).transform, after.at(node).tint);
                ++count;
                return true;
            });
        }
    }
    return count;
}

/// Makes the transforms and the free list follow the tables.
void followTables(SceneData& data, const NodeRecords& before, const NodeRecords& after) {
    reclaimIndices(data, addRevived(data, before, after));
    std::vector<Index> reparented;
    std::vector<Index> removed;
    for (const auto& [node, record] : after) {
        const NodeRecord& old = before.at(node);
        if (old.generation == 0) {
            continue;
        }
        if (record.generation == 0) {
            removed.push_back(node);
            continue;
        }
        if (record.generation != old.generation) {
            data.transforms.handleChanged();
        }
        if (record.links.parent != old.links.parent) {
            reparented.push_back(node);
        }
        if (record.transform != old.transform) {
            data.transforms.setLocal(node, record.transform);
        }
        data.transforms.tints()[data.transforms.slot(node)] = record.tint;
    }
    data.transforms.reparented(reparented);
    data.transforms.remove(removed);
    data.freeIndices.insert(data.freeIndices.end(), removed.begin(), removed.end());
}

void swapNodes(SceneData& data, NodeRecords& records) {
    NodeRecords current(records.size());
    for (const auto& [node, record] : records) {
        data.willEdit(node); // for another history's open step
        current.emplace(node, recordOf(data, node));
    }
    for (const auto& [node, record] : records) {
        writeTables(data, node, current.at(node), record);
    }
    followTables(data, current, records);
    records = std::move(current);
}

void swapClip(SceneData& data, ClipId id, ClipRecord& record) {
    ClipRecord wanted = std::exchange(record, clipRecordOf(data, id));
    if (record.clip) {
        data.clips.remove(id);
    }
    if (wanted.clip) {
        wanted.clip->channels = std::move(wanted.channels);
        wanted.clip->pointers = std::move(wanted.pointers);
        wanted.clip->name = std::move(wanted.name);
        data.clips.insert(id, std::move(wanted.clip));
    }
}

} // namespace

void swapRecords(SceneData& data, SceneRecords& records) {
    data.resetPose();
    swapNodes(data, records.nodes);
    for (auto& [id, record] : records.clips) {
        swapClip(data, id, record);
    }
    for (auto& [material, value] : records.materials) {
        std::swap(*material, value);
    }
    if (records.look) {
        std::swap(data.look, *records.look);
    }
    data.structureChanged();
}

} // namespace twofold::detail
