#include "io/gltf/write/side_files.hpp"

#include "io/gltf/uri.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace twofold::gltf {
namespace {

namespace fs = std::filesystem;

/// A program may have only so many files open, and a model may have any number of images.
constexpr std::size_t mostOpenSideFiles = 128;

bool holdsExactly(const fs::path& file, ByteView bytes) {
    try {
        return fs::file_size(file) == bytes.size() && asText(readFile(file)) == asText(bytes);
    } catch (const std::runtime_error&) { // It is no regular file, is another user's, or has just gone.
        return false;
    }
}

} // namespace

SideFiles::SideFiles(const fs::path& out)
    : main_(followLinks(out)), folder_(fs::weakly_canonical(fs::absolute(main_).parent_path())),
      linkFolder_(fs::weakly_canonical(fs::absolute(out).parent_path())) {}

bool SideFiles::tryName(const fs::path& name, ByteView bytes) {
    const std::string key = caseless(toUtf8(name));
    const fs::path file = folder_ / name;
    if (key == caseless(toUtf8(main_.filename()))) {
        return false;
    }
    if (const auto known = entries_.find(key); known != entries_.end()) {
        const Entry& entry = known->second;
        return entry.name == name && holdsExactly(entry.staged ? entry.staged->temporary() : file, bytes);
    }
    std::error_code ignored;
    if (linkFolder_ != folder_ && fs::exists(linkFolder_ / name, ignored) && !holdsExactly(linkFolder_ / name, bytes)) {
        return false;
    }
    Entry entry{name, bytes.size()};
    if (const fs::file_status status = fs::symlink_status(file, ignored); !fs::exists(status)) {
        entry.staged = std::make_unique<StagedFile>(file, std::array{bytes}, main_);
        if (entries_.size() >= mostOpenSideFiles) {
            entry.staged->close();
        }
    } else if (!fs::is_regular_file(status) || !holdsExactly(file, bytes)) {
        return false;
    }
    entries_.emplace(key, std::move(entry));
    return true;
}

std::string SideFiles::add(ByteView bytes, const fs::path& name, const fs::path& source) {
    const fs::path inPlace = source.lexically_relative(folder_);
    if (!inPlace.empty() && *inPlace.begin() != ".." && holdsExactly(source, bytes) && tryName(inPlace, bytes)) {
        return encodeUri(toUtf8(inPlace));
    }
    fs::path candidate = name;
    for (int number = 2; !tryName(candidate, bytes); ++number) {
        candidate = pathFromUtf8(fmt::format("{}-{}{}", toUtf8(name.stem()), number, toUtf8(name.extension())));
    }
    return encodeUri(toUtf8(candidate));
}

std::uint64_t SideFiles::totalBytes() const {
    std::uint64_t total = 0;
    for (const auto& [key, entry] : entries_) {
        total += entry.size;
    }
    return total;
}

bool SideFiles::commit(StagedFile& main) {
    const SignalBlock block;
    std::vector<fs::path> created;
    const auto rollBack = [&] {
        std::error_code ignored;
        for (const fs::path& file : created) {
            fs::remove(file, ignored);
        }
    };
    try {
        for (const auto& [key, entry] : entries_) {
            if (entry.staged && !entry.staged->commitIfNew()) {
                rollBack();
                return false;
            }
            if (entry.staged) {
                created.push_back(folder_ / entry.name);
            }
        }
        main.commit();
    } catch (...) {
        rollBack();
        throw;
    }
    return true;
}

} // namespace twofold::gltf
