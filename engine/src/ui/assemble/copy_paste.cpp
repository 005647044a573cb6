#include <twofold/ui/commands.hpp>

#include "scene/nodes/origin.hpp"
#include "ui/assemble/distinct_names.hpp"
#include "ui/subtrees.hpp"

#include <twofold/scene/mesh.hpp>

#include <map>
#include <set>

namespace twofold::ui {
namespace {

/// `tops`, and the skeletons that their skinned meshes need.
std::vector<Node> withSkeletons(std::vector<Node> tops) {
    std::unordered_set<Node> reached;
    for (std::size_t next = 0; next < tops.size(); ++next) {
        if (!reached.contains(tops[next])) {
            const std::vector<Node> subtree = tops[next].subtree();
            reached.insert(subtree.begin(), subtree.end());
            std::unordered_set<const Skin*> skins;
            for (const Node node : subtree) {
                if (const std::shared_ptr<const Skin> skin = node.skin(); skin && skins.insert(skin.get()).second) {
                    std::ranges::copy_if(skin->joints, std::back_inserter(tops), [](Node joint) { return !!joint; });
                }
            }
        }
    }
    return topmostOf(tops);
}

/// Makes a model of some subtrees of another, which stay where they are in the world.
class SubtreeCopier {
public:
    SubtreeCopier(const Model& whole, std::span<const NodeIndex> tops) : whole_(whole) {
        part_.scenes.emplace_back();
        copyNodes(tops);
        copyClips();
        addRoots(tops);
        copySkins();
    }

    Model take() && { return std::move(part_); }

private:
    NodeIndex add(ModelNode node) {
        part_.nodes.push_back(std::move(node));
        return static_cast<NodeIndex>(part_.nodes.size() - 1);
    }

    void copyNodes(std::span<const NodeIndex> tops) {
        for (const NodeIndex node : whole_.depthFirst(tops)) {
            places_[node] = add(whole_.nodes[node]);
        }
        for (ModelNode& node : part_.nodes) {
            for (NodeIndex& child : node.children) {
                child = places_.at(child);
            }
            materials_.insert(node.material.get());
            for (const Primitive& primitive : node.mesh ? node.mesh->primitives() : std::span<const Primitive>()) {
                materials_.insert(primitive.material.get());
            }
        }
    }

    void copyClips() {
        for (const ModelClip& clip : whole_.clips) {
            ModelClip copy{.name = clip.name, .source = clip.source};
            for (const auto& [target, property, track] : clip.channels) {
                if (const auto place = places_.find(target); place != places_.end()) {
                    copy.channels.push_back({place->second, property, track});
                    driven_.insert(place->second);
                }
            }
            for (const auto& [node, material, path, track] : clip.pointers) {
                if (material ? materials_.contains(material.get()) : places_.contains(node)) {
                    copy.pointers.push_back({material ? 0 : places_.at(node), material, path, track});
                }
            }
            if (!copy.channels.empty() || !copy.pointers.empty()) {
                part_.clips.push_back(std::move(copy));
            }
        }
    }

    /// A clip would overwrite a node's new transform, so an animated one gets a parent that holds the difference.
    void addRoots(std::span<const NodeIndex> tops) {
        const std::vector<glm::dmat4> worlds = whole_.worldMatrices();
        const std::vector<std::optional<NodeIndex>> parents = whole_.parents();
        for (const NodeIndex top : tops) {
            NodeIndex root = places_.at(top);
            const std::optional<NodeIndex> parent = parents[top];
            if (const glm::dmat4 above = parent ? worlds[*parent] : glm::dmat4(1); above != glm::dmat4(1)) {
                if (driven_.contains(root)) {
                    root = add({.children = {root}, .transform = DTransform::fromMatrix(above)});
                } else {
                    part_.nodes[root].transform = DTransform::fromMatrix(worlds[top], whole_.nodes[top].transform);
                }
            }
            part_.scenes[0].push_back(root);
        }
    }

    void copySkins() {
        std::map<std::size_t, std::size_t> skins;
        for (ModelNode& node : part_.nodes) {
            if (node.skin) {
                const auto [entry, isNew] = skins.try_emplace(*node.skin, part_.skins.size());
                if (isNew) {
                    part_.skins.push_back(whole_.skins[*node.skin]);
                }
                node.skin = entry->second;
            }
        }
        for (ModelSkin& skin : part_.skins) {
            for (NodeIndex& joint : skin.joints) { // one that was removed has a stand-in at the origin
                joint = places_.contains(joint) ? places_.at(joint) : part_.scenes[0].emplace_back(add({}));
            }
        }
    }

    const Model& whole_;
    Model part_;
    std::unordered_map<NodeIndex, NodeIndex> places_;
    std::set<const Material*> materials_;
    std::set<NodeIndex> driven_;
};

/// Moves the channels of each pasted clip into the clip that it was copied from, if the scene has that.
void rejoinClips(Scene& scene, std::span<const std::shared_ptr<const Clip>> pasted, DistinctNames names) {
    detail::ClipLibrary& library = detail::SceneData::of(scene).clips;
    const auto keyOf = [](const Clip& clip) { return std::tuple(clip.name, clip.source.file, clip.source.index); };
    std::map<decltype(keyOf(Clip())), detail::ClipId> originals;
    for (const std::shared_ptr<const Clip>& clip : pasted) {
        scene.removeClip(clip);
    }
    for (const auto& [id, clip] : library.all()) {
        originals.emplace(keyOf(*clip), id);
    }
    for (const std::shared_ptr<const Clip>& each : pasted) {
        Clip clip = *each;
        if (const auto original = originals.extract(keyOf(clip))) {
            std::erase_if(clip.pointers, [&](const PointerChannel& channel) {
                return channel.material && std::ranges::count(library.at(original.mapped()).pointers, channel) > 0;
            });
            library.addChannels(original.mapped(), clip.channels, clip.pointers);
        } else {
            clip.name = names.take(clip.name);
            scene.addClip(std::move(clip));
        }
    }
}

} // namespace

Model Commands::copy() const {
    const Snapshot taken = detail::snapshotAtOrigin(*scene_);
    const std::vector<Node> wanted = withSkeletons(selectedTops());
    const std::unordered_set<Node> isTop(wanted.begin(), wanted.end());
    std::vector<NodeIndex> tops;
    for (NodeIndex i = 0; i < taken.placement.nodes.size(); ++i) {
        if (isTop.contains(taken.placement.nodes[i])) {
            tops.push_back(i);
        }
    }
    return SubtreeCopier(taken.model, tops).take();
}

Model Commands::cut() {
    Model copied = copy();
    removeSelected("Cut");
    return copied;
}

void Commands::paste(const Model& copied) {
    Selection pasted;
    step("Paste", [&] {
        DistinctNames nodeNames = DistinctNames::ofNodes(*scene_);
        DistinctNames clipNames = DistinctNames::ofClips(*scene_);
        const Placement placed = scene_->instantiate(copied); // under a node, the scene's origin is not subtracted
        for (const Node root : placed.roots) {
            scene_->setParent(root, {});
            pasted.add(root);
        }
        scene_->remove(placed.root);
        nodeNames.rename(placed.roots);
        rejoinClips(*scene_, placed.clips, std::move(clipNames));
    });
    *selection_ = std::move(pasted);
}

} // namespace twofold::ui
