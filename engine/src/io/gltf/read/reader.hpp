#pragma once

#include "base/progress.hpp"
#include "io/gltf/accessors.hpp"
#include "io/gltf/originals.hpp"
#include "io/gltf/warnings.hpp"

#include <cstring>
#include <optional>
#include <string>
#include <vector>

namespace twofold::gltf {

/// What the steps of one load share.
struct Reader {
    const DocumentData& document;
    Value root = document.root();
    AccessorReader accessors{document};
    Warnings warnings{};
    Originals originals{};
};

// The steps, in the order in which they need each other. Each fills its part of `originals`.

/// A texture that a material wants, once its image is decoded.
struct WantedImage {
    TextureSlot* slot;
    std::size_t image;
    std::size_t material;
};
[[nodiscard]] std::vector<WantedImage> readMaterials(Reader& reader);
void readMeshes(Reader& reader, const Progress& progress);
void readCameras(Reader& reader);
void readLights(Reader& reader);
void readSkins(Reader& reader);
void readNodes(Reader& reader, Model& model);
void readScenes(Reader& reader, Model& model);
/// Pointers that cannot be played are only carried, with a warning if `warnOfPointers`.
void readClips(Reader& reader, Model& model, bool warnOfPointers, const Progress& progress);
void readVariants(Reader& reader, Model& model);
/// What is not drawn is still saved, so it must not point outside the file either.
void checkUnreadParts(Reader& reader);
/// Decodes, on threads, the images of the materials that meshes or their variants use.
void readImages(Reader& reader, const Model& model, std::vector<WantedImage> wanted, const Progress& progress);
/// Converts the specular-glossiness textures, which until then lie in their materials' `metallicRoughnessMap`.
void convertSpecularGlossinessTextures(Reader& reader, const Progress& progress);

/// A node's translation, rotation and scale, whether or not it has a matrix.
[[nodiscard]] DTransform readParts(Value node);
/// A node's transform: its numbers as they are written, or its matrix decomposed exactly.
[[nodiscard]] DTransform readTransform(Value node);

/// The channel's KHR_animation_pointer; empty if it has none.
[[nodiscard]] std::string_view pointerOf(Value channel);

/// A pointer into an element of a list: `/nodes/3/rotation` is 3 and "/rotation".
struct SplitPointer {
    std::size_t index;
    std::string_view rest;
};
/// Nothing unless the pointer starts with `list` and an index below `size`.
[[nodiscard]] std::optional<SplitPointer> splitPointer(std::string_view pointer, std::string_view list,
                                                       std::size_t size);
[[nodiscard]] std::optional<SplitPointer> readNodePointer(Value channel);

/// What a pointer animates. A camera or a light is animated in each node that has it, and a material has one unused
/// node.
struct PointerTargets {
    PropertyPath path;
    std::vector<NodeIndex> nodes;
    std::shared_ptr<Material> material{};
};

class PointerResolver {
public:
    PointerResolver(const Reader& reader, const Model& model);

    /// Nothing for a property that no `PropertyPath` names, or that the file does not define.
    [[nodiscard]] std::optional<PointerTargets> resolve(std::string_view pointer) const;

private:
    [[nodiscard]] std::optional<PointerTargets> find(std::string_view pointer) const;

    const Reader& reader_;
    const Model& model_;
    /// The nodes that have each of the file's cameras and lights.
    std::vector<std::vector<NodeIndex>> cameraNodes_;
    std::vector<std::vector<NodeIndex>> lightNodes_;
};

/// `floats` in groups, as GLM vectors or matrices.
template <class Element> [[nodiscard]] std::vector<Element> groupFloats(const std::vector<float>& floats) {
    std::vector<Element> elements(floats.size() * sizeof(float) / sizeof(Element));
    if (!elements.empty()) {
        std::memcpy(static_cast<void*>(elements.data()), floats.data(), elements.size() * sizeof(Element));
    }
    return elements;
}

} // namespace twofold::gltf
