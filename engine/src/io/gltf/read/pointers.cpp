#include "io/gltf/pointers.hpp"
#include "io/gltf/read/reader.hpp"
#include "io/gltf/vocabulary.hpp"

#include <charconv>

// What a KHR_animation_pointer leads to.
namespace twofold::gltf {
namespace {

/// The property that `start` and `rest` name together, if it is of the right kind.
std::optional<PropertyPath> findPath(std::string_view start, std::string_view rest, bool ofMaterial) {
    const std::optional<PropertyPath> path =
        rest.starts_with('/') ? PropertyPath::find(std::string(start).append(rest.substr(1))) : std::nullopt;
    return path && (detail::ownerOf(*path) == detail::PropertyOwner::Material) == ofMaterial ? path : std::nullopt;
}

std::optional<PointerTargets> resolveInNode(const Model& model, const SplitPointer& into) {
    const std::vector nodes{static_cast<NodeIndex>(into.index)};
    if (into.rest == pointer_to::visible) {
        return PointerTargets{PropertyPath("visible"), nodes};
    }
    const std::optional<PropertyPath> path = findPath("", into.rest, false);
    if (path && detail::ownerOf(*path) == detail::PropertyOwner::MorphWeight &&
        detail::morphTargetOf(path->id()) < model.nodes[into.index].morphWeights.size()) {
        return PointerTargets{*path, nodes};
    }
    return std::nullopt;
}

} // namespace

std::string_view pointerOf(Value channel) {
    return channel["target"].extension(extension::animationPointer)["pointer"].textOr("");
}

std::optional<SplitPointer> splitPointer(std::string_view pointer, std::string_view list, std::size_t size) {
    if (!pointer.starts_with(list)) {
        return std::nullopt;
    }
    std::size_t index = 0;
    const char* last = pointer.data() + pointer.size();
    const auto [rest, failure] = std::from_chars(pointer.data() + list.size(), last, index);
    return failure == std::errc() && index < size ? std::optional(SplitPointer{index, {rest, last}}) : std::nullopt;
}

std::optional<SplitPointer> readNodePointer(Value channel) {
    return splitPointer(pointerOf(channel), pointer_to::nodes, channel ? channel.root()["nodes"].size() : 0);
}

PointerResolver::PointerResolver(const Reader& reader, const Model& model)
    : reader_(reader), model_(model), cameraNodes_(reader.originals.cameras.size()),
      lightNodes_(reader.originals.lights.size()) {
    for (NodeIndex i = 0; i < model.nodes.size(); ++i) {
        const Value node = reader.root["nodes"].at(i);
        if (model.nodes[i].camera) {
            cameraNodes_[node["camera"].whole()].push_back(i);
        }
        if (model.nodes[i].light) {
            lightNodes_[node.extension(extension::lights)["light"].whole()].push_back(i);
        }
    }
}

std::optional<PointerTargets> PointerResolver::resolve(std::string_view pointer) const {
    const std::optional<PointerTargets> found = find(pointer);
    // A node has weights whenever its mesh has morph targets.
    return found && (detail::ownerOf(found->path) == detail::PropertyOwner::MorphWeight ||
                     isDefined(reader_.document.json, pointer, found->path))
               ? found
               : std::nullopt;
}

std::optional<PointerTargets> PointerResolver::find(std::string_view pointer) const {
    if (const auto into = splitPointer(pointer, pointer_to::nodes, model_.nodes.size())) {
        return resolveInNode(model_, *into);
    }
    if (const auto into = splitPointer(pointer, pointer_to::materials, reader_.originals.materials.size())) {
        // Beside specular-glossiness, the metallic-roughness part is a fallback that is not drawn.
        const bool isFallback = into->rest.find(pbrKey) == 1 &&
                                reader_.root["materials"].at(into->index).extension(extension::specularGlossiness);
        if (const std::optional<PropertyPath> path = findPath("", into->rest, true); path && !isFallback) {
            return PointerTargets{*path, {0}, reader_.originals.materials[into->index].shared};
        }
    }
    for (const auto& [list, start, users] : {std::tuple(pointer_to::cameras, "camera/", &cameraNodes_),
                                             std::tuple(pointer_to::lights, "light/", &lightNodes_)}) {
        if (const auto into = splitPointer(pointer, list, users->size())) {
            if (const std::optional<PropertyPath> path = findPath(start, into->rest, false)) {
                return PointerTargets{*path, (*users)[into->index]};
            }
        }
    }
    return std::nullopt;
}

} // namespace twofold::gltf
