#pragma once

#include <twofold/render/particles.hpp>

namespace twofold::detail {

/// Copies of the particles that the next frame draws. It needs no OpenGL, and keeps its memory between frames.
class ParticleQueue {
public:
    /// The particles of one emitter.
    struct Cloud {
        std::size_t first = 0;
        std::size_t count = 0;
        bool additive = false;
        std::shared_ptr<Texture> texture{};
        /// The mean distance of its particles along the line of sight.
        float depth = 0;
    };

    void add(const ParticleEmitter& emitter);
    /// Puts the farthest cloud first, and the farthest particle first in each cloud that is not additive.
    void sort(const glm::vec3& forward);
    void clear();

    [[nodiscard]] std::span<const Cloud> clouds() const { return clouds_; }
    /// Two for each particle: its position and size, and its colour.
    [[nodiscard]] std::span<const glm::vec4> texels() const { return texels_; }

private:
    void sortParticles(const Cloud& cloud, const glm::vec3& forward);

    std::vector<Cloud> clouds_;
    std::vector<glm::vec4> texels_;
    /// The number of particles that this frame's emitters have room for.
    std::size_t room_ = 0;
    /// A depth in the high half, and an index in the low.
    std::vector<std::uint64_t> keys_;
    std::vector<std::uint64_t> sortedKeys_;
    std::vector<glm::vec4> unsorted_;
};

} // namespace twofold::detail
