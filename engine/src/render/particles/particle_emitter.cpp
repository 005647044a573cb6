#include <twofold/render/particles.hpp>

#include "math/finite.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <utility>

namespace twofold {
namespace {

/// SplitMix64, started anew for each particle, so that no particle depends on how many numbers the others took.
class ParticleRandom {
public:
    ParticleRandom(std::uint32_t seed, std::uint64_t particle) : state_(mixed(mixed(seed) + particle)) {}

    /// From -1 to 1.
    float next() {
        state_ += 0x9E3779B97F4A7C15U;
        return static_cast<float>(mixed(state_) >> 40U) * 0x1p-23F - 1;
    }

    glm::vec3 inCube() { return glm::vec3{next(), next(), next()}; }

    glm::vec3 inBall() {
        glm::vec3 point = inCube();
        while (glm::dot(point, point) > 1) {
            point = inCube();
        }
        return point;
    }

private:
    static std::uint64_t mixed(std::uint64_t bits) {
        bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ bits >> 27U) * 0x94D049BB133111EBU;
        return bits ^ bits >> 31U;
    }

    std::uint64_t state_;
};

/// The exact solution of dv/dt = gravity - drag * v over some time.
class ParticleFlight {
public:
    ParticleFlight(const ParticleOptions& options, double seconds) {
        const double drag = options.drag;
        const bool slows = drag * seconds > 1e-7;
        const double coast = slows ? -std::expm1(-drag * seconds) / drag : seconds;
        coast_ = static_cast<float>(coast);
        kept_ = static_cast<float>(1 - drag * coast);
        fall_ = options.gravity * static_cast<float>(slows ? (seconds - coast) / drag : seconds * seconds / 2);
        gain_ = options.gravity * coast_;
    }

    void apply(glm::vec3& position, glm::vec3& velocity) const {
        position += velocity * coast_ + fall_;
        velocity = velocity * kept_ + gain_;
    }

private:
    float coast_ = 0;
    float kept_ = 1;
    glm::vec3 fall_{0};
    glm::vec3 gain_{0};
};

/// `life` runs from 0 at the first of the evenly spaced `stops` to 1 at the last.
template <class Value> Value valueOverLife(const std::vector<Value>& stops, float life) {
    const std::size_t last = stops.size() - 1;
    const float place = life * static_cast<float>(last);
    const std::size_t before = std::min(static_cast<std::size_t>(place), last);
    return glm::mix(stops[before], stops[std::min(before + 1, last)], place - static_cast<float>(before));
}

Particle particleAt(const glm::vec3& position, float life, const ParticleOptions& options) {
    return {position, valueOverLife(options.sizes, life), valueOverLife(options.colors, life)};
}

void validateParticles(const ParticleOptions& options) {
    const auto requireAmount = [](float amount, std::string_view what) {
        if (std::isnan(amount) || amount < 0 || amount > 1e9F) {
            throw Error(std::string(what) + " must lie between 0 and 1e9");
        }
    };
    requireFinite(options.position, "the emitter's position");
    requireFinite(options.extent, "the emitter's extent");
    requireFinite(options.velocity, "the particles' velocity");
    requireFinite(options.gravity, "the particles' gravity");
    requireAmount(options.rate, "the emitter's rate");
    requireAmount(options.lifetime, "the particles' lifetime");
    requireAmount(options.lifetimeSpread, "the spread of the particles' lifetime");
    requireAmount(options.velocitySpread, "the spread of the particles' velocity");
    requireAmount(options.drag, "the particles' drag");
    if (options.sizes.empty() || options.colors.empty()) {
        throw Error("particles need at least one size and one colour");
    }
    for (const float size : options.sizes) {
        requireAmount(size, "a particle's size");
    }
    for (const glm::vec4& color : options.colors) {
        requireFinite(color, "a particle's colour");
    }
}

} // namespace

ParticleEmitter::ParticleEmitter(ParticleOptions options) : options_(std::move(options)) {}

void ParticleEmitter::advance(double seconds) {
    validateParticles(options_);
    if (std::isnan(seconds) || seconds < 0 || seconds > 1e9) {
        throw Error("particles can advance only by 0 to 1e9 seconds");
    }
    const std::optional<glm::mat4> now = placement();
    moveLiving(seconds);
    if (now && options_.rate > 0) {
        emitDue(seconds, lastPlacement_.value_or(*now), *now);
    }
    lastPlacement_ = now;
}

void ParticleEmitter::burst(std::size_t count) {
    validateParticles(options_);
    const std::optional<glm::mat4> now = placement();
    // Bursts take their random numbers from the far end, so that they leave the stream as it would have been.
    for (std::size_t i = 0; now && i < std::min(count, options_.maxParticles); ++i) {
        emit(~inBursts_++, *now, 0);
    }
}

void ParticleEmitter::reset() {
    particles_.clear();
    motions_.clear();
    lastPlacement_.reset();
    due_ = 0;
    streamed_ = 0;
    inBursts_ = 0;
}

std::optional<glm::mat4> ParticleEmitter::placement() const {
    if (!options_.node && options_.node != Node()) {
        return std::nullopt;
    }
    return glm::translate(options_.node ? options_.node.worldMatrix() : glm::mat4(1), options_.position);
}

void ParticleEmitter::moveLiving(double seconds) {
    const ParticleFlight flight(options_, seconds);
    std::size_t living = 0;
    for (std::size_t i = 0; i < motions_.size(); ++i) {
        Motion motion = motions_[i];
        motion.age += static_cast<float>(seconds);
        if (motion.age < motion.lifetime) {
            glm::vec3 position = particles_[i].position;
            flight.apply(position, motion.velocity);
            particles_[living] = particleAt(position, motion.age / motion.lifetime, options_);
            motions_[living++] = motion;
        }
    }
    particles_.resize(living);
    motions_.resize(living);
}

void ParticleEmitter::emitDue(double seconds, const glm::mat4& from, const glm::mat4& to) {
    const double rate = options_.rate;
    const auto mostAlive = static_cast<std::size_t>(rate * (options_.lifetime + options_.lifetimeSpread)) + 2;
    if (const std::size_t room = std::min(mostAlive, options_.maxParticles); room > capacity()) {
        particles_.reserve(std::max(room, 2 * capacity()));
        motions_.reserve(capacity());
    }
    due_ += rate * seconds;
    const auto births = static_cast<std::uint64_t>(due_);
    // Of a long step's births, only the last can still be alive.
    for (std::uint64_t i = births - std::min<std::uint64_t>(births, mostAlive);
         i < births && particles_.size() < options_.maxParticles; ++i) {
        const double age = (due_ - static_cast<double>(i + 1)) / rate;
        emit(streamed_ + i, to + (from - to) * static_cast<float>(age / seconds), age);
    }
    streamed_ += births;
    due_ -= std::floor(due_);
}

void ParticleEmitter::emit(std::uint64_t number, const glm::mat4& toWorld, double age) {
    ParticleRandom random(options_.seed, number);
    Motion motion{.age = static_cast<float>(age),
                  .lifetime = options_.lifetime + options_.lifetimeSpread * random.next()};
    if (motion.age >= motion.lifetime || particles_.size() >= options_.maxParticles) {
        return;
    }
    glm::vec3 position = toWorld * glm::vec4(options_.extent * random.inCube() / 2.0F, 1);
    motion.velocity = glm::mat3(toWorld) * (options_.velocity + options_.velocitySpread * random.inBall());
    ParticleFlight(options_, age).apply(position, motion.velocity);
    particles_.push_back(particleAt(position, motion.age / motion.lifetime, options_));
    motions_.push_back(motion);
}

} // namespace twofold
