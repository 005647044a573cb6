#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <string>

namespace twofold {

/// The GLSL of a material. Give each stage as a file or as text, or leave it out to use the engine's own.
struct ShaderOptions {
    /// A file is reloaded whenever it, or a file that it includes, is saved.
    std::filesystem::path vertexFile{};
    std::filesystem::path fragmentFile{};
    std::string vertexText{};
    std::string fragmentText{};
    /// The farthest that your vertex shader moves a vertex, in world units. Unless you set it, meshes that use that
    /// vertex shader are exempt from frustum culling.
    float displacement = std::numeric_limits<float>::infinity();
};

/// A shader that materials share by `std::shared_ptr`. It only describes the code: a renderer reads and compiles it,
/// and reports errors in `Renderer::shaderErrors()`.
class Shader {
public:
    /// Throws Error if a stage has both a file and text, or if `displacement` is negative or not a number.
    explicit Shader(ShaderOptions options);
    Shader(const Shader&) = default;
    /// A shader cannot be assigned to, because renderers cache it by its address and revision. Use `setOptions`.
    Shader& operator=(const Shader&) = delete;

    [[nodiscard]] const ShaderOptions& options() const { return options_; }
    /// Replaces the options, with the constructor's checks. The old code keeps drawing until the new code compiles.
    void setOptions(ShaderOptions options);
    /// Starts at 0, and grows with each change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// The options' `displacement`, or 0 if the vertex shader is the engine's.
    [[nodiscard]] float displacement() const;

private:
    ShaderOptions options_;
    std::uint64_t revision_ = 0;
};

/// Makes a shader that materials can share: `makeShader({.fragmentFile = "stripes.frag"})`.
[[nodiscard]] std::shared_ptr<Shader> makeShader(ShaderOptions options);

} // namespace twofold
