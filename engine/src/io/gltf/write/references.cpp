#include "io/gltf/write/references.hpp"

#include "base/text.hpp"
#include "io/gltf/write/document_builder.hpp"

#include <fmt/format.h>

#include <charconv>

namespace twofold::gltf {
namespace {

/// Paths lead from the root. In one, "*" is every element or member, and "**" is every textureInfo at any depth.
struct ListRow {
    std::string_view path;
    std::array<std::string_view, 7> references{};
};

/// In the order of `List`.
constexpr std::array<ListRow, listCount> listRows{{
    {"extensions/KHR_xmp_json_ld/packets", {"*/*/extensions/KHR_xmp_json_ld/packet"}},
    {"buffers", {"bufferViews/*/buffer", "bufferViews/*/extensions/*/buffer"}},
    {"bufferViews",
     {"accessors/*/bufferView", "accessors/*/sparse/indices/bufferView", "accessors/*/sparse/values/bufferView",
      "images/*/bufferView", "meshes/*/primitives/*/extensions/KHR_draco_mesh_compression/bufferView"}},
    {"accessors",
     {"animations/*/samplers/*/input", "animations/*/samplers/*/output", "meshes/*/primitives/*/attributes/*",
      "meshes/*/primitives/*/indices", "meshes/*/primitives/*/targets/*/*",
      "nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*", "skins/*/inverseBindMatrices"}},
    {"images", {"textures/*/source", "textures/*/extensions/*/source"}},
    {"samplers", {"textures/*/sampler"}},
    {"textures", {"materials/*/**/index"}},
    {"materials",
     {"meshes/*/primitives/*/material", "meshes/*/primitives/*/extensions/KHR_materials_variants/mappings/*/material"}},
    {"extensions/KHR_materials_variants/variants",
     {"meshes/*/primitives/*/extensions/KHR_materials_variants/mappings/*/variants/*"}},
    {"meshes", {"nodes/*/mesh"}},
    {"cameras", {"nodes/*/camera"}},
    {"extensions/KHR_lights_punctual/lights", {"nodes/*/extensions/KHR_lights_punctual/light"}},
    {"skins", {"nodes/*/skin"}},
    {"nodes", {"nodes/*/children/*", "skins/*/joints/*", "skins/*/skeleton", "animations/*/channels/*/target/node"}},
    {"animations"},
}};
constexpr std::string_view animationPointers =
    "animations/*/channels/*/target/extensions/KHR_animation_pointer/pointer";

const ListRow& rowOf(List list) {
    return listRows.at(static_cast<std::size_t>(list));
}

/// The first key of a path, and the rest.
std::pair<std::string_view, std::string_view> splitPath(std::string_view path) {
    const std::size_t slash = path.find('/');
    return {path.substr(0, slash), slash == std::string_view::npos ? "" : path.substr(slash + 1)};
}

/// In an unknown extension, only its name or its members can tell.
bool isTextureInfo(std::string_view key, const Json& value) {
    if (!value.contains("index")) {
        return false;
    }
    constexpr std::array known{"index", "texCoord", "scale", "strength", "extensions", "extras"};
    const auto members = std::ranges::count_if(known, [&](const char* name) { return value.contains(name); });
    const std::string name = lowerCase(std::string(key));
    return std::cmp_equal(members, value.size()) || name.find("texture") != std::string::npos || name.ends_with("map");
}

/// Calls `visit` with each value at the end of `path`. Through a `Json` that is not const, it may change them.
template <class Tree, class Visit> // NOLINTNEXTLINE(misc-no-recursion): see maxJsonDepth
void forEachAt(Tree& json, std::string_view path, const Visit& visit) {
    if (path.empty()) {
        visit(json);
        return;
    }
    const auto follow = [&](std::size_t child) -> Tree& {
        if constexpr (std::is_const_v<Tree>) {
            return json.children()[child];
        } else {
            return json.editChildren()[child];
        }
    };
    const auto [key, rest] = splitPath(path);
    if (!key.starts_with('*')) {
        if (const Json* member = json.find(key)) {
            forEachAt(follow(static_cast<std::size_t>(member - json.children().data())), rest, visit);
        }
        return;
    }
    const bool isObject = json.kind() == Json::Kind::Object;
    for (std::size_t child = isObject ? 1 : 0; child < json.children().size(); child += isObject ? 2 : 1) {
        const std::string_view name = isObject ? json.children()[child - 1].text() : "";
        if (name != "extras") {
            forEachAt(follow(child), key == "*" || isTextureInfo(name, json.children()[child]) ? rest : path, visit);
        }
    }
}

/// Calls `visit(pointer, index, rest)` for each animation pointer into the first `count` elements of `list`.
template <class Tree, class Visit> void forEachPointer(Tree& file, List list, std::size_t count, const Visit& visit) {
    const std::string start = fmt::format("/{}/", rowOf(list).path);
    forEachAt(file, animationPointers, [&](Tree& pointer) {
        if (const std::string_view text = pointer.text(); text.starts_with(start)) {
            std::size_t index = count;
            const char* end = text.data() + text.size();
            const char* rest = std::from_chars(text.data() + start.size(), end, index).ptr;
            if (index < count) {
                visit(pointer, index, std::string_view(rest, end));
            }
        }
    });
}

template <class Tree, class Visit> void forEachIndex(Tree& file, List list, std::size_t count, const Visit& visit) {
    const auto& paths = rowOf(list).references;
    for (std::size_t use = 0; count > 0 && use < paths.size() && !paths[use].empty(); ++use) {
        forEachAt(file, paths[use], [&](Tree& reference) {
            if (reference.isNumber() && wholeOf(reference) < count) {
                visit(reference, wholeOf(reference), use);
            }
        });
    }
}

void setAt(Json& owner, std::string_view path, Json elements) { // NOLINT(misc-no-recursion): as deep as the path
    const auto [key, rest] = splitPath(path);
    if (rest.empty()) {
        owner[key] = std::move(elements);
    } else {
        setAt(owner[key], rest, std::move(elements));
    }
    if (owner.get(key).empty()) {
        owner.erase(key);
    }
}

} // namespace

const Json& elementsOf(const Json& file, List list) {
    const Json* found = &file;
    for (std::string_view path = rowOf(list).path; !path.empty(); path = splitPath(path).second) {
        found = &found->get(splitPath(path).first);
    }
    return *found;
}

Json& editElements(Json& file, List list) {
    Json* found = &file;
    for (std::string_view path = rowOf(list).path; !path.empty(); path = splitPath(path).second) {
        found = &(*found)[splitPath(path).first];
    }
    return *found;
}

void setElements(Json& file, List list, Json elements) {
    setAt(file, rowOf(list).path, std::move(elements));
}

void forEachReference(const Json& file, List list, const std::function<void(std::size_t, std::size_t)>& visit) {
    forEachIndex(file, list, elementsOf(file, list).size(),
                 [&](const Json& /*reference*/, std::size_t index, std::size_t use) { visit(index, use); });
    forEachPointerReference(file, list, [&](std::size_t index) { visit(index, rowOf(list).references.size()); });
}

void forEachPointerReference(const Json& file, List list, const std::function<void(std::size_t)>& visit) {
    forEachPointer(file, list, elementsOf(file, list).size(),
                   [&](const Json& /*pointer*/, std::size_t index, std::string_view /*rest*/) { visit(index); });
}

void renumberReferences(Json& file, List list, std::span<const std::size_t> newIndices) {
    forEachIndex(file, list, newIndices.size(),
                 [&](Json& reference, std::size_t index, std::size_t /*use*/) { reference = newIndices[index]; });
    forEachPointer(file, list, newIndices.size(), [&](Json& pointer, std::size_t index, std::string_view rest) {
        pointer = fmt::format("/{}/{}{}", rowOf(list).path, newIndices[index], rest);
    });
}

} // namespace twofold::gltf
