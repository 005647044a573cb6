#pragma once

#include "render/visibility/instance_run.hpp"

#include <twofold/gl/data_texture.hpp>
#include <twofold/gl/program.hpp>

#include <vector>

namespace twofold::detail {

/// A frame's joint matrices and morph weights, as pose.glsl reads them.
class PoseBuffer {
public:
    /// Replaces the contents.
    void upload(std::span<const InstanceRun> runs);
    /// Shows `program` the pose of `runs[run]`.
    void bind(std::size_t run, gl::Program& program) const;

private:
    /// In texels, and in joints or weights.
    struct Ranges {
        glm::ivec2 joints;
        glm::ivec2 weights;
    };

    gl::DataTexture texture_;
    std::vector<glm::vec4> texels_;
    std::vector<Ranges> ranges_;
};

} // namespace twofold::detail
