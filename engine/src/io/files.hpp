#pragma once

#include "io/text.hpp"

#include <twofold/math/error.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <new>
#include <span>
#include <string_view>
#include <vector>

// Errors here give the cause alone; `namingFile` puts the file in front.
namespace twofold::io {

using Bytes = std::vector<std::byte>;
using ByteView = std::span<const std::byte>;

[[nodiscard]] inline std::string_view asText(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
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
    }
}

/// Only a regular file, as a pipe or a device might never end. It stops after `most` bytes.
[[nodiscard]] Bytes readFile(const std::filesystem::path& path, std::uintmax_t most = UINTMAX_MAX);

/// A file written under a temporary name, which takes its target's place whole or not at all.
class StagedFile {
public:
    /// The file is `parts`, end to end.
    StagedFile(const std::filesystem::path& target, std::span<const ByteView> parts);
    ~StagedFile();
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;

    /// Where it is until then.
    [[nodiscard]] const std::filesystem::path& temporary() const { return temporary_; }
    void commit();

private:
    std::filesystem::path target_;
    std::filesystem::path temporary_;
};

} // namespace twofold::io
