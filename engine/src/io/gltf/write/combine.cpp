#include "io/gltf/write/combine.hpp"

#include "io/gltf/extensions.hpp"
#include "io/gltf/write/document_builder.hpp"
#include "io/gltf/write/references.hpp"
#include "scene/nodes/origin.hpp"

#include <twofold/scene/mesh.hpp>

#include <fmt/format.h>

namespace twofold::gltf {
namespace {

template <class T> void appendAll(std::vector<T>& to, const std::vector<T>& from) {
    to.insert(to.end(), from.begin(), from.end());
}

/// The `SourceId::file` of everything in the model.
std::set<std::uint32_t> sourceFilesOf(const Model& model, const SaveContext& context) {
    std::set<std::uint32_t> files;
    std::set<const Mesh*> meshes;
    for (const ModelNode& node : model.nodes) {
        files.insert({node.originFile, node.material ? context.stable(*node.material).source.file : 0});
        if (node.mesh && meshes.insert(node.mesh.get()).second) {
            files.insert(node.mesh->source().file);
            for (const Primitive& primitive : node.mesh->primitives()) {
                files.insert(primitive.material ? context.stable(*primitive.material).source.file : 0);
            }
        }
    }
    for (const ModelClip& clip : model.clips) {
        files.insert(clip.source.file);
    }
    return files;
}

/// Where the elements of `added` go in a list that has `present`. A variant joins the one that has its name.
std::vector<std::size_t> placesAfter(const Json& present, const Json& added, List list) {
    std::multimap<std::string_view, std::size_t> variants;
    for (std::size_t i = 0; list == List::Variants && i < present.size(); ++i) {
        variants.emplace(present.get(i).get("name").text(), i);
    }
    std::vector<std::size_t> places;
    std::size_t next = present.size();
    for (const Json& element : added.children()) {
        const auto same = variants.extract(element.get("name").text());
        places.push_back(same ? same.mapped() : next++);
    }
    return places;
}

void collectExtensions(const Json& json, std::set<std::string>& names) { // NOLINT(misc-no-recursion): see maxJsonDepth
    const std::span<const Json> members = json.get("extensions").children();
    for (std::size_t i = 0; i < members.size(); i += 2) {
        names.emplace(members[i].text());
    }
    for (const Json& child : json.children()) {
        if (!child.empty() && &child != json.find("extras")) {
            collectExtensions(child, names);
        }
    }
}

} // namespace

CombinedFile::CombinedFile(const Asset& base, const Imports& imports, const Model& model, const SaveContext& context)
    : originals(base.originals ? *base.originals : Originals()) {
    const DocumentData& own = base.document.data();
    document.path = own.path;
    document.id = own.id;
    document.json = own.json;
    document.hasUnknownChunks = own.hasUnknownChunks;
    document.extensionsUsed = own.extensionsUsed;
    document.buffers = own.buffers;
    document.firstBufferFile = own.firstBufferFile;
    document.imageFiles = own.imageFiles;
    document.beforeImports = &own;

    const std::set<std::uint32_t> used = sourceFilesOf(model, context);
    for (const std::shared_ptr<const Asset>& asset : imports.assets()) {
        const bool isBase =
            base.originals && asset->originals->defaultMaterial.shared == base.originals->defaultMaterial.shared;
        if (!isBase && used.contains(asset->document.data().id)) {
            namingFile(asset->document.path(), [&] { append(*asset); });
        }
    }
}

void CombinedFile::append(const Asset& asset) {
    const DocumentData& file = asset.document.data();
    DocumentData::Import appended{.file = &file};
    for (const char* list : {"nodes", "meshes", "materials", "skins", "animations"}) {
        appended.firstIndices[list] = document.json.get(list).size();
    }
    const auto firstNode = static_cast<NodeIndex>(appended.firstIndices["nodes"]);
    document.imports.emplace(file.id, std::move(appended));
    originals.images.resize(document.imageFiles.size());
    for (const auto& [image, bytes] : asset.originals->imageFiles) {
        originals.imageFiles[document.imageFiles.size() + image] = bytes;
    }
    appendAll(document.buffers, file.buffers);
    appendAll(document.imageFiles, file.imageFiles);

    Json json = file.json;
    for (std::size_t each = 0; each < listCount; ++each) {
        const auto list = static_cast<List>(each);
        renumberReferences(json, list, placesAfter(elementsOf(document.json, list), elementsOf(json, list), list));
    }
    for (std::size_t each = 0; each < listCount; ++each) {
        const auto list = static_cast<List>(each);
        const Json& added = elementsOf(json, list);
        const std::vector<std::size_t> places = placesAfter(elementsOf(document.json, list), added, list);
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (places[i] == elementsOf(document.json, list).size()) {
                editElements(document.json, list).append(added.children()[i]);
            }
        }
    }
    appendRootMembers(file);

    const Originals& loaded = *asset.originals;
    appendAll(originals.meshes, loaded.meshes);
    appendAll(originals.meshWeights, loaded.meshWeights);
    appendAll(originals.materials, loaded.materials);
    appendAll(originals.images, loaded.images);
    appendAll(originals.cameras, loaded.cameras);
    appendAll(originals.lights, loaded.lights);
    appendAll(originals.skins, loaded.skins);
    appendAll(originals.pointers, loaded.pointers);
    for (const std::vector<ModelChannel>& channels : loaded.channels) {
        for (ModelChannel& channel : originals.channels.emplace_back(channels)) {
            channel.target += firstNode;
        }
    }
    for (const auto& [node, instances] : loaded.instances) {
        originals.instances[firstNode + node] = instances;
    }
}

void CombinedFile::appendRootMembers(const DocumentData& file) {
    Json& root = document.json;
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
        for (const Json& name : file.json.get(list).children()) {
            if (std::ranges::count(root.get(list).children(), name.text(), &Json::text) == 0) {
                root[list].append(name);
            }
        }
    }
    const std::string_view notices = root.get("asset").get("copyright").text();
    if (const std::string_view notice = file.json.get("asset").get("copyright").text();
        notices.find(notice) == std::string_view::npos) {
        Json joined = fmt::format("{}{}{}", notices, notices.empty() ? "" : "; ", notice);
        root["asset"]["copyright"] = std::move(joined);
    }

    Json opaque = file.json; // all in which an unknown extension's indices are not found
    opaque.erase("materials");
    opaque.erase("textures");
    for (const std::string& name : extensionsIn(opaque)) {
        if (survivesRenumbering(name)) {
            continue;
        }
        if (const Json* object = file.json.get("extensions").find(name);
            object != nullptr && !root.get("extensions").contains(name)) {
            root["extensions"][name] = *object;
        }
        warnings.add(fmt::format("{} is kept as {} has it, but that file's contents were renumbered: if it points at "
                                 "them, check it",
                                 printable(name), printable(toUtf8(file.path.filename()))));
    }
}

void restoreImportedPrecision(Model& model, const Imports& imports) {
    std::map<std::uint32_t, const Model*> models;
    for (const std::shared_ptr<const Asset>& asset : imports.assets()) {
        models.emplace(asset->document.data().id, &asset->model);
    }
    for (ModelNode& node : model.nodes) {
        if (const auto found = models.find(node.originFile);
            found != models.end() && node.source().index < found->second->nodes.size()) {
            detail::restorePrecision(node.transform, found->second->nodes[node.source().index].transform);
        }
    }
}

std::set<std::string> extensionsIn(const Json& json) {
    std::set<std::string> names;
    collectExtensions(json, names);
    return names;
}

} // namespace twofold::gltf
