#include "io/gltf/extensions.hpp"
#include "io/gltf/read/reader.hpp"
#include "io/gltf/vocabulary.hpp"

#include <algorithm>

namespace twofold::gltf {
namespace {

/// The place of `code` in `codes`; nothing if it is absent or is no such code.
std::optional<std::size_t> readCode(Reader& reader, Value code, std::span<const std::size_t> codes) {
    if (!code) {
        return std::nullopt;
    }
    const auto found =
        std::ranges::find(codes, code.number(), [](std::size_t each) { return static_cast<double>(each); });
    if (found == codes.end()) {
        reader.warnings.add(code, "is not a number that glTF knows; the default is used");
        return std::nullopt;
    }
    return found - codes.begin();
}

Sampler readSampler(Reader& reader, Value reference) {
    Sampler result;
    if (!reference) {
        return result;
    }
    const Value sampler = reference.follow("samplers");
    if (const auto filter = readCode(reader, sampler["magFilter"], filterCodes)) {
        result.magnify = static_cast<Filter>(*filter % 2);
    }
    if (const auto filter = readCode(reader, sampler["minFilter"], filterCodes)) {
        result.minify = static_cast<Filter>(*filter % 2);
        result.mipmaps = static_cast<MipmapFilter>(*filter / 2);
    }
    result.wrapU = static_cast<Wrap>(readCode(reader, sampler["wrapS"], wrapCodes).value_or(0));
    result.wrapV = static_cast<Wrap>(readCode(reader, sampler["wrapT"], wrapCodes).value_or(0));
    return result;
}

/// Reads all of `slot` but its texture, and returns the index of the image for that.
std::optional<std::size_t> readSlot(Reader& reader, Value info, TextureSlot& slot) {
    const Value texture = info["index"].follow("textures");
    const Value transform = info.extension(extension::textureTransform);
    slot.sampler = readSampler(reader, texture["sampler"]);
    slot.texCoordSet = static_cast<std::uint32_t>(transform["texCoord"].wholeOr(info["texCoord"].wholeOr(0)));
    slot.offset = transform["offset"].vectorOr(slot.offset);
    slot.rotation = transform["rotation"].floatOr(slot.rotation);
    slot.scale = transform["scale"].vectorOr(slot.scale);

    const Value webp = texture.extension(extension::webp)["source"];
    const Value source = webp && isSupported(extension::webp) ? webp : texture["source"];
    if (!source) {
        if (!texture["extensions"]) {
            reader.warnings.add(texture, "has no image; it is left out");
        }
        return std::nullopt;
    }
    return source.indexInto(reader.root["images"]);
}

void readExtensionFactors(Reader& reader, Value source, Material& material) {
    for (const auto& [factor, name, key] : factorNames) {
        material.*factor = std::clamp(source.extension(name)[key].floatOr(material.*factor), 0.0F, 1.0F);
    }
    const Value color = source.extension(extension::specular)["specularColorFactor"];
    material.specularColor = glm::max(color.vectorOr(material.specularColor), 0.0F);
    if (const Value ior = source.extension(extension::ior)["ior"]; ior.floatOr(0) < 0) {
        reader.warnings.add(ior, "is negative; the default is used");
    } else {
        material.ior = ior.floatOr(material.ior);
    }
}

/// A non-metal of infinite index reflects exactly its specular colour, so the factors convert without loss.
void readSpecularGlossiness(Value source, Material& material) {
    material.baseColor = source["diffuseFactor"].vectorOr(glm::vec4(1));
    material.metallic = 0;
    material.roughness = 1 - source["glossinessFactor"].floatOr(1);
    material.ior = 0;
    material.specular = 1;
    material.specularColor = source["specularFactor"].vectorOr(glm::vec3(1));
}

Material readFactors(Value source) {
    const Value pbr = source[pbrKey];
    Material material = unspecifiedMaterial();
    material.name = source["name"].textOr("");
    material.baseColor = pbr["baseColorFactor"].vectorOr(material.baseColor);
    material.metallic = pbr["metallicFactor"].floatOr(material.metallic);
    material.roughness = pbr["roughnessFactor"].floatOr(material.roughness);
    material.normalScale = source["normalTexture"]["scale"].floatOr(1);
    material.occlusionStrength = source["occlusionTexture"]["strength"].floatOr(1);
    material.emissive = source["emissiveFactor"].vectorOr(material.emissive);
    material.emissiveStrength = source.extension(extension::emissiveStrength)["emissiveStrength"].floatOr(1);
    if (const Value mode = source["alphaMode"]) {
        material.alphaMode = static_cast<AlphaMode>(mode.oneOf(alphaModeNames));
    }
    material.alphaCutoff = source["alphaCutoff"].floatOr(material.alphaCutoff);
    material.doubleSided = source["doubleSided"].flagOr(false);
    material.unlit = static_cast<bool>(source.extension(extension::unlit));
    return material;
}

} // namespace

std::vector<WantedImage> readMaterials(Reader& reader) {
    reader.originals.defaultMaterial = {makeMaterial(unspecifiedMaterial()), unspecifiedMaterial()};
    std::vector<WantedImage> wanted;
    for (const Value source : reader.root["materials"].elements()) {
        const std::shared_ptr<Material> material = makeMaterial(readFactors(source));
        material->source = reader.document.sourceId(reader.originals.materials.size());
        const auto want = [&](Value info, TextureSlot& slot) {
            if (const auto image = info ? readSlot(reader, info, slot) : std::nullopt) {
                wanted.push_back({&slot, *image, reader.originals.materials.size()});
            }
        };
        readExtensionFactors(reader, source, *material);
        want(source.extension(extension::transmission)["transmissionTexture"], material->transmissionMap);

        // Beside this extension, the metallic-roughness part is only a fallback.
        const Value glossy = source.extension(extension::specularGlossiness);
        if (glossy) {
            readSpecularGlossiness(glossy, *material);
            want(glossy["diffuseTexture"], material->baseColorMap);
            want(glossy["specularGlossinessTexture"], material->metallicRoughnessMap);
        }
        for (const auto& [member, key, underPbr] : slotNames) {
            if (!underPbr || !glossy) {
                want((underPbr ? source[pbrKey] : source)[key], (*material).*member);
            }
        }
        reader.originals.materials.push_back({material, {}});
    }
    return wanted;
}

void warnOfUndrawnTextures(Reader& reader) {
    for (const char* name : {extension::clearcoat, extension::specular}) {
        for (const Value material : reader.root["materials"].elements()) {
            const auto isTexture = [](const auto& member) { return member.first.ends_with("Texture"); };
            if (const Value source = material.extension(name); std::ranges::any_of(source.members(), isTexture)) {
                reader.warnings.add(source, "is drawn by its factors only, but saving keeps its textures");
            }
        }
    }
}

} // namespace twofold::gltf
