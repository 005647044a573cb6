#pragma once

#include "importers/common/gltf_builder.hpp"
#include "importers/common/side_files.hpp"
#include "importers/format.hpp"

#include <string>

struct aiScene;

namespace twofold::importers {

/// Assimp's shared library, opened only when a file needs it, since linking it would slow every program's start.
/// A static Assimp is linked instead.
class AssimpLibrary {
public:
    /// Throws Error if it is not installed. It stays loaded.
    AssimpLibrary();

    /// Gives `content` to the importer of `format`, which sees no other file but through `files`. What it reports
    /// leaving out becomes a warning. The scene is never freed, as this is for a process that is about to end.
    [[nodiscard]] const aiScene& read(std::string content, Format format, SideFiles& files, GltfBuilder& gltf) const;

private:
    [[maybe_unused]] void* handle_;
};

} // namespace twofold::importers
