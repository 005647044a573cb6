#include "io/gltf/uri.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace twofold::gltf {
namespace {

namespace fs = std::filesystem;

/// A `%` that starts no escape stays as it is.
std::string percentDecoded(std::string_view text) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned code = 0;
        const char* digits = text.data() + i + 1;
        if (text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2) {
            result += static_cast<char>(code);
            i += 2;
        } else {
            result += text[i];
        }
    }
    return result;
}

constexpr std::string_view base64Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::uint8_t notADigit = 64;
constexpr std::array<std::uint8_t, 256> base64Digits = [] {
    std::array<std::uint8_t, 256> digits{};
    digits.fill(notADigit);
    for (std::uint8_t i = 0; i < 64; ++i) {
        digits[static_cast<unsigned char>(base64Alphabet[i])] = i;
    }
    digits['-'] = 62; // the alphabet for URLs
    digits['_'] = 63;
    return digits;
}();

Bytes fromBase64(std::string_view text, Value uri) {
    Bytes bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    std::uint32_t bits = 0;
    unsigned bitCount = 0;
    for (const char letter : text) {
        const std::uint8_t digit = base64Digits[static_cast<unsigned char>(letter)];
        if (digit != notADigit) {
            bits = (bits << 6U) | digit;
            bitCount += 6;
            if (bitCount >= 8) {
                bitCount -= 8;
                bytes.push_back(static_cast<std::byte>(bits >> bitCount));
            }
        } else if (letter == '=') {
            bitCount = 0;
        } else if (std::string_view(" \t\r\n").find(letter) == std::string_view::npos) {
            uri.fail(fmt::format("is not base 64 after {} bytes", grouped(bytes.size())));
        }
    }
    return bytes;
}

bool isNetworkUri(std::string_view uri) {
    const std::size_t separator = uri.find("://");
    return uri.starts_with("//") || uri.starts_with("\\\\") ||
           (separator != std::string_view::npos && separator > 1 && !uri.starts_with("file:///"));
}

/// `folder / name`, or else the only entry whose name differs from it just in case or in how accents are composed.
fs::path entryIgnoringCase(const fs::path& folder, const fs::path& name) {
    std::error_code ignored;
    fs::path exact = folder / name;
    if (fs::exists(exact, ignored)) {
        return exact;
    }
    const std::string wanted = caseless(toUtf8(name));
    std::vector<fs::path> matches;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (caseless(toUtf8(entry.path().filename())) == wanted) {
            matches.push_back(entry.path());
        }
    }
    return matches.size() == 1 ? matches.front() : exact;
}

std::optional<fs::path> findFile(std::string name, const fs::path& folder) {
    constexpr std::size_t longestPath = 4096;
    if (name.size() > longestPath || name.find('\0') != std::string::npos) {
        return std::nullopt;
    }
    std::ranges::replace(name, '\\', '/');
    if (isNetworkUri(name)) {
        return std::nullopt;
    }
    fs::path path = folder;
    for (const fs::path& part : pathFromUtf8(name)) {
        path = entryIgnoringCase(path, part);
    }
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) ? std::optional(fs::canonical(path)) : std::nullopt;
}

} // namespace

bool isDataUri(std::string_view uri) {
    return lowerCase(trimmed(uri).substr(0, 5)) == "data:";
}

std::string encodeDataUri(std::string_view mediaType, ByteView bytes) {
    std::string uri = fmt::format("data:{};base64,", mediaType);
    for (std::size_t first = 0; first < bytes.size(); first += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - first);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < count; ++i) {
            bits |= std::to_integer<std::uint32_t>(bytes[first + i]) << (16 - (8 * i));
        }
        for (std::size_t digit = 0; digit < 4; ++digit) {
            uri += digit <= count ? base64Alphabet[(bits >> (18 - (6 * digit))) & 63U] : '=';
        }
    }
    return uri;
}

Bytes decodeDataUri(Value uri) {
    const std::string_view text = uri.text();
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) {
        uri.fail("is a data URI without a comma");
    }
    std::string_view payload = text.substr(comma + 1);
    std::string unescaped;
    if (payload.find('%') != std::string_view::npos) {
        unescaped = percentDecoded(payload);
        payload = unescaped;
    }
    if (lowerCase(text.substr(0, comma)).ends_with(";base64")) {
        return fromBase64(payload, uri);
    }
    const ByteView bytes = std::as_bytes(std::span(payload));
    return {bytes.begin(), bytes.end()};
}

fs::path resolveRoot(const fs::path& folder, const fs::path& chosen) {
    const fs::path root = fs::weakly_canonical(chosen.empty() ? folder : fs::absolute(chosen));
    return root.has_filename() ? root : root.parent_path();
}

std::optional<fs::path> findFileWithin(std::string_view uri, const fs::path& folder, const fs::path& root) {
    std::string_view name = uri;
    if (name.starts_with("file:///")) {
        name.remove_prefix(std::string_view("file://").size());
        // On Windows, what follows the slash of file:///C:/ is a whole path.
        name.remove_prefix(pathFromUtf8(name.substr(1, 3)).is_absolute() && name[1] != '/' ? 1 : 0);
    }
    std::optional<fs::path> file = findFile(percentDecoded(name), folder);
    if (!file) {
        file = findFile(std::string(name), folder);
    }
    if (!file && trimmed(name) != name) { // as glTF advises
        file = findFile(percentDecoded(trimmed(name)), folder);
    }
    if (file && std::ranges::mismatch(root, *file).in1 != root.end()) {
        throw Error(
            fmt::format("\"{}\" is outside {}; to allow it, pass --resource-root DIR with a folder that holds it",
                        printable(uri), printable(toUtf8(root))));
    }
    return file;
}

std::string whyNotFound(std::string_view uri) {
#ifdef TWOFOLD_WEB
    constexpr const char* missing = "was not found; a page needs it together with the model, or their whole folder";
#else
    constexpr const char* missing = "was not found";
#endif
    return fmt::format(R"("{}" {})", printable(uri),
                       isNetworkUri(uri) ? "is on a network, and only local files are read" : missing);
}

std::string encodeUri(std::string_view name) {
    std::string uri;
    for (const char letter : name) {
        const auto code = static_cast<unsigned char>(letter);
        const bool plain = (base64Digits[code] != notADigit && letter != '+') || letter == '.' || letter == '~';
        uri += plain ? std::string(1, letter) : fmt::format("%{:02X}", code);
    }
    return uri;
}

} // namespace twofold::gltf
