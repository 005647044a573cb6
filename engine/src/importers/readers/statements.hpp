#pragma once

#include "importers/common/words.hpp"

#include <string>

// The syntax that OBJ and MTL share.
namespace twofold::importers {

struct Statement {
    /// Where it starts, counted from 1.
    std::size_t line = 0;
    /// In small letters. It starts with '#' for a comment.
    std::string keyword{};
    /// The rest, trimmed, but with any comment: a name may hold a '#'.
    std::string_view arguments{};
};

/// Calls `visit` with each line that is not blank. A backslash at the end of a line joins the next one to it.
template <class Visit> void forEachStatement(std::string_view text, const Visit& visit) {
    Statement statement;
    std::string joined;
    for (std::size_t number = 1; !text.empty(); ++number) {
        statement.line = number;
        std::string_view line = trimmed(takeLine(text));
        const auto continues = [&] {
            return line.ends_with('\\') && !line.starts_with('#') && line.find(" # ") == std::string_view::npos;
        };
        if (continues()) {
            for (joined.clear(); continues(); ++number, line = trimmed(takeLine(text))) {
                (joined += line.substr(0, line.size() - 1)) += ' ';
            }
            line = joined += line;
        }
        line = withoutByteOrderMark(line); // where files were joined
        statement.keyword = lowerCase(takeWord(line));
        statement.arguments = trimmed(line);
        if (!statement.keyword.empty()) {
            visit(statement);
        }
    }
}

/// `text` up to a '#' that starts a word.
[[nodiscard]] constexpr std::string_view withoutComment(std::string_view text) {
    for (std::size_t at = text.find('#'); at != std::string_view::npos; at = text.find('#', at + 1)) {
        if (at > 0 && isBlank(text[at - 1])) {
            return trimmed(text.substr(0, at));
        }
    }
    return text;
}

/// `text` up to a '#' that stands alone. 3ds Max has names such as "Material #25".
[[nodiscard]] constexpr std::string_view nameIn(std::string_view text) {
    for (std::size_t at = text.find('#'); at != std::string_view::npos; at = text.find('#', at + 1)) {
        if ((at == 0 || isBlank(text[at - 1])) && (at + 1 == text.size() || isBlank(text[at + 1]))) {
            return trimmed(text.substr(0, at));
        }
    }
    return text;
}

[[nodiscard]] constexpr std::string_view withoutQuotes(std::string_view name) {
    return name.size() > 1 && name.starts_with('"') && name.ends_with('"') ? name.substr(1, name.size() - 2) : name;
}

} // namespace twofold::importers
