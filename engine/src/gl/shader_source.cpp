#include <twofold/gl/shader_source.hpp>

#include "gl/dialect.hpp"

#include <twofold/base/error.hpp>
#include <twofold/gl/features.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <sstream>

namespace twofold::gl {
namespace {

bool skipPrefix(std::string_view& text, std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

void skipAny(std::string_view& text, std::string_view characters) {
    text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

/// What follows `#name`, if `code` is that directive.
std::optional<std::string_view> directive(std::string_view code, std::string_view name) {
    for (const std::string_view word : {std::string_view("#"), name}) {
        skipAny(code, " \t");
        if (!skipPrefix(code, word)) {
            return std::nullopt;
        }
    }
    skipAny(code, " \t");
    return code;
}

std::optional<std::string_view> quotedName(std::string_view text) {
    const char closing = text.starts_with('<') ? '>' : '"';
    const std::size_t end = text.find(closing, 1);
    if (end == std::string_view::npos || (closing == '"' && !text.starts_with('"'))) {
        return std::nullopt;
    }
    return text.substr(1, end - 1);
}

std::string nameBeside(const std::filesystem::path& includer, std::string_view name) {
    return (includer.parent_path() / name).lexically_normal().generic_string();
}

/// A file that is being read, a line at a time.
class OpenShaderFile {
public:
    OpenShaderFile(std::size_t index, std::string_view text) : index_(index) {
        skipPrefix(text, "\xEF\xBB\xBF"); // the byte order mark that some editors write
        stream_.str(std::string(text));
    }

    [[nodiscard]] std::size_t index() const { return index_; }
    [[nodiscard]] std::size_t lineNumber() const { return lineNumber_; }

    /// Without its comments, which may hold directives, and characters that some drivers refuse.
    std::optional<std::string> nextLine() {
        std::string line;
        if (!std::getline(stream_, line)) {
            return std::nullopt;
        }
        ++lineNumber_;
        std::string code;
        for (std::string_view rest = line; !rest.empty() && (inComment_ || !rest.starts_with("//"));) {
            if (skipPrefix(rest, inComment_ ? "*/" : "/*")) {
                inComment_ = !inComment_;
                code += ' ';
                continue;
            }
            if (!inComment_ && rest.front() != '\r') {
                code += rest.front();
            }
            rest.remove_prefix(1);
        }
        return code;
    }

private:
    std::istringstream stream_;
    std::size_t index_;
    std::size_t lineNumber_ = 0;
    bool inComment_ = false;
};

struct CompilerMessage {
    std::string_view severity;
    std::size_t line = 0;
    std::string_view text;
};

/// Mesa writes "0:12(5): error: ...", NVIDIA "0(12) : error ...", and AMD, Apple and Intel "ERROR: 0:12: ...".
std::optional<CompilerMessage> parseMessage(std::string_view text) {
    CompilerMessage message;
    if (skipPrefix(text, "ERROR: ")) {
        message.severity = "error: ";
    } else if (skipPrefix(text, "WARNING: ")) {
        message.severity = "warning: ";
    }
    if (!skipPrefix(text, "0:") && !skipPrefix(text, "0(")) {
        return std::nullopt;
    }
    std::from_chars(text.data(), text.data() + text.size(), message.line);
    skipAny(text, "0123456789()");
    skipAny(text, " :");
    message.text = text;
    return message;
}

} // namespace

ShaderSource::ShaderSource(std::string_view name, const ShaderFiles& files, std::span<const std::string> defines) {
    lines_.push_back({glslVersionLine(), 0, 1});
    for (const std::string& define : defines) {
        lines_.push_back({"#define " + define, 0, 1});
    }

    // A guard rather than a list of files seen, because only the compiler knows which side of an #if counts.
    std::vector<OpenShaderFile> open;
    const auto include = [&](std::string_view fileName, std::string_view place) {
        const std::optional<std::string> text = files(fileName);
        if (!text) {
            throw Error(fmt::format("{}there is no shader file named \"{}\"", place, fileName));
        }
        const std::size_t index = fileIndex(fileName);
        if (std::ranges::find(open, index, &OpenShaderFile::index) == open.end()) {
            lines_.push_back({fmt::format("#ifndef TWOFOLD_FILE_{}", index), index, 1});
            lines_.push_back({fmt::format("#define TWOFOLD_FILE_{}", index), index, 1});
            open.emplace_back(index, *text);
        }
    };

    include(name, "");
    while (!open.empty()) {
        const std::optional<std::string> code = open.back().nextLine();
        Line line{code.value_or("#endif"), open.back().index(), open.back().lineNumber()};
        if (!code) {
            lines_.push_back(std::move(line));
            open.pop_back();
        } else if (directive(*code, "version")) {
            lines_.front() = std::move(line);
        } else if (const std::optional<std::string_view> argument = directive(*code, "include")) {
            const std::optional<std::string_view> fileName = quotedName(*argument);
            if (!fileName) {
                throw Error(placeOf(line) + "#include needs a file name, as \"name\" or <name>");
            }
            const std::string beside = nameBeside(files_[line.file], *fileName);
            include(argument->starts_with('"') && files(beside) ? beside : *fileName, placeOf(line));
        } else {
            lines_.push_back(std::move(line));
        }
    }
    if (features().es) {
        adaptToEs();
    }
}

void ShaderSource::adaptToEs() {
    if (directive(lines_.front().text, "version").value_or("").starts_with("330")) {
        lines_.front().text = glslVersionLine();
    }
    // The precisions are code, so they must follow any #extension, but stand in no #if except the first file's guard.
    auto place = lines_.begin() + 1;
    int depth = 0;
    for (auto line = place; line != lines_.end(); ++line) {
        if (!directive(line->text, "") && line->text.find_first_not_of(" \t") != std::string::npos) {
            break;
        }
        const bool closes = directive(line->text, "endif").has_value();
        depth += (directive(line->text, "if") ? 1 : 0) - (closes ? 1 : 0);
        if (depth <= 1 && (closes || directive(line->text, "extension"))) {
            place = line + 1;
        }
    }
    std::string precisions;
    for (const std::string_view type : {"float", "int", "sampler2D", "sampler2DShadow", "sampler2DArray", "sampler3D",
                                        "samplerCube", "isampler2D", "usampler2D"}) {
        precisions += fmt::format("precision highp {}; ", type);
    }
    lines_.insert(place, {precisions, 0, 1});
    if (!features().depthClamp) {
        lines_.insert(lines_.begin() + 1, {"#define TF_NO_DEPTH_CLAMP", 0, 1});
    }
}

std::string ShaderSource::text() const {
    std::string joined;
    for (const Line& line : lines_) {
        joined.append(line.text).push_back('\n');
    }
    return joined;
}

std::string ShaderSource::explain(std::string_view log) const {
    std::istringstream stream{std::string(log)};
    std::string explained;
    for (std::string entry; std::getline(stream, entry);) {
        explained += explained.empty() ? "" : "\n";
        if (const std::optional<CompilerMessage> message = parseMessage(entry)) {
            const Line& line = lines_[std::clamp<std::size_t>(message->line, 1, lines_.size()) - 1];
            explained.append(placeOf(line)).append(message->severity).append(message->text);
        } else {
            explained += entry;
        }
    }
    return explained;
}

std::size_t ShaderSource::fileIndex(std::string_view name) {
    const auto index = static_cast<std::size_t>(std::ranges::find(files_, name) - files_.begin());
    if (index == files_.size()) {
        files_.emplace_back(name);
    }
    return index;
}

std::string ShaderSource::placeOf(const Line& line) const {
    return fmt::format("{}:{}: ", files_[line.file], line.number);
}

} // namespace twofold::gl
