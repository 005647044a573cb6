#include "render/visibility/level_selector.hpp"

#include "math/affine_math.hpp"

#include <glm/gtc/matrix_access.hpp>

#include <bit>

namespace twofold::detail {
namespace {

/// At least the largest singular value, under shear too, and equal to it for a rotation with a uniform scale.
float stretchOf(const Affine& matrix) {
    const glm::mat3 rows(matrix.rows[0], matrix.rows[1], matrix.rows[2]);
    const glm::mat3 gram = glm::transpose(rows) * rows;
    const glm::vec3 sums = glm::abs(gram[0]) + glm::abs(gram[1]) + glm::abs(gram[2]);
    return std::sqrt(std::max({sums.x, sums.y, sums.z}));
}

float stretchOf(std::span<const Affine> joints) {
    float most = joints.empty() ? 1 : 0;
    for (const Affine& joint : joints) {
        most = std::max(most, stretchOf(joint));
    }
    return most;
}

} // namespace

void LevelSelector::beginFrame(const Camera& camera, int heightInPixels, float pixelError) {
    levels_.dropDead();
    depth_ = glm::row(camera.worldToClipMatrix(), 3);
    errorAtUnitDepth_ =
        pixelError * 2 / (std::abs(camera.projectionMatrix()[1][1]) * static_cast<float>(heightInPixels));
}

LevelSelector::Levels LevelSelector::levelsOf(const std::shared_ptr<Mesh>& mesh) {
    return keepsChanging(*mesh) ? Levels() : Levels(levels_.get(mesh, levelsOfDetail));
}

std::uint8_t LevelSelector::levelFor(Levels levels, const Bounds& worldBox, float stretch) const {
    const auto [center, half] = CenteredBox::of(worldBox);
    const float nearest = glm::dot(depth_, glm::vec4(center, 1)) - glm::dot(glm::abs(glm::vec3(depth_)), half);
    const auto fits = [&](const LevelOfDetail& level) { return level.error * stretch <= errorAtUnitDepth_ * nearest; };
    return static_cast<std::uint8_t>(std::ranges::count_if(levels, fits));
}

bool LevelSelector::simplifies(const std::shared_ptr<Mesh>& mesh, const Affine& toWorld) {
    const Levels levels = levelsOf(mesh);
    return !levels.empty() &&
           levelFor(levels, CenteredBox::of(mesh->bounds()).transformed(toWorld), stretchOf(toWorld)) > 0;
}

void LevelSelector::split(std::vector<Batch>& batches, std::vector<simd::Slot>& slots) {
    std::size_t total = 0;
    for (const Batch& batch : batches) {
        total += batch.instances.slots.size();
    }
    slots.clear();
    slots.reserve(std::bit_ceil(total));

    for (std::size_t i = 0, count = batches.size(); i < count; ++i) {
        const Batch whole = batches[i];
        const InstanceRun& run = whole.instances;
        const Levels levels = levelsOf(*whole.mesh);
        if (levels.empty()) {
            continue;
        }
        const CenteredBox box = CenteredBox::of(run.bounds);
        const float posed = stretchOf(run.pose.joints);
        chosen_.clear();
        for (const simd::Slot slot : run.slots) {
            const float stretch =
                run.crowd.empty() ? posed * stretchOf(run.worlds[slot]) : stretchOf(run.crowd[slot].joints);
            chosen_.push_back(levelFor(levels, box.transformed(run.worlds[slot]), stretch));
        }
        bool isFirst = true;
        for (std::size_t level = 0; level <= levels.size(); ++level) {
            const std::size_t start = slots.size();
            for (std::size_t k = 0; k < chosen_.size(); ++k) {
                if (chosen_[k] == level) {
                    slots.push_back(run.slots[k]);
                }
            }
            if (slots.size() > start) {
                Batch& part = std::exchange(isFirst, false) ? batches[i] : batches.emplace_back(whole);
                part.mesh = level == 0 ? whole.mesh : &levels[level - 1].mesh;
                part.instances.slots = std::span(slots).subspan(start);
            }
        }
    }
}

void LevelSelector::addAllLevels(std::vector<Batch>& batches) {
    for (std::size_t i = 0, count = batches.size(); i < count; ++i) {
        const Batch whole = batches[i];
        for (const LevelOfDetail& level : levelsOf(*whole.mesh)) {
            batches.emplace_back(whole).mesh = &level.mesh;
        }
    }
}

} // namespace twofold::detail
