#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace twofold::gl {

/// Returns the text of the shader file with this name, or nothing if there is no such file.
using ShaderFiles = std::function<std::optional<std::string>(std::string_view name)>;

/// GLSL with its includes resolved, which remembers where each line came from.
class ShaderSource {
public:
    /// Reads the file `name`, and expands each `#include "file"` or `#include <file>` in it. A name in quotes is first
    /// looked for beside the file that includes it, and each file is included only once. The version is `330 core`
    /// unless a file gives one. Each of `defines`, such as "FOG" or "LIGHTS 4", becomes a `#define`. Throws Error, with
    /// file and line, if a file is missing. If the loaded context is OpenGL ES, version 330 becomes `300 es`, and the
    /// default precisions are high.
    ShaderSource(std::string_view name, const ShaderFiles& files, std::span<const std::string> defines = {});

    /// The expanded text, which is what the driver compiles.
    [[nodiscard]] std::string text() const;
    /// Every file that was read, starting with the one named.
    [[nodiscard]] std::span<const std::string> files() const { return files_; }

    /// Rewrites a compiler's log for `text()` so that each position in it reads "file:line".
    [[nodiscard]] std::string explain(std::string_view log) const;

private:
    struct Line {
        std::string text;
        std::size_t file = 0;
        std::size_t number = 0;
    };

    void adaptToEs();
    [[nodiscard]] std::size_t fileIndex(std::string_view name);
    [[nodiscard]] std::string placeOf(const Line& line) const;

    std::vector<std::string> files_;
    // Not `#line` directives: drivers disagree on their numbering, and some drop the file from their messages.
    std::vector<Line> lines_;
};

} // namespace twofold::gl
