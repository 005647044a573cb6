#include "importers/common/side_files.hpp"

#include "io/gltf/uri.hpp"

namespace twofold::importers {

SideFiles::SideFiles(std::filesystem::path model, const std::filesystem::path& resourceRoot,
                     std::optional<std::string_view> content)
    : model_(std::move(model)), content_(content), folder_(std::filesystem::absolute(model_).parent_path()),
      root_(gltf::resolveRoot(folder_, resourceRoot)) {}

std::optional<std::filesystem::path> SideFiles::find(const std::string& name) const {
    const auto beside = [&] { return gltf::findFileWithin(lastPartOf(name), folder_, root_); };
    try {
        if (auto file = gltf::findFileWithin(name, folder_, root_)) {
            return file;
        }
    } catch (const Error&) {
        const bool absolute = name.starts_with('/') || name.starts_with("file:");
        if (!absolute || !beside()) {
            throw;
        }
    }
    return beside();
}

bool SideFiles::has(const std::string& name) const {
    try {
        return gltf::findFileWithin(name, folder_, root_).has_value();
    } catch (const Error&) {
        return false;
    }
}

std::string SideFiles::read(const std::filesystem::path& file) {
    const std::optional<std::string_view> held = file == model_ ? content_ : std::nullopt;
    if (counted_.insert(file).second) {
        const std::uint64_t size = held ? held->size() : std::filesystem::file_size(file);
        bytesRead_ += size;
        onInput(size);
    }
    return held ? std::string(*held) : std::string(asText(readFile(file)));
}

} // namespace twofold::importers
