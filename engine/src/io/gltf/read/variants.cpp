#include "io/gltf/extensions.hpp"
#include "io/gltf/read/reader.hpp"

namespace twofold::gltf {

void readVariants(Reader& reader, Model& model) {
    const Value variants = reader.root.extension(extension::variants)["variants"];
    for (const Value variant : variants.elements()) {
        model.variants.push_back({.name = std::string(variant["name"].textOr(""))});
    }
    // Tools that drop the list leave the mappings, which then mean nothing.
    for (std::size_t mesh = 0; !model.variants.empty() && mesh < reader.originals.meshes.size(); ++mesh) {
        const Value primitives = reader.root["meshes"].at(mesh)["primitives"];
        for (std::size_t primitive = 0; primitive < primitives.size(); ++primitive) {
            for (const Value mapping : primitives.at(primitive).extension(extension::variants)["mappings"].elements()) {
                const std::size_t material = mapping["material"].indexInto(reader.root["materials"]);
                for (const Value variant : mapping["variants"].elements()) {
                    model.variants[variant.indexInto(variants)].changes.push_back(
                        {reader.originals.meshes[mesh], primitive, reader.originals.materials[material].shared});
                }
            }
        }
    }
    reader.originals.variants = model.variants;
}

} // namespace twofold::gltf
