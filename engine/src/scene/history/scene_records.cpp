#include "scene/history/scene_records.hpp"

#include <twofold/scene/mesh.hpp>

#include <unordered_set>

namespace twofold::detail {
namespace {

NodeRecord recordOf(SceneData& data, Index node) {
    if (node != world && data.generations[node] == 0) {
        return {};
    }
    const RestPose* rest = data.restOf(node);
    NodeRecord record{.generation = data.generations[node],
                      .links = data.tree.links(node),
                      .transform = rest != nullptr ? rest->transform : data.transforms.local(node),
                      .tint = data.transforms.tints()[data.transforms.slot(node)],
                      .contents = data.contents[node],
                      .label = data.labelOf(node)};
    if (data.attachments.contains(node)) {
        Attachments attached = data.attachmentsOf(node);
        attached.morphWeights = rest != nullptr ? rest->morphWeights : attached.morphWeights;
        record.attachments = attached == Attachments{} ? nullptr : std::make_shared<Attachments>(std::move(attached));
    }
    return record;
}

bool isSameRecord(const NodeRecord& a, const NodeRecord& b) {
    return a.generation == b.generation && a.links == b.links && a.transform == b.transform && a.tint == b.tint &&
           a.contents == b.contents && a.label == b.label &&
           (a.attachments && b.attachments ? *a.attachments == *b.attachments : a.attachments == b.attachments);
}

ClipRecords recordClips(const SceneData& data) {
    ClipRecords records;
    for (const std::shared_ptr<Clip>& clip : data.clips) {
        records.emplace_back(clip, *clip);
    }
    return records;
}

void recordMaterials(const SceneData& data, SceneRecords& records) {
    std::unordered_set<const void*> seen{nullptr};
    const auto record = [&](const std::shared_ptr<Material>& material) {
        if (seen.insert(material.get()).second) {
            records.materials.emplace_back(material, *material);
        }
    };
    for (const Contents& contents : data.contents) {
        record(contents.material);
        if (seen.insert(contents.mesh.get()).second) {
            for (const Primitive& primitive : contents.mesh->primitives()) {
                record(primitive.material);
            }
        }
    }
}

void writeTables(SceneData& data, Index node, const NodeRecord& record) {
    data.generations[node] = record.generation;
    data.tree.setLinks(node, record.links);
    data.contents[node] = record.contents;
    data.setLabel(node, record.label);
    data.attachments.erase(node);
    if (record.attachments) {
        data.attachments[node] = *record.attachments;
    }
    data.nodeChanged(node);
}

/// Lays the slots out afresh for a tree that changed under them. `written` has every node that is new to it.
void rebuildSlots(SceneData& data, const SceneRecords& written) {
    std::vector<const NodeRecord*> records(data.generations.size());
    for (const auto& [node, record] : written.nodes) {
        records[node] = &record;
    }
    TransformStore fresh(data.tree, data.transforms.layout() + 1);
    for (const Index node : data.tree.subtree(world)) {
        if (records[node] != nullptr) {
            fresh.add(node, records[node]->transform, records[node]->tint);
        } else {
            fresh.add(node, data.transforms.local(node), data.transforms.tints()[data.transforms.slot(node)]);
        }
    }
    data.transforms = std::move(fresh);
    data.drawables.discard();
    data.unrounded.clear();
    data.freeIndices.clear();
    for (Index node = 1; node < data.generations.size(); ++node) {
        if (data.generations[node] == 0) {
            data.freeIndices.push_back(node);
        }
    }
}

void swapNodes(SceneData& data, SceneRecords& records) {
    std::vector<std::pair<Index, NodeRecord>> current;
    bool isSameTree = true;
    for (const auto& [node, record] : records.nodes) {
        const NodeRecord& now = current.emplace_back(node, recordOf(data, node)).second;
        isSameTree = isSameTree && now.generation == record.generation && now.links == record.links;
    }
    for (const auto& [node, record] : records.nodes) {
        writeTables(data, node, record);
        if (isSameTree) {
            data.transforms.setLocal(node, record.transform);
            data.transforms.tints()[data.transforms.slot(node)] = record.tint;
        }
    }
    if (!isSameTree) {
        rebuildSlots(data, records);
    }
    records.nodes = std::move(current);
}

} // namespace

SceneRecords recordAll(SceneData& data) {
    SceneRecords all{.clips = recordClips(data)};
    all.nodes.reserve(data.generations.size());
    for (Index node = 0; node < data.generations.size(); ++node) {
        all.nodes.emplace_back(node, recordOf(data, node));
    }
    recordMaterials(data, all);
    return all;
}

SceneRecords changedSince(SceneData& data, SceneRecords all) {
    SceneRecords changed;
    for (Index node = 0; node < data.generations.size(); ++node) {
        NodeRecord before = node < all.nodes.size() ? std::move(all.nodes[node].second) : NodeRecord{};
        if (!isSameRecord(before, recordOf(data, node))) {
            changed.nodes.emplace_back(node, std::move(before));
        }
    }
    if (all.clips != recordClips(data)) {
        changed.clips = std::move(all.clips);
    }
    std::ranges::copy_if(all.materials, std::back_inserter(changed.materials),
                         [](const auto& entry) { return *entry.first != entry.second; });
    return changed;
}

void swapRecords(SceneData& data, SceneRecords& records) {
    data.resetPose();
    swapNodes(data, records);
    if (records.clips) {
        ClipRecords current = recordClips(data);
        data.clips.clear();
        for (auto& [clip, value] : *records.clips) {
            *data.clips.emplace_back(clip) = std::move(value);
        }
        records.clips = std::move(current);
    }
    for (auto& [material, value] : records.materials) {
        std::swap(*material, value);
    }
    data.structureChanged();
}

} // namespace twofold::detail
