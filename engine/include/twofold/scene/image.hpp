#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace twofold {

/// Pixels in rows, from the top left.
template <class Pixel> struct BasicImage {
    glm::ivec2 size{0};
    std::vector<Pixel> pixels{};

    [[nodiscard]] static BasicImage filled(const glm::ivec2& size, const Pixel& value) {
        return {size, std::vector<Pixel>(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y), value)};
    }

    /// The coordinates are not checked against `size`.
    [[nodiscard]] Pixel& at(int x, int y) { return pixels[offset(x, y)]; }
    [[nodiscard]] const Pixel& at(int x, int y) const { return pixels[offset(x, y)]; }

    bool operator==(const BasicImage&) const = default;

private:
    [[nodiscard]] std::size_t offset(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(size.x) + static_cast<std::size_t>(x);
    }
};

/// 8-bit RGBA, with alpha not premultiplied.
using Image = BasicImage<glm::u8vec4>;
/// Linear RGB.
using HdrImage = BasicImage<glm::vec3>;

/// An image as a file holds it.
struct EncodedImage {
    /// The file's name, without its folder, in UTF-8.
    std::string name{};
    std::vector<std::byte> bytes{};
};

} // namespace twofold
