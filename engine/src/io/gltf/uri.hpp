#pragma once

#include "base/files.hpp"
#include "io/gltf/value.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace twofold::gltf {

[[nodiscard]] bool isDataUri(std::string_view uri);
/// Whatever its media type; base 64 or percent-encoded.
[[nodiscard]] Bytes decodeDataUri(Value uri);
[[nodiscard]] std::string encodeDataUri(std::string_view mediaType, ByteView bytes);

/// What the files of a model in `folder` must stay inside: `chosen` or else that folder, with links resolved.
[[nodiscard]] std::filesystem::path resolveRoot(const std::filesystem::path& folder,
                                                const std::filesystem::path& chosen);

/// The regular file that `uri` names from `folder`, with links resolved; nothing if there is none. It forgives
/// backslashes, missing escapes and the wrong letter case. Throws Error if the file is outside `root`.
[[nodiscard]] std::optional<std::filesystem::path>
findFileWithin(std::string_view uri, const std::filesystem::path& folder, const std::filesystem::path& root);
/// Why `findFileWithin` found nothing, to follow the URI's place in a message.
[[nodiscard]] std::string whyNotFound(std::string_view uri);

/// A file's name as a relative URI.
[[nodiscard]] std::string encodeUri(std::string_view name);

} // namespace twofold::gltf
