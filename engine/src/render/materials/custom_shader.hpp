#pragma once

#include "render/materials/custom_uniforms.hpp"
#include "render/materials/material_binding.hpp"
#include "render/materials/watched_files.hpp"

#include <twofold/scene/shader.hpp>

#include <functional>

namespace twofold::detail {

/// What a renderer keeps of a `Shader`: for each variant, the last program that compiled.
class CustomShader {
public:
    struct Compiled {
        MaterialBinding material;
        CustomUniforms uniforms{};
    };

    /// Has each variant compiled again when it is next needed.
    void reset(const Shader& shader);
    /// Once before each picture. Does the same as `reset` if a file has changed.
    void poll();

    /// Null if this variant has never compiled. `defines` is called only to compile it.
    [[nodiscard]] Compiled* find(const MaterialVariant& variant,
                                 const std::function<std::vector<std::string>()>& defines);
    /// Takes the result of `CustomUniforms::apply`.
    void reportUniforms(std::string_view fault);

    /// Empty if all is well.
    [[nodiscard]] const std::string& error() const { return compileError_.empty() ? uniformError_ : compileError_; }

private:
    struct Variant {
        std::optional<Compiled> lastGood;
        bool tried = false;
    };

    void forgetAttempts();
    [[nodiscard]] gl::ShaderSource readStage(const std::filesystem::path& file, const std::string& text,
                                             std::string_view extension, std::span<const std::string> defines);

    ShaderOptions options_;
    WatchedFiles files_;
    std::map<MaterialVariant, Variant> variants_;
    std::string compileError_;
    std::string uniformError_;
    /// An error in the uniforms stands until the shader is next drawn with.
    bool uniformErrorIsOld_ = false;
};

} // namespace twofold::detail
