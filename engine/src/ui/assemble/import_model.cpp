#include "ui/assemble/import_model.hpp"

#include "io/gltf/document_data.hpp"
#include "scene/nodes/origin.hpp"
#include "ui/assemble/distinct_names.hpp"

namespace twofold::ui {
namespace {

/// The members of all three `extras` together. One that is not an object becomes a member named after its owner.
std::string fileExtrasOf(const gltf::Asset& asset) {
    const io::Json& file = asset.document.data().json;
    io::Json all;
    for (const auto& [name, owner] : {std::pair{"asset", &file.get("asset")},
                                      {"file", &file},
                                      {"scene", &file.get("scenes").get(asset.model.defaultScene)}}) {
        const io::Json& extras = owner->get("extras");
        if (extras.kind() == io::Json::Kind::Object) {
            for (std::size_t i = 0; i < extras.children().size(); i += 2) {
                all[extras.children()[i].text()] = extras.children()[i + 1];
            }
        } else if (!extras.isNull()) {
            all[name] = extras;
        }
    }
    all.erase("twofold"); // the look of that scene
    return all.empty() ? "" : all.dump();
}

} // namespace

Placement placeImported(Scene& scene, const gltf::Asset& asset, const std::filesystem::path& path) {
    Model model = asset.model;
    DistinctNames clipNames = DistinctNames::ofClips(scene);
    for (ModelClip& clip : model.clips) {
        clip.name = clipNames.take(clip.name);
    }
    const std::filesystem::path stem = path.stem(); // converters make such names as "wall.gltf.glb"
    const std::string name = toUtf8(stem.extension() == ".gltf" ? stem.stem() : stem);
    const Node root = scene.add({.name = DistinctNames::ofNodes(scene).take(name)}).setExtras(fileExtrasOf(asset));

    // A model in map coordinates goes to its place on the scene's map, and any other to the scene's origin.
    const bool isOnMap = scene.origin() != glm::dvec3(0) && detail::chooseOrigin(model, {}, {});
    Placement placed = scene.place(model, isOnMap ? Node() : root);
    if (isOnMap) {
        for (const Node top : placed.roots) {
            scene.reparent(top, root);
        }
    }
    placed.root = root;
    return placed;
}

} // namespace twofold::ui
