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
        for (const auto& [member, key, underPbr] : slotNames) {
            const Value info = (underPbr ? source[pbrKey] : source)[key];
            TextureSlot& slot = (*material).*member;
            if (const auto image = info ? readSlot(reader, info, slot) : std::nullopt) {
                wanted.push_back({&slot, *image, reader.originals.materials.size()});
            }
        }
        reader.originals.materials.push_back({material, {}});
    }
    return wanted;
}

} // namespace twofold::gltf
