#include "io/gltf/write/side_files.hpp"

#include "io/gltf/uri.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace twofold::gltf {
namespace {

namespace fs = std::filesystem;

bool holdsExactly(const fs::path& file, io::ByteView bytes) {
    std::error_code failure;
    return fs::is_regular_file(fs::symlink_status(file, failure)) && fs::file_size(file, failure) == bytes.size() &&
           io::asText(io::readFile(file)) == io::asText(bytes);
}

} // namespace

SideFiles::SideFiles(const fs::path& out)
    : folder_(fs::weakly_canonical(fs::absolute(out).parent_path())),
      mainName_(io::caseless(io::toUtf8(out.filename()))) {}

bool SideFiles::tryName(const fs::path& name, io::ByteView bytes) {
    const std::string key = io::caseless(io::toUtf8(name));
    const fs::path file = folder_ / name;
    if (key == mainName_) {
        return false;
    }
    if (const auto known = entries_.find(key); known != entries_.end()) {
        const Entry& entry = known->second;
        return entry.name == name && holdsExactly(entry.staged ? entry.staged->temporary() : file, bytes);
    }
    Entry entry{name, bytes.size()};
    std::error_code ignored;
    if (!fs::exists(fs::symlink_status(file, ignored))) {
        entry.staged = std::make_unique<io::StagedFile>(file, std::array{bytes});
    } else if (!holdsExactly(file, bytes)) {
        return false;
    }
    entries_.emplace(key, std::move(entry));
    return true;
}

std::string SideFiles::add(io::ByteView bytes, const fs::path& name, const fs::path& source) {
    const fs::path inPlace = source.lexically_relative(folder_);
    if (!inPlace.empty() && *inPlace.begin() != ".." && holdsExactly(source, bytes) && tryName(inPlace, bytes)) {
        return encodeUri(io::toUtf8(inPlace));
    }
    fs::path candidate = name;
    for (int number = 2; !tryName(candidate, bytes); ++number) {
        candidate =
            io::pathFromUtf8(fmt::format("{}-{}{}", io::toUtf8(name.stem()), number, io::toUtf8(name.extension())));
    }
    return encodeUri(io::toUtf8(candidate));
}

std::uint64_t SideFiles::totalBytes() const {
    std::uint64_t total = 0;
    for (const auto& [key, entry] : entries_) {
        total += entry.size;
    }
    return total;
}

void SideFiles::commit(io::StagedFile& main) {
    std::vector<fs::path> created;
    try {
        for (const auto& [key, entry] : entries_) {
            if (entry.staged) {
                entry.staged->commit();
                created.push_back(folder_ / entry.name);
            }
        }
        main.commit();
    } catch (const Error&) {
        std::error_code ignored;
        for (const fs::path& file : created) {
            fs::remove(file, ignored);
        }
        throw;
    }
}

} // namespace twofold::gltf
