#pragma once

#include "importers/assimp/textures.hpp"

namespace twofold::importers {

/// Turns Phong materials into metallic-roughness ones, as meshes ask for them.
class MaterialTranslator {
public:
    explicit MaterialTranslator(Translation& translation) : to_(&translation), images_(translation) {}

    std::size_t indexFor(const aiMesh& mesh);

private:
    Translation* to_;
    ImageTranslator images_;
    /// By Assimp's index, the number of texture coordinate sets, and whether vertices have colours.
    std::map<std::tuple<unsigned, unsigned, bool>, std::size_t> added_;
};

} // namespace twofold::importers
