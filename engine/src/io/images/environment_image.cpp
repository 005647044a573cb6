#include <twofold/io/image_file.hpp>

#include "io/images/formats.hpp"

#include <twofold/math/color.hpp>
#include <twofold/scene/look.hpp>

#include <array>

namespace twofold {
namespace {

HdrImage halvedImage(const HdrImage& image) {
    HdrImage half = HdrImage::filled((image.size + 1) / 2, glm::vec3(0));
    for (int y = 0; y < 2 * half.size.y; ++y) {
        for (int x = 0; x < 2 * half.size.x; ++x) {
            half.at(x / 2, y / 2) += image.at(std::min(x, image.size.x - 1), std::min(y, image.size.y - 1)) / 4.0F;
        }
    }
    return half;
}

} // namespace

HdrImage io::decodeEnvironment(ByteView bytes) {
    if (mediaTypeOf(bytes).empty()) {
        return decodeHdr(bytes);
    }
    std::array<float, 256> linear{};
    for (std::size_t level = 0; level < linear.size(); ++level) {
        linear[level] = srgb(static_cast<float>(level) / 255, 0, 0).r;
    }
    const Image image = decodeImage(bytes);
    HdrImage light{.size = image.size};
    light.pixels.reserve(image.pixels.size());
    for (const glm::u8vec4& pixel : image.pixels) {
        light.pixels.emplace_back(linear[pixel.r], linear[pixel.g], linear[pixel.b]);
    }
    return light;
}

std::shared_ptr<const EnvironmentImage> loadEnvironmentImage(const std::filesystem::path& path) {
    return namingFile(path, [&] {
        constexpr int tooWide = 4096;
        EnvironmentImage image{.encoded = {toUtf8(path.filename()), readFile(path)}};
        image.pixels = io::decodeEnvironment(image.encoded.bytes);
        if (image.pixels.size.x >= tooWide) {
            while (image.pixels.size.x >= tooWide) {
                image.pixels = halvedImage(image.pixels);
            }
            image.encoded.bytes = io::encodeHdr(image.pixels);
            image.pixels = io::decodeHdr(image.encoded.bytes); // as it will be when the scene is opened again
        }
        return std::make_shared<const EnvironmentImage>(std::move(image));
    });
}

} // namespace twofold
