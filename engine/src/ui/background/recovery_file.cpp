#include "ui/background/recovery_file.hpp"

#include "base/staged_file.hpp"
#include "ui/web/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iomanip>
#include <random>
#include <sstream>

#ifdef _WIN32
#include <share.h>
#else
#include <sys/file.h>
#endif

namespace twofold::ui {
namespace {

constexpr int recoveryVersion = 1;

/// Null if another holds it.
File lockRecoveryFolder(const std::filesystem::path& folder) {
#ifdef _WIN32
    return File(_wfsopen((folder / "lock").c_str(), L"aN", _SH_DENYRW));
#else
    File file(std::fopen((folder / "lock").c_str(), "ae"));
    return file && flock(fileno(file.get()), LOCK_EX | LOCK_NB) == 0 ? std::move(file) : nullptr;
#endif
}

void writeIdentity(const std::filesystem::path& file, const SceneFile::Identity& identity) {
    std::ostringstream out;
    out.imbue(std::locale::classic());
    out << "version " << recoveryVersion << "\nfile " << std::quoted(toUtf8(identity.path)) << "\nconverted "
        << identity.converted << '\n';
    if (const FileStamp& stamp = identity.stamp) {
        out << "stamp " << static_cast<std::int64_t>(stamp->first.time_since_epoch().count()) << ' ' << stamp->second
            << '\n';
    }
    const std::string text = out.str();
    StagedFile(file, std::array{std::as_bytes(std::span(text))}).commit();
}

/// Nothing if it is of a later version. If it is damaged, the scene still comes back, untitled.
std::optional<SceneFile::Identity> readIdentity(const std::filesystem::path& file) {
    std::ifstream in(file, std::ios::binary);
    in.imbue(std::locale::classic());
    std::string key;
    std::string path;
    int version = 0;
    bool converted = false;
    in >> key >> version >> key >> std::quoted(path) >> key >> converted;
    if (version > recoveryVersion) {
        return std::nullopt;
    }
    SceneFile::Identity identity;
    if (in) {
        identity = {.path = pathFromUtf8(path), .converted = converted};
    }
    std::int64_t ticks = 0;
    if (std::uintmax_t size = 0; in >> key >> ticks >> size) {
        identity.stamp.emplace(std::filesystem::file_time_type::duration(ticks), size);
    }
    return identity;
}

} // namespace

RecoveryFile::RecoveryFile(const std::filesystem::path& root, SceneFile::Identity identity)
    : identity_(std::move(identity)) {
    namingFile(root, [&] {
        std::filesystem::create_directories(root);
        std::random_device random;
        while (folder_.empty() || !std::filesystem::create_directory(folder_)) {
            folder_ = root / fmt::format("{:08x}{:08x}", random(), random());
        }
        std::error_code ignored;
        std::filesystem::permissions(folder_, std::filesystem::perms::owner_all, ignored);
        lock_ = lockRecoveryFolder(folder_);
        if (!lock_) {
            remove();
            throw Error("files cannot be locked there");
        }
        writeIdentity(folder_ / "about.txt", identity_);
    });
}

std::vector<RecoveryFile> RecoveryFile::claimAbandoned(const std::filesystem::path& root) {
    std::vector<RecoveryFile> found;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(root, error), end; !error && entry != end; entry.increment(error)) {
        RecoveryFile file;
        file.folder_ = entry->path();
        // Its maker locks it before there is a scene, and removes the scene before it lets go.
        file.lock_ = stampOf(file.scene()) ? lockRecoveryFolder(file.folder_) : nullptr;
        if (auto identity = readIdentity(file.folder_ / "about.txt"); identity && file.lock_ && stampOf(file.scene())) {
            file.identity_ = std::move(*identity);
            found.push_back(std::move(file));
        }
    }
    std::ranges::sort(found, std::greater(), &RecoveryFile::time);
    return found;
}

std::filesystem::file_time_type RecoveryFile::time() const {
    std::error_code ignored;
    return std::filesystem::last_write_time(scene(), ignored);
}

void RecoveryFile::remove() {
    std::error_code ignored;
    std::filesystem::remove(scene(), ignored);
    lock_.reset(); // Windows does not remove an open file.
    std::filesystem::remove_all(folder_, ignored);
    store();
}

void RecoveryFile::store() const {
    if constexpr (isPage) {
        page::storeFolder(folder_);
    }
}

} // namespace twofold::ui
