#include "render/gpu/mesh_renderer.hpp"

#include <twofold/gl/draw_state.hpp>
#include <twofold/gl/features.hpp>

#include <algorithm>

namespace twofold::detail {
namespace {

MaterialVariant variantOf(const Draw& draw, Shading shading, FrameOutput output) {
    const Primitive& source = (*draw.mesh)->primitives()[draw.primitive];
    const bool depthOnly = draw.depthOnly || output == FrameOutput::Depth;
    MaterialVariant variant = depthOnly ? MaterialVariant::casterOf(source, *draw.material)
                                        : MaterialVariant::of(source, *draw.material, shading);
    variant.output = depthOnly ? FrameOutput::Srgb : output;
    if (draw.multi != nullptr) {
        variant.batching = Batching::MultiDraw;
        return variant;
    }
    variant.batching = draw.run->crowd.empty() ? Batching::Instances : Batching::Crowd;
    return variant.posed(source, draw.run->pose);
}

gl::DrawState stateOf(const Draw& draw, const MaterialVariant& variant, bool wireframe) {
    const bool blend = isBlended(variant.alphaMode);
    const bool accumulate = variant.output == FrameOutput::Accumulated;
    if (variant.wide) {
        return {.depthWrite = !blend, .cullBackFaces = false, .blend = blend, .accumulate = accumulate};
    }
    return {.depthWrite = !blend,
            .cullBackFaces = draw.faces == Faces::Front,
            .frontIsClockwise = draw.mirrored,
            .blend = blend,
            .cullFrontFaces = draw.faces == Faces::Back,
            .clampDepth = draw.depthOnly,
            .wireframe = wireframe,
            .accumulate = accumulate};
}

} // namespace

MeshRenderer::MeshRenderer(const gl::Limits& limits, std::vector<std::string>& warnings)
    : warnings_(warnings), instances_(limits), programs_(instances_.instancesPerBlock()) {}

void MeshRenderer::upload(std::span<DrawQueue* const> queues) {
    meshes_.dropDead();
    wideMeshes_.dropDead();
    textures_.dropDead();
    poses_.upload(queues);
    instances_.upload(queues, poses_);
    pool_.table().upload();
    unflushedTriangles_ = 0;
}

void MeshRenderer::draw(std::span<const Draw> draws, Shading shading, RenderStatistics& statistics, bool wireframe) {
    const Material* usedMaterial = nullptr;
    MaterialVariant usedVariant;
    const Draw* previous = nullptr;
    gl::Program* program = nullptr;
    for (const Draw& draw : draws) {
        // Lines and points are too thin to occlude anything.
        if (output_ == FrameOutput::Depth &&
            (*draw.mesh)->primitives()[draw.primitive].topology < Topology::Triangles) {
            continue;
        }
        const MaterialVariant variant = variantOf(draw, shading, output_);
        // A plain caster reads nothing of its material.
        const bool readsMaterial = !variant.depthOnly || variant.custom || variant.alphaMode != AlphaMode::Opaque;
        const bool switches =
            program == nullptr || variant != usedVariant || (readsMaterial && draw.material != usedMaterial);
        if (switches) {
            program = &programs_.use(variant, *draw.material, textures_);
            usedMaterial = draw.material;
            usedVariant = variant;
            if (variant.droppedMaps != 0) {
                warnOfDroppedMaps(variant, *draw.material, warnings_);
            }
        }
        if (switches || previous->mirrored != draw.mirrored || previous->faces != draw.faces) {
            const gl::DrawState state = stateOf(draw, variant, wireframe);
            gl::setDrawState(state);
            if (variant.depthOnly && !gl::features().depthClamp) {
                program->set("tfClampsDepth", state.clampDepth ? 1 : 0);
            }
            program->set("handedness", draw.mirrored ? -1.0F : 1.0F);
        }
        previous = &draw;
        if (draw.multi != nullptr) {
            drawPooled(*draw.multi, *program, statistics);
        } else {
            drawInstanced(draw, variant, *program, statistics);
        }
    }
}

void MeshRenderer::drawInstanced(const Draw& draw, const MaterialVariant& variant, gl::Program& program,
                                 RenderStatistics& statistics) {
    const bool posed = variant.morphed || variant.influenceSets > 0;
    if (posed) {
        poses_.bind(*draw.run, program);
    }
    if (variant.wide) {
        const WideLines& lines = wideMeshes_.refresh(*draw.mesh, uploadWideMesh)[draw.primitive];
        lines.bind(program, viewSize_, pixelWidth((*draw.mesh)->primitives()[draw.primitive], *draw.material));
        drawBlocks(draw, lines, statistics);
        return;
    }
    const GpuPrimitive& primitive = meshes_.refresh(*draw.mesh, uploadMesh)[draw.primitive];
    if (posed) {
        primitive.bindMorphTargets(program);
    }
    drawBlocks(draw, primitive, statistics);
}

template <class Geometry>
void MeshRenderer::drawBlocks(const Draw& draw, const Geometry& primitive, RenderStatistics& statistics) {
    const std::size_t count = draw.run->slots.size();
    for (std::size_t first = 0; first < count; first += instances_.instancesPerBlock()) {
        instances_.bind(*draw.run, first);
        const std::size_t inBlock = std::min(count - first, instances_.instancesPerBlock());
        primitive.draw(inBlock);
        flushWhenDue(inBlock * primitive.triangles());
        ++statistics.drawCalls;
    }
    statistics.triangles += count * primitive.triangles();
}

void MeshRenderer::drawPooled(const MultiDraw& multi, gl::Program& program, RenderStatistics& statistics) {
    pool_.table().bind(unit::poses);
    program.set("tfMeshTable", unit::poses);
    multi.bin.buffers->draw(multi.counts, multi.byteOffsets);
    flushWhenDue(multi.triangles);
    ++statistics.drawCalls;
    statistics.triangles += multi.triangles;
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
