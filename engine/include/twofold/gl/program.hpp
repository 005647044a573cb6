#pragma once

#include <twofold/gl/object.hpp>
#include <twofold/gl/shader_source.hpp>

#include <glm/glm.hpp>

#include <map>
#include <string>
#include <string_view>
#include <variant>

namespace twofold::gl {

/// What `Program::set` takes.
using UniformValue = std::variant<int, float, glm::ivec2, glm::vec2, glm::vec3, glm::vec4, glm::mat3, glm::mat4>;

/// What `Program::read` finds.
struct UniformState {
    /// As GLSL spells it, such as "vec3".
    std::string_view type;
    /// A bool is an int, and so is a sampler's unit. Nothing for a type that `Program::set` does not take.
    std::optional<UniformValue> value;
};

/// A vertex and a fragment shader, linked.
class Program {
public:
    /// Throws Error with the compiler's messages, each under its file and line.
    Program(const ShaderSource& vertex, const ShaderSource& fragment);

    [[nodiscard]] unsigned name() const { return object_.name(); }

    void use() const;

    /// Puts the program in use and sets a uniform; only a name's first use asks the driver for its location. A name
    /// that the program lacks is ignored, since compilers drop what a shader does not read. A sampler takes its unit.
    Program& set(std::string_view uniform, int value);
    Program& set(std::string_view uniform, float value);
    Program& set(std::string_view uniform, const glm::ivec2& value);
    Program& set(std::string_view uniform, const glm::vec2& value);
    Program& set(std::string_view uniform, const glm::vec3& value);
    Program& set(std::string_view uniform, const glm::vec4& value);
    Program& set(std::string_view uniform, const glm::mat3& value);
    Program& set(std::string_view uniform, const glm::mat4& value);

    /// Asks the driver about a uniform, or an element such as "weights[2]". Nothing if the program does not read it.
    [[nodiscard]] std::optional<UniformState> read(std::string_view uniform);

    /// Has a uniform block read what `Buffer::bindBlock()` puts at `binding`. A block that it lacks is ignored.
    Program& setBlockBinding(std::string_view block, unsigned binding);

private:
    [[nodiscard]] int useAndLocate(std::string_view uniform);

    Object object_{ObjectKind::Program};
    std::map<std::string, int, std::less<>> locations_;
};

} // namespace twofold::gl
