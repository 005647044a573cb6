#include "io/gltf/extensions.hpp"
#include "io/gltf/write/writer.hpp"

#include <initializer_list>
#include <utility>

namespace twofold::gltf {
namespace {

/// Keys from the root, where "*" is every element or member.
using JsonPath = std::initializer_list<std::string_view>;

/// Calls `visit` with each number at the end of `path`. Through a `Json` that is not const, it may change them.
template <class Tree, class Visit> // NOLINTNEXTLINE(misc-no-recursion): only as deep as the path is long
void forEachReference(Tree& json, std::span<const std::string_view> path, const Visit& visit) {
    if (path.empty()) {
        if (json.isNumber()) {
            visit(json);
        }
        return;
    }
    const auto follow = [&](std::size_t child) -> Tree& {
        if constexpr (std::is_const_v<Tree>) {
            return json.children()[child];
        } else {
            return json.editChildren()[child];
        }
    };
    if (path.front() == "*") {
        for (std::size_t child = 0; child < json.children().size(); ++child) {
            forEachReference(follow(child), path.subspan(1), visit);
        }
    } else if (const Json* member = json.find(path.front())) {
        forEachReference(follow(static_cast<std::size_t>(member - json.children().data())), path.subspan(1), visit);
    }
}

void pruneList(DocumentBuilder& builder, Json::Key list, std::initializer_list<JsonPath> paths) {
    const std::size_t count = builder.json.get(list.text).size();
    const auto forEachIndex = [&](auto& root, const auto& visit) {
        for (const JsonPath path : paths) {
            forEachReference(root, path, [&](auto& reference) {
                if (wholeOf(reference) < count) {
                    visit(reference, wholeOf(reference));
                }
            });
        }
    };
    std::vector<bool> unused(count);
    forEachIndex(builder.base.json, [&](const Json& /*reference*/, std::size_t index) { unused[index] = true; });
    forEachIndex(std::as_const(builder.json),
                 [&](const Json& /*reference*/, std::size_t index) { unused[index] = false; });
    if (std::ranges::find(unused, true) == unused.end()) {
        return;
    }

    Json kept;
    std::vector<std::size_t> newIndices(count);
    for (std::size_t i = 0; i < count; ++i) {
        newIndices[i] = kept.size();
        if (!unused[i]) {
            kept.append(std::move(builder.json[list][i]));
        }
    }
    builder.setList(list, std::move(kept));
    forEachIndex(builder.json, [&](Json& reference, std::size_t index) { reference = newIndices[index]; });
}

} // namespace

void pruneUnused(DocumentBuilder& builder) {
    pruneList(builder, "accessors",
              {{"animations", "*", "samplers", "*", "input"},
               {"animations", "*", "samplers", "*", "output"},
               {"meshes", "*", "primitives", "*", "attributes", "*"},
               {"meshes", "*", "primitives", "*", "indices"},
               {"meshes", "*", "primitives", "*", "targets", "*", "*"},
               {"nodes", "*", "extensions", extension::instancing, "attributes", "*"},
               {"skins", "*", "inverseBindMatrices"}});
    pruneList(builder, "bufferViews",
              {{"accessors", "*", "bufferView"},
               {"accessors", "*", "sparse", "indices", "bufferView"},
               {"accessors", "*", "sparse", "values", "bufferView"},
               {"images", "*", "bufferView"},
               {"meshes", "*", "primitives", "*", "extensions", extension::draco, "bufferView"}});
}

} // namespace twofold::gltf
