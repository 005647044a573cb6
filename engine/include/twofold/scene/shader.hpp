#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <string>

namespace twofold {

/// GLSL for a material. Each stage comes from a file or from text; with neither, it is the engine's own.
struct ShaderOptions {
    /// Read again whenever it, or a file that it includes, is saved.
    std::filesystem::path vertexFile{};
    std::filesystem::path fragmentFile{};
    std::string vertexText{};
    std::string fragmentText{};
    /// The farthest that your vertex stage moves a vertex, in world units. Unless you give it, nothing drawn with
    /// that stage is ever culled.
    float displacement = std::numeric_limits<float>::infinity();
};

/// A shader that materials share by `std::shared_ptr`. It is only a description: a renderer reads and compiles it,
/// and reports its faults in `Renderer::shaderErrors()`.
class Shader {
public:
    /// Throws Error if a stage has both a file and text, or `displacement` is not zero or more.
    explicit Shader(ShaderOptions options);
    Shader(const Shader&) = default;
    /// Renderers know a shader by its address and revision, so it changes only through `setOptions`.
    Shader& operator=(const Shader&) = delete;

    [[nodiscard]] const ShaderOptions& options() const { return options_; }
    /// Checks them as the constructor does. As after saving a file, the old code draws until the new code compiles.
    void setOptions(ShaderOptions options);
    /// 0 at first; grows with each change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// That of the options, or 0 where the vertex stage is the engine's.
    [[nodiscard]] float displacement() const;

private:
    ShaderOptions options_;
    std::uint64_t revision_ = 0;
};

/// Puts a shader where materials can share it: `makeShader({.fragmentFile = "stripes.frag"})`.
[[nodiscard]] std::shared_ptr<Shader> makeShader(ShaderOptions options);

} // namespace twofold
