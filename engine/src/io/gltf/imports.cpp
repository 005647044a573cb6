#include <twofold/io/gltf_imports.hpp>

#include "io/gltf/document_data.hpp"
#include "io/gltf/originals.hpp"
#include "scene/animation/property_table.hpp"
#include "scene/assets/material_parameters.hpp"

#include <twofold/scene/mesh.hpp>
#include <twofold/scene/texture.hpp>

#include <algorithm>
#include <map>

namespace twofold::gltf {
namespace {

bool isAsLoaded(const Originals& originals) {
    const auto isUnrevised = [](const auto& each) { return !each || each->revision() == 0; };
    const auto isUnedited = [](const Originals::SharedMaterial& material) {
        return detail::restingCopy(*material.shared) == material.asLoaded;
    };
    return std::ranges::all_of(originals.meshes, isUnrevised) && std::ranges::all_of(originals.images, isUnrevised) &&
           std::ranges::all_of(originals.materials, isUnedited) && isUnedited(originals.defaultMaterial);
}

/// Equal JSON is not enough, as the recoloured pieces of a kit differ only in their buffers or images.
bool hasSameContents(const Asset& a, const Asset& b) {
    const DocumentData& first = a.document.data();
    const DocumentData& second = b.document.data();
    const auto bytes = [](const std::optional<ByteView>& buffer) { return asText(buffer.value_or(ByteView())); };
    return first.id == second.id && first.imageFiles == second.imageFiles &&
           std::ranges::equal(first.buffers, second.buffers, {}, bytes, bytes) &&
           a.originals->images == b.originals->images && first.json.dump() == second.json.dump();
}

std::shared_ptr<Texture> findEqualTexture(std::span<const std::shared_ptr<const Asset>> assets, const Image& image) {
    const auto bytes = [](const Image& each) { return asText(std::as_bytes(std::span(each.pixels))); };
    for (const std::shared_ptr<const Asset>& asset : assets) {
        for (const std::shared_ptr<Texture>& texture : asset->originals->images) {
            if (texture && texture->revision() == 0 && texture->image().size == image.size &&
                bytes(texture->image()) == bytes(image)) {
                return texture;
            }
        }
    }
    return nullptr;
}

void shareTextures(Originals& originals, std::span<const std::shared_ptr<const Asset>> earlier) {
    std::map<std::shared_ptr<Texture>, std::shared_ptr<Texture>> replacements;
    for (std::shared_ptr<Texture>& texture : originals.images) {
        if (const std::shared_ptr<Texture> equal = texture ? findEqualTexture(earlier, texture->image()) : nullptr) {
            replacements[std::exchange(texture, equal)] = equal;
        }
    }
    for (auto& [shared, asLoaded] : originals.materials) {
        for (const detail::MaterialParameter* row : detail::materialMaps) {
            for (TextureSlot* slot : {&((*shared).*row->map.slot), &(asLoaded.*row->map.slot)}) {
                if (const auto found = replacements.find(slot->texture); found != replacements.end()) {
                    slot->texture = found->second;
                }
            }
        }
    }
}

void readImageFiles(Originals& originals, const DocumentData& document) {
    for (std::size_t i = 0; i < document.imageFiles.size(); ++i) {
        try {
            if (document.imageFiles[i]) {
                originals.imageFiles[i] = std::make_shared<const Bytes>(document.readImage(i));
            }
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): a save tries again, and warns
        }
    }
}

/// Each load makes a default material, which the copies of its asset share.
auto findAsset(const std::vector<std::shared_ptr<const Asset>>& assets, const Asset& asset) {
    return std::ranges::find(assets, asset.originals->defaultMaterial.shared,
                             [](const auto& each) { return each->originals->defaultMaterial.shared; });
}

void requireLoaded(const Asset* asset) {
    if (asset == nullptr || !asset->originals) {
        throw Error("an asset that `load` did not make cannot be imported");
    }
}

} // namespace

const Asset& Imports::add(Asset asset) {
    requireLoaded(&asset);
    const auto known = findAsset(assets_, asset);
    if (known != assets_.end()) {
        return **known;
    }
    Originals originals = *asset.originals;
    shareTextures(originals, assets_);
    readImageFiles(originals, asset.document.data());
    asset.originals = std::make_shared<const Originals>(std::move(originals));
    for (const std::shared_ptr<const Asset>& earlier : assets_) {
        if (hasSameContents(*earlier, asset) && isAsLoaded(*earlier->originals)) {
            return *earlier;
        }
    }
    return *assets_.emplace_back(std::make_shared<const Asset>(std::move(asset)));
}

void Imports::addPlaced(std::shared_ptr<const Asset> asset) {
    requireLoaded(asset.get());
    if (findAsset(assets_, *asset) == assets_.end()) {
        assets_.push_back(std::move(asset));
    }
}

} // namespace twofold::gltf
