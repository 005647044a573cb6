#include "render/lighting/caster_signature.hpp"

#include "base/hash.hpp"

#include <bit>

namespace twofold::detail {
namespace {

void addMask(Hash& hash, const Draw& draw, GpuTextures& textures) {
    const Material& material = *draw.material;
    hash.add(material.baseColor.a, material.alphaCutoff);
    if (const TextureSlot& map = material.baseColorMap; map.texture) {
        hash.add(textures.of(map.texture).stamp(), map.sampler, map.texCoordSet, map.offset, map.rotation, map.scale);
    }
    if (draw.run != nullptr) {
        for (const simd::Slot slot : draw.run->slots) {
            hash.add(draw.run->tints[slot].a);
        }
    } else {
        hash.add(draw.multi->alphas);
    }
}

void addPlaces(Hash& hash, const InstanceRun& run) {
    hash.add(run.stamp, run.part);
    hash.addBytes(std::as_bytes(run.pose.morphWeights));
    hash.addBytes(std::as_bytes(run.pose.joints));
    for (const simd::Slot slot : run.slots) {
        // A hash for each, so that the processor can work on several at once.
        Hash own;
        if (run.crowd.empty()) {
            own.add(run.worlds[slot]);
        } else {
            own.addBytes(std::as_bytes(std::span(run.crowd[slot].joints)));
        }
        hash.add(own.value());
    }
}

} // namespace

std::optional<std::uint64_t> casterSignature(DrawQueue& casters, const glm::mat4& worldToClip, const Camera& viewer,
                                             GpuTextures& textures) {
    Hash hash;
    hash.add(worldToClip);
    for (const Draw& draw : casters.opaque()) {
        if (draw.material->shader) {
            return std::nullopt;
        }
        // The mesh's address tells its levels of detail apart.
        hash.add(std::bit_cast<std::uintptr_t>(draw.mesh->get()), draw.primitive, draw.faces, draw.mirrored,
                 draw.multi != nullptr ? draw.multi->places.value() : draw.run->slots.size());
        if (draw.material->billboard != Billboard::None) {
            hash.add(draw.material->billboard, viewer.worldToCameraMatrix(), viewer.lens().projection);
        }
        if (draw.material->alphaMode != AlphaMode::Opaque) {
            addMask(hash, draw, textures);
        }
    }
    casters.forEachRun([&](const InstanceRun& run) { addPlaces(hash, run); });
    return hash.value();
}

} // namespace twofold::detail
