#pragma once

#include "base/staged_file.hpp"

#include <map>
#include <memory>
#include <string>

namespace twofold::gltf {

/// The buffer and images beside a `.gltf`. None replaces a file, and none appears unless the `.gltf` does too.
class SideFiles {
public:
    /// If `out` is a symbolic link, they go beside the file that it names.
    explicit SideFiles(const std::filesystem::path& out);

    /// Finds `bytes` a place, and returns its URI. That is `source` if it holds the same bytes and lies in or below
    /// the folder; otherwise `name`, numbered if a different file has it.
    [[nodiscard]] std::string add(ByteView bytes, const std::filesystem::path& name,
                                  const std::filesystem::path& source = {});
    [[nodiscard]] std::uint64_t totalBytes() const;
    /// Puts them in place, and then `main`. Returns false, having left nothing, if another program has taken one of
    /// the names since it was chosen.
    [[nodiscard]] bool commit(StagedFile& main);

private:
    struct Entry {
        std::filesystem::path name;
        std::uint64_t size = 0;
        /// Null for a file that was there already.
        std::unique_ptr<StagedFile> staged{};
    };

    /// Whether `name` now stands for `bytes`.
    bool tryName(const std::filesystem::path& name, ByteView bytes);

    std::filesystem::path main_;
    std::filesystem::path folder_;
    /// Where `out` is, and so where loading it looks first.
    std::filesystem::path linkFolder_;
    /// By `caseless` name, as some file systems tell no more apart.
    std::map<std::string, Entry> entries_;
};

/// The `.bin` of a `.gltf` that is about to be replaced, if that file's `generator` is Twofold and the buffer lies
/// beside it. An exporter's is never that: files in other folders may need it. `gltf` is absolute, and no link.
[[nodiscard]] std::optional<std::filesystem::path> ownBufferOf(const std::filesystem::path& gltf);

/// Removes `buffer`, unless a glTF file in its folder refers to it or cannot be read to tell. Throws no Error.
void removeIfUnused(const std::filesystem::path& buffer);

} // namespace twofold::gltf
