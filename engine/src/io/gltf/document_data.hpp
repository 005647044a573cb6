#pragma once

#include "base/files.hpp"
#include "io/gltf/value.hpp"

#include <twofold/io/gltf_document.hpp>
#include <twofold/scene/source_id.hpp>

#include <deque>
#include <map>
#include <optional>

namespace twofold::gltf {

struct DocumentData {
    std::filesystem::path path;
    /// Of the file just before it was read; nothing if it came from memory.
    FileStamp stamp;
    /// See `SourceId::file`.
    std::uint32_t id = 0;
    std::uint64_t totalBytes = 0;
    std::pmr::monotonic_buffer_resource jsonMemory;
    Json json;
    bool hasUnknownChunks = false;
    /// What was forgiven in the JSON.
    std::vector<std::string> warnings;
    std::vector<std::string> extensionsUsed;
    std::vector<std::string> extensionsRequired;
    /// Nothing for a buffer that only stands in for compressed data. They point into `storage`.
    std::vector<std::optional<ByteView>> buffers;
    std::deque<Bytes> storage;
    /// Empty unless the first buffer has a file of its own, which a save may then reuse.
    std::filesystem::path firstBufferFile;
    /// For each image, its file if it has one. They are read only when wanted.
    std::vector<std::optional<std::filesystem::path>> imageFiles;

    /// A file whose lists have been appended to this one's for a save.
    struct Import {
        const DocumentData* file = nullptr;
        /// Where its elements start in each list that a `SourceId` can point into.
        std::map<std::string_view, std::size_t> firstIndices{};
    };
    /// By their ids.
    std::map<std::uint32_t, Import> imports;
    /// Null except in a `CombinedFile`.
    const DocumentData* beforeImports = nullptr;

    /// The file as it was loaded.
    [[nodiscard]] const DocumentData& opened() const { return beforeImports != nullptr ? *beforeImports : *this; }
    [[nodiscard]] Value root() const { return Value(json); }
    [[nodiscard]] SourceId sourceId(std::size_t index) const { return {static_cast<std::uint32_t>(index), id}; }
    /// The bytes that `range` names by its `buffer`, `byteOffset` and `byteLength`.
    [[nodiscard]] ByteView bytesOf(Value range) const;
    /// An image's encoded bytes, wherever they are kept. Throws Error with the place and the cause.
    [[nodiscard]] Bytes readImage(std::size_t index) const;
};

} // namespace twofold::gltf
