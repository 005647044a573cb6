#pragma once

#include <twofold/scene/source_id.hpp>

#include <glm/glm.hpp>

#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace twofold {

class Shader;
class Texture;

/// How a texture is read between its texels.
enum class Filter : std::uint8_t { Nearest, Linear };
/// How a texture is read between its mipmaps; `None` reads only the full image.
enum class MipmapFilter : std::uint8_t { None, Nearest, Linear };
/// What a texture shows at coordinates outside 0 to 1.
enum class Wrap : std::uint8_t { Repeat, MirroredRepeat, Clamp };

/// How a texture is filtered and wrapped.
struct Sampler {
    Filter magnify = Filter::Linear;
    Filter minify = Filter::Linear;
    MipmapFilter mipmaps = MipmapFilter::Linear;
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;

    bool operator==(const Sampler&) const = default;
};

/// A texture and how a material samples it. If there is no texture, only the material's factor is used.
struct TextureSlot {
    std::shared_ptr<Texture> texture{};
    Sampler sampler{};
    /// Which of the primitive's `texCoords` it uses.
    std::uint32_t texCoordSet = 0;
    /// Texture coordinates are scaled, then rotated and then offset, as in KHR_texture_transform.
    glm::vec2 offset{0};
    float rotation = 0;
    glm::vec2 scale{1};

    bool operator==(const TextureSlot&) const = default;
};

/// The value of a custom shader's `sampler2D`. If there is no texture, the shader reads white.
struct UniformTexture {
    std::shared_ptr<Texture> texture{};
    Sampler sampler{};
    /// Leave this on for colours, which the shader then reads as linear. Turn it off for other data, such as heights.
    bool srgb = true;

    bool operator==(const UniformTexture&) const = default;
};

/// The value of a custom shader's uniform. A GLSL `float` takes any of the number types, and a GLSL `int` or `bool`
/// takes an `int` or a `bool`.
using Uniform =
    std::variant<bool, int, float, double, glm::vec2, glm::vec3, glm::vec4, glm::mat3, glm::mat4, UniformTexture>;
/// Uniforms by their names in GLSL, such as "time" or "weights[2]".
using Uniforms = std::map<std::string, Uniform, std::less<>>;

/// Whether alpha is ignored, cuts holes below the material's `alphaCutoff`, or blends. `Add` is additive blending: the
/// colour, times alpha, brightens what lies behind it, as a flame or a glow does.
enum class AlphaMode : std::uint8_t { Opaque, Mask, Blend, Add };

/// How a mesh is turned about its origin, in place of its node's rotation, so that its +Z side faces the camera.
enum class Billboard : std::uint8_t {
    None,
    /// Its X and Y axes are the picture's, as suits a label or a glow.
    FaceCamera,
    /// It turns only about the world's Y axis, as suits a tree.
    Upright,
};

namespace detail {

/// What a property was before a clip posed it.
struct RestValue {
    std::uint32_t id = 0;
    glm::vec4 value{0};
};

/// The rest values of one material. A copy starts with none, and neither assignment nor comparison looks at them.
struct RestValues {
    std::vector<RestValue> values;

    RestValues() = default;
    RestValues(const RestValues& /*other*/) noexcept {}
    RestValues& operator=(const RestValues& /*other*/) noexcept { return *this; }
    ~RestValues() = default;
    bool operator==(const RestValues& /*other*/) const { return true; }
};

} // namespace detail

/// glTF's metallic-roughness material, shared by `std::shared_ptr`. Colours are linear. A change shows in the next
/// frame. The defaults are a white plastic.
struct Material {
    std::string name{};
    glm::vec4 baseColor{1};
    // Not `{}`, for which GCC 12 gives callers of `makeMaterial` a false "may be used uninitialized".
    TextureSlot baseColorMap = TextureSlot();
    float metallic = 0;
    float roughness = 0.5F;
    /// Its green channel multiplies `roughness`, and its blue channel `metallic`.
    TextureSlot metallicRoughnessMap = TextureSlot();
    TextureSlot normalMap = TextureSlot();
    float normalScale = 1;
    /// Its red channel is the ambient occlusion.
    TextureSlot occlusionMap = TextureSlot();
    float occlusionStrength = 1;
    glm::vec3 emissive{0};
    float emissiveStrength = 1;
    TextureSlot emissiveMap = TextureSlot();
    /// The index of refraction of a non-metal, which sets how much it reflects. 0 stands for infinity.
    float ior = 1.5F;
    /// The strength and colour of a non-metal's reflection, as in KHR_materials_specular.
    float specular = 1;
    glm::vec3 specularColor{1};
    /// The strength of a clear layer on top of the surface, as in KHR_materials_clearcoat.
    float clearcoat = 0;
    float clearcoatRoughness = 0;
    /// The share of light that passes through the surface, as through glass.
    float transmission = 0;
    /// Its red channel multiplies `transmission`.
    TextureSlot transmissionMap = TextureSlot();
    AlphaMode alphaMode = AlphaMode::Opaque;
    float alphaCutoff = 0.5F;
    bool doubleSided = false;
    /// Shows the base colour with no lighting, and by default with no tone mapping.
    bool unlit = false;
    /// Replaces the engine's GLSL with your own. Neither the shader nor its uniforms are saved to a file.
    std::shared_ptr<Shader> shader{};
    /// The values of the shader's uniforms. A name that the shader does not read is ignored, and a uniform that is not
    /// listed here keeps the value that the GLSL gives it.
    Uniforms uniforms{};
    SourceId source{};

    /// Its alpha channel multiplies `specular`.
    TextureSlot specularMap = TextureSlot();
    TextureSlot specularColorMap = TextureSlot();
    /// Its red channel multiplies `clearcoat`.
    TextureSlot clearcoatMap = TextureSlot();
    /// Its green channel multiplies `clearcoatRoughness`.
    TextureSlot clearcoatRoughnessMap = TextureSlot();
    /// The clear coat's own normal map. Without one the coat is smooth, since `normalMap` applies only beneath it.
    TextureSlot clearcoatNormalMap = TextureSlot();
    float clearcoatNormalScale = 1;

    /// Above 0, the mesh is a solid of this depth, in its own units, which bends and absorbs the light that it
    /// transmits, as in KHR_materials_volume. The green channel of `thicknessMap` multiplies it.
    float thickness = 0;
    TextureSlot thicknessMap = TextureSlot();
    /// In a solid, white light turns into `attenuationColor` over this distance, in the world's units.
    float attenuationDistance = std::numeric_limits<float>::infinity();
    glm::vec3 attenuationColor{1};
    /// How far a solid spreads the colours that it refracts: 20 over its Abbe number, so 0.36 for diamond.
    float dispersion = 0;

    /// The colour of the fibres that make cloth glow at its edges, as in KHR_materials_sheen. Black turns them off.
    glm::vec3 sheenColor{0};
    TextureSlot sheenColorMap = TextureSlot();
    /// The alpha channel of `sheenRoughnessMap` multiplies it.
    float sheenRoughness = 0;
    TextureSlot sheenRoughnessMap = TextureSlot();

    /// The strength of a thin film's colours, as on a soap bubble. The red channel of `iridescenceMap` multiplies it.
    float iridescence = 0;
    TextureSlot iridescenceMap = TextureSlot();
    float iridescenceIor = 1.3F;
    /// The film's thickness in nanometres, where the green channel of its map is 0 and 1. With no map it is the latter.
    float iridescenceThicknessMinimum = 100;
    float iridescenceThicknessMaximum = 400;
    TextureSlot iridescenceThicknessMap = TextureSlot();

    /// How far highlights are stretched along the tangent, as on brushed metal, from 0 to 1.
    float anisotropy = 0;
    /// Turns that direction from the tangent towards the bitangent, in radians.
    float anisotropyRotation = 0;
    /// Its red and green channels are the direction before that turn, and its blue channel multiplies `anisotropy`.
    TextureSlot anisotropyMap = TextureSlot();

    /// The share of diffuse light that leaves on the far side, as through a leaf. Its map's alpha multiplies it.
    float diffuseTransmission = 0;
    TextureSlot diffuseTransmissionMap = TextureSlot();
    /// The colour of that light, in place of `baseColor`.
    glm::vec3 diffuseTransmissionColor{1};
    TextureSlot diffuseTransmissionColorMap = TextureSlot();

    /// It does not apply to skinned primitives. Ray casts and bounds see the mesh as its node places it.
    Billboard billboard = Billboard::None;
    /// The width of lines, in pixels. At any width but 1 they have round ends.
    float lineWidth = 1;
    /// The side of the square that is drawn for a point, in pixels.
    float pointSize = 1;

    /// The engine keeps here what clips have overwritten, which is what a file saves.
    detail::RestValues rest = detail::RestValues();

    bool operator==(const Material&) const = default;
};

/// Makes a material that nodes can share: `makeMaterial({.baseColor = srgb(1, 0, 0)})`.
[[nodiscard]] inline std::shared_ptr<Material> makeMaterial(Material material = {}) {
    return std::make_shared<Material>(std::move(material));
}

} // namespace twofold
