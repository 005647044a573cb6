#include "render/gpu/instance_buffer.hpp"

#include "render/materials/shader_interface.hpp"

#include <algorithm>
#include <numeric>

namespace twofold::detail {
namespace {

// Some drivers offer gigabytes. Past this a block saves no time, and a shader that declares one compiles slowly.
constexpr std::size_t largestUsefulBlock = std::size_t{64} * 1024;

} // namespace

// A block is a whole number of instances and of alignments, so a run's blocks follow each other with no gap.
InstanceBuffer::InstanceBuffer(const gl::Limits& limits)
    : alignment_(std::lcm(limits.uniformBlockAlignment, sizeof(simd::Instance))),
      blockSize_(std::min(limits.uniformBlockSize, largestUsefulBlock) / alignment_ * alignment_) {}

void InstanceBuffer::upload(std::span<const InstanceRun> runs) {
    runOffsets_.clear();
    std::size_t end = 0;
    for (const InstanceRun& run : runs) {
        runOffsets_.push_back(end);
        end += (run.slots.size() * sizeof(simd::Instance) + alignment_ - 1) / alignment_ * alignment_;
    }
    // A bound range must be as large as the block that the shader declares, however little of it is read.
    const gl::Buffer::Mapping mapping = buffer_.map(end + blockSize_);
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const InstanceRun& run = runs[i];
        simd::writeInstances(run.worlds, run.tints, run.slots,
                             mapping.view<simd::Instance>(runOffsets_[i], run.slots.size()));
    }
}

void InstanceBuffer::bind(std::size_t run, std::size_t first) const {
    buffer_.bindBlock(binding::instances, runOffsets_[run] + first * sizeof(simd::Instance), blockSize_);
}

} // namespace twofold::detail
