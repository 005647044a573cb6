#include "io/gltf/extensions.hpp"
#include "io/gltf/write/writer.hpp"

#include <initializer_list>

namespace twofold::gltf {
namespace {

/// Keys from the root, where "*" is every element or member.
using Route = std::initializer_list<std::string_view>;

/// Whatever lies at the end of any of the routes and is an index below `count`.
template <class Tree>
std::vector<Tree*> findReferences(Tree& root, std::initializer_list<Route> routes, std::size_t count) {
    std::vector<Tree*> references;
    for (const Route route : routes) {
        std::vector<Tree*> level{&root};
        for (const std::string_view key : route) {
            std::vector<Tree*> next;
            for (Tree* parent : level) {
                if (key == "*" && parent->is_structured()) {
                    for (Tree& child : *parent) {
                        next.push_back(&child);
                    }
                } else if (const auto child = parent->find(key); child != parent->end()) {
                    next.push_back(&*child);
                }
            }
            level = std::move(next);
        }
        for (Tree* end : level) {
            if (end->is_number() && *end >= 0 && *end < count) {
                references.push_back(end);
            }
        }
    }
    return references;
}

void pruneList(DocumentBuilder& builder, const char* list, std::initializer_list<Route> routes) {
    Json& elements = builder.json[list];
    std::vector<bool> unused(elements.size());
    for (const Json* reference : findReferences(builder.baseJson, routes, builder.base.root()[list].size())) {
        unused[reference->get<std::size_t>()] = true;
    }
    const std::vector<Json*> references = findReferences(builder.json, routes, elements.size());
    for (const Json* reference : references) {
        unused[reference->get<std::size_t>()] = false;
    }

    Json::array_t kept;
    std::vector<std::size_t> newIndices(elements.size());
    for (std::size_t i = 0; i < elements.size(); ++i) {
        newIndices[i] = kept.size();
        if (!unused[i]) {
            kept.push_back(std::move(elements[i]));
        }
    }
    elements = std::move(kept);
    for (Json* reference : references) {
        *reference = newIndices[reference->get<std::size_t>()];
    }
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
