#pragma once

#include "render/gpu/gpu_cache.hpp"
#include "render/gpu/gpu_mesh.hpp"
#include "render/gpu/gpu_textures.hpp"
#include "render/gpu/instance_buffer.hpp"
#include "render/gpu/pose_buffer.hpp"
#include "render/gpu/wide_lines.hpp"
#include "render/materials/material_programs.hpp"
#include "render/visibility/draw_queue.hpp"

namespace twofold::detail {

/// Draws meshes with their materials, and keeps what that needs on the GPU.
class MeshRenderer {
public:
    /// It adds to `warnings`, which must outlive it.
    MeshRenderer(const gl::Limits& limits, std::vector<std::string>& warnings);

    /// Uploads the instances and poses of all of a frame's views at once, so that no buffer changes between two draws.
    /// It also frees the copies of meshes and textures that are gone.
    void upload(std::span<DrawQueue* const> queues);
    /// Into the framebuffer that is bound, adding its draw calls and triangles to `statistics`.
    void draw(std::span<const Draw> draws, Shading shading, RenderStatistics& statistics, bool wireframe = false);
    /// What `draw` writes from now on, except into shadow maps.
    void setOutput(FrameOutput output) { output_ = output; }

    /// In pixels, which the widths of lines and points are counted in.
    void setViewSize(const glm::ivec2& size) { viewSize_ = size; }

    [[nodiscard]] MaterialPrograms& programs() { return programs_; }
    [[nodiscard]] GpuTextures& textures() { return textures_; }
    [[nodiscard]] MeshPool& pool() { return pool_; }

private:
    void drawInstanced(const Draw& draw, const MaterialVariant& variant, gl::Program& program,
                       RenderStatistics& statistics);
    template <class Geometry>
    void drawBlocks(const Draw& draw, const Geometry& primitive, RenderStatistics& statistics);
    void drawPooled(const MultiDraw& multi, gl::Program& program, RenderStatistics& statistics);
    void flushWhenDue(std::size_t trianglesDrawn);

    std::vector<std::string>& warnings_;
    InstanceBuffer instances_;
    PoseBuffer poses_;
    MaterialPrograms programs_;
    GpuCache<Mesh, GpuMesh> meshes_;
    GpuCache<Mesh, WideMesh> wideMeshes_;
    glm::ivec2 viewSize_{1};
    MeshPool pool_;
    GpuTextures textures_;
    FrameOutput output_ = FrameOutput::Srgb;
    bool flushes_ = gl::isLlvmpipe();
    std::size_t unflushedTriangles_ = 0;
};

} // namespace twofold::detail
