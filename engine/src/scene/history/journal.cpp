// Recording what an edit is about to change.

#include "scene/animation/property_table.hpp"
#include "scene/history/scene_records.hpp"

namespace twofold::detail {
namespace {

bool isSameRecord(const NodeRecord& a, const NodeRecord& b) {
    return a.generation == b.generation && a.links == b.links && a.transform == b.transform && a.tint == b.tint &&
           a.contents == b.contents && a.label == b.label && haveSameAttachments(a, b);
}

template <class Note> void noteInJournals(SceneData& data, Note note) {
    std::erase_if(data.journals, [&](const std::weak_ptr<SceneRecords>& weak) {
        const std::shared_ptr<SceneRecords> journal = weak.lock();
        if (journal) {
            note(*journal);
        }
        return !journal;
    });
}

} // namespace

NodeRecord recordOf(SceneData& data, Index node) {
    if (node != world && data.generations[node] == 0) {
        return {};
    }
    const RestPose* rest = data.rests.find(node);
    NodeRecord record{.generation = data.generations[node],
                      .links = data.tree.links(node),
                      .transform = rest != nullptr ? rest->transform : data.transforms.local(node),
                      .tint = data.transforms.tints()[data.transforms.slot(node)],
                      .contents = data.contents[node],
                      .label = data.labelOf(node)};
    if (data.attachments.contains(node) || data.restProperties.ofNodes.contains(node)) {
        Attachments attached = data.attachmentsOf(node);
        attached.morphWeights = rest != nullptr ? rest->morphWeights : attached.morphWeights;
        data.restProperties.applyTo(node, record.contents.visible, attached);
        record.attachments = attached == Attachments{} ? nullptr : std::make_shared<Attachments>(std::move(attached));
    }
    return record;
}

bool haveSameAttachments(const NodeRecord& a, const NodeRecord& b) {
    return a.attachments && b.attachments ? *a.attachments == *b.attachments : a.attachments == b.attachments;
}

ClipRecord clipRecordOf(const SceneData& data, ClipId id) {
    const auto found = data.clips.all().find(id);
    return found == data.clips.all().end()
               ? ClipRecord{}
               : ClipRecord{found->second, found->second->channels, found->second->pointers, found->second->name};
}

void SceneData::noteNode(Index node) {
    noteInJournals(*this, [&](SceneRecords& journal) {
        if (!journal.nodes.contains(node)) {
            journal.nodes.emplace(node, recordOf(*this, node));
        }
    });
}

void SceneData::willEditClip(ClipId id) {
    noteInJournals(*this, [&](SceneRecords& journal) {
        if (!journal.clips.contains(id)) {
            journal.clips.emplace(id, clipRecordOf(*this, id));
        }
    });
}

std::shared_ptr<SceneRecords> openJournal(SceneData& data) {
    auto journal = std::make_shared<SceneRecords>();
    const UsedMaterials::Counts& used = data.usedMaterials.in(data.contents);
    journal->materials.reserve(used.size());
    for (const auto& [material, count] : used) {
        journal->materials.emplace_back(material, restingCopy(*material));
    }
    journal->look = data.look;
    data.journals.push_back(journal);
    return journal;
}

SceneRecords closeJournal(SceneData& data, const std::shared_ptr<SceneRecords>& journal) {
    std::erase_if(data.journals, [&](const std::weak_ptr<SceneRecords>& each) { return each.lock() == journal; });
    SceneRecords changed = std::move(*journal);
    std::erase_if(changed.nodes, [&](const auto& old) { return isSameRecord(old.second, recordOf(data, old.first)); });
    std::erase_if(changed.clips, [&](const auto& old) { return old.second == clipRecordOf(data, old.first); });
    std::erase_if(changed.materials, [](const auto& old) {
        return old.first->rest.values.empty() ? *old.first == old.second : restingCopy(*old.first) == old.second;
    });
    changed.materials.shrink_to_fit();
    if (changed.look == data.look) {
        changed.look.reset();
    }
    return changed;
}

} // namespace twofold::detail
