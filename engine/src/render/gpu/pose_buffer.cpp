#include "render/gpu/pose_buffer.hpp"

#include "render/materials/shader_interface.hpp"

namespace twofold::detail {

void PoseBuffer::upload(std::span<DrawQueue* const> queues) {
    texels_.clear();
    firstJoints_.clear();
    for (DrawQueue* queue : queues) {
        queue->forEachRun([&](InstanceRun& run) { add(run); });
    }
    if (!texels_.empty()) {
        texture_.replace(texels_);
    }
}

void PoseBuffer::add(InstanceRun& run) {
    run.jointRange = {run.crowd.empty() ? addJoints(run.pose.joints) : 0, run.pose.joints.size()};
    if (!run.crowd.empty()) {
        firstJoints_.resize(run.crowd.size(), -1);
        for (const simd::Slot member : run.slots) {
            firstJoints_[member] =
                firstJoints_[member] < 0 ? addJoints(run.crowd[member].joints) : firstJoints_[member];
        }
    }
    // Targets at zero keep their room, so that the buffer does not grow as they come into play.
    const std::size_t first = texels_.size();
    std::size_t used = 0;
    texels_.resize(first + run.pose.morphWeights.size());
    for (std::size_t target = 0; target < run.pose.morphWeights.size(); ++target) {
        if (const float weight = run.pose.morphWeights[target]; weight != 0) {
            texels_[first + used++] = {target, weight, 0, 0};
        }
    }
    run.morphRange = {first, used};
}

int PoseBuffer::addJoints(std::span<const Affine> joints) {
    const std::size_t first = texels_.size();
    texels_.resize(first + 3 * joints.size());
    std::ranges::copy(std::as_bytes(joints), std::as_writable_bytes(std::span(texels_).subspan(first)).begin());
    return static_cast<int>(first);
}

void PoseBuffer::bind(const InstanceRun& run, gl::Program& program) const {
    texture_.bind(unit::poses);
    program.set("poses", unit::poses).set("jointRange", run.jointRange).set("morphRange", run.morphRange);
}

} // namespace twofold::detail
