#pragma once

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
void readMeshes(Reader& reader);
void readCameras(Reader& reader);
void readLights(Reader& reader);
void readSkins(Reader& reader);
void readNodes(Reader& reader, Model& model);
void readScenes(Reader& reader, Model& model);
void readClips(Reader& reader, Model& model);
void readVariants(Reader& reader, Model& model);
/// What is not drawn is still saved, so it must not point outside the file either.
void checkUnreadParts(Reader& reader);
/// Decodes, on threads, the images of the materials that meshes or their variants use.
void readImages(Reader& reader, const Model& model, std::vector<WantedImage> wanted);
/// Converts the specular-glossiness textures, which until then lie in their materials' `metallicRoughnessMap`.
void convertSpecularGlossinessTextures(Reader& reader);

/// A node's translation, rotation and scale, whether or not it has a matrix.
[[nodiscard]] DTransform readParts(Value node);
/// A node's transform: its numbers as they are written, or its matrix decomposed exactly.
[[nodiscard]] DTransform readTransform(Value node);

/// A KHR_animation_pointer into a node: `/nodes/3/rotation` is node 3 and "/rotation".
struct NodePointer {
    std::size_t node;
    std::string_view rest;
};
[[nodiscard]] std::optional<NodePointer> readNodePointer(Value channel);

/// `floats` in groups, as GLM vectors or matrices.
template <class Element> [[nodiscard]] std::vector<Element> groupFloats(const std::vector<float>& floats) {
    std::vector<Element> elements(floats.size() * sizeof(float) / sizeof(Element));
    if (!elements.empty()) {
        std::memcpy(static_cast<void*>(elements.data()), floats.data(), elements.size() * sizeof(Element));
    }
    return elements;
}

} // namespace twofold::gltf
