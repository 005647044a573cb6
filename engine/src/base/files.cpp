#include "base/files.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace twofold {
namespace {

namespace fs = std::filesystem;

File openToRead(const fs::path& path) {
#ifdef _WIN32
    return File(_wfopen(path.c_str(), L"rb"));
#else
    return File(std::fopen(path.c_str(), "rb"));
#endif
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
        throw Error("cannot be read: " + std::generic_category().message(errno));
    }
    const std::uintmax_t size = std::min(fs::file_size(path), most);
    if (size > Bytes().max_size()) {
        throw Error("is larger than this program's memory can be");
    }
    Bytes bytes(static_cast<std::size_t>(size));
    if (!bytes.empty() && std::fread(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) {
        throw Error("cannot be read to its end");
    }
    return bytes;
}

FileStamp stampOf(const fs::path& path) {
    std::error_code noTime;
    std::error_code noSize;
    const std::pair stamp(fs::last_write_time(path, noTime), fs::file_size(path, noSize));
    return noTime || noSize ? FileStamp() : stamp;
}

} // namespace twofold
