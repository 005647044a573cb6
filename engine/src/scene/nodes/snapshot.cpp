#include <twofold/scene/snapshot.hpp>

#include "scene/nodes/origin.hpp"
#include "scene/nodes/scene_data.hpp"

#include <unordered_map>

namespace twofold {
namespace {

using detail::SceneData;

class SnapshotTaker {
public:
    explicit SnapshotTaker(const Scene& scene) : data_(&SceneData::of(scene)), places_(data_->contents.size()) {
        taken_.placement = {.roots = scene.roots(), .nodes = scene.nodes(), .clips = {}};
        taken_.model.look = data_->look;
        copyNodes();
        copySkins();
        copyClips();
    }

    Snapshot take() { return std::move(taken_); }

private:
    [[nodiscard]] NodeIndex placeOf(Node node) const { return places_[data_->indexOf(node)]; }

    void copyNodes() {
        Model& model = taken_.model;
        model.scenes.emplace_back();
        model.nodes.reserve(taken_.placement.nodes.size());
        for (const Node node : taken_.placement.nodes) {
            const auto place = places_[data_->indexOf(node)] = static_cast<NodeIndex>(model.nodes.size());
            model.nodes.push_back(data_->restingCopy(data_->indexOf(node)));
            (node.parent() ? model.nodes[placeOf(node.parent())].children : model.scenes[0]).push_back(place);
        }
    }

    NodeIndex addStandIn() {
        taken_.placement.nodes.emplace_back();
        taken_.model.nodes.emplace_back();
        return taken_.model.scenes[0].emplace_back(static_cast<NodeIndex>(taken_.model.nodes.size() - 1));
    }

    void copySkins() {
        Model& model = taken_.model;
        std::unordered_map<const Skin*, std::size_t> known;
        for (std::size_t place = 0, count = model.nodes.size(); place < count; ++place) {
            const std::shared_ptr<const Skin> skin = taken_.placement.nodes[place].skin();
            if (!skin) {
                continue;
            }
            const auto [entry, isNew] = known.try_emplace(skin.get(), model.skins.size());
            model.nodes[place].skin = entry->second;
            if (isNew) {
                ModelSkin copy{
                    .name = skin->name, .inverseBindMatrices = skin->inverseBindMatrices, .source = skin->source};
                for (const Node joint : skin->joints) {
                    copy.joints.push_back(joint ? placeOf(joint) : addStandIn());
                }
                model.skins.push_back(std::move(copy));
            }
        }
    }

    void copyClips() {
        for (const auto& [id, clip] : data_->clips.all()) {
            ModelClip copy{.name = clip->name, .source = clip->source};
            for (const Channel& channel : clip->channels) {
                if (channel.target) {
                    copy.channels.push_back({placeOf(channel.target), channel.property, channel.track});
                }
            }
            for (const auto& [node, material, path, track] : clip->pointers) {
                if (material || node) {
                    copy.pointers.push_back({material ? 0 : placeOf(node), material, path, track});
                }
            }
            if (!copy.channels.empty() || !copy.pointers.empty()) {
                taken_.model.clips.push_back(std::move(copy));
                taken_.placement.clips.push_back(clip);
            }
        }
    }

    SceneData* data_;
    /// By the scene's index.
    std::vector<NodeIndex> places_;
    Snapshot taken_;
};

} // namespace

Snapshot detail::snapshotAtOrigin(const Scene& scene) {
    return SnapshotTaker(scene).take();
}

Snapshot snapshot(const Scene& scene) {
    Snapshot taken = detail::snapshotAtOrigin(scene);
    if (SceneData& data = SceneData::of(scene); data.origin) {
        detail::shiftToFile(data, taken);
    }
    return taken;
}

} // namespace twofold
