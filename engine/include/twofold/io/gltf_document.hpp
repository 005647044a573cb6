#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace twofold::gltf {

struct DocumentData;

/// A glTF file as it was written, with all of its JSON and buffers, whether or not Twofold understands them. It is
/// immutable, so copies are cheap and threads may share one. A bad file throws an Error that names the file, the place
/// in it and the cause.
class Document {
public:
    /// Makes an empty document.
    Document();

    /// Reads a `.gltf` or `.glb`, and tells which it is from the content. Its URIs must stay inside `resourceRoot`,
    /// which by default is the file's own folder.
    [[nodiscard]] static Document open(const std::filesystem::path& path,
                                       const std::filesystem::path& resourceRoot = {});
    /// Reads a file that is already in memory. `path` names it in messages, and its URIs are relative to that path.
    [[nodiscard]] static Document parse(std::vector<std::byte> bytes, const std::filesystem::path& path,
                                        const std::filesystem::path& resourceRoot = {});

    [[nodiscard]] const std::filesystem::path& path() const;
    /// The size of the file together with the buffers and images beside it.
    [[nodiscard]] std::uint64_t totalBytes() const;
    /// The length of a top-level list, such as "meshes" or "images".
    [[nodiscard]] std::size_t count(std::string_view list) const;
    [[nodiscard]] std::span<const std::string> extensionsUsed() const;
    [[nodiscard]] std::span<const std::string> extensionsRequired() const;
    /// The JSON text at a JSON pointer, such as "/asset/extras", or an empty string if there is nothing there.
    [[nodiscard]] std::string json(std::string_view pointer) const;
    /// Decodes an accessor of any layout into a flat list of its components. Normalised integers become fractions.
    [[nodiscard]] std::vector<float> accessor(std::size_t index) const;
    /// An image's bytes as they are stored, such as those of a PNG, from a buffer, a data URI or a file.
    [[nodiscard]] std::vector<std::byte> image(std::size_t index) const;

    /// Only Twofold's own reader and writer can use this, as its type is private.
    [[nodiscard]] const DocumentData& data() const { return *data_; }

private:
    explicit Document(std::shared_ptr<const DocumentData> data) : data_(std::move(data)) {}

    std::shared_ptr<const DocumentData> data_;
};

} // namespace twofold::gltf
