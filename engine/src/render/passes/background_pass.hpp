#pragma once

#include <twofold/gl/program.hpp>
#include <twofold/gl/vertex_array.hpp>
#include <twofold/render/settings.hpp>
#include <twofold/scene/camera.hpp>

namespace twofold::detail {

/// Fills the view with the environment that is bound.
class BackgroundPass {
public:
    BackgroundPass();

    void draw(const Camera& camera, const glm::ivec2& size, RenderStatistics& statistics);

private:
    gl::Program program_;
    gl::VertexArray noVertices_;
};

} // namespace twofold::detail
