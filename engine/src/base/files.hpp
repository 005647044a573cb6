#pragma once

#include "base/text.hpp"

#include <twofold/base/error.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

// Errors here give the cause alone; `namingFile` puts the file in front.
namespace twofold {

using Bytes = std::vector<std::byte>;
using ByteView = std::span<const std::byte>;

[[nodiscard]] inline std::string_view asText(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// The value that `bytes` start with, in this machine's byte order. Any bytes that are missing are 0.
template <class T> [[nodiscard]] T fromBytes(std::string_view bytes) {
    T value{};
    bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
}

/// Runs `work`, and starts the message of any failure with the file's name.
template <class Work> auto namingFile(const std::filesystem::path& path, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        throw Error(aboutFile(path, error.what()));
    } catch (const std::filesystem::filesystem_error& error) {
        throw Error(aboutFile(path, error.code().message()));
    } catch (const std::bad_alloc&) {
        throw Error(aboutFile(path, "there is not enough memory for this file"));
    } catch (const std::length_error&) {
        throw Error(aboutFile(path, "this file needs a larger array than the program can address"));
    }
}

/// Only a regular file, as a pipe or a device might never end. It stops after `most` bytes.
[[nodiscard]] Bytes readFile(const std::filesystem::path& path, std::uintmax_t most = UINTMAX_MAX);

/// When a file was last written, and its size: enough to tell that it has changed. Nothing if it does not exist.
using FileStamp = std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;
[[nodiscard]] FileStamp stampOf(const std::filesystem::path& path);

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

} // namespace twofold
