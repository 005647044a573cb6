#include <twofold/ui/scene_file.hpp>

#include "io/gltf/document_data.hpp"
#include "scene/nodes/origin.hpp"
#include "ui/assemble/import_model.hpp"
#include "ui/background/scene_save.hpp"

#include <twofold/base/error.hpp>

#include <utility>

namespace twofold::ui {

void SceneFile::clear() {
    *scene_ = Scene();
    history_ = History(*scene_);
    source_.reset();
    imports_ = {};
    path_.clear();
    isUnsaved_ = false;
}

void SceneFile::open(gltf::Asset asset, const std::filesystem::path& path) {
    // The old contents go last, as placing may fail. The scene stays the same one, so that old handles only go stale.
    std::filesystem::path absolute = std::filesystem::absolute(path).lexically_normal();
    const std::vector<Node> oldRoots = scene_->roots();
    const std::vector<std::shared_ptr<const Clip>> oldClips = scene_->clips();
    std::optional<glm::dvec3>& origin = detail::SceneData::of(*scene_).origin;
    const std::optional<glm::dvec3> oldOrigin = std::exchange(origin, detail::chooseOrigin(asset.model, {}, {}));
    Placement placed;
    try {
        placed = scene_->place(asset.model);
    } catch (...) {
        origin = oldOrigin;
        throw;
    }
    for (const std::shared_ptr<const Clip>& clip : oldClips) {
        scene_->removeClip(clip);
    }
    for (const Node root : oldRoots) {
        scene_->remove(root);
    }
    scene_->setLook(asset.model.look);
    history_ = History(*scene_);
    // Loading may have taken long, so the stamp from before it is the one that counts.
    const gltf::DocumentData& loaded = asset.document.data();
    stamp_ = loaded.stamp && loaded.path == path ? loaded.stamp : stampOf(absolute);
    source_ = Source{std::make_shared<const gltf::Asset>(std::move(asset)), std::move(placed), absolute};
    imports_ = {};
    path_ = std::move(absolute);
    isUnsaved_ = false;
}

Placement SceneFile::importModel(gltf::Asset asset, const std::filesystem::path& path) {
    gltf::Imports all = sources();
    const gltf::Asset& added = all.add(std::move(asset));
    Placement placed;
    history_.edit("Import", [&] { placed = placeImported(*scene_, added, path); });
    imports_ = std::move(all);
    return placed;
}

gltf::Imports SceneFile::sources() const {
    gltf::Imports all = imports_;
    if (source_ && source_->asset->originals) {
        all.addPlaced(source_->asset);
    }
    return all;
}

void SceneFile::addSources(const gltf::Imports& sources) {
    for (const std::shared_ptr<const gltf::Asset>& asset : sources.assets()) {
        imports_.addPlaced(asset);
    }
}

gltf::SaveResult SceneFile::save(const std::filesystem::path& path) {
    gltf::SaveResult result = prepareSave(path)({});
    finishSave(path, history_.revision());
    return result;
}

SceneFile::Writer SceneFile::prepareSave(const std::filesystem::path& path) const {
    if (isConvertedSource(path)) {
        throw Error(aboutFile(path, "is not glTF 2.0, so saving does not replace it; choose another name"));
    }
    const auto taken = namingFile(path, [&] {
        return source_ ? std::make_shared<SceneSave>(*scene_, source_->asset, source_->placed, imports_)
                       : std::make_shared<SceneSave>(*scene_, nullptr, Placement(), imports_);
    });
    return [taken, path](const gltf::SaveOptions& options) { return taken->write(path, options.progress); };
}

void SceneFile::finishSave(const std::filesystem::path& path, std::uint64_t revision) {
    isUnsaved_ = history_.revision() != revision;
    history_.markSaved();
    path_ = std::filesystem::absolute(path).lexically_normal();
    stamp_ = stampOf(path_);
}

SceneFile::Identity SceneFile::identity() const {
    return {.path = path_, .stamp = stamp_, .converted = isConvertedSource(path_)};
}

void SceneFile::recover(gltf::Asset copy, const Identity& identity) {
    copy.converted = identity.converted;
    open(std::move(copy), identity.path.empty() ? "Untitled" : identity.path);
    path_ = identity.path;
    stamp_ = identity.stamp;
    isUnsaved_ = true;
}

bool SceneFile::hasChangedOnDisk() const {
    const FileStamp now = stampOf(path_);
    return now && now != stamp_;
}

bool SceneFile::isConvertedSource(const std::filesystem::path& path) const {
    std::error_code ignored;
    return source_ && source_->asset->converted &&
           (path == source_->path || std::filesystem::equivalent(path, source_->path, ignored));
}

std::string SceneFile::name() const {
    return path_.empty() ? "Untitled" : toUtf8(path_.filename());
}

} // namespace twofold::ui
