#include "render/gpu/mesh_renderer.hpp"

#include <twofold/gl/draw_state.hpp>

#include <algorithm>

namespace twofold::detail {

MeshRenderer::MeshRenderer(const gl::Limits& limits) : instances_(limits), programs_(instances_.instancesPerBlock()) {}

void MeshRenderer::prepare(std::span<const InstanceRun> runs) {
    meshes_.dropDead();
    textures_.dropDead();
    instances_.upload(runs);
    poses_.upload(runs);
    runs_ = runs;
    unflushedTriangles_ = 0;
}

void MeshRenderer::draw(std::span<const Draw> draws, Shading shading, RenderStatistics& statistics, bool wireframe) {
    const Draw* previous = nullptr;
    MaterialVariant previousVariant;
    gl::Program* program = nullptr;
    for (const Draw& draw : draws) {
        const InstanceRun& run = runs_[draw.run];
        const Primitive& source = (*draw.mesh)->primitives()[draw.primitive];
        if (!run.includes(source)) {
            continue;
        }
        const Material& material = *draw.material;
        const MaterialVariant unposed = draw.depthOnly ? MaterialVariant::casterOf(source, material)
                                                       : MaterialVariant::of(source, material, shading);
        const MaterialVariant variant = unposed.posed(source, run.pose);
        if (previous == nullptr || previous->material != draw.material || previous->mirrored != draw.mirrored ||
            previous->faces != draw.faces || previousVariant != variant) {
            const bool blend = variant.alphaMode == AlphaMode::Blend;
            gl::setDrawState({
                .depthWrite = !blend,
                .cullBackFaces = draw.faces == Faces::Front,
                .frontIsClockwise = draw.mirrored,
                .blend = blend,
                .cullFrontFaces = draw.faces == Faces::Back,
                .clampDepth = draw.depthOnly,
                .wireframe = wireframe,
            });
            program = &programs_.use(variant, material, textures_).set("handedness", draw.mirrored ? -1.0F : 1.0F);
        }
        previous = &draw;
        previousVariant = variant;

        const GpuPrimitive& primitive = meshes_.refresh(*draw.mesh, uploadMesh)[draw.primitive];
        if (variant.morphed || variant.influenceSets > 0) {
            poses_.bind(draw.run, *program);
            primitive.bindMorphTargets(*program);
        }
        const std::size_t count = run.slots.size();
        for (std::size_t first = 0; first < count; first += instances_.instancesPerBlock()) {
            instances_.bind(draw.run, first);
            const std::size_t inBlock = std::min(count - first, instances_.instancesPerBlock());
            primitive.draw(inBlock);
            flushWhenDue(inBlock * primitive.triangles());
            ++statistics.drawCalls;
        }
        statistics.triangles += count * primitive.triangles();
    }
}

// llvmpipe keeps hundreds of bytes for each triangle until it is flushed. In small lots those stay in the cache and
// need no fresh pages. Other drivers are left alone: on a tiled GPU a flush would split the render pass.
void MeshRenderer::flushWhenDue(std::size_t trianglesDrawn) {
    constexpr std::size_t trianglesInLot = 8192;
    unflushedTriangles_ += trianglesDrawn;
    if (flushes_ && unflushedTriangles_ >= trianglesInLot) {
        gl::flush();
        unflushedTriangles_ = 0;
    }
}

} // namespace twofold::detail
