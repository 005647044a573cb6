#include <twofold/math/color.hpp>

#include <cmath>

namespace twofold {

glm::vec4 srgb(float red, float green, float blue, float alpha) {
    const auto decode = [](float x) { return x <= 0.04045F ? x / 12.92F : std::pow((x + 0.055F) / 1.055F, 2.4F); };
    return {decode(red), decode(green), decode(blue), alpha};
}

glm::vec4 toSrgb(const glm::vec4& linear) {
    const auto encode = [](float x) { return x <= 0.0031308F ? x * 12.92F : 1.055F * std::pow(x, 1 / 2.4F) - 0.055F; };
    return {encode(linear.r), encode(linear.g), encode(linear.b), linear.a};
}

} // namespace twofold
