#pragma once

#include <twofold/gl/object.hpp>
#include <twofold/gl/shader_source.hpp>

#include <glm/glm.hpp>

#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>
#include <vector>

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

/// A uniform of one program, as `Program::find` returns it.
enum class UniformId : std::uint32_t {};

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

    /// Looks a name up once, for a uniform that is set often.
    [[nodiscard]] UniformId find(std::string_view uniform);
    /// As the calls above, for what this program's `find` returned.
    Program& set(UniformId uniform, const UniformValue& value);
    /// Sets the first elements of an array of `vec4`.
    Program& setArray(UniformId uniform, std::span<const glm::vec4> values);

    /// Asks the driver about a uniform, or an element such as "weights[2]". Returns nothing if the program lacks it.
    [[nodiscard]] std::optional<UniformState> read(std::string_view uniform);

    /// Connects a uniform block to the `binding` of `Buffer::bindBlock()`. A block that the program lacks is ignored.
    Program& setBlockBinding(std::string_view block, unsigned binding);

private:
    struct Uniform {
        int location = -1;
        /// What it was last set to.
        std::optional<UniformValue> value{};
    };

    struct NameHash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    Object object_{ObjectKind::Program};
    /// One for each location, which several names may share.
    std::vector<Uniform> uniforms_;
    std::unordered_map<std::string, UniformId, NameHash, std::equal_to<>> ids_;
};

} // namespace twofold::gl
