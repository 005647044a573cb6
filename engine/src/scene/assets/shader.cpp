#include <twofold/scene/shader.hpp>

#include <twofold/base/error.hpp>

#include <fmt/format.h>

#include <cmath>

namespace twofold {
namespace {

ShaderOptions checkedShaderOptions(ShaderOptions options) {
    if ((!options.vertexFile.empty() && !options.vertexText.empty()) ||
        (!options.fragmentFile.empty() && !options.fragmentText.empty())) {
        throw Error("a stage of a shader has both a file and text: give only one");
    }
    if (std::isnan(options.displacement) || options.displacement < 0) {
        throw Error(fmt::format("a shader's displacement must be zero or more, not {}", options.displacement));
    }
    return options;
}

} // namespace

Shader::Shader(ShaderOptions options) : options_(checkedShaderOptions(std::move(options))) {}

void Shader::setOptions(ShaderOptions options) {
    options_ = checkedShaderOptions(std::move(options));
    ++revision_;
}

float Shader::displacement() const {
    return options_.vertexFile.empty() && options_.vertexText.empty() ? 0 : options_.displacement;
}

std::shared_ptr<Shader> makeShader(ShaderOptions options) {
    return std::make_shared<Shader>(std::move(options));
}

} // namespace twofold
