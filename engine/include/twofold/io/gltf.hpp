#pragma once

#include <twofold/io/gltf_document.hpp>
#include <twofold/scene/model.hpp>
#include <twofold/scene/scene.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace twofold::gltf {

struct Originals;

/// Where `load` may look, and how much it reads.
struct LoadOptions {
    /// The folder that the file's URIs must stay inside; by default the file's own.
    std::filesystem::path resourceRoot{};
    /// Without this, materials have no textures, which is much faster where nothing is drawn.
    bool decodeImages = true;
    /// For a converter, which carries extensions through and draws nothing: one that Twofold does not draw is neither
    /// refused nor warned of, unless the geometry cannot be read without it.
    bool carryUnknownExtensions = false;
};

/// A loaded file.
struct Asset {
    /// All of the file, understood or not, so that saving loses nothing.
    Document document;
    /// Its nodes, skins and clips, in the file's order, ready for `Scene::place`.
    Model model;
    /// What was forgiven or left out, each naming the file and the place.
    std::vector<std::string> warnings;
    /// What each part of the document was read as, by which `save` tells what has been edited.
    std::shared_ptr<const Originals> originals;
    /// Whether the file was in another format, so that saving must not replace it.
    bool converted = false;
};

/// Reads a `.gltf` or `.glb`. A bad file throws an Error that names the file, the place in it and the cause.
[[nodiscard]] Asset load(const std::filesystem::path& path, const LoadOptions& options = {});
/// The same for a document that is already open, and so has its own resource root.
[[nodiscard]] Asset load(const Document& document, const LoadOptions& options = {});

/// What `save` wrote.
struct SaveResult {
    /// The size of the file together with the buffers and images beside it.
    std::uint64_t totalBytes = 0;
    /// What could not be kept as it was, each naming the file.
    std::vector<std::string> warnings;
};

/// @name Saving
/// `out` ends in `.glb`, which embeds its buffers and images, or `.gltf`, which has them put beside it, never over a
/// different file. A failure, such as a read-only `out`, throws Error and leaves everything as it was; `out` may be the
/// file that was loaded. The same input gives the same bytes. What glTF cannot hold is written in a form that looks the
/// same, or else named in a warning.
/// @{

/// Writes `base`'s document with `model` in it, which is `base.model` edited or collapsed. All that is unchanged or not
/// understood is carried through as it was: it follows each node, clip, skin, mesh and material by its `SourceId`,
/// wherever that is moved or copied, and each scene by its nodes.
SaveResult save(const Model& model, const Asset& base, const std::filesystem::path& out);
/// Writes a new file. A node's own material or tint becomes a copy of its mesh that shares the vertices.
SaveResult save(const Model& model, const std::filesystem::path& out);
/// Writes the scene's rest pose and clips as a new file.
SaveResult save(const Scene& scene, const std::filesystem::path& out);
/// Writes `base`'s document with `scene` as its default scene. `placed` is what `scene.place(base.model)` returned,
/// whatever has been edited since. Other scenes stay, and numbers that were not edited keep their precision.
SaveResult save(const Scene& scene, const Asset& base, const Placement& placed, const std::filesystem::path& out);

/// @}

} // namespace twofold::gltf
