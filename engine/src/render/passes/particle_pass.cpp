#include "render/passes/particle_pass.hpp"

#include "render/gpu/frame_program.hpp"
#include "render/materials/shader_interface.hpp"
#include "render/particles/particle_queue.hpp"

#include <twofold/gl/draw_state.hpp>

namespace twofold::detail {

void drawParticles(FrameContext& frame) {
    struct Resources {
        FrameProgram program{"particles.vert", "particles.frag", {dataWidthDefine()}};
        gl::DataTexture particles;
        gl::VertexArray noAttributes;
    };
    auto* queue = frame.resources.find<ParticleQueue>();
    if (queue == nullptr || queue->texels().empty() || !frame.warmUp.empty()) {
        return;
    }
    queue->sort(frame.camera.forwardDirection());
    constexpr int textureUnit = 0;
    auto& own = frame.resources.get<Resources>();
    own.particles.replace(queue->texels());
    own.particles.bind(unit::poses);
    gl::Program& program = own.program.get(frame.hdr);
    program.use();
    program.set("particles", unit::poses).set("image", textureUnit);
    gl::setDrawState({.depthWrite = false, .cullBackFaces = false, .blend = true});
    for (const ParticleQueue::Cloud& cloud : queue->clouds()) {
        if (cloud.texture) {
            const TextureSlot slot{.texture = cloud.texture, .sampler = {.wrapU = Wrap::Clamp, .wrapV = Wrap::Clamp}};
            frame.meshes.textures().bind(textureUnit, slot, gl::TextureFormat::Srgb8Alpha8);
        }
        program.set("firstParticle", static_cast<int>(cloud.first))
            .set("hasImage", cloud.texture ? 1 : 0)
            .set("additive", cloud.additive ? 1 : 0);
        own.noAttributes.draw(gl::DrawMode::Triangles, 6 * cloud.count);
        ++frame.statistics.drawCalls;
        frame.statistics.triangles += 2 * cloud.count;
    }
}

} // namespace twofold::detail
