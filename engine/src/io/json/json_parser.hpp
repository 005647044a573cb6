#pragma once

#include "base/arena.hpp"
#include "base/files.hpp"
#include "io/json/json.hpp"

namespace twofold::io {

struct ParsedJson {
    Json root;
    /// False if some bytes were neither UTF-8 nor UTF-16, and were read as Windows-1252.
    bool isUnicode = true;
    bool hasNull = false;
};

/// Owns the memory of all that it has parsed, in a few large blocks.
class JsonParser {
public:
    /// Takes UTF-8 or UTF-16, with or without a byte-order mark. Throws Error with the line and the cause.
    /// `slack` is how many bytes may be read past the end; a hundred save a copy.
    [[nodiscard]] ParsedJson parse(ByteView text, std::size_t slack = 0);

private:
    /// False if the text is not strict JSON in UTF-8, or nests deeper than `depth`.
    bool parseStrictly(std::string_view text, std::size_t slack, std::size_t depth, ParsedJson& result);

    Arena<Json> children_;
    Arena<char> letters_;
};

} // namespace twofold::io
