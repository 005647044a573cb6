#include "render/materials/hdr_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

namespace twofold::detail {
namespace {

/// Takes the next word, or the next sign, off the front of `code`. It is empty at the end.
std::string_view takeGlslToken(std::string_view& code) {
    code.remove_prefix(std::min(code.find_first_not_of(" \t\r\n"), code.size()));
    const auto endsWord = [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_'; };
    const auto letters = static_cast<std::size_t>(std::ranges::find_if(code, endsWord) - code.begin());
    const std::string_view token = code.substr(0, std::max<std::size_t>(letters, 1));
    code.remove_prefix(token.size());
    return token;
}

/// Follows each `out vec4 name;` with functions that read and write it, on the same line, so that only the one that
/// the preprocessor keeps counts. A function's `out` parameter has no semicolon after it.
std::string withOutputAccessors(std::string_view text) {
    std::string result;
    std::string_view previous;
    for (std::string_view code = text; !code.empty();) {
        const std::string_view token = takeGlslToken(code);
        // OpenGL ES wants a location on each output once there are two.
        const bool hasLayout = std::exchange(previous, token) == ")";
        if (token != "out") {
            continue;
        }
        const std::size_t start = text.size() - code.size() - token.size();
        std::string_view type = takeGlslToken(code);
        if (type == "highp" || type == "mediump" || type == "lowp") {
            type = takeGlslToken(code);
        }
        const std::string_view name = takeGlslToken(code);
        if (type == "vec4" && name != "tfSecondPixel" && takeGlslToken(code) == ";") {
            result += fmt::format("{0}{1}out vec4 {2}; vec4 tfReadPixel() {{ return {2}; }} "
                                  "void tfWritePixel(vec4 tfValue) {{ {2} = tfValue; }}",
                                  text.substr(0, start), hasLayout ? "" : "layout(location = 0) ", name);
            text = code;
        }
    }
    return result.append(text);
}

} // namespace

gl::ShaderSource fragmentSource(std::string_view name, const gl::ShaderFiles& files,
                                std::span<const std::string> defines) {
    gl::ShaderSource plain(name, files, defines);
    const bool isHdr = std::ranges::find(defines, "TF_HDR") != defines.end();
    if (!isHdr || withOutputAccessors(plain.text()) == plain.text()) {
        return plain;
    }
    std::vector<std::string> allDefines(defines.begin(), defines.end());
    allDefines.emplace_back("main tfShaderMain");
    const auto read = [&](std::string_view file) {
        std::optional<std::string> text = files(file);
        if (text) {
            text = withOutputAccessors(*text);
        }
        if (text && file == name) {
            text->append("\n#include <twofold/effects/store.glsl>\n");
        }
        return text;
    };
    return {name, read, allDefines};
}

} // namespace twofold::detail
