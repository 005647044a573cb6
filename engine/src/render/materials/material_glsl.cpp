#include "render/materials/material_glsl.hpp"

#include <fmt/format.h>

#include <span>

namespace twofold::detail {
namespace {

/// These lists never grow.
constexpr auto unprefixedFactors = std::to_array<std::string_view>(
    {"BaseColor", "AlphaCutoff", "NormalScale", "Metallic", "Roughness", "OcclusionStrength", "Emissive", "Ior",
     "Specular", "SpecularColor", "Clearcoat", "ClearcoatRoughness", "Transmission"});
constexpr auto unprefixedMaps = std::to_array<std::string_view>(
    {"BaseColor", "Normal", "Emissive", "MetallicRoughness", "Occlusion", "Transmission"});

/// "baseColor" if "BaseColor" is in the list, and otherwise "tfBaseColor" + `ending`.
std::string identifier(std::string name, std::span<const std::string_view> unprefixed, std::string_view ending = {}) {
    if (std::ranges::find(unprefixed, name) == unprefixed.end()) {
        return fmt::format("tf{}{}", name, ending);
    }
    name[0] = static_cast<char>(name[0] - 'A' + 'a');
    return name;
}

/// "BASE_COLOR" for "baseColor".
std::string macroCase(std::string_view name) {
    std::string macro;
    for (const char letter : name) {
        macro += letter >= 'a' ? std::string{static_cast<char>(letter - 'a' + 'A')} : std::string{'_', letter};
    }
    return macro;
}

GlslNames namesOf(const MaterialParameter& row) {
    GlslNames names{};
    names.factor = identifier(std::string(row.name), unprefixedFactors, "Factor");
    if (row.enabledBy) {
        const auto gate = std::ranges::find(materialParameters, *row.enabledBy, &MaterialParameter::factor);
        names.enabled = macroCase(identifier(std::string(gate->name), unprefixedFactors));
    }
    if (const std::string_view path = row.map.path; !path.empty()) {
        // "BaseColor" for "pbrMetallicRoughness/baseColorTexture".
        std::string name(path.substr(0, path.rfind("Texture")).substr(path.rfind('/') + 1));
        name[0] = static_cast<char>(name[0] - 'a' + 'A');
        const std::string stem = identifier(name, unprefixedMaps);
        names.sampler = stem + "Map";
        names.mapMacro = macroCase(names.sampler);
        names.transform = stem + "Transform";
        names.varying = stem + "Uv";
        names.texel = fmt::format("tf{}Texel", name);
    }
    return names;
}

std::string_view glslType(const MaterialParameter& row) {
    return std::array{"float", "vec3", "vec4"}.at(row.factor.index());
}

std::string where(const std::string& macro, const std::string& code) {
    return macro.empty() ? code : fmt::format("#ifdef {}\n{}#endif\n", macro, code);
}

/// A variable for each row, which starts as the default of `Material`.
std::string valuesGlsl() {
    std::string text;
    for (const MaterialParameter& row : materialParameters) {
        const glm::vec3 exact = std::visit([](auto factor) { return glm::vec3(Material{}.*factor); }, row.factor);
        const glm::vec3 value = glm::min(exact, 1e30F); // GLSL cannot spell infinity
        text += fmt::format("{0} tf{1} = {0}(vec4({2:e}, {3:e}, {4:e}, 1.0));\n", glslType(row), row.name, value.x,
                            value.y, value.z);
    }
    return text;
}

std::string vertexGlsl() {
    std::string text;
    std::string body;
    for (const MaterialParameter* row : materialMaps) {
        const GlslNames& names = glslNames(*row);
        text += fmt::format("uniform mat3 {};\n", names.transform);
        text += where(names.mapMacro, fmt::format("VARYING vec2 {};\n", names.varying));
        body += where(names.mapMacro,
                      fmt::format("{} = ({} * vec3({}, 1)).xy;\n", names.varying, names.transform, names.mapMacro));
    }
    // The parameter hides the attribute, so that the maps follow a shader that changes `uv`.
    return fmt::format("{}void tfOutputTexCoords(vec2 texCoord0) {{\n{}}}\n", text, body);
}

std::string fragmentGlsl() {
    std::string text;
    for (const MaterialParameter* row : materialMaps) {
        const GlslNames& names = glslNames(*row);
        text += fmt::format("uniform sampler2D {0};\n"
                            "#ifdef {1}\n"
                            "VARYING vec2 {2};\n"
                            "vec4 {3}() {{ return texture({0}, {2} / tfCentroidScale); }}\n"
                            "#else\n"
                            "vec4 {3}() {{ return vec4(1); }}\n"
                            "#endif\n",
                            names.sampler, names.mapMacro, names.varying, names.texel);
    }
    std::string body;
    // The base colour's factor comes with the vertex colour.
    for (const MaterialParameter& row : std::span(materialParameters).subspan(1)) {
        const GlslNames& names = glslNames(row);
        const std::string map =
            row.map.channels.empty() ? "" : fmt::format(" * {}().{}", names.texel, row.map.channels);
        const std::string packed = fmt::format("{}(tfFactors[{}])", glslType(row), &row - materialParameters.data());
        text += fmt::format("uniform {} {};\n", glslType(row), names.factor);
        body += where(names.enabled, fmt::format("tf{} = TF_FACTOR({}, {}){};\n", row.name, names.factor, packed, map));
    }
    return fmt::format("#ifdef TF_PACKED_FACTORS\n"
                       "uniform vec4 tfFactors[{}];\n"
                       "#define TF_FACTOR(named, element) element\n"
                       "#else\n"
                       "#define TF_FACTOR(named, element) named\n"
                       "#endif\n"
                       "{}void tfReadMaterial() {{\n{}}}\n",
                       materialParameters.size(), text, body);
}

} // namespace

const GlslNames& glslNames(const MaterialParameter& row) {
    static const auto all = [] {
        std::array<GlslNames, materialParameters.size()> names;
        std::ranges::transform(materialParameters, names.begin(), namesOf);
        return names;
    }();
    return all[static_cast<std::size_t>(&row - materialParameters.data())];
}

std::optional<std::string> generatedShader(std::string_view name) {
    if (name == "twofold/generated/values.glsl") {
        return valuesGlsl();
    }
    if (name == "twofold/generated/vertex.glsl") {
        return vertexGlsl();
    }
    return name == "twofold/generated/fragment.glsl" ? std::optional(fragmentGlsl()) : std::nullopt;
}

} // namespace twofold::detail
