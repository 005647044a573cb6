#include "gl/state_cache.hpp"

#include <twofold/gl/features.hpp>
#include <twofold/gl/state_scope.hpp>

#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace twofold::gl::cache {
namespace {

constexpr GLuint unknown = ~GLuint{0};

/// The textures, or the samplers, of each unit.
struct UnitBindings {
    UnitBindings() { bound.fill(unknown); }

    /// Records that the units are given what they want, and returns whether that changes any.
    bool update(unsigned first, unsigned count) {
        bool changes = false;
        for (unsigned unit = first; unit < first + count; ++unit) {
            changes = std::exchange(bound[unit], wanted[unit]) != wanted[unit] || changes;
        }
        return changes;
    }

    void forget(GLuint name) {
        std::ranges::replace(wanted, name, GLuint{0});
        std::ranges::replace(bound, name, unknown);
    }

    std::array<GLuint, StateScope::textureUnits> wanted{};
    std::array<GLuint, StateScope::textureUnits> bound{};
};

struct BlockRange {
    GLuint buffer = unknown;
    std::size_t offset = 0;
    std::size_t size = 0;

    bool operator==(const BlockRange&) const = default;
};

struct KnownState {
    GLuint program = unknown;
    GLuint vertexArray = unknown;
    GLuint editedBuffer = unknown;
    GLuint activeUnit = unknown;
    std::array<BlockRange, StateScope::blockBindings> blocks{};
    std::optional<DrawState> drawState{};
    UnitBindings textures{};
    UnitBindings samplers{};
    /// A bit for each unit that `prepareDraw` must look at.
    std::uint32_t waitingUnits = 0;
};
static_assert(StateScope::textureUnits < 32);

/// For each thread, as the current context is.
thread_local std::optional<KnownState> known;

/// Records the name, and returns whether OpenGL must be told.
bool changes(GLuint KnownState::* binding, GLuint name) {
    return !known || std::exchange((*known).*binding, name) != name;
}

void forgetName(GLuint& binding, GLuint name) {
    binding = binding == name ? unknown : binding;
}

void bindUnits(KnownState& state, unsigned first, unsigned count) {
    if (GLAD_GL_ARB_multi_bind != 0 && !features().es) {
        if (state.textures.update(first, count)) {
            glBindTextures(first, static_cast<GLsizei>(count), &state.textures.wanted[first]);
        }
        if (state.samplers.update(first, count)) {
            glBindSamplers(first, static_cast<GLsizei>(count), &state.samplers.wanted[first]);
        }
        return;
    }
    for (unsigned unit = first; unit < first + count; ++unit) {
        if (state.textures.update(unit, 1)) {
            selectUnit(unit);
            glBindTexture(GL_TEXTURE_2D, state.textures.wanted[unit]);
        }
        if (state.samplers.update(unit, 1)) {
            glBindSampler(unit, state.samplers.wanted[unit]);
        }
    }
}

/// A unit that wants no texture is left alone: to bind 0 in a multi-bind would clear its other targets too.
void updateWaiting(KnownState& state, unsigned unit) {
    const std::uint32_t bit = 1U << unit;
    state.waitingUnits = state.textures.wanted[unit] != 0 ? state.waitingUnits | bit : state.waitingUnits & ~bit;
}

} // namespace

void start() {
    known = KnownState{};
}

void stop() {
    known.reset();
}

bool isActive() {
    return known.has_value();
}

void suspendFor(const std::function<void()>& calls) {
    const std::optional<KnownState> suspended = std::exchange(known, std::nullopt);
    calls();
    known = suspended;
}

void forget(ObjectKind kind, unsigned name) {
    if (!known) {
        return;
    }
    KnownState& state = *known;
    if (kind == ObjectKind::Program) {
        forgetName(state.program, name);
    } else if (kind == ObjectKind::VertexArray) {
        forgetName(state.vertexArray, name);
    } else if (kind == ObjectKind::Sampler) {
        state.samplers.forget(name);
    } else if (kind == ObjectKind::Texture) {
        state.textures.forget(name);
        for (unsigned unit = 0; unit < StateScope::textureUnits; ++unit) {
            updateWaiting(state, unit);
        }
    } else if (kind == ObjectKind::Buffer) {
        forgetName(state.editedBuffer, name);
        for (BlockRange& block : state.blocks) {
            forgetName(block.buffer, name);
        }
    }
}

void useProgram(unsigned program) {
    if (changes(&KnownState::program, program)) {
        glUseProgram(program);
    }
}

void bindVertexArray(unsigned array) {
    if (changes(&KnownState::vertexArray, array)) {
        glBindVertexArray(array);
    }
}

void bindBufferForEdit(unsigned buffer) {
    if (changes(&KnownState::editedBuffer, buffer)) {
        glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    }
}

void bindBlock(unsigned binding, unsigned buffer, std::size_t offset, std::size_t size) {
    const BlockRange range{buffer, offset, size};
    if (!known || binding >= StateScope::blockBindings || std::exchange(known->blocks[binding], range) != range) {
        glBindBufferRange(GL_UNIFORM_BUFFER, binding, buffer, static_cast<GLintptr>(offset),
                          static_cast<GLsizeiptr>(size));
    }
}

std::optional<DrawState> exchangeDrawState(const DrawState& state) {
    return known ? std::exchange(known->drawState, state) : std::nullopt;
}

void enableDepthWrites() {
    if (!known || !known->drawState || !std::exchange(known->drawState->depthWrite, true)) {
        glDepthMask(GL_TRUE);
    }
}

void selectUnit(unsigned unit) {
    if (changes(&KnownState::activeUnit, unit)) {
        glActiveTexture(GL_TEXTURE0 + unit);
    }
}

void bindTexture(unsigned unit, unsigned texture) {
    if (known && unit < StateScope::textureUnits) {
        known->textures.wanted[unit] = texture;
        updateWaiting(*known, unit);
    } else {
        selectUnit(unit);
        glBindTexture(GL_TEXTURE_2D, texture);
    }
}

void bindSampler(unsigned unit, unsigned sampler) {
    if (known && unit < StateScope::textureUnits) {
        known->samplers.wanted[unit] = sampler;
        updateWaiting(*known, unit);
    } else {
        glBindSampler(unit, sampler);
    }
}

void bindTextureForEdit(unsigned texture) {
    selectUnit(0);
    glBindTexture(GL_TEXTURE_2D, texture);
    if (known) {
        known->textures.bound[0] = texture;
        updateWaiting(*known, 0);
    }
}

void prepareDraw(unsigned array) {
    bindVertexArray(array);
    while (known && known->waitingUnits != 0) {
        KnownState& state = *known;
        const auto first = static_cast<unsigned>(std::countr_zero(state.waitingUnits));
        const auto count = static_cast<unsigned>(std::countr_one(state.waitingUnits >> first));
        state.waitingUnits &= ~0U << (first + count);
        bindUnits(state, first, count);
    }
}

} // namespace twofold::gl::cache
