#include <twofold/gl/state_scope.hpp>

#include "gl/query.hpp"
#include "gl/state_cache.hpp"
#include "gl/state_names.hpp"

#include <twofold/base/error.hpp>
#include <twofold/gl/context.hpp>

#include <algorithm>

namespace twofold::gl {
namespace {

struct BufferTarget {
    GLenum target;
    GLenum query;
};

constexpr auto bufferTargets = std::to_array<BufferTarget>({
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
});

/// Binding a name that was deleted in the meantime is an error, so 0 stands in for it.
GLuint ifAlive(GLuint name, PFNGLISBUFFERPROC exists) {
    return name != 0 && exists(name) == GL_TRUE ? name : 0;
}

} // namespace

StateScope::Settings::Settings()
    : switches(1), pixelStore{4, 0, 0, 0, 0, 4}, blendFactors{GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
      blendEquations{GL_FUNC_ADD, GL_FUNC_ADD}, depthFunction(GL_LESS), culledFace(GL_BACK), frontFace(GL_CCW),
      polygonMode(GL_FILL) {
    static_assert(switchNames.size() <= decltype(switches)().size());
    static_assert(pixelStoreNames.size() == std::tuple_size_v<decltype(pixelStore)>);
    static_assert(bufferTargets.size() == std::tuple_size_v<decltype(buffers)>);
}

StateScope::Settings StateScope::Settings::current() {
    Settings found;
    for (std::size_t i = 0; i < switchNames.size(); ++i) {
        found.switches[i] = hasSetting(switchNames[i]) && glIsEnabled(switchNames[i]) == GL_TRUE;
    }
    std::ranges::transform(pixelStoreNames, found.pixelStore.begin(),
                           [](GLenum name) { return hasSetting(name) ? queryInteger(name) : 0; });
    std::ranges::transform(bufferTargets, found.buffers.begin(), queryUnsigned, &BufferTarget::query);
    found.blendFactors = {queryUnsigned(GL_BLEND_SRC_RGB), queryUnsigned(GL_BLEND_DST_RGB),
                          queryUnsigned(GL_BLEND_SRC_ALPHA), queryUnsigned(GL_BLEND_DST_ALPHA)};
    found.blendEquations = {queryUnsigned(GL_BLEND_EQUATION_RGB), queryUnsigned(GL_BLEND_EQUATION_ALPHA)};
    glGetBooleanv(GL_COLOR_WRITEMASK, found.colorMask.data());
    found.depthMask = queryInteger(GL_DEPTH_WRITEMASK) != 0;
    found.depthFunction = queryUnsigned(GL_DEPTH_FUNC);
    found.culledFace = queryUnsigned(GL_CULL_FACE_MODE);
    found.frontFace = queryUnsigned(GL_FRONT_FACE);
    glGetFloatv(GL_LINE_WIDTH, &found.lineWidth);
    if (features().es) {
        std::array<float, 2> range{};
        glGetFloatv(GL_DEPTH_RANGE, range.data());
        std::ranges::copy(range, found.depthRange.begin());
        return found;
    }
    glGetDoublev(GL_DEPTH_RANGE, found.depthRange.data());
    std::array<GLint, 2> frontAndBack{GL_FILL, GL_FILL};
    glGetIntegerv(GL_POLYGON_MODE, frontAndBack.data());
    found.polygonMode = static_cast<GLenum>(frontAndBack[0]);
    glGetFloatv(GL_POINT_SIZE, &found.pointSize);
    return found;
}

void StateScope::Settings::apply() const {
    for (std::size_t i = 0; i < switchNames.size(); ++i) {
        setEnabled(switchNames[i], switches[i]);
    }
    for (std::size_t i = 0; i < pixelStoreNames.size(); ++i) {
        setPixelStore(pixelStoreNames[i], pixelStore[i]);
    }
    for (std::size_t i = 0; i < bufferTargets.size(); ++i) {
        glBindBuffer(bufferTargets[i].target, ifAlive(buffers[i], glIsBuffer));
    }
    glBlendFuncSeparate(blendFactors[0], blendFactors[1], blendFactors[2], blendFactors[3]);
    glBlendEquationSeparate(blendEquations[0], blendEquations[1]);
    glColorMask(colorMask[0], colorMask[1], colorMask[2], colorMask[3]);
    setDepthRange(depthRange[0], depthRange[1]);
    glDepthMask(depthMask ? GL_TRUE : GL_FALSE);
    glDepthFunc(depthFunction);
    glCullFace(culledFace);
    glFrontFace(frontFace);
    setPolygonMode(polygonMode);
    glLineWidth(lineWidth);
    setPointSize(pointSize);
}

StateScope::StateScope() {
    requireFunctions();
    if (cache::isActive()) {
        throw Error("a StateScope would change state behind the back of a frame: nest a FrameScope in its place");
    }
    settings_ = Settings::current();
    glGetIntegerv(GL_VIEWPORT, viewport_.data());
    glGetIntegerv(GL_SCISSOR_BOX, scissorBox_.data());
    activeUnit_ = queryUnsigned(GL_ACTIVE_TEXTURE);
    drawFramebuffer_ = queryUnsigned(GL_DRAW_FRAMEBUFFER_BINDING);
    readFramebuffer_ = queryUnsigned(GL_READ_FRAMEBUFFER_BINDING);
    renderbuffer_ = queryUnsigned(GL_RENDERBUFFER_BINDING);
    vertexArray_ = queryUnsigned(GL_VERTEX_ARRAY_BINDING);
    program_ = queryUnsigned(GL_CURRENT_PROGRAM);
    for (GLuint binding = 0; binding < blockBindings; ++binding) {
        glGetInteger64i_v(GL_UNIFORM_BUFFER_BINDING, binding, &blocks_[binding].buffer);
        glGetInteger64i_v(GL_UNIFORM_BUFFER_START, binding, &blocks_[binding].offset);
        glGetInteger64i_v(GL_UNIFORM_BUFFER_SIZE, binding, &blocks_[binding].size);
    }
    for (GLuint unit = 0; unit < textureUnits; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        units_[unit] = {queryUnsigned(GL_TEXTURE_BINDING_2D), queryUnsigned(GL_SAMPLER_BINDING)};
        glBindSampler(unit, 0);
        units_[unit].bufferTexture = features().es ? 0 : queryUnsigned(GL_TEXTURE_BINDING_BUFFER);
    }
    glActiveTexture(GL_TEXTURE0);
    Settings().apply();
}

StateScope::~StateScope() {
    for (GLuint unit = 0; unit < textureUnits; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, ifAlive(units_[unit].texture, glIsTexture));
        glBindSampler(unit, ifAlive(units_[unit].sampler, glIsSampler));
        if (!features().es) {
            glBindTexture(GL_TEXTURE_BUFFER, ifAlive(units_[unit].bufferTexture, glIsTexture));
        }
    }
    for (GLuint binding = 0; binding < blockBindings; ++binding) {
        const BlockBinding& block = blocks_[binding];
        const GLuint buffer = ifAlive(static_cast<GLuint>(block.buffer), glIsBuffer);
        if (buffer != 0 && block.size > 0) {
            glBindBufferRange(GL_UNIFORM_BUFFER, binding, buffer, block.offset, block.size);
        } else {
            glBindBufferBase(GL_UNIFORM_BUFFER, binding, buffer);
        }
    }
    glActiveTexture(activeUnit_);
    glUseProgram(ifAlive(program_, glIsProgram));
    glBindVertexArray(ifAlive(vertexArray_, glIsVertexArray));
    glBindRenderbuffer(GL_RENDERBUFFER, ifAlive(renderbuffer_, glIsRenderbuffer));
    bindOuterFramebuffers();
    glViewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
    glScissor(scissorBox_[0], scissorBox_[1], scissorBox_[2], scissorBox_[3]);
    // Last, since binding a block also sets the general uniform buffer binding.
    settings_.apply();
}

void StateScope::bindOuterFramebuffers() const {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, ifAlive(drawFramebuffer_, glIsFramebuffer));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, ifAlive(readFramebuffer_, glIsFramebuffer));
}

} // namespace twofold::gl
