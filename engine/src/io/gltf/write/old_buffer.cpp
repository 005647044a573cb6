#include "io/gltf/write/old_buffer.hpp"

#include "io/gltf/container.hpp"
#include "io/gltf/uri.hpp"
#include "io/json_parser.hpp"

#include <algorithm>

namespace twofold::gltf {
namespace {

namespace fs = std::filesystem;

/// Nothing if the file cannot be read.
std::optional<std::vector<fs::path>> bufferFilesOf(const fs::path& gltf) {
    try {
        io::JsonParser parser;
        const Json json = parser.parse(readJsonOf(gltf)).root;
        const fs::path folder = fs::absolute(gltf).parent_path();
        std::vector<fs::path> files;
        for (const Value buffer : Value(json)["buffers"].elements()) {
            if (const Value uri = buffer["uri"]; uri && !isDataUri(uri.text())) {
                files.push_back(findResource(uri, folder, folder.root_path()).value_or(fs::path()));
            }
        }
        return files;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

bool wasCreatedHere(const fs::path& gltf) {
    try {
        io::JsonParser parser;
        const Json json = parser.parse(readJsonOf(gltf)).root;
        return Value(json)["asset"]["generator"].textOr("") == "Twofold";
    } catch (const std::exception&) {
        return false;
    }
}

/// A save gives `chair.gltf` a `chair.bin` or a `chair-2.bin`, but the first is also what every exporter writes.
bool comesFromASave(const fs::path& buffer, const fs::path& gltf) {
    const std::string name = io::toUtf8(buffer.stem());
    const std::string stem = io::toUtf8(gltf.stem());
    const bool isNumbered =
        name.starts_with(stem + '-') && name.find_first_not_of("0123456789", stem.size() + 1) == std::string::npos;
    return buffer.extension() == ".bin" && (isNumbered || (name == stem && wasCreatedHere(gltf)));
}

/// Also for a copy such as `chair.gltf.bak` or `chair.old`.
bool mayBeGltf(const fs::path& file) {
    const std::string name = io::lowerCase(io::toUtf8(file.filename()));
    if (name.find(".gltf") != std::string::npos || name.find(".glb") != std::string::npos) {
        return true;
    }
    try {
        const io::Bytes head = io::readFile(file, 4);
        return !name.ends_with(".bin") && (io::asText(head).starts_with('{') || io::asText(head) == "glTF");
    } catch (const std::exception&) {
        return false;
    }
}

} // namespace

std::optional<fs::path> ownBufferOf(const fs::path& gltf) {
    std::error_code ignored;
    if (!fs::is_regular_file(fs::symlink_status(gltf, ignored))) {
        return std::nullopt;
    }
    const std::vector<fs::path> files = bufferFilesOf(gltf).value_or(std::vector<fs::path>());
    const bool isOwn = files.size() == 1 && comesFromASave(files.front(), gltf) &&
                       files.front().parent_path() == fs::canonical(gltf).parent_path();
    return isOwn ? std::optional(files.front()) : std::nullopt;
}

void removeIfUnused(const fs::path& buffer) {
    std::error_code failure;
    for (fs::directory_iterator entry(buffer.parent_path(), failure); entry != end(entry); entry.increment(failure)) {
        if (mayBeGltf(entry->path())) {
            if (const auto files = bufferFilesOf(entry->path()); !files || std::ranges::count(*files, buffer) > 0) {
                return;
            }
        }
    }
    if (!failure) {
        fs::remove(buffer, failure);
    }
}

} // namespace twofold::gltf
