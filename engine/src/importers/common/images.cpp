#include "importers/common/images.hpp"

#include "importers/common/codecs.hpp"
#include "io/gltf/limits.hpp"
#include "io/gltf/uri.hpp"
#include "io/images/formats.hpp"

#include <twofold/io/image_file.hpp>

#include <fmt/format.h>

namespace twofold::importers {
namespace {

Bytes asPngOrJpeg(ByteView bytes) {
    if (io::mediaTypeOf(bytes) == "image/png" || io::mediaTypeOf(bytes) == "image/jpeg") {
        std::ignore = encodedImageSize(bytes);
        return {bytes.begin(), bytes.end()};
    }
    const std::optional<Image> image =
        io::mediaTypeOf(bytes) == "image/webp" ? decodeImage(bytes) : decodeTgaOrBmp(bytes);
    if (!image) {
        throw Error("it is not PNG, JPEG, WebP, TGA or BMP, or it is damaged");
    }
    return encodePng(*image);
}

} // namespace

void ImageConverter::reject(Source& source, std::string_view cause) {
    builder_.warnings.add(
        fmt::format("the texture {}: {}; the model is drawn without it", inQuotes(source.name), cause));
    source.encoded.clear();
}

ImageConverter::Source& ImageConverter::sourceOf(const std::string& name) {
    if (const auto known = byName_.find(name); known != byName_.end()) {
        return *known->second;
    }
    const ByteView held = embedded_ && !name.empty() ? embedded_(name) : ByteView();
    const auto file = held.empty() && !name.empty() ? files_.find(name) : std::nullopt;
    const auto [entry, isNew] = sources_.try_emplace({file.value_or(""), file ? "" : name});
    Source& source = *(byName_[name] = &entry->second);
    if (!isNew || name.empty()) {
        return source;
    }
    source.name = name;
    if (held.empty() && !file) {
        builder_.warnings.add(fmt::format("the texture {}; the model is drawn without it", gltf::whyNotFound(name)));
        return source;
    }
    try {
        const std::string bytes = file ? files_.read(*file) : "";
        source.encoded = asPngOrJpeg(file ? std::as_bytes(std::span(bytes)) : held);
        encodedBytes_ += source.encoded.size();
    } catch (const Error& error) {
        reject(source, error.what());
    }
    return source;
}

Image ImageConverter::decoded(Source& source) {
    try {
        if (!source.encoded.empty()) {
            const glm::u64vec2 size(encodedImageSize(source.encoded));
            pixelBytes_ += 4 * size.x * size.y;
            if (pixelBytes_ > gltf::maxPixelBytes(encodedBytes_)) {
                throw Error("the images have more pixels than files of their size may");
            }
            files_.onInput(size.x * size.y / 16); // a pixel costs about a sixteenth of what a byte of geometry may
            return decodeImage(source.encoded);
        }
    } catch (const Error& error) {
        reject(source, error.what());
    }
    return Image::filled({1, 1}, glm::u8vec4(255));
}

std::size_t ImageConverter::add(ByteView bytes, const std::string& name) {
    const std::string file = lastPartOf(name);
    return builder_.append("images", Json::object({{"name", file.substr(0, file.rfind('.'))},
                                                   {"bufferView", builder_.addView(bytes)},
                                                   {"mimeType", io::mediaTypeOf(bytes)}}));
}

std::optional<std::size_t> ImageConverter::plain(const std::string& name) {
    Source& source = sourceOf(name);
    if (!source.index && !source.encoded.empty()) {
        source.index = add(source.encoded, name);
    }
    return source.index;
}

std::optional<std::size_t> ImageConverter::mixed(const std::string& first, const std::string& second,
                                                 const std::string& mixName, const Mix& mix) {
    const std::array sources{&sourceOf(first), &sourceOf(second)};
    if (!exists(first) && !exists(second)) {
        return std::nullopt;
    }
    const auto [entry, isNew] = mixes_.try_emplace({sources[0], sources[1], mixName});
    if (isNew) {
        const Image a = decoded(*sources[0]);
        const Image b = decoded(*sources[1]);
        const bool hasAlpha = std::ranges::any_of(b.pixels, [](const glm::u8vec4& pixel) { return pixel.a < 255; });
        // A tall image and a wide one must not make a huge square.
        const glm::ivec2 both = glm::max(a.size, b.size);
        const bool fits = std::int64_t{both.x} * both.y <= 16 * (std::ssize(a.pixels) + std::ssize(b.pixels));
        Image result = Image::filled(fits ? both : a.size, glm::u8vec4(0));
        for (int y = 0; y < result.size.y; ++y) {
            for (int x = 0; x < result.size.x; ++x) {
                const auto sample = [&](const Image& image) {
                    return image.at(x * image.size.x / result.size.x, y * image.size.y / result.size.y);
                };
                result.at(x, y) = mix(sample(a), sample(b), hasAlpha);
            }
        }
        entry->second = add(encodePng(result), first.empty() ? second : first);
    }
    return entry->second;
}

bool ImageConverter::isNormalMap(const std::string& name) {
    Source& source = sourceOf(name);
    if (!source.holdsNormals && !source.encoded.empty()) {
        glm::dvec3 mean(0);
        const Image image = decoded(source);
        for (const glm::u8vec4& pixel : image.pixels) {
            mean += glm::dvec3(pixel) / (255.0 * static_cast<double>(image.pixels.size()));
        }
        source.holdsNormals = mean.b > std::max(mean.r, mean.g) + 0.15;
        if (source.holdsNormals == false && !source.encoded.empty()) {
            builder_.warnings.add(
                fmt::format("the bump map {} is left out: it holds heights, not normals", inQuotes(name)));
        }
    }
    return source.holdsNormals == true;
}

} // namespace twofold::importers
