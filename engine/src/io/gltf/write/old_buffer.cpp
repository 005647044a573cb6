#include "io/gltf/container.hpp"
#include "io/gltf/uri.hpp"
#include "io/gltf/write/side_files.hpp"

#include <algorithm>

namespace twofold::gltf {
namespace {

namespace fs = std::filesystem;

struct BufferUse {
    std::vector<fs::path> files;
    bool isByTwofold = false;
};

/// Nothing if the file cannot be read.
std::optional<BufferUse> bufferUseOf(const fs::path& gltf) {
    try {
        std::pmr::monotonic_buffer_resource memory;
        const Json json = io::parseJson(asText(readJsonOf(gltf)), memory).root;
        const fs::path folder = fs::absolute(gltf).parent_path();
        BufferUse use{.files = {}, .isByTwofold = json.get("asset").get("generator").text() == "Twofold"};
        for (const Value buffer : Value(json)["buffers"].elements()) {
            if (const Value uri = buffer["uri"]; uri && !isDataUri(uri.text())) {
                use.files.push_back(findFileWithin(uri.text(), folder, folder.root_path()).value_or(fs::path()));
            }
        }
        return use;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

/// A save gives `chair.gltf` a `chair.bin` or a `chair-2.bin`.
bool isNamedAfter(const fs::path& buffer, const fs::path& gltf) {
    const std::string name = toUtf8(buffer.stem());
    const std::string stem = toUtf8(gltf.stem());
    const bool isNumbered =
        name.starts_with(stem + '-') && name.find_first_not_of("0123456789", stem.size() + 1) == std::string::npos;
    return buffer.extension() == ".bin" && (isNumbered || name == stem);
}

/// Also for a copy such as `chair.gltf.bak` or `chair.old`.
bool mayBeGltf(const fs::path& file) {
    const std::string name = lowerCase(toUtf8(file.filename()));
    if (name.find(".gltf") != std::string::npos || name.find(".glb") != std::string::npos) {
        return true;
    }
    try {
        const Bytes head = readFile(file, 4);
        return !name.ends_with(".bin") && (asText(head).starts_with('{') || asText(head) == "glTF");
    } catch (const std::exception&) {
        return false;
    }
}

} // namespace

std::optional<fs::path> ownBufferOf(const fs::path& gltf) {
    const std::optional<BufferUse> use = bufferUseOf(gltf);
    if (!use || !use->isByTwofold || use->files.size() != 1) {
        return std::nullopt;
    }
    const fs::path& buffer = use->files.front();
    const bool isOwn =
        isNamedAfter(buffer, gltf) && buffer.parent_path() == fs::canonical(gltf.parent_path()) && !isReadOnly(buffer);
    return isOwn ? std::optional(buffer) : std::nullopt;
}

void removeIfUnused(const fs::path& buffer) {
    std::error_code failure;
    for (fs::directory_iterator entry(buffer.parent_path(), failure); entry != end(entry); entry.increment(failure)) {
        if (mayBeGltf(entry->path())) {
            if (const auto use = bufferUseOf(entry->path()); !use || std::ranges::count(use->files, buffer) > 0) {
                return;
            }
        }
    }
    if (!failure) {
        fs::remove(buffer, failure);
    }
}

} // namespace twofold::gltf
