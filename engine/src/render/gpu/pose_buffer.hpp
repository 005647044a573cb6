#pragma once

#include "render/visibility/draw_queue.hpp"

#include <twofold/gl/data_texture.hpp>
#include <twofold/gl/program.hpp>

#include <vector>

namespace twofold::detail {

/// A frame's joint matrices and morph weights, as pose.glsl reads them.
class PoseBuffer {
public:
    /// Replaces the contents with the poses of the queues' runs, and sets each run's `jointRange` and `morphRange`.
    void upload(std::span<DrawQueue* const> queues);
    /// Where the joints of a member of a crowd start, in texels.
    [[nodiscard]] int firstJointOf(simd::Slot member) const { return firstJoints_[member]; }
    /// Shows `program` the pose of `run`.
    void bind(const InstanceRun& run, gl::Program& program) const;

private:
    void add(InstanceRun& run);
    [[nodiscard]] int addJoints(std::span<const Affine> joints);

    gl::DataTexture texture_;
    std::vector<glm::vec4> texels_;
    /// Negative until a view has the member. Later views then share its joints.
    std::vector<int> firstJoints_;
};

} // namespace twofold::detail
