#include "io/gltf/extensions.hpp"
#include "io/gltf/write/combine.hpp"
#include "io/gltf/write/references.hpp"
#include "io/gltf/write/writer.hpp"

#include <utility>

namespace twofold::gltf {
namespace {

/// Drops the elements that nothing refers to, of those that are `droppable`. Returns the old index of each that stays.
std::vector<std::size_t> pruneList(DocumentBuilder& builder, List list, std::vector<bool> droppable) {
    forEachReference(builder.json, list, [&](std::size_t index, std::size_t /*use*/) { droppable[index] = false; });
    std::vector<std::size_t> oldIndices;
    std::vector<std::size_t> newIndices(droppable.size());
    for (std::size_t i = 0; i < droppable.size(); ++i) {
        newIndices[i] = oldIndices.size();
        if (!droppable[i]) {
            oldIndices.push_back(i);
        }
    }
    if (oldIndices.size() < droppable.size()) {
        Json kept;
        Json& elements = editElements(builder.json, list);
        for (const std::size_t index : oldIndices) {
            kept.append(std::move(elements[index]));
        }
        setElements(builder.json, list, std::move(kept));
        renumberReferences(builder.json, list, newIndices);
    }
    return oldIndices;
}

/// In a save with imports, all that the opened file did not have.
std::vector<bool> addedElements(const DocumentBuilder& builder, List list) {
    std::vector<bool> added(elementsOf(builder.base.opened().json, list).size());
    added.resize(elementsOf(builder.json, list).size(), builder.base.beforeImports != nullptr);
    return added;
}

/// Those, and what the opened file used, unless an unknown extension might use it still.
std::vector<bool> droppableData(const DocumentBuilder& builder, List list) {
    std::vector<bool> droppable = addedElements(builder, list);
    if (builder.unknownExtensions().empty()) {
        forEachReference(builder.base.opened().json, list,
                         [&](std::size_t index, std::size_t /*use*/) { droppable[index] = true; });
    }
    return droppable;
}

/// Gives each run of accessors in a view a view of its own, unless one run fills it. They are in order.
void splitView(DocumentBuilder& builder, std::size_t index, const std::multimap<std::size_t, std::size_t>& accessors) {
    const Json view = builder.json.get("bufferViews").get(index);
    const std::size_t length = wholeOf(view.get("byteLength"));
    // three.js reads whole strides, counted from the start of the view.
    const std::size_t unit = std::max<std::size_t>(padded(wholeOf(view.get("byteStride"))), 4);
    for (auto next = accessors.begin(); next != accessors.end();) {
        const auto first = next;
        const std::size_t begin = first->first / unit * unit;
        std::size_t end = begin;
        for (; next != accessors.end() && next->first < end + unit; ++next) {
            const ByteRange range = rangeInView(builder.json.get("accessors").get(next->second), view);
            end = std::max(end, (range.end + unit - 1) / unit * unit);
        }
        if (begin >= length || end == begin || (begin == 0 && end >= length)) {
            return;
        }
        Json part = view;
        part["byteOffset"] = wholeOf(view.get("byteOffset")) + begin;
        part["byteLength"] = std::min(end, length) - begin;
        const std::size_t added = builder.append("bufferViews", std::move(part));
        for (auto each = first; each != next; ++each) {
            Json& accessor = builder.json["accessors"][each->second];
            accessor["bufferView"] = added;
            accessor["byteOffset"] = each->first - begin;
        }
    }
}

/// Many files keep all their meshes in a few views, of which a scene may use only parts.
void splitAddedViews(DocumentBuilder& builder) {
    const std::vector<bool> added = addedElements(builder, List::Views);
    std::map<std::size_t, std::multimap<std::size_t, std::size_t>> accessorsByOffset;
    const Json& accessors = builder.json.get("accessors");
    for (std::size_t i = 0; i < accessors.size(); ++i) {
        if (const Json* view = accessors.get(i).find("bufferView"); view != nullptr && added.at(wholeOf(*view))) {
            accessorsByOffset[wholeOf(*view)].emplace(wholeOf(accessors.get(i).get("byteOffset")), i);
        }
    }
    for (const auto& [view, users] : accessorsByOffset) {
        if (!builder.json.get("bufferViews").get(view).contains("extensions")) {
            splitView(builder, view, users);
        }
    }
}

/// An extension that left with an import's unused parts must not stay required.
void unlistImportedExtensions(DocumentBuilder& builder) {
    const std::set<std::string> before = extensionsIn(builder.base.json);
    const std::set<std::string> after = extensionsIn(builder.json);
    for (const char* list : {"extensionsRequired", "extensionsUsed"}) {
        Json names;
        for (const Json& each : builder.json.get(list).children()) {
            if (const std::string name(each.text()); after.contains(name) || !before.contains(name) ||
                                                     std::ranges::count(builder.base.extensionsUsed, name) > 0) {
                names.append(each);
            }
        }
        builder.setList(list, std::move(names));
    }
}

} // namespace

void pruneUnused(DocumentBuilder& builder) {
    const bool hasImports = !builder.base.imports.empty();
    if (hasImports) {
        for (const List list : {List::Lights, List::Cameras, List::Meshes, List::Variants, List::Materials}) {
            pruneList(builder, list, addedElements(builder, list));
        }
    }
    if (builder.base.beforeImports != nullptr) {
        pruneList(builder, List::Textures, addedElements(builder, List::Textures));
        pruneList(builder, List::Samplers, addedElements(builder, List::Samplers));
        builder.imageOrigins = pruneList(builder, List::Images, addedElements(builder, List::Images));
    }
    pruneList(builder, List::Accessors, droppableData(builder, List::Accessors));
    splitAddedViews(builder);
    pruneList(builder, List::Views, droppableData(builder, List::Views));
    if (hasImports) {
        pruneList(builder, List::Packets, addedElements(builder, List::Packets));
        unlistImportedExtensions(builder);
    }
}

} // namespace twofold::gltf
