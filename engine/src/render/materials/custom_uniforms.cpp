#include "render/materials/custom_uniforms.hpp"

#include "render/materials/shader_interface.hpp"

#include <fmt/format.h>

#include <array>
#include <type_traits>
#include <utility>

namespace twofold::detail {
namespace {

/// In the order of `Uniform`'s alternatives.
constexpr std::array uniformKinds{"a bool", "an int", "a float", "a double", "a vec2",
                                  "a vec3", "a vec4", "a mat3",  "a mat4",   "a texture"};
static_assert(uniformKinds.size() == std::variant_size_v<Uniform>);

/// `given` as the type of `declared`, if it fits. Any number fits a float, and a whole one an int or a bool.
std::optional<gl::UniformValue> convertedUniform(const Uniform& given, const gl::UniformValue& declared) {
    const auto convert = []<class From, class To>(const From& value, const To&) -> std::optional<gl::UniformValue> {
        if constexpr (std::is_same_v<From, To> || (std::is_arithmetic_v<From> && std::is_same_v<To, float>) ||
                      (std::is_integral_v<From> && std::is_same_v<To, int>)) {
            return static_cast<To>(value);
        } else {
            return std::nullopt;
        }
    };
    return std::visit(convert, given, declared);
}

} // namespace

std::string CustomUniforms::apply(const Uniforms& uniforms, gl::Program& program, GpuTextures& textures,
                                  int firstUnit) {
    for (const auto& [name, value] : uniforms) {
        if (!declared_.contains(name)) {
            declared_.emplace(name, program.read(name));
        }
    }

    std::string fault;
    int nextUnit = firstUnit;
    for (const auto& [name, declared] : declared_) {
        if (!declared) {
            continue;
        }
        const auto found = uniforms.find(name);
        const Uniform* given = found != uniforms.end() ? &found->second : nullptr;
        const auto* map = std::get_if<UniformTexture>(given);
        std::optional<gl::UniformValue> value = declared->value;
        bool fits = given == nullptr;
        if (declared->type == "sampler2D") {
            if (std::cmp_greater_equal(nextUnit, unit::firstShared)) {
                return fmt::format("no texture unit is left for \"{}\": give the material fewer textures", name);
            }
            const UniformTexture shown = map != nullptr && map->texture ? *map : UniformTexture{white_};
            textures.bind(nextUnit, {.texture = shown.texture, .sampler = shown.sampler},
                          shown.srgb ? gl::TextureFormat::Srgb8Alpha8 : gl::TextureFormat::Rgba8);
            value = nextUnit++;
            fits = fits || map != nullptr;
        } else if (const auto converted = given != nullptr && value ? convertedUniform(*given, *value) : std::nullopt) {
            value = converted;
            fits = true;
        }
        if (value) {
            std::visit([&, &uniform = name](const auto& each) { program.set(uniform, each); }, *value);
        }
        if (!fits && fault.empty()) {
            fault = fmt::format("the uniform \"{}\" is declared as {}, but the material gives it {}", name,
                                declared->type, uniformKinds.at(given->index()));
        }
    }
    return fault;
}

} // namespace twofold::detail
