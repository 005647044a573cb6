#include "render/materials/custom_shader.hpp"

#include "render/materials/hdr_source.hpp"
#include "render/materials/shader_interface.hpp"

#include <twofold/base/error.hpp>
#include <twofold/render/built_in_shaders.hpp>

#include <fmt/format.h>

#include <utility>

namespace twofold::detail {

void CustomShader::reset(const Shader& shader) {
    options_ = shader.options();
    forgetAttempts();
}

void CustomShader::poll() {
    uniformErrorIsOld_ = true;
    if (files_.changed()) {
        forgetAttempts();
    }
}

void CustomShader::forgetAttempts() {
    files_ = {};
    compileError_.clear();
    for (auto& [key, variant] : variants_) {
        variant.tried = false;
    }
}

CustomShader::Compiled* CustomShader::find(const MaterialVariant& variant,
                                           const std::function<std::vector<std::string>()>& defines) {
    Variant& known = variants_[variant];
    if (!std::exchange(known.tried, true)) {
        try {
            const std::vector<std::string> names = defines();
            const gl::ShaderSource vertex = readStage(options_.vertexFile, options_.vertexText, "vert", names);
            const gl::ShaderSource fragment = readStage(options_.fragmentFile, options_.fragmentText, "frag", names);
            gl::Program program(vertex, fragment);
            connectToRenderer(program);
            known.lastGood = Compiled{{std::move(program), variant}};
        } catch (const Error& error) {
            compileError_ = error.what();
        }
    }
    return known.lastGood ? &*known.lastGood : nullptr;
}

void CustomShader::reportUniforms(std::string_view fault) {
    if (std::exchange(uniformErrorIsOld_, false)) {
        uniformError_.clear();
    }
    if (!fault.empty() && uniformError_.empty()) {
        const std::filesystem::path& file = options_.fragmentFile.empty() ? options_.vertexFile : options_.fragmentFile;
        uniformError_ = fmt::format("{}: {}", file.empty() ? "a shader" : file.generic_string(), fault);
    }
}

gl::ShaderSource CustomShader::readStage(const std::filesystem::path& file, const std::string& text,
                                         std::string_view extension, std::span<const std::string> defines) {
    const auto source = [&](std::string_view name, const gl::ShaderFiles& files) {
        return extension == "frag" ? fragmentSource(name, files, defines) : gl::ShaderSource(name, files, defines);
    };
    if (file.empty() && text.empty()) {
        return source(fmt::format("material.{}", extension), builtInShader);
    }
    const std::string top = !file.empty() ? file.generic_string() : extension == "vert" ? "vertexText" : "fragmentText";
    const auto read = [&](std::string_view name) -> std::optional<std::string> {
        if (file.empty() && name == top) {
            return text;
        }
        const std::optional<std::string> builtIn = name != top ? builtInShader(name) : std::nullopt;
        return builtIn ? builtIn : files_.read(name);
    };
    return source(top, read);
}

} // namespace twofold::detail
