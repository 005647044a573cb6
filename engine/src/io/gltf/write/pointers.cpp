#include "io/gltf/pointers.hpp"
#include "io/gltf/extensions.hpp"
#include "io/gltf/write/writer.hpp"

#include <fmt/format.h>

// Where in the saved file the properties of pointer channels are.
namespace twofold::gltf {
namespace {

/// Adds the objects on the way to a material's property, which mean the same empty as absent. It adds none if that
/// would take a texture, or an extension that the material's shading model forbids.
void addEnclosingObjects(DocumentBuilder& builder, std::size_t index, const std::string& path) {
    Json material = builder.json.get("materials").get(index);
    const Json& extensions = material.get("extensions");
    const bool forbidsMore =
        extensions.contains(extension::unlit) || extensions.contains(extension::specularGlossiness);
    std::vector<std::string_view> added;
    Json* object = &material;
    std::string_view previous;
    for (std::string_view rest = path; rest.find('/') != std::string_view::npos;) {
        const std::string_view key = rest.substr(0, rest.find('/'));
        rest.remove_prefix(key.size() + 1);
        if (!object->contains(key)) {
            if (key.ends_with("Texture") || (forbidsMore && key.starts_with("KHR_materials_"))) {
                return;
            }
            (*object)[key] = Json::object();
            if (previous == "extensions") {
                added.push_back(key);
            }
        }
        object = &(*object)[key];
        previous = key;
    }
    builder.json["materials"][index] = std::move(material);
    for (const std::string_view name : added) {
        builder.listAsUsed(name);
    }
}

std::vector<SavedPointer> locateInMaterials(DocumentBuilder& builder, const MaterialIndices& materials,
                                            const ModelPointerChannel& channel) {
    std::vector<SavedPointer> pointers;
    const std::string path = channel.path.text();
    const auto [first, last] = materials.equal_range(channel.material.get());
    for (auto each = first; each != last; ++each) {
        const auto& [index, tint] = each->second;
        const std::string text = fmt::format("{}{}/{}", pointer_to::materials, index, path);
        if (!isDefined(builder.json, text, channel.path) && detail::propertyRow(channel.path.id()).hasDefault) {
            addEnclosingObjects(builder, index, path);
        }
        pointers.push_back({text, isDefined(builder.json, text, channel.path),
                            path.ends_with("/baseColorFactor") ? tint : glm::vec4(1)});
    }
    return pointers;
}

} // namespace

std::vector<SavedPointer> locatePointer(DocumentBuilder& builder, const NodeLayout& layout, const SavedParts& saved,
                                        const ModelPointerChannel& channel) {
    if (channel.material) {
        return locateInMaterials(builder, saved.materials, channel);
    }
    const std::string path = channel.path.text();
    const NodeLayout::Chain& chain = layout.chains[channel.node];
    const detail::PropertyOwner owner = detail::ownerOf(channel.path);
    if (owner == detail::PropertyOwner::Visibility) {
        return {{fmt::format("{}{}{}", pointer_to::nodes, chain.self, pointer_to::visible)}};
    }
    if (owner == detail::PropertyOwner::MorphWeight) {
        const auto count = saved.morphTargets.find(channel.node);
        const bool exists =
            count != saved.morphTargets.end() && detail::morphTargetOf(channel.path.id()) < count->second;
        std::vector<SavedPointer> pointers{{fmt::format("{}{}/{}", pointer_to::nodes, chain.self, path), exists}};
        if (chain.rigid != chain.self) {
            pointers.push_back({fmt::format("{}{}/{}", pointer_to::nodes, chain.rigid, path), exists});
        }
        return pointers;
    }
    const bool isLight = owner == detail::PropertyOwner::Light;
    const NumberByNode& indices = isLight ? saved.lights : saved.cameras;
    if (!indices.contains(channel.node)) {
        return {{path, false}};
    }
    const std::string text = fmt::format("{}{}{}", isLight ? pointer_to::lights : pointer_to::cameras,
                                         indices.at(channel.node), path.substr(path.find('/')));
    return {{text, isDefined(builder.json, text, channel.path)}};
}

} // namespace twofold::gltf
