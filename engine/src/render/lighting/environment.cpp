#include <twofold/render/environment.hpp>

#include "base/parallel.hpp"
#include "render/lighting/equirectangular.hpp"
#include "render/lighting/studio.hpp"

#include <twofold/base/error.hpp>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace twofold {
namespace {

// environment.glsl reads the levels by the same three numbers.
constexpr int roughestWidth = 32;
/// Wider levels are blurred enough by their shrinking.
constexpr int widestConvolved = 256;
/// GGX's alpha is 1 in the last level, and this much smaller in each one before.
constexpr float alphaStep = 3;

constexpr int widestLevel = 2048;
constexpr float largestHalfFloat = 65504;

enum class Edge : std::uint8_t { Wrap, Clamp };

/// Makes each row `length` long, and a column of the result. Unlike a box, a tent leaves a small sun where it is.
HdrImage resampleAndTranspose(const HdrImage& image, int length, Edge edge) {
    HdrImage result = HdrImage::filled({image.size.y, length}, glm::vec3(0));
    const int count = image.size.x;
    const float step = static_cast<float>(count) / static_cast<float>(length);
    const float radius = std::max(step, 1.0F);
    for (int to = 0; to < length; ++to) {
        const float center = (static_cast<float>(to) + 0.5F) * step - 0.5F;
        const int first = static_cast<int>(std::floor(center - radius)) + 1;
        const int end = static_cast<int>(std::ceil(center + radius));
        const auto tent = [&](int from) { return radius - std::abs(static_cast<float>(from) - center); };
        float total = 0;
        for (int from = first; from < end; ++from) {
            total += tent(from);
        }
        for (int from = first; from < end; ++from) {
            const int column = edge == Edge::Wrap ? (from + count) % count : std::clamp(from, 0, count - 1);
            const float weight = tent(from) / total;
            for (int row = 0; row < image.size.y; ++row) {
                // What is negative or not a number counts as dark, and no sum may overflow.
                const glm::vec3 light = image.at(column, row);
                result.at(row, to) += weight * glm::min(glm::max(glm::vec3(0), light), 1e20F);
            }
        }
    }
    return result;
}

HdrImage resampled(const HdrImage& image, int width) {
    return resampleAndTranspose(resampleAndTranspose(image, width, Edge::Wrap), width / 2, Edge::Clamp);
}

/// The weight of light at `cosine` from a normal that is seen head on. The faint tail is cut off, without a step.
float lobeWeight(float cosine, float alpha) {
    constexpr float faintest = 5e-4F;
    const float spread = alpha * alpha / glm::mix(1.0F, alpha * alpha, (1 + cosine) / 2);
    return cosine * std::max(spread * spread - faintest, 0.0F);
}

/// sums += weight × (a + b). It goes four floats at a time, which compilers turn into vector instructions.
void addWeighted(std::span<float> sums, float weight, const float* a, const float* b) {
    for (std::size_t i = 0; i < sums.size(); i += 4) {
        const glm::vec4 sum = glm::make_vec4(&sums[i]) + weight * (glm::make_vec4(a + i) + glm::make_vec4(b + i));
        std::memcpy(&sums[i], &sum, sizeof(sum));
    }
}

/// Sums the lobe over every texel, so a sun leaves no noise. All of a row's texels share their weights, which makes
/// that cheap. The result's first and last rows lie on the poles, so that those have one colour each. It is
/// `shrink` times smaller than `source`.
HdrImage convolved(const HdrImage& source, float alpha, int shrink) {
    const int width = source.size.x;
    const int height = source.size.y;
    HdrImage twiceRound = HdrImage::filled({2 * width, height}, glm::vec3(0));
    for (int y = 0; y < height; ++y) {
        std::copy_n(&source.at(0, y), width, std::copy_n(&source.at(0, y), width, &twiceRound.at(0, y)));
    }

    HdrImage result = HdrImage::filled(source.size / shrink, glm::vec3(0));
    forEachInParallel(static_cast<std::size_t>(result.size.y), [&](std::size_t row) {
        const glm::vec3 normal =
            detail::directionAt({0.5F, static_cast<float>(row) / static_cast<float>(result.size.y - 1)});
        std::vector<float> sums(3 * static_cast<std::size_t>(width));
        float total = 0;
        for (int y = 0; y < height; ++y) {
            for (int shift = 0; shift <= width / 2; ++shift) {
                const glm::vec2 uv =
                    glm::vec2(width / 2 + shift, static_cast<float>(y) + 0.5F) / glm::vec2(source.size);
                const glm::vec3 toLight = detail::directionAt(uv);
                const float area = std::hypot(toLight.x, toLight.z) * (shift % (width / 2) == 0 ? 0.5F : 1);
                const float weight = lobeWeight(glm::dot(normal, toLight), alpha) * area;
                if (weight <= 0) {
                    break;
                }
                addWeighted(sums, weight, &twiceRound.at(shift, y).x, &twiceRound.at(width - shift, y).x);
                total += 2 * weight;
            }
        }
        for (int x = 0; x < width; ++x) {
            const glm::vec3 sum = glm::make_vec3(&sums[3 * static_cast<std::size_t>(x)]);
            result.at(x / shrink, static_cast<int>(row)) += sum / (total * static_cast<float>(shrink));
        }
    });
    return result;
}

} // namespace

Environment::Environment(const HdrImage& image) {
    if (image.size.x < 1 || image.size.y < 1 || std::ssize(image.pixels) != std::int64_t{image.size.x} * image.size.y) {
        throw Error(fmt::format("an environment of {}x{} cannot be made from {} pixels", image.size.x, image.size.y,
                                image.pixels.size()));
    }
    const auto wanted = static_cast<unsigned>(std::clamp(image.size.x, widestConvolved, widestLevel));
    for (auto width = static_cast<int>(std::bit_ceil(wanted)); width >= roughestWidth; width /= 2) {
        levels_.push_back(resampled(levels_.empty() ? image : levels_.back(), width));
    }
    // The last level's own texels are too coarse to say where a sun is.
    levels_.back() = convolved(levels_[levels_.size() - 2], 1, 2);
    float alpha = 1;
    for (std::size_t i = levels_.size() - 2; i > 0 && levels_[i].size.x <= widestConvolved; --i) {
        alpha /= alphaStep;
        levels_[i] = convolved(levels_[i], alpha, 1);
    }
    for (HdrImage& level : levels_) {
        for (glm::vec3& light : level.pixels) {
            light = glm::min(light, largestHalfFloat);
        }
    }
}

Environment Environment::studio() {
    return Environment(detail::studioImage());
}

} // namespace twofold
