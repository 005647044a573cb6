#pragma once

#include "render/gpu/pose_buffer.hpp"
#include "render/visibility/draw_queue.hpp"

#include <twofold/gl/buffer.hpp>
#include <twofold/gl/context.hpp>

namespace twofold::detail {

/// A frame's world matrices and tints, as the blocks of instance.glsl.
class InstanceBuffer {
public:
    explicit InstanceBuffer(const gl::Limits& limits);

    [[nodiscard]] std::size_t instancesPerBlock() const { return blockSize_ / sizeof(simd::Instance); }

    /// Replaces the contents with the queues' runs, whose poses are in `poses`, and sets each run's `offset`. Each
    /// instance is written once, straight into mapped memory.
    void upload(std::span<DrawQueue* const> queues, const PoseBuffer& poses);
    /// Shows shaders the block of `run` that starts at `first`, a multiple of `instancesPerBlock()`.
    void bind(const InstanceRun& run, std::size_t first) const;

private:
    gl::Buffer buffer_;
    std::size_t alignment_;
    std::size_t blockSize_;
};

} // namespace twofold::detail
