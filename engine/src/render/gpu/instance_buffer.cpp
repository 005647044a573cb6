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

void InstanceBuffer::upload(std::span<DrawQueue* const> queues, const PoseBuffer& poses) {
    std::size_t end = 0;
    for (DrawQueue* queue : queues) {
        queue->forEachRun([&](InstanceRun& run) {
            run.offset = end;
            end += (run.slots.size() * sizeof(simd::Instance) + alignment_ - 1) / alignment_ * alignment_;
        });
    }
    // A bound range must be as large as the block that the shader declares, however little of it is read.
    const gl::Buffer::Mapping mapping = buffer_.map(end + blockSize_);
    for (DrawQueue* queue : queues) {
        queue->forEachRun([&](const InstanceRun& run) {
            const std::span<simd::Instance> block = mapping.view<simd::Instance>(run.offset, run.slots.size());
            if (run.crowd.empty()) {
                simd::writeInstances(run.worlds, run.tints, run.slots, block);
                return;
            }
            // The joints place a member of a crowd, so its matrix only says where they are.
            std::ranges::transform(run.slots, block.begin(), [&](simd::Slot slot) {
                simd::Instance instance{.world = {}, .tint = run.tints[slot]};
                instance.world.rows[0].x = static_cast<float>(poses.firstJointOf(slot));
                return instance;
            });
        });
    }
}

void InstanceBuffer::bind(const InstanceRun& run, std::size_t first) const {
    buffer_.bindBlock(binding::instances, run.offset + first * sizeof(simd::Instance), blockSize_);
}

} // namespace twofold::detail
