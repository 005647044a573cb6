#pragma once

#include <twofold/gl/object.hpp>
#include <twofold/gl/shader_source.hpp>

#include <glm/glm.hpp>

#include <map>
#include <string>
#include <string_view>
#include <variant>

namespace twofold::gl {

/// The types of value that `Program::set` takes.
using UniformValue = std::variant<int, float, glm::ivec2, glm::vec2, glm::vec3, glm::vec4, glm::mat3, glm::mat4>;

/// A uniform's type and current value, as `Program::read` returns them.
struct UniformState {
    /// The type as GLSL spells it, such as "vec3".
    std::string_view type;
    /// A bool, or a sampler's texture unit, is given as an int. It is empty for a type that `Program::set` does not
    /// take.
    std::optional<UniformValue> value;
};

/// A vertex and a fragment shader, linked.
class Program {
public:
    /// Compiles and links the shaders. A failure throws Error with the compiler's messages, each with its file and
    /// line.
    Program(const ShaderSource& vertex, const ShaderSource& fragment);

    [[nodiscard]] unsigned name() const { return object_.name(); }

    void use() const;

    /// Makes the program current and sets a uniform, whose location is cached after the first use. For a sampler, pass
    /// its texture unit. A name that the program lacks is ignored, since compilers drop what a shader does not read.
    Program& set(std::string_view uniform, int value);
    Program& set(std::string_view uniform, float value);
    Program& set(std::string_view uniform, const glm::ivec2& value);
    Program& set(std::string_view uniform, const glm::vec2& value);
    Program& set(std::string_view uniform, const glm::vec3& value);
    Program& set(std::string_view uniform, const glm::vec4& value);
    Program& set(std::string_view uniform, const glm::mat3& value);
    Program& set(std::string_view uniform, const glm::mat4& value);

    /// Asks the driver about a uniform, or an element such as "weights[2]". Returns nothing if the program lacks it.
    [[nodiscard]] std::optional<UniformState> read(std::string_view uniform);

    /// Connects a uniform block to the `binding` of `Buffer::bindBlock()`. A block that the program lacks is ignored.
    Program& setBlockBinding(std::string_view block, unsigned binding);

private:
    [[nodiscard]] int useAndLocate(std::string_view uniform);

    Object object_{ObjectKind::Program};
    std::map<std::string, int, std::less<>> locations_;
};

} // namespace twofold::gl
