#include "io/gltf/uri.hpp"
#include "io/gltf/write/side_files.hpp"
#include "io/gltf/write/writer.hpp"
#include "io/images/formats.hpp"

#include <fmt/format.h>

namespace twofold::gltf {
namespace {

namespace fs = std::filesystem;

/// Calls `place(index, image, bytes)` for each image that is not in a buffer view, with its index before pruning.
template <class Place> void forEachExternalImage(DocumentBuilder& builder, const Place& place) {
    for (std::size_t i = 0; i < builder.json.get("images").size(); ++i) {
        Json& image = builder.json["images"][i];
        const std::size_t origin = builder.imageOrigins.empty() ? i : builder.imageOrigins[i];
        Bytes bytes;
        builder.reportProgress();
        if (const auto added = builder.addedImages.find(origin); added != builder.addedImages.end()) {
            bytes = added->second;
        } else if (image.contains("uri")) {
            try {
                bytes = builder.readImage(origin);
            } catch (const Error& error) {
                builder.warnings.add(fmt::format("{}, so its URI is kept without the image", error.what()));
            }
        }
        if (!bytes.empty()) {
            place(origin, image, bytes);
        }
    }
}

std::uint64_t writeBinary(DocumentBuilder& builder, const fs::path& out) {
    forEachExternalImage(builder, [&](std::size_t /*index*/, Json& image, ByteView bytes) {
        // Labels are often wrong, so the content decides.
        if (const std::string_view type = io::mediaTypeOf(bytes); !type.empty() || !image.contains("mimeType")) {
            image["mimeType"] = type.empty() ? "application/octet-stream" : type;
        }
        image["bufferView"] = builder.addView(bytes);
        image.erase("uri");
    });
    Bytes buffer = packBuffer(builder);
    buffer.resize(padded(buffer.size()));
    const fmt::memory_buffer front = printGlb(builder.json, buffer.size());
    builder.reportProgress(0.8);
    StagedFile staged(out, std::array<ByteView, 2>{std::as_bytes(std::span(front)), buffer});
    builder.reportProgress(1);
    staged.commit();
    return front.size() + buffer.size();
}

/// Nothing if another program took a side file's name meanwhile.
std::optional<std::uint64_t> tryWriteText(DocumentBuilder& builder, ByteView buffer, const fs::path& out) {
    const fs::path file = fs::absolute(followLinks(out));
    const auto namedAfterFile = [&](const char* ending) { return file.stem() += ending; };
    SideFiles sideFiles(out);
    forEachExternalImage(builder, [&](std::size_t index, Json& image, ByteView bytes) {
        if (index >= builder.base.imageFiles.size()) {
            image["uri"] =
                sideFiles.add(bytes, namedAfterFile(io::mediaTypeOf(bytes) == "image/jpeg" ? ".jpg" : ".png"));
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
    const fmt::memory_buffer text = printText(builder.json);
    StagedFile staged(out, std::array{std::as_bytes(std::span(text))});
    builder.reportProgress(1);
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
