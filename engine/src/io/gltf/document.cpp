#include "base/staged_file.hpp"
#include "io/gltf/accessors.hpp"
#include "io/gltf/container.hpp"
#include "io/gltf/document_data.hpp"
#include "io/gltf/extensions.hpp"
#include "io/gltf/uri.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace twofold::gltf {
namespace {

namespace fs = std::filesystem;

/// Nothing if `json`, which is the member `name` of its object, has no null member at any depth.
// NOLINTNEXTLINE(misc-no-recursion): see maxJsonDepth
std::optional<Json> withoutNulls(const Json& json, std::string_view name, std::vector<std::string_view>& dropped) {
    const bool isObject = json.kind() == Json::Kind::Object;
    const std::span<const Json> children = json.children();
    std::optional<Json> result;
    const std::size_t droppedBefore = dropped.size();
    for (std::size_t i = isObject ? 1 : 0; i < children.size(); i += isObject ? 2 : 1) {
        const std::string_view key = isObject ? children[i - 1].text() : "";
        // Inside these, a null may mean something to whoever wrote it.
        const bool isOpaque = key == "extras" || (name == "extensions" && (!isSupported(key) || isMetadata(key)));
        if (isObject && children[i].isNull()) {
            dropped.push_back(key);
        } else if (std::optional<Json> child = isOpaque ? std::nullopt : withoutNulls(children[i], key, dropped)) {
            (result ? *result : result.emplace(json)).editChildren()[i] = std::move(*child);
        }
    }
    if (dropped.size() > droppedBefore) {
        (result ? *result : result.emplace(json)).eraseIf([](auto /*key*/, const Json& value) {
            return value.isNull();
        });
    }
    return result;
}

void readJson(std::string_view text, std::size_t slack, DocumentData& data) {
    const auto [root, isUnicode, hasNull] = io::parseJson(text, data.jsonMemory, slack);
    data.id = std::max(static_cast<std::uint32_t>(std::hash<std::string_view>{}(text)), 1U);
    std::vector<std::string_view> nulls;
    data.json = (hasNull ? withoutNulls(root, "", nulls) : std::nullopt).value_or(root);
    if (!isUnicode) {
        data.warnings.emplace_back("some of its text is not UTF-8; that is read as Windows-1252");
    }
    if (!nulls.empty()) {
        data.warnings.push_back(fmt::format(R"(properties that are null, such as "{}", are read as absent ({} in all))",
                                            printable(nulls.front()), grouped(nulls.size())));
    }
}

void checkVersion(Value root) {
    const Value asset = root["asset"];
    if (!asset) {
        throw Error("is JSON but not glTF: asset is missing");
    }
    if (const std::string_view version = asset["version"].text(); version != "2" && !version.starts_with("2.")) {
        asset["version"].fail(fmt::format("says glTF {}, but only glTF 2.0 can be read", printable(version)));
    }
    if (const std::string_view least = asset["minVersion"].textOr("2.0"); least != "2.0") {
        asset["minVersion"].fail(fmt::format("asks for glTF {}, but only glTF 2.0 can be read", printable(least)));
    }
}

std::vector<std::string> distinctTexts(Value list) {
    std::vector<std::string> texts;
    std::set<std::string_view> seen;
    for (const Value element : list.elements()) {
        if (seen.insert(element.text()).second) {
            texts.emplace_back(element.text());
        }
    }
    return texts;
}

Bytes readResource(Value uri, const fs::path& file) {
    try {
        return readFile(file);
    } catch (const Error& error) {
        uri.fail(fmt::format(R"("{}" {})", printable(uri.text()), error.what()));
    }
}

/// Finds the buffers and images that a document names.
class ResourceFinder {
public:
    ResourceFinder(DocumentData& data, const fs::path& resourceRoot)
        : data_(data), folder_(fs::absolute(data.path).parent_path()), root_(resolveRoot(folder_, resourceRoot)),
          linkedFolder_(fs::absolute(followLinks(data.path)).parent_path()),
          linkedRoot_(resolveRoot(linkedFolder_, resourceRoot)) {}

    void readBuffers(std::optional<ByteView> chunk) {
        for (const Value buffer : data_.root()["buffers"].elements()) {
            const std::size_t length = buffer["byteLength"].whole();
            const bool fallback = buffer.extension(extension::meshopt)["fallback"].flagOr(false) ||
                                  buffer.extension(extension::meshoptSuccessor)["fallback"].flagOr(false);
            std::optional<ByteView> bytes;
            if (buffer["uri"]) {
                bytes = readBuffer(buffer["uri"], fallback && isSupported(extension::meshopt));
            } else if (!fallback && data_.buffers.empty()) {
                bytes = chunk;
            }
            if (bytes && bytes->size() < length) {
                buffer.fail(fmt::format("needs {} bytes but its data is cut short at {}", grouped(length),
                                        grouped(bytes->size())));
            }
            data_.buffers.push_back(bytes ? std::optional(bytes->first(length)) : std::nullopt);
        }
    }

    void findImages() {
        std::set<fs::path> counted;
        for (const Value image : data_.root()["images"].elements()) {
            const Value uri = image["uri"];
            const bool external = uri && !isDataUri(uri.text());
            const auto& file = data_.imageFiles.emplace_back(external ? find(uri) : std::nullopt);
            if (file && counted.insert(*file).second) {
                data_.totalBytes += fs::file_size(*file);
            }
        }
    }

private:
    /// For a file that was opened through a symbolic link, beside the link and then beside the file itself.
    [[nodiscard]] std::optional<fs::path> find(Value uri) const {
        const std::string_view name = uri.text();
        try {
            const std::optional<fs::path> file = findFileWithin(name, folder_, root_);
#ifdef TWOFOLD_WEB
            if (!file) {
                return findLoose(name);
            }
#endif
            return file || linkedFolder_ == folder_ ? file : findFileWithin(name, linkedFolder_, linkedRoot_);
        } catch (const Error& error) {
            uri.fail(error.what());
        }
    }

#ifdef TWOFOLD_WEB
    /// Files that are picked or dropped one by one lose their folders. A name that two URIs end in is never guessed.
    [[nodiscard]] std::optional<fs::path> findLoose(std::string_view uri) const {
        const auto nameIn = [](std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); };
        if (urisByName_.empty()) {
            for (const char* list : {"buffers", "images"}) {
                for (const Value element : data_.root()[list].elements()) {
                    if (const Value other = element["uri"]; other && !isDataUri(other.text())) {
                        urisByName_[caseless(nameIn(other.text()))].insert(other.text());
                    }
                }
            }
        }
        const bool isUnique = urisByName_[caseless(nameIn(uri))].size() == 1;
        return isUnique ? findFileWithin(nameIn(uri), folder_, root_) : std::nullopt;
    }

    mutable std::map<std::string, std::set<std::string_view>> urisByName_;
#endif

    std::optional<ByteView> readBuffer(Value uri, bool mayBeMissing) {
        if (isDataUri(uri.text())) {
            return data_.storage.emplace_back(decodeDataUri(uri));
        }
        const std::optional<fs::path> file = find(uri);
        if (!file) {
            if (!mayBeMissing) {
                uri.fail(whyNotFound(uri.text()));
            }
            return std::nullopt;
        }
        if (data_.buffers.empty()) {
            data_.firstBufferFile = *file;
        }
        const auto [entry, isNew] = files_.try_emplace(*file);
        if (isNew) {
            entry->second = data_.storage.emplace_back(readResource(uri, *file));
            data_.totalBytes += entry->second.size();
        }
        return entry->second;
    }

    DocumentData& data_;
    fs::path folder_;
    fs::path root_;
    fs::path linkedFolder_;
    fs::path linkedRoot_;
    std::map<fs::path, ByteView> files_;
};

std::shared_ptr<DocumentData> readDocument(Bytes bytes, const fs::path& path, const fs::path& resourceRoot) {
    if (bytes.empty()) {
        throw Error("is empty");
    }
    auto data = std::make_shared<DocumentData>();
    data->path = path;
    data->totalBytes = bytes.size();
    Chunks chunks = splitChunks(bytes);
    data->hasUnknownChunks = chunks.hasMore;
    const auto slack = bytes.data() + bytes.size() - std::to_address(chunks.json.end());
    readJson(asText(chunks.json), static_cast<std::size_t>(slack), *data);
    if (chunks.binary && chunks.binary->size() < chunks.json.size()) { // so that the text can be let go
        chunks.binary = data->storage.emplace_back(chunks.binary->begin(), chunks.binary->end());
    } else if (chunks.binary) {
        data->storage.push_back(std::move(bytes));
    }

    const Value root = data->root();
    checkVersion(root);
    data->extensionsUsed = distinctTexts(root["extensionsUsed"]);
    data->extensionsRequired = distinctTexts(root["extensionsRequired"]);
    ResourceFinder resources(*data, resourceRoot);
    resources.readBuffers(chunks.binary);
    resources.findImages();
    return data;
}

} // namespace

ByteView DocumentData::bytesOf(Value range) const {
    const std::size_t index = range["buffer"].indexInto(root()["buffers"]);
    const std::optional<ByteView>& buffer = buffers[index];
    if (!buffer) {
        range.fail(fmt::format("lies in buffers[{}], which has neither a uri nor a binary chunk", index));
    }
    const std::size_t offset = range["byteOffset"].wholeOr(0);
    const std::size_t length = range["byteLength"].whole();
    if (const std::uint64_t needed = std::uint64_t{offset} + length; needed > buffer->size()) {
        range.fail(
            fmt::format("needs {} bytes but buffers[{}] has {}", grouped(needed), index, grouped(buffer->size())));
    }
    return buffer->subspan(offset, length);
}

Bytes DocumentData::readImage(std::size_t index) const {
    const Value image = root()["images"].at(index);
    const Value uri = image["uri"];
    if (!uri) {
        const ByteView bytes = bytesOf(image["bufferView"].follow("bufferViews"));
        return {bytes.begin(), bytes.end()};
    }
    if (isDataUri(uri.text())) {
        return decodeDataUri(uri);
    }
    const std::optional<fs::path>& file = imageFiles[index];
    if (!file) {
        uri.fail(whyNotFound(uri.text()));
    }
    return readResource(uri, *file);
}

Document::Document() {
    constexpr std::string_view empty = R"({"asset": {"generator": "Twofold", "version": "2.0"}})";
    auto data = std::make_shared<DocumentData>();
    readJson(empty, 0, *data);
    data_ = std::move(data);
}

Document Document::open(const fs::path& path, const fs::path& resourceRoot) {
    return namingFile(path, [&] {
        const FileStamp stamp = stampOf(path);
        const std::shared_ptr<DocumentData> data = readDocument(readFile(path), path, resourceRoot);
        data->stamp = stamp;
        return Document(data);
    });
}

Document Document::parse(std::vector<std::byte> bytes, const fs::path& path, const fs::path& resourceRoot) {
    return namingFile(path, [&] { return Document(readDocument(std::move(bytes), path, resourceRoot)); });
}

const fs::path& Document::path() const {
    return data_->path;
}

std::uint64_t Document::totalBytes() const {
    return data_->totalBytes;
}

std::size_t Document::count(std::string_view list) const {
    return namingFile(path(), [&] { return data_->root()[list].size(); });
}

std::span<const std::string> Document::extensionsUsed() const {
    return data_->extensionsUsed;
}

std::span<const std::string> Document::extensionsRequired() const {
    return data_->extensionsRequired;
}

std::string Document::json(std::string_view pointer) const {
    const auto isBadEscape = [](char first, char second) { return first == '~' && second != '0' && second != '1'; };
    if (!pointer.empty() && (!pointer.starts_with('/') || pointer.ends_with('~') ||
                             std::ranges::adjacent_find(pointer, isBadEscape) != pointer.end())) {
        throw Error(fmt::format(R"("{}" is not a JSON pointer, such as "/asset/extras")", printable(pointer)));
    }
    const Json* found = data_->json.findByPointer(pointer);
    return found != nullptr ? found->dump() : std::string();
}

std::vector<float> Document::accessor(std::size_t index) const {
    return namingFile(path(), [&] {
        const Value accessors = data_->root()["accessors"];
        if (index >= accessors.size()) {
            throw Error(fmt::format("there is no accessors[{}]: the file has {}", index, accessors.size()));
        }
        return AccessorReader(*data_).read(accessors.at(index)).floats();
    });
}

std::vector<std::byte> Document::image(std::size_t index) const {
    return namingFile(path(), [&] {
        if (const std::size_t images = data_->root()["images"].size(); index >= images) {
            throw Error(fmt::format("there is no images[{}]: the file has {}", index, images));
        }
        return data_->readImage(index);
    });
}

} // namespace twofold::gltf
