#include "base/staged_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <chrono>
#include <random>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#else
#include <csignal>
#include <sys/file.h>
#include <unistd.h>
#endif

namespace twofold {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failToWrite(const std::error_code& cause = {errno, std::generic_category()}) {
    throw Error("cannot be written: " + cause.message());
}

fs::path folderOf(const fs::path& file) {
    return fs::absolute(file).parent_path();
}

fs::path temporaryNameBeside(const fs::path& file) {
    return file.parent_path() / fmt::format(".twofold-{:08x}.tmp", std::random_device{}());
}

#ifdef _WIN32
File createNew(const fs::path& path, bool /*isPrivate*/) {
    const int descriptor = _wopen(path.c_str(), _O_WRONLY | _O_BINARY | _O_CREAT | _O_EXCL, _S_IREAD | _S_IWRITE);
    return File(descriptor < 0 ? nullptr : _fdopen(descriptor, "wb"));
}

bool syncToDisk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

/// A new file inherits its folder's access rules.
void copyAccess(const fs::path& /*from*/, std::FILE* /*to*/) {}
#else
File openToWrite(const fs::path& path, int flags, bool isPrivate) {
    const int descriptor = open(path.c_str(), flags | O_WRONLY | O_CLOEXEC, isPrivate ? 0600 : 0666);
    return File(descriptor < 0 ? nullptr : fdopen(descriptor, "wb"));
}

File createNew(const fs::path& path, bool isPrivate) {
    return openToWrite(path, O_CREAT | O_EXCL, isPrivate);
}

bool syncToDisk(std::FILE* file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;
}

/// As far as this user may, and the file system can.
void copyAccess(const fs::path& from, std::FILE* to) {
    if (struct stat status{}; stat(from.c_str(), &status) == 0) {
        if (fchown(fileno(to), status.st_uid, status.st_gid) != 0) {
            [[maybe_unused]] const int ignored = fchown(fileno(to), static_cast<uid_t>(-1), status.st_gid);
        }
        fchmod(fileno(to), status.st_mode & 0777U);
    }
}

thread_local int signalBlocks = 0;
thread_local sigset_t maskBeforeBlock;
#endif

#if defined(__linux__) && defined(O_TMPFILE)
/// Null where the file system has no such files. `link` becomes a path that leads to it.
File createUnnamed(const fs::path& folder, bool isPrivate, fs::path& link) {
    File file = openToWrite(folder, O_TMPFILE, isPrivate);
    link = file ? fmt::format("/proc/self/fd/{}", fileno(file.get())) : "";
    return access(link.c_str(), F_OK) == 0 ? std::move(file) : nullptr;
}

/// It never replaces a file.
bool nameUnnamed(const fs::path& link, const fs::path& name) {
    return linkat(AT_FDCWD, link.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}
#else
File createUnnamed(const fs::path& /*folder*/, bool /*isPrivate*/, fs::path& /*link*/) {
    return nullptr;
}

bool nameUnnamed(const fs::path& /*link*/, const fs::path& /*name*/) {
    return false;
}
#endif

bool writeToDisk(std::FILE* file, std::span<const ByteView> parts) {
    for (const ByteView part : parts) {
        if (!part.empty() && std::fwrite(part.data(), 1, part.size(), file) != part.size()) {
            return false;
        }
    }
    // Without a sync, a power cut after the rename could leave an empty file in place of the old one.
    return std::fflush(file) == 0 && (parts.empty() || syncToDisk(file));
}

} // namespace

fs::path followLinks(fs::path path) {
    constexpr int mostLinks = 40;
    std::error_code ignored;
    for (int links = 0; fs::is_symlink(path, ignored); ++links) {
        if (links == mostLinks) {
            throw Error("is a loop of symbolic links");
        }
        path = path.parent_path() / fs::read_symlink(path);
    }
    return path;
}

#ifdef _WIN32
bool isReadOnly(const fs::path& file) {
    return _waccess(file.c_str(), 2) != 0 && errno == EACCES;
}

SignalBlock::SignalBlock() = default;
SignalBlock::~SignalBlock() = default;
FolderLock::FolderLock(const fs::path& /*folder*/) {}
FolderLock::~FolderLock() = default;
#else
bool isReadOnly(const fs::path& file) {
    struct stat status{};
    return stat(file.c_str(), &status) == 0 &&
           ((status.st_mode & 0222U) == 0 || (access(file.c_str(), W_OK) != 0 && errno == EACCES));
}

SignalBlock::SignalBlock() {
    if (signalBlocks++ == 0) {
        sigset_t signals;
        sigemptyset(&signals);
        for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) {
            sigaddset(&signals, signal);
        }
        pthread_sigmask(SIG_BLOCK, &signals, &maskBeforeBlock);
    }
}

SignalBlock::~SignalBlock() {
    if (--signalBlocks == 0) {
        pthread_sigmask(SIG_SETMASK, &maskBeforeBlock, nullptr);
    }
}

FolderLock::FolderLock(const fs::path& folder) : descriptor_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
    // Not for ever, as the holder may be a `flock` command that is waiting for this very program.
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(3);
    while (descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK &&
           std::chrono::steady_clock::now() < limit) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
}

FolderLock::~FolderLock() {
    if (descriptor_ >= 0) {
        flock(descriptor_, LOCK_UN); // a forked child would keep it otherwise
        ::close(descriptor_);
    }
}
#endif

StagedFile::StagedFile(const fs::path& target, std::span<const ByteView> parts, const fs::path& like)
    : target_(followLinks(target)) {
    std::error_code ignored;
    if (fs::exists(target, ignored) && !fs::is_regular_file(target, ignored)) {
        throw Error("cannot be written: it exists and is not a regular file");
    }
    if (isReadOnly(target_)) {
        throw Error("cannot be written: it is read-only; make it writable, or choose another name");
    }
    const fs::path& model = like.empty() ? target_ : like;
    open(fs::exists(model, ignored));
    copyAccess(model, file_.get());
    if (!writeToDisk(file_.get(), parts)) {
        const std::error_code cause(errno, std::generic_category());
        discard();
        failToWrite(cause);
    }
}

void StagedFile::open(bool isPrivate) {
    file_ = createUnnamed(folderOf(target_), isPrivate, temporary_);
    if (!file_) {
        named_.emplace();
        temporary_ = temporaryNameBeside(target_);
        file_ = createNew(temporary_, isPrivate);
    }
    if (!file_) {
        failToWrite();
    }
}

void StagedFile::discard() {
    file_.reset();
    if (named_) {
        std::error_code ignored;
        fs::remove(temporary_, ignored);
        named_.reset();
    }
}

void StagedFile::close() {
    if (!named_) {
        named_.emplace();
        const fs::path link = std::exchange(temporary_, temporaryNameBeside(target_));
        if (!nameUnnamed(link, temporary_)) {
            failToWrite();
        }
    }
    file_.reset();
}

void StagedFile::commit() {
    close();
    std::error_code failure;
    fs::rename(temporary_, target_, failure);
    if (failure) {
        failToWrite(failure);
    }
    named_.reset();
}

bool StagedFile::commitIfNew() {
    // One with a name of its own takes the new name with an empty file, which it then replaces.
    if (named_ ? !createNew(target_, true) : !nameUnnamed(temporary_, target_)) {
        if (errno != EEXIST) {
            failToWrite();
        }
        return false;
    }
    try {
        named_ ? commit() : discard();
    } catch (const Error&) {
        std::error_code ignored;
        fs::remove(target_, ignored);
        throw;
    }
    return true;
}

} // namespace twofold
