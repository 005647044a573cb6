// Where a specular colour varies, it is converted to metalness, which every viewer of a saved file can draw.

#include "base/parallel.hpp"
#include "io/gltf/extensions.hpp"
#include "io/gltf/limits.hpp"
#include "io/gltf/read/reader.hpp"

#include <twofold/math/color.hpp>
#include <twofold/scene/texture.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace twofold::gltf {
namespace {

/// What a non-metal of the default index reflects head on.
constexpr float usualReflectance = 0.04F;

glm::vec4 linearTexel(const glm::u8vec4& texel) {
    static const std::array<float, 256> table = [] {
        std::array<float, 256> linear{};
        for (std::size_t i = 0; i < linear.size(); ++i) {
            linear[i] = srgb(static_cast<float>(i) / 255, 0, 0).r;
        }
        return linear;
    }();
    return {table[texel.r], table[texel.g], table[texel.b], static_cast<float>(texel.a) / 255};
}

glm::u8vec4 toTexel(const glm::vec4& value) {
    return glm::u8vec4(glm::clamp(value, 0.0F, 1.0F) * 255.0F + 0.5F);
}

/// The linear colour of `image` where a picture of `size`, which is no smaller, has the pixel `at`.
glm::vec4 stretchedTexel(const Image& image, const glm::ivec2& size, const glm::ivec2& at) {
    if (image.size == size) {
        return linearTexel(image.at(at.x, at.y));
    }
    const glm::vec2 place = (glm::vec2(at) + 0.5F) * glm::vec2(image.size) / glm::vec2(size) - 0.5F;
    const glm::ivec2 low = glm::max(glm::ivec2(glm::floor(place)), 0);
    const glm::ivec2 high = glm::min(glm::ivec2(glm::floor(place)) + 1, image.size - 1);
    const glm::vec2 share = glm::fract(place);
    const auto row = [&](int y) {
        return glm::mix(linearTexel(image.at(low.x, y)), linearTexel(image.at(high.x, y)), share.x);
    };
    return glm::mix(row(low.y), row(high.y), share.y);
}

glm::vec3 meanColor(const Image& image) {
    glm::dvec3 sum(0);
    for (const glm::u8vec4& texel : image.pixels) {
        sum += glm::dvec3(linearTexel(texel));
    }
    return sum / static_cast<double>(image.pixels.size());
}

float luminance(const glm::vec3& color) {
    return glm::dot(color, glm::vec3(0.2126F, 0.7152F, 0.0722F));
}

/// The base colour b and metalness m that scatter and reflect as `diffuse` and `specular` do, where a non-metal
/// reflects r: b·(1 − m)·(1 − r) = diffuse·(1 − max(specular)) and r·(1 − m) + b·m = specular. In luminance these make
/// a quadratic in m, and then their sum gives b.
std::pair<glm::vec3, float> asMetallic(const glm::vec3& diffuse, const glm::vec3& specular, float r) {
    const glm::vec3 scattered = diffuse * (1 - std::max({specular.r, specular.g, specular.b})) / (1 - r);
    const float excess = luminance(specular) - r;
    const float linear = luminance(scattered) + excess - r;
    const float m = excess > 1e-6F ? 2 * excess / (linear + std::sqrt(linear * linear + 4 * r * excess)) : 0;
    return {scattered + glm::max(specular - r * (1 - m), 0.0F), m};
}

/// Whether the two textures lie on a surface in the same way, so that their texels can be combined.
bool liesAlike(const TextureSlot& a, const TextureSlot& b) {
    const auto placing = [](const TextureSlot& slot) {
        return std::tie(slot.texCoordSet, slot.offset, slot.rotation, slot.scale, slot.sampler.wrapU,
                        slot.sampler.wrapV);
    };
    return placing(a) == placing(b);
}

/// All that the converted textures depend on, so that materials which agree in it share them.
struct GlossySource {
    /// Null unless it lies as the other does.
    const Texture* diffuse;
    const Texture* specular;
    bool makesBaseColor;
    std::array<float, 3> diffuseFactor;
    std::array<float, 3> specularFactor;
    float glossiness;

    auto operator<=>(const GlossySource&) const = default;

    [[nodiscard]] glm::ivec2 size() const {
        return glm::max(specular->image().size, diffuse != nullptr ? diffuse->image().size : glm::ivec2(1));
    }
};

struct MetallicTextures {
    std::shared_ptr<Texture> baseColor;
    std::shared_ptr<Texture> metallicRoughness;
    /// What its non-metal parts reflect head on.
    glm::vec3 reflectance{0};
};

MetallicTextures convertTextures(const GlossySource& source) {
    const auto color = [](const std::array<float, 3>& rgb) {
        return glm::clamp(glm::vec3(rgb[0], rgb[1], rgb[2]), 0.0F, 1.0F);
    };
    const glm::vec4 diffuseFactor(color(source.diffuseFactor), 1);
    const glm::vec4 specularFactor(color(source.specularFactor), source.glossiness);
    const glm::vec3 meanSpecular = meanColor(source.specular->image()) * glm::vec3(specularFactor);
    const float reflectance = std::min(usualReflectance, luminance(meanSpecular));

    const glm::ivec2 size = source.size();
    Image colors = Image::filled(source.makesBaseColor ? size : glm::ivec2(0), {});
    Image surface = Image::filled(size, {});
    forEachInParallel(static_cast<std::size_t>(size.y), [&](std::size_t row) {
        for (glm::ivec2 at(0, row); at.x < size.x; ++at.x) {
            const glm::vec4 specular = specularFactor * stretchedTexel(source.specular->image(), size, at);
            const glm::vec4 diffuse =
                diffuseFactor *
                (source.diffuse != nullptr ? stretchedTexel(source.diffuse->image(), size, at) : glm::vec4(1));
            const auto [base, metallic] = asMetallic(diffuse, specular, reflectance);
            surface.at(at.x, at.y) = toTexel({1, 1 - specular.a, metallic, 1});
            if (source.makesBaseColor) {
                colors.at(at.x, at.y) = toTexel(toSrgb({base, diffuse.a}));
            }
        }
    });
    return {source.makesBaseColor ? std::make_shared<Texture>(std::move(colors)) : nullptr,
            std::make_shared<Texture>(std::move(surface)),
            source.makesBaseColor ? glm::vec3(reflectance) : meanSpecular};
}

GlossySource glossySourceOf(const Material& material) {
    const TextureSlot& diffuse = material.baseColorMap;
    const bool combines = !diffuse.texture || liesAlike(diffuse, material.metallicRoughnessMap);
    return {combines ? diffuse.texture.get() : nullptr,
            material.metallicRoughnessMap.texture.get(),
            combines,
            {material.baseColor.r, material.baseColor.g, material.baseColor.b},
            {material.specularColor.r, material.specularColor.g, material.specularColor.b},
            1 - material.roughness};
}

void useTextures(Material& material, const MetallicTextures& textures) {
    material.roughness = 1;
    material.metallicRoughnessMap.texture = textures.metallicRoughness;
    if (!textures.baseColor) {
        material.specularColor = textures.reflectance;
        return;
    }
    if (!material.baseColorMap.texture) {
        material.baseColorMap = material.metallicRoughnessMap;
    }
    material.baseColorMap.texture = textures.baseColor;
    material.baseColor = {1, 1, 1, material.baseColor.a};
    material.metallic = 1;
    material.ior = Material{}.ior;
    material.specularColor = textures.reflectance / usualReflectance;
}

} // namespace

void convertSpecularGlossinessTextures(Reader& reader, const Progress& progress) {
    std::map<GlossySource, MetallicTextures> converted;
    std::uint64_t pixelBytes = 0;
    for (std::size_t i = 0; i < reader.originals.materials.size(); ++i) {
        const Value glossy = reader.root["materials"].at(i).extension(extension::specularGlossiness);
        Material& material = *reader.originals.materials[i].shared;
        if (!glossy || !material.metallicRoughnessMap.texture) {
            continue;
        }
        const GlossySource source = glossySourceOf(material);
        const auto [entry, isNew] = converted.try_emplace(source);
        if (isNew) {
            pixelBytes += 8 * static_cast<std::uint64_t>(source.size().x) * static_cast<std::uint64_t>(source.size().y);
            if (const std::uint64_t limit = maxPixelBytes(reader.document.totalBytes); pixelBytes > limit) {
                glossy.fail(fmt::format("takes the converted images past {} bytes, the limit for a file of this size",
                                        grouped(limit)));
            }
            reportProgress(progress, i, reader.originals.materials.size());
            entry->second = convertTextures(source);
        }
        if (!source.makesBaseColor) {
            reader.warnings.add(glossy, "places its two textures differently, so its specular colour is averaged");
        }
        useTextures(material, entry->second);
    }
}

} // namespace twofold::gltf
