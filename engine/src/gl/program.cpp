#include <twofold/gl/program.hpp>

#include "gl/state_cache.hpp"

#include <twofold/base/error.hpp>

#include <fmt/format.h>
#include <glad/gl.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>

namespace twofold::gl {
namespace {

/// The log of a shader or program whose `status` says that it failed.
std::optional<std::string> failureLog(GLuint name, GLenum status, PFNGLGETSHADERIVPROC get,
                                      PFNGLGETSHADERINFOLOGPROC getLog) {
    GLint succeeded = GL_FALSE;
    get(name, status, &succeeded);
    if (succeeded == GL_TRUE) {
        return std::nullopt;
    }
    GLint length = 0;
    get(name, GL_INFO_LOG_LENGTH, &length);
    std::string log(static_cast<std::size_t>(length), '\0');
    getLog(name, length, &length, log.data());
    log.resize(static_cast<std::size_t>(length));
    log.erase(log.find_last_not_of('\n') + 1);
    return log;
}

Object compileShader(ObjectKind stage, const ShaderSource& source) {
    Object shader(stage);
    const std::string text = source.text();
    const char* characters = text.c_str();
    glShaderSource(shader.name(), 1, &characters, nullptr);
    glCompileShader(shader.name());
    if (const auto log = failureLog(shader.name(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog)) {
        throw Error(fmt::format("{} does not compile:\n{}", source.files().front(), source.explain(*log)));
    }
    return shader;
}

/// 0 if the program has no such uniform.
GLint uniformType(GLuint program, std::string_view uniform) {
    // An array is listed under its first element.
    const std::string listed =
        uniform.ends_with(']') ? std::string(uniform.substr(0, uniform.rfind('['))) + "[0]" : std::string(uniform);
    const char* characters = listed.c_str();
    GLuint index = GL_INVALID_INDEX;
    glGetUniformIndices(program, 1, &characters, &index);
    GLint type = 0;
    if (index != GL_INVALID_INDEX) {
        glGetActiveUniformsiv(program, 1, &index, GL_UNIFORM_TYPE, &type);
    }
    return type;
}

struct UniformSetter {
    GLint location;

    void operator()(int value) const { glUniform1i(location, value); }
    void operator()(float value) const { glUniform1f(location, value); }
    void operator()(const glm::ivec2& value) const { glUniform2i(location, value.x, value.y); }
    void operator()(const glm::vec2& value) const { glUniform2f(location, value.x, value.y); }
    void operator()(const glm::vec3& value) const { glUniform3f(location, value.x, value.y, value.z); }
    void operator()(const glm::vec4& value) const { glUniform4f(location, value.x, value.y, value.z, value.w); }
    void operator()(const glm::mat3& value) const { glUniformMatrix3fv(location, 1, GL_FALSE, glm::value_ptr(value)); }
    void operator()(const glm::mat4& value) const { glUniformMatrix4fv(location, 1, GL_FALSE, glm::value_ptr(value)); }
};

} // namespace

Program::Program(const ShaderSource& vertex, const ShaderSource& fragment) {
    const Object vertexShader = compileShader(ObjectKind::VertexShader, vertex);
    const Object fragmentShader = compileShader(ObjectKind::FragmentShader, fragment);
    glAttachShader(name(), vertexShader.name());
    glAttachShader(name(), fragmentShader.name());
    glLinkProgram(name());
    glDetachShader(name(), vertexShader.name());
    glDetachShader(name(), fragmentShader.name());
    if (const auto log = failureLog(name(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog)) {
        throw Error(fmt::format("{} and {} do not link:\n{}", vertex.files().front(), fragment.files().front(), *log));
    }
}

void Program::use() const {
    cache::useProgram(name());
}

Program& Program::set(std::string_view uniform, int value) {
    return set(find(uniform), value);
}

Program& Program::set(std::string_view uniform, float value) {
    return set(find(uniform), value);
}

Program& Program::set(std::string_view uniform, const glm::ivec2& value) {
    return set(find(uniform), value);
}

Program& Program::set(std::string_view uniform, const glm::vec2& value) {
    return set(find(uniform), value);
}

Program& Program::set(std::string_view uniform, const glm::vec3& value) {
    return set(find(uniform), value);
}

Program& Program::set(std::string_view uniform, const glm::vec4& value) {
    return set(find(uniform), value);
}

Program& Program::set(std::string_view uniform, const glm::mat3& value) {
    return set(find(uniform), value);
}

Program& Program::set(std::string_view uniform, const glm::mat4& value) {
    return set(find(uniform), value);
}

UniformId Program::find(std::string_view uniform) {
    if (const auto found = ids_.find(uniform); found != ids_.end()) {
        return found->second;
    }
    const std::string terminated(uniform);
    const int location = glGetUniformLocation(name(), terminated.c_str());
    const auto same = std::ranges::find(uniforms_, location, &Uniform::location);
    const auto id = static_cast<UniformId>(same - uniforms_.begin());
    if (same == uniforms_.end()) {
        uniforms_.push_back({location});
    }
    return ids_[terminated] = id;
}

Program& Program::set(UniformId uniform, const UniformValue& value) {
    use();
    Uniform& found = uniforms_.at(static_cast<std::size_t>(uniform));
    // A program that is used outside a frame may be a user's, who can also set it with raw calls.
    if (found.location >= 0 && (!cache::isActive() || found.value != value)) {
        found.value = value;
        std::visit(UniformSetter{found.location}, value);
    }
    return *this;
}

Program& Program::setArray(UniformId uniform, std::span<const glm::vec4> values) {
    use();
    Uniform& found = uniforms_.at(static_cast<std::size_t>(uniform));
    if (found.location >= 0 && !values.empty()) {
        found.value.reset();
        glUniform4fv(found.location, static_cast<GLsizei>(values.size()), glm::value_ptr(values.front()));
    }
    return *this;
}

std::optional<UniformState> Program::read(std::string_view uniform) {
    use();
    const UniformId id = find(uniform);
    const int location = uniforms_[static_cast<std::size_t>(id)].location;
    if (location < 0) {
        return std::nullopt;
    }
    std::array<float, 16> floats{};
    std::array<int, 16> ints{};
    glGetUniformfv(name(), location, floats.data());
    glGetUniformiv(name(), location, ints.data());
    switch (uniformType(name(), uniform)) {
    case GL_BOOL:
        return UniformState{"bool", ints[0]};
    case GL_INT:
        return UniformState{"int", ints[0]};
    case GL_SAMPLER_2D:
        return UniformState{"sampler2D", ints[0]};
    case GL_INT_VEC2:
        return UniformState{"ivec2", glm::make_vec2(ints.data())};
    case GL_FLOAT:
        return UniformState{"float", floats[0]};
    case GL_FLOAT_VEC2:
        return UniformState{"vec2", glm::make_vec2(floats.data())};
    case GL_FLOAT_VEC3:
        return UniformState{"vec3", glm::make_vec3(floats.data())};
    case GL_FLOAT_VEC4:
        return UniformState{"vec4", glm::make_vec4(floats.data())};
    case GL_FLOAT_MAT3:
        return UniformState{"mat3", glm::make_mat3(floats.data())};
    case GL_FLOAT_MAT4:
        return UniformState{"mat4", glm::make_mat4(floats.data())};
    default:
        return UniformState{"a type that cannot be set", std::nullopt};
    }
}

Program& Program::setBlockBinding(std::string_view block, unsigned binding) {
    const GLuint index = glGetUniformBlockIndex(name(), std::string(block).c_str());
    if (index != GL_INVALID_INDEX) {
        glUniformBlockBinding(name(), index, binding);
    }
    return *this;
}

} // namespace twofold::gl
