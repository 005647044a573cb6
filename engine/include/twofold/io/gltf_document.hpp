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

/// A glTF file as it was written: all of its JSON and buffers, understood or not. It never changes, so copies are
/// cheap and threads may share one. A bad file throws an Error that names the file, the place in it and the cause.
class Document {
public:
    /// A file with nothing in it.
    Document();

    /// Reads a `.gltf` or `.glb`, going by its content. Its URIs must stay inside `resourceRoot`, by default the
    /// file's own folder.
    [[nodiscard]] static Document open(const std::filesystem::path& path,
                                       const std::filesystem::path& resourceRoot = {});
    /// The same for a file that is already in memory; `path` names it, and its URIs start from there.
    [[nodiscard]] static Document parse(std::vector<std::byte> bytes, const std::filesystem::path& path,
                                        const std::filesystem::path& resourceRoot = {});

    [[nodiscard]] const std::filesystem::path& path() const;
    /// The size of the file together with the buffers and images beside it.
    [[nodiscard]] std::uint64_t totalBytes() const;
    /// The length of a top-level list, such as "meshes" or "images".
    [[nodiscard]] std::size_t count(std::string_view list) const;
    [[nodiscard]] std::span<const std::string> extensionsUsed() const;
    [[nodiscard]] std::span<const std::string> extensionsRequired() const;
    /// The JSON text at a JSON pointer, such as "/asset/extras"; empty if there is nothing there.
    [[nodiscard]] std::string json(std::string_view pointer) const;
    /// An accessor's components, in order, whatever its layout; normalised integers become fractions.
    [[nodiscard]] std::vector<float> accessor(std::size_t index) const;

    /// For the reader and the writer; its type is private to them.
    [[nodiscard]] const DocumentData& data() const { return *data_; }

private:
    explicit Document(std::shared_ptr<const DocumentData> data) : data_(std::move(data)) {}

    std::shared_ptr<const DocumentData> data_;
};

} // namespace twofold::gltf
