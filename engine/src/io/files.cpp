#include "io/files.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace twofold::io {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

File openFile(const fs::path& path, const char* mode) {
#ifdef _WIN32
    return File(_wfopen(path.c_str(), fs::path(mode).c_str()));
#else
    return File(std::fopen(path.c_str(), mode));
#endif
}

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
#ifndef _WIN32
    // Otherwise a power cut after the rename could leave an empty file in place of the old one.
    return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;
#else
    return true;
#endif
}

} // namespace

Bytes readFile(const fs::path& path) {
    std::error_code failure;
    const fs::file_status status = fs::status(path, failure);
    if (failure) {
        throw Error("cannot be read: " + failure.message());
    }
    if (!fs::is_regular_file(status)) {
        throw Error(fs::is_directory(status) ? "is a folder, not a file" : "is not a regular file");
    }
    const File file = openFile(path, "rb");
    if (!file) {
        throw Error("cannot be read: " + lastSystemError());
    }
    Bytes bytes(fs::file_size(path));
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
    File file = openFile(temporary_, "wbx");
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
