#include "render/particles/particle_queue.hpp"

#include "base/radix_sort.hpp"
#include "render/visibility/depth_order.hpp"

#include <algorithm>
#include <bit>

namespace twofold::detail {

void ParticleQueue::add(const ParticleEmitter& emitter) {
    const std::span<const Particle> particles = emitter.particles();
    const std::size_t first = texels_.size() / 2;
    // Room for all that the emitters can hold, so that nothing grows as their numbers waver.
    room_ += emitter.capacity();
    texels_.reserve(std::bit_ceil(2 * room_));
    if (!emitter.options().additive) {
        keys_.reserve(emitter.capacity());
        sortedKeys_.reserve(emitter.capacity());
        unsorted_.reserve(2 * emitter.capacity());
    }
    for (const Particle& particle : particles) {
        texels_.emplace_back(particle.position, particle.size);
        texels_.push_back(particle.color);
    }
    clouds_.push_back({first, particles.size(), emitter.options().additive, emitter.options().texture});
}

void ParticleQueue::sort(const glm::vec3& forward) {
    std::erase_if(clouds_, [](const Cloud& cloud) { return cloud.count == 0; });
    if (std::ranges::all_of(clouds_, &Cloud::additive)) {
        return;
    }
    for (Cloud& cloud : clouds_) {
        double sum = 0;
        for (std::size_t i = cloud.first; i < cloud.first + cloud.count; ++i) {
            sum += glm::dot(forward, glm::vec3(texels_[2 * i]));
        }
        cloud.depth = static_cast<float>(sum / static_cast<double>(cloud.count));
        if (!cloud.additive) {
            sortParticles(cloud, forward);
        }
    }
    std::ranges::sort(clouds_, {},
                      [](const Cloud& cloud) { return std::pair(farthestFirst(cloud.depth), cloud.first); });
}

void ParticleQueue::sortParticles(const Cloud& cloud, const glm::vec3& forward) {
    const std::span<glm::vec4> texels = std::span(texels_).subspan(2 * cloud.first, 2 * cloud.count);
    keys_.resize(cloud.count);
    for (std::size_t i = 0; i < cloud.count; ++i) {
        keys_[i] = std::uint64_t{farthestFirst(glm::dot(forward, glm::vec3(texels[2 * i])))} << 32U | i;
    }
    radixSort(keys_, sortedKeys_, [](std::uint64_t key) { return static_cast<std::uint32_t>(key >> 32U); });
    unsorted_.assign(texels.begin(), texels.end());
    for (std::size_t i = 0; i < cloud.count; ++i) {
        const std::size_t source = static_cast<std::uint32_t>(keys_[i]);
        texels[2 * i] = unsorted_[2 * source];
        texels[2 * i + 1] = unsorted_[2 * source + 1];
    }
}

void ParticleQueue::clear() {
    clouds_.clear();
    texels_.clear();
    room_ = 0;
}

} // namespace twofold::detail
