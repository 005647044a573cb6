#include "io/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#else
#include <unistd.h>
#endif

namespace twofold::io {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

#ifdef _WIN32
File openToRead(const fs::path& path) {
    return File(_wfopen(path.c_str(), L"rb"));
}

File createNew(const fs::path& path) {
    // The C library that MinGW links has no mode "x".
    const int descriptor = _wopen(path.c_str(), _O_WRONLY | _O_BINARY | _O_CREAT | _O_EXCL, _S_IREAD | _S_IWRITE);
    return File(descriptor < 0 ? nullptr : _fdopen(descriptor, "wb"));
}

bool syncToDisk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}
#else
File openToRead(const fs::path& path) {
    return File(std::fopen(path.c_str(), "rb"));
}

File createNew(const fs::path& path) {
    return File(std::fopen(path.c_str(), "wbx"));
}

bool syncToDisk(std::FILE* file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;
}
#endif

std::string lastSystemError() {
    return std::generic_category().message(errno);
}

bool writeToDisk(std::FILE* file, std::span<const ByteView> parts) {
    for (const ByteView part : parts) {
        if (!part.empty() && std::fwrite(part.data(), 1, part.size(), file) != part.size()) {
            return false;
        }
    }
    if (std::fflush(file) != 0) {
        return false;
    }
    // Otherwise a power cut after the rename could leave an empty file in place of the old one.
    return parts.empty() || syncToDisk(file);
}

} // namespace

Bytes readFile(const fs::path& path, std::uintmax_t most) {
    std::error_code failure;
    const fs::file_status status = fs::status(path, failure);
    if (failure) {
        throw Error("cannot be read: " + failure.message());
    }
    if (!fs::is_regular_file(status)) {
        throw Error(fs::is_directory(status) ? "is a folder, not a file" : "is not a regular file");
    }
    const File file = openToRead(path);
    if (!file) {
        throw Error("cannot be read: " + lastSystemError());
    }
    Bytes bytes(std::min(fs::file_size(path), most));
    if (!bytes.empty() && std::fread(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) {
        throw Error("cannot be read to its end");
    }
    return bytes;
}

StagedFile::StagedFile(const fs::path& target, std::span<const ByteView> parts) : target_(target) {
    std::error_code ignored;
    const fs::file_status existing = fs::status(target, ignored);
    if (fs::exists(existing)) {
        if (!fs::is_regular_file(existing)) {
            throw Error("cannot be written: it exists and is not a regular file");
        }
        target_ = fs::canonical(target); // a link stays, and what it names is replaced
    }

    temporary_ = target_.parent_path() / fmt::format(".twofold-{:08x}.tmp", std::random_device{}());
    File file = createNew(temporary_);
    if (!file) {
        throw Error("cannot be written: " + lastSystemError());
    }
    if (!writeToDisk(file.get(), parts)) {
        const std::string cause = lastSystemError();
        file.reset();
        fs::remove(temporary_, ignored);
        throw Error("cannot be written: " + cause);
    }
    if (fs::exists(existing)) {
        fs::permissions(temporary_, existing.permissions(), ignored);
    }
}

StagedFile::~StagedFile() {
    std::error_code ignored;
    fs::remove(temporary_, ignored);
}

void StagedFile::commit() {
    std::error_code failure;
    fs::rename(temporary_, target_, failure);
    if (failure) {
        throw Error("cannot be written: " + failure.message());
    }
    temporary_.clear();
}

} // namespace twofold::io
