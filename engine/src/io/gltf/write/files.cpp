#include "io/gltf/container.hpp"
#include "io/gltf/uri.hpp"
#include "io/gltf/write/old_buffer.hpp"
#include "io/gltf/write/side_files.hpp"
#include "io/gltf/write/writer.hpp"

#include <fmt/format.h>

namespace twofold::gltf {
namespace {

namespace fs = std::filesystem;

/// By content, since labels are often wrong; null if it is of no kind that glTF's extensions know.
const char* mediaTypeOf(ByteView image) {
    struct Signature {
        std::size_t offset;
        std::string_view mark;
        const char* type;
    };
    constexpr std::array signatures{Signature{1, "PNG", "image/png"},       Signature{0, "\xFF\xD8", "image/jpeg"},
                                    Signature{8, "WEBP", "image/webp"},     Signature{1, "KTX 20", "image/ktx2"},
                                    Signature{4, "ftypavif", "image/avif"}, Signature{0, "DDS ", "image/vnd-ms.dds"}};
    const std::string_view text = asText(image);
    for (const auto& [offset, mark, type] : signatures) {
        if (text.size() > offset && text.substr(offset).starts_with(mark)) {
            return type;
        }
    }
    return nullptr;
}

/// Calls `place(index, image, bytes)` for each image that is not in a buffer view.
template <class Place> void forEachExternalImage(DocumentBuilder& builder, const Place& place) {
    for (std::size_t i = 0; i < builder.json.get("images").size(); ++i) {
        Json& image = builder.json["images"][i];
        Bytes bytes;
        if (const auto added = builder.addedImages.find(i); added != builder.addedImages.end()) {
            bytes = added->second;
        } else if (image.contains("uri")) {
            try {
                bytes = builder.base.readImage(i);
            } catch (const Error& error) {
                builder.warnings.add(fmt::format("{}, so its URI is kept without the image", error.what()));
            }
        }
        if (!bytes.empty()) {
            place(i, image, bytes);
        }
    }
}

std::string jsonText(const DocumentBuilder& builder, Form form) {
    // Ample for most files. Pages that stay unused cost nothing, where growing would hold two copies.
    constexpr std::size_t bytesPerElement = 250;
    std::size_t elements = 0;
    for (const Json& list : builder.json.children()) {
        elements += list.size();
    }
    std::string text;
    text.reserve(elements * bytesPerElement);
    builder.json.print(text, form == Form::Text ? Json::Style::Indented : Json::Style::Compact);
    return text;
}

std::uint64_t writeBinary(DocumentBuilder& builder, const fs::path& out) {
    forEachExternalImage(builder, [&](std::size_t /*index*/, Json& image, ByteView bytes) {
        const char* type = mediaTypeOf(bytes);
        if (type != nullptr || !image.contains("mimeType")) {
            image["mimeType"] = type != nullptr ? type : "application/octet-stream";
        }
        image["bufferView"] = builder.addView(bytes);
        image.erase("uri");
    });
    Bytes buffer = packBuffer(builder);
    buffer.resize(padded(buffer.size()));
    std::string text = jsonText(builder, Form::Binary);
    text.resize(padded(text.size()), ' ');

    const std::uint64_t total =
        glbHeaderSize + chunkHeaderSize + text.size() + (buffer.empty() ? 0 : chunkHeaderSize + buffer.size());
    if (total > UINT32_MAX) {
        throw Error(fmt::format("would be {} bytes, but a .glb holds at most 4 GiB; save it as .gltf", grouped(total)));
    }
    const auto word = [](std::uint64_t number) { return static_cast<std::uint32_t>(number); };
    const std::array front{glbMagic, word(2), word(total), word(text.size()), jsonChunk};
    const std::array middle{word(buffer.size()), binaryChunk};
    const std::array<ByteView, 4> parts{std::as_bytes(std::span(front)), std::as_bytes(std::span(text)),
                                        std::as_bytes(std::span(middle)), buffer};
    StagedFile(out, std::span(parts).first(buffer.empty() ? 2 : 4)).commit();
    return total;
}

/// Nothing if another program took a side file's name meanwhile.
std::optional<std::uint64_t> tryWriteText(DocumentBuilder& builder, ByteView buffer, const fs::path& out) {
    const fs::path file = fs::absolute(followLinks(out));
    const auto namedAfterFile = [&](const char* ending) { return file.stem() += ending; };
    SideFiles sideFiles(out);
    forEachExternalImage(builder, [&](std::size_t index, Json& image, ByteView bytes) {
        if (index >= builder.base.imageFiles.size()) {
            image["uri"] = sideFiles.add(bytes, namedAfterFile(".png"));
        } else if (const std::optional<fs::path>& source = builder.base.imageFiles[index]) {
            image["uri"] = sideFiles.add(bytes, source->filename(), *source);
        }
    });
    if (!buffer.empty()) {
        // Another folder's file is shared only with a file of this one, as a save there would not see who needs it.
        std::error_code ignored;
        const fs::path& loaded = builder.base.firstBufferFile;
        const bool shares =
            fs::equivalent(fs::absolute(builder.base.path, ignored).parent_path(), file.parent_path(), ignored) ||
            fs::equivalent(loaded.parent_path(), file.parent_path(), ignored);
        builder.json["buffers"][0]["uri"] = sideFiles.add(buffer, namedAfterFile(".bin"), shares ? loaded : fs::path());
    }
    const std::string text = jsonText(builder, Form::Text) + '\n';
    StagedFile staged(out, std::array{std::as_bytes(std::span(text))});
    return sideFiles.commit(staged) ? std::optional(text.size() + sideFiles.totalBytes()) : std::nullopt;
}

std::uint64_t writeText(DocumentBuilder& builder, const fs::path& out) {
    const Bytes buffer = packBuffer(builder);
    const fs::path file = fs::absolute(followLinks(out));
    // Otherwise one save could remove a side file just as another decides to share it.
    const FolderLock lock(file.parent_path());
    const std::optional<fs::path> oldBuffer = ownBufferOf(file);
    constexpr int mostTries = 100;
    for (int tries = 0; tries < mostTries; ++tries) {
        if (const std::optional<std::uint64_t> totalBytes = tryWriteText(builder, buffer, out)) {
            if (oldBuffer) {
                removeIfUnused(*oldBuffer);
            }
            return *totalBytes;
        }
    }
    throw Error("cannot be written: the names of its buffer and images keep being taken by other files");
}

} // namespace

std::uint64_t writeFiles(DocumentBuilder& builder, const fs::path& out, Form form) {
    return form == Form::Binary ? writeBinary(builder, out) : writeText(builder, out);
}

} // namespace twofold::gltf
