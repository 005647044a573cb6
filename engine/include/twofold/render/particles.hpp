#pragma once

#include <twofold/scene/material.hpp>
#include <twofold/scene/node.hpp>

#include <optional>
#include <span>
#include <vector>

namespace twofold {

/// How an emitter's particles are born, move and look. Times are in seconds.
struct ParticleOptions {
    /// The emitter follows this node, and emits nothing once it is removed. `position`, `extent`, `velocity` and
    /// `velocitySpread` are in its space, or in the world's if it is null. A particle stays behind once it is born.
    Node node{};
    glm::vec3 position{0};
    /// The size of the box around `position` in which particles are born.
    glm::vec3 extent{0};
    /// The number of particles born in each second. At 0 there are only bursts.
    float rate = 100;
    float lifetime = 1;
    /// Each particle lives up to this much longer or shorter.
    float lifetimeSpread = 0;
    glm::vec3 velocity{0, 1, 0};
    /// A random vector that is at most this long is added to each particle's velocity.
    float velocitySpread = 0.5F;
    /// An acceleration in the world.
    glm::vec3 gravity{0};
    /// Slows particles by this many times their velocity in each second, as air does.
    float drag = 0;
    /// A particle's width in world units, at evenly spaced moments from its birth to its death.
    std::vector<float> sizes{0.1F};
    /// Its linear colour and alpha, in the same way.
    std::vector<glm::vec4> colors{{1, 1, 1, 1}, {1, 1, 1, 0}};
    /// Multiplies the colour. Without one, a particle is a soft disc.
    std::shared_ptr<Texture> texture{};
    /// Adds light, as fire does. Turn it off for what hides the things behind it, such as smoke.
    bool additive = true;
    std::uint32_t seed = 0;
    /// No particle is born while this many are alive.
    std::size_t maxParticles = 100'000;
};

/// A living particle, as it is drawn.
struct Particle {
    glm::vec3 position{0};
    float size = 0;
    glm::vec4 color{1};
};

/// A particle system. Call `advance` and `Renderer::draw` in each frame. The same options and calls always give the
/// same particles, and the length of the steps changes only their rounding.
class ParticleEmitter {
public:
    explicit ParticleEmitter(ParticleOptions options = {});

    /// They may be changed at any time. `advance` and `burst` throw Error, and change nothing, if a number is not
    /// finite, a rate, lifetime, spread or drag is negative, or `sizes` or `colors` is empty.
    [[nodiscard]] ParticleOptions& options() { return options_; }
    [[nodiscard]] const ParticleOptions& options() const { return options_; }

    /// Ages and moves the particles, and emits those that are due along the path that the emitter has taken. It
    /// allocates only when there can be more particles than ever before. Throws Error if `seconds` is negative.
    void advance(double seconds);
    /// Emits `count` particles at once.
    void burst(std::size_t count);
    /// Removes all particles, and starts the random sequence again.
    void reset();

    /// The oldest come first. The span lasts until the next of the calls above.
    [[nodiscard]] std::span<const Particle> particles() const { return particles_; }
    /// The number of particles that it has room for.
    [[nodiscard]] std::size_t capacity() const { return particles_.capacity(); }

private:
    struct Motion {
        glm::vec3 velocity{0};
        float age = 0;
        float lifetime = 0;
    };

    /// From the emitter's space to the world. Nothing if its node was removed.
    [[nodiscard]] std::optional<glm::mat4> placement() const;
    void moveLiving(double seconds);
    void emitDue(double seconds, const glm::mat4& from, const glm::mat4& to);
    /// Adds the particle with this place in the random sequence, unless it has died by `age`.
    void emit(std::uint64_t number, const glm::mat4& toWorld, double age);

    ParticleOptions options_;
    std::vector<Particle> particles_;
    /// One for each of `particles_`.
    std::vector<Motion> motions_;
    std::optional<glm::mat4> lastPlacement_;
    /// The part of a particle that the rate has produced since the last birth.
    double due_ = 0;
    std::uint64_t streamed_ = 0;
    std::uint64_t inBursts_ = 0;
};

} // namespace twofold
