#include "render/gpu/pose_buffer.hpp"

#include "render/materials/shader_interface.hpp"

namespace twofold::detail {

void PoseBuffer::upload(std::span<const InstanceRun> runs) {
    texels_.clear();
    ranges_.clear();
    for (const InstanceRun& run : runs) {
        const glm::ivec2 joints(texels_.size(), run.pose.joints.size());
        for (const Affine& joint : run.pose.joints) {
            texels_.insert(texels_.end(), joint.rows.begin(), joint.rows.end());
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
        ranges_.push_back({joints, glm::ivec2(first, used)});
    }
    if (!texels_.empty()) {
        texture_.replace(texels_);
    }
}

void PoseBuffer::bind(std::size_t run, gl::Program& program) const {
    texture_.bind(unit::poses);
    program.set("poses", unit::poses).set("jointRange", ranges_[run].joints).set("morphRange", ranges_[run].weights);
}

} // namespace twofold::detail
