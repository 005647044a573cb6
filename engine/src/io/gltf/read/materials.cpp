#include "io/gltf/material_extras.hpp"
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

/// What lies at one of a row's paths in a material.
Value valueAt(Value material, const MaterialParameter& row, std::string_view path) {
    const Value owner = row.extension.empty() ? material : material.extension(row.extension);
    const std::size_t slash = path.find('/');
    return slash == std::string_view::npos ? owner[path] : owner[path.substr(0, slash)][path.substr(slash + 1)];
}

template <class Factor> void readFactor(Reader& reader, Value source, const MaterialParameter& row, Factor& factor) {
    if constexpr (std::same_as<Factor, float>) {
        if (row.is(&Material::ior) && source.floatOr(0) < 0) {
            reader.warnings.add(source, "is negative; the default is used");
            return;
        }
        if (row.is(&Material::attenuationDistance) && source.floatOr(1) <= 0) {
            reader.warnings.add(source, "is not above 0; the default is used");
            return;
        }
        factor = source.floatOr(factor);
    } else {
        factor = source.vectorOr(factor);
    }
    // Exporters give the core's colours values above 1 on purpose, and viewers draw them so.
    factor = row.extension.empty() ? factor : row.clamped(factor);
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

Material readFactors(Reader& reader, Value source) {
    Material material = unspecifiedMaterial();
    material.name = source["name"].textOr("");
    for (const MaterialParameter& row : materialParameters) {
        std::visit([&](auto factor) { readFactor(reader, valueAt(source, row, row.path), row, material.*factor); },
                   row.factor);
    }
    if (const Value mode = source["alphaMode"]) {
        material.alphaMode = static_cast<AlphaMode>(mode.oneOf(alphaModeNames));
    }
    readMaterialExtras(source, material, reader.warnings);
    material.doubleSided = source["doubleSided"].flagOr(false);
    material.unlit = static_cast<bool>(source.extension(extension::unlit));
    return material;
}

} // namespace

std::vector<WantedImage> readMaterials(Reader& reader) {
    reader.originals.defaultMaterial = {makeMaterial(unspecifiedMaterial()), unspecifiedMaterial()};
    std::vector<WantedImage> wanted;
    for (const Value source : reader.root["materials"].elements()) {
        const std::shared_ptr<Material> material = makeMaterial(readFactors(reader, source));
        material->source = reader.document.sourceId(reader.originals.materials.size());
        const auto want = [&](Value info, TextureSlot& slot) {
            if (const auto image = info ? readSlot(reader, info, slot) : std::nullopt) {
                wanted.push_back({&slot, *image, reader.originals.materials.size()});
            }
        };
        // Beside this extension, the metallic-roughness part is only a fallback.
        const Value glossy = source.extension(extension::specularGlossiness);
        if (glossy) {
            readSpecularGlossiness(glossy, *material);
            want(glossy["diffuseTexture"], material->baseColorMap);
            want(glossy["specularGlossinessTexture"], material->metallicRoughnessMap);
        }
        for (const MaterialParameter* row : detail::materialMaps) {
            if (!glossy || !row->map.path.starts_with(pbrKey)) {
                want(valueAt(source, *row, row->map.path), (*material).*row->map.slot);
            }
        }
        reader.originals.materials.push_back({material, {}});
    }
    return wanted;
}

void readVariants(Reader& reader, Model& model) {
    const Value variants = reader.root.extension(extension::variants)["variants"];
    for (const Value variant : variants.elements()) {
        model.variants.push_back({.name = std::string(variant["name"].textOr(""))});
    }
    // Tools that drop the list leave the mappings, which then mean nothing.
    for (std::size_t mesh = 0; !model.variants.empty() && mesh < reader.originals.meshes.size(); ++mesh) {
        const Value primitives = reader.root["meshes"].at(mesh)["primitives"];
        for (std::size_t primitive = 0; primitive < primitives.size(); ++primitive) {
            for (const Value mapping : primitives.at(primitive).extension(extension::variants)["mappings"].elements()) {
                const std::size_t material = mapping["material"].indexInto(reader.root["materials"]);
                for (const Value variant : mapping["variants"].elements()) {
                    model.variants[variant.indexInto(variants)].changes.push_back(
                        {reader.originals.meshes[mesh], primitive, reader.originals.materials[material].shared});
                }
            }
        }
    }
    reader.originals.variants = model.variants;
}

} // namespace twofold::gltf
