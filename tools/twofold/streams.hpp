#pragma once

// Reading and writing a file that may be `-`, which stands for standard input or output.

#include <twofold/io/gltf.hpp>
#include <twofold/scene/image.hpp>

#include <functional>

namespace twofold::command {

[[nodiscard]] inline bool isPipe(const std::filesystem::path& file) {
    return file == "-";
}

/// The files that a piped model refers to are looked for in the resource root, or else in the current folder.
[[nodiscard]] gltf::Asset loadInput(const std::filesystem::path& file, const gltf::LoadOptions& options);
/// For a verb that draws nothing.
[[nodiscard]] gltf::Asset loadGeometry(const std::filesystem::path& file, const std::filesystem::path& resourceRoot);
/// How much `loadInput` has read from standard input.
[[nodiscard]] std::size_t pipedBytes();

/// Has `save` write a glTF file to the path that it is given, and returns its warnings. A pipe gets a `.glb`.
std::vector<std::string> writeGltf(const std::filesystem::path& out,
                                   const std::function<std::vector<std::string>(const std::filesystem::path&)>& save);
void writePng(const Image& image, const std::filesystem::path& out);

} // namespace twofold::command
