#pragma once

#include "render/visibility/instance_run.hpp"

#include <twofold/gl/buffer.hpp>
#include <twofold/gl/context.hpp>

#include <span>
#include <vector>

namespace twofold::detail {

/// A frame's world matrices and tints, as the blocks of instance.glsl.
class InstanceBuffer {
public:
    explicit InstanceBuffer(const gl::Limits& limits);

    [[nodiscard]] std::size_t instancesPerBlock() const { return blockSize_ / sizeof(simd::Instance); }

    /// Replaces the contents. Each instance is written once, straight into mapped memory.
    void upload(std::span<const InstanceRun> runs);
    /// Shows shaders the block of `runs[run]` that starts at `first`, a multiple of `instancesPerBlock()`.
    void bind(std::size_t run, std::size_t first) const;

private:
    gl::Buffer buffer_;
    std::size_t alignment_;
    std::size_t blockSize_;
    std::vector<std::size_t> runOffsets_;
};

} // namespace twofold::detail
