#pragma once

#include <twofold/io/gltf_document.hpp>
#include <twofold/scene/model.hpp>
#include <twofold/scene/scene.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace twofold::gltf {

struct Originals;

/// Where `load` may look, and how much it reads.
struct LoadOptions {
    /// The folder that the file's URIs must stay inside. By default it is the file's own folder.
    std::filesystem::path resourceRoot{};
    /// Turn this off if nothing will be drawn. Loading is then much faster, and the materials have no textures.
    bool decodeImages = true;
    /// Turn this on in a converter, which passes extensions through and draws nothing. An extension that Twofold does
    /// not support then causes no error or warning, unless the geometry cannot be read without it.
    bool carryUnknownExtensions = false;
    /// Is called on the loading thread with the share of the work that is done, from 0 to 1. Throw from it to stop.
    std::function<void(double)> progress{};
};

/// A loaded file.
struct Asset {
    /// The whole file, including what Twofold does not understand, so that saving loses nothing.
    Document document;
    /// The file's nodes, skins and clips, in the file's order, ready for `Scene::place`.
    Model model;
    /// The faults that were repaired and the parts that were left out. Each message names the file and the place in it.
    std::vector<std::string> warnings;
    /// The objects as they were when loaded. `save` compares with them to find what has been edited.
    std::shared_ptr<const Originals> originals;
    /// Whether the file was in another format, so that saving must not replace it.
    bool converted = false;
};

/// Reads a `.gltf` or `.glb`. A bad file throws an Error that names the file, the place in it and the cause.
[[nodiscard]] Asset load(const std::filesystem::path& path, const LoadOptions& options = {});
/// Reads a document that is already open. It keeps the resource root that it was opened with.
[[nodiscard]] Asset load(const Document& document, const LoadOptions& options = {});

/// How to follow and stop a `save`.
struct SaveOptions {
    /// Is called on the saving thread with the share of the work that is done, from 0 to 1. Throw from it to stop,
    /// which leaves every file as it was.
    std::function<void(double)> progress{};
};

/// What `save` wrote.
struct SaveResult {
    /// The size of the file together with the buffers and images beside it.
    std::uint64_t totalBytes = 0;
    /// A message for each thing that could not be saved as it was. Each names the file.
    std::vector<std::string> warnings;
};

/// @name Saving
/// `out` must end in `.glb` or `.gltf`. A `.glb` embeds its buffers and images. A `.gltf` has them in files beside it,
/// which never overwrite a different file. `out` may be the file that was loaded, and the same input always gives the
/// same bytes.
///
/// What glTF cannot hold is written in another form that looks the same, or else is named in a warning. A failure, such
/// as a read-only `out`, throws Error and leaves every file as it was.
/// @{

/// Saves `model`, which is an edited or collapsed `base.model`, on top of the file that `base` was loaded from.
/// Whatever you did not change, or Twofold does not understand, is written as it was. That data follows each node,
/// clip, skin, mesh and material by its `SourceId`, even if you move or copy it. A scene is recognised by its nodes.
SaveResult save(const Model& model, const Asset& base, const std::filesystem::path& out,
                const SaveOptions& options = {});
/// Writes a new file. A node that has its own material or tint gets a copy of its mesh, which shares the vertices.
SaveResult save(const Model& model, const std::filesystem::path& out);
/// Writes the scene's rest pose and clips as a new file.
SaveResult save(const Scene& scene, const std::filesystem::path& out);
/// Saves the file that `base` was loaded from, with `scene` as its default scene. Pass what `scene.place(base.model)`
/// returned as `placed`, whatever you have edited since. The file's other scenes are kept, and numbers that were not
/// edited keep their precision.
SaveResult save(const Scene& scene, const Asset& base, const Placement& placed, const std::filesystem::path& out,
                const SaveOptions& options = {});

/// @}

} // namespace twofold::gltf
