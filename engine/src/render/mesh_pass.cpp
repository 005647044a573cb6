#include "render/mesh_pass.hpp"

#include <twofold/gl/draw_state.hpp>

#include <algorithm>

namespace twofold::detail {

MeshPass::MeshPass(const gl::Limits& limits) : instances_(limits), programs_(instances_.instancesPerBlock()) {}

void MeshPass::prepare(std::span<const InstanceRun> runs) {
    meshes_.dropDead();
    textures_.dropDead();
    instances_.upload(runs);
    runs_ = runs;
}

void MeshPass::draw(std::span<const Draw> draws, Shading shading, RenderStatistics& statistics) {
    const Draw* previous = nullptr;
    MaterialVariant previousVariant;
    for (const Draw& draw : draws) {
        const Material& material = *draw.material;
        const auto variant = MaterialVariant::of((*draw.mesh)->primitives()[draw.primitive], material, shading);
        if (previous == nullptr || previous->material != draw.material || previous->mirrored != draw.mirrored ||
            previousVariant != variant) {
            const bool blend = variant.alphaMode == AlphaMode::Blend;
            gl::setDrawState({
                .depthWrite = !blend,
                .cullBackFaces = !material.doubleSided,
                .frontIsClockwise = draw.mirrored,
                .blend = blend,
            });
            programs_.use(variant, material, textures_).set("handedness", draw.mirrored ? -1.0F : 1.0F);
        }
        previous = &draw;
        previousVariant = variant;

        const GpuPrimitive& primitive = meshes_.get(*draw.mesh, uploadMesh)[draw.primitive];
        const std::size_t count = runs_[draw.run].slots.size();
        for (std::size_t first = 0; first < count; first += instances_.instancesPerBlock()) {
            instances_.bind(draw.run, first);
            primitive.draw(std::min(count - first, instances_.instancesPerBlock()));
            ++statistics.drawCalls;
        }
        statistics.triangles += count * primitive.triangles();
    }
}

} // namespace twofold::detail
