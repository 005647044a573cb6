#include "render/materials/hdr_source.hpp"

#include <algorithm>
#include <cctype>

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

/// The name in the first `out vec4 name;`, or nothing. A function's `out` parameter has no semicolon after it.
std::string outputNameIn(std::string_view code) {
    while (!code.empty()) {
        if (takeGlslToken(code) != "out") {
            continue;
        }
        std::string_view type = takeGlslToken(code);
        if (type == "highp" || type == "mediump" || type == "lowp") {
            type = takeGlslToken(code);
        }
        const std::string_view name = takeGlslToken(code);
        if (type == "vec4" && takeGlslToken(code) == ";") {
            return std::string(name);
        }
    }
    return {};
}

} // namespace

gl::ShaderSource fragmentSource(std::string_view name, const gl::ShaderFiles& files,
                                std::span<const std::string> defines) {
    gl::ShaderSource plain(name, files, defines);
    const bool isHdr = std::ranges::find(defines, "TF_HDR") != defines.end();
    const std::string output = isHdr ? outputNameIn(plain.text()) : std::string();
    if (output.empty()) {
        return plain;
    }
    std::vector<std::string> allDefines(defines.begin(), defines.end());
    allDefines.emplace_back("main tfShaderMain");
    allDefines.push_back("TF_PIXEL " + output);
    const auto read = [&](std::string_view file) {
        std::optional<std::string> text = files(file);
        // OpenGL ES wants a location on each output once there are two.
        if (const std::size_t at = text ? text->find("\nout vec4 " + output + ";") : std::string::npos;
            text && at != std::string::npos) {
            text->insert(at + 1, "layout(location = 0) ");
        }
        if (text && file == name) {
            text->append("\n#include <twofold/effects/store.glsl>\n");
        }
        return text;
    };
    return {name, read, allDefines};
}

} // namespace twofold::detail
