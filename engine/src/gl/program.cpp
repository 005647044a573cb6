#include <twofold/gl/program.hpp>

#include <twofold/math/error.hpp>

#include <fmt/core.h>
#include <glad/gl.h>
#include <glm/gtc/type_ptr.hpp>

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
    glUseProgram(name());
}

Program& Program::set(std::string_view uniform, int value) {
    glUniform1i(useAndLocate(uniform), value);
    return *this;
}

Program& Program::set(std::string_view uniform, float value) {
    glUniform1f(useAndLocate(uniform), value);
    return *this;
}

Program& Program::set(std::string_view uniform, const glm::ivec2& value) {
    glUniform2i(useAndLocate(uniform), value.x, value.y);
    return *this;
}

Program& Program::set(std::string_view uniform, const glm::vec2& value) {
    glUniform2f(useAndLocate(uniform), value.x, value.y);
    return *this;
}

Program& Program::set(std::string_view uniform, const glm::vec3& value) {
    glUniform3f(useAndLocate(uniform), value.x, value.y, value.z);
    return *this;
}

Program& Program::set(std::string_view uniform, const glm::vec4& value) {
    glUniform4f(useAndLocate(uniform), value.x, value.y, value.z, value.w);
    return *this;
}

Program& Program::set(std::string_view uniform, const glm::mat3& value) {
    glUniformMatrix3fv(useAndLocate(uniform), 1, GL_FALSE, glm::value_ptr(value));
    return *this;
}

Program& Program::set(std::string_view uniform, const glm::mat4& value) {
    glUniformMatrix4fv(useAndLocate(uniform), 1, GL_FALSE, glm::value_ptr(value));
    return *this;
}

Program& Program::setBlockBinding(std::string_view block, unsigned binding) {
    const GLuint index = glGetUniformBlockIndex(name(), std::string(block).c_str());
    if (index != GL_INVALID_INDEX) {
        glUniformBlockBinding(name(), index, binding);
    }
    return *this;
}

int Program::useAndLocate(std::string_view uniform) {
    use();
    auto found = locations_.find(uniform);
    if (found == locations_.end()) {
        const std::string terminated(uniform);
        found = locations_.emplace(terminated, glGetUniformLocation(name(), terminated.c_str())).first;
    }
    return found->second;
}

} // namespace twofold::gl
