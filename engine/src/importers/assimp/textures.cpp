#include "importers/assimp/textures.hpp"

#include "io/gltf/uri.hpp"
#include "io/image_signatures.hpp"

#include <twofold/io/image_file.hpp>

#include <fmt/core.h>

// The two formats that older models use and glTF does not.
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_MAX_DIMENSIONS twofold::maxImageSide
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

namespace twofold::importers {
namespace {

io::Bytes asPngOrJpeg(io::ByteView bytes) {
    if (io::isPng(bytes) || io::isJpeg(bytes)) {
        std::ignore = encodedImageSize(bytes);
        return {bytes.begin(), bytes.end()};
    }
    if (io::isWebp(bytes)) {
        return encodePng(decodeImage(bytes));
    }
    const auto* first = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int length = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
    glm::ivec2 size{0};
    // No run in a TGA packs more pixels into a byte, and stb would make up those that are missing.
    const bool plausible = stbi_info_from_memory(first, length, &size.x, &size.y, nullptr) != 0 &&
                           std::abs(std::int64_t{size.x} * size.y) <= std::int64_t{64} * length;
    const std::unique_ptr<void, decltype(&stbi_image_free)> pixels(
        plausible ? stbi_load_from_memory(first, length, &size.x, &size.y, nullptr, 4) : nullptr, stbi_image_free);
    if (!pixels) {
        throw Error("it is not PNG, JPEG, WebP, TGA or BMP, or it is damaged");
    }
    Image image = Image::filled(size, glm::u8vec4(0));
    std::copy_n(static_cast<const glm::u8vec4*>(pixels.get()), image.pixels.size(), image.pixels.begin());
    return encodePng(image);
}

} // namespace

void ImageTranslator::reject(const std::string& name, std::string_view cause) {
    to_->warn(fmt::format(R"(the texture "{}": {}; the model is drawn without it)", io::printable(name), cause));
    encoded_[name].clear();
}

const io::Bytes& ImageTranslator::encoded(const std::string& name) {
    const auto [entry, isNew] = encoded_.try_emplace(name);
    if (!isNew || name.empty()) {
        return entry->second;
    }
    const aiTexture* embedded = to_->scene.GetEmbeddedTexture(name.c_str());
    const auto file = embedded != nullptr ? std::nullopt : to_->files.find(name);
    try {
        if (embedded != nullptr) { // these formats embed only whole files, whose length Assimp calls the width
            entry->second = asPngOrJpeg({reinterpret_cast<const std::byte*>(embedded->pcData), embedded->mWidth});
        } else if (file) {
            const std::string bytes = to_->files.read(*file);
            entry->second = asPngOrJpeg(std::as_bytes(std::span(bytes)));
        } else {
            to_->warn(fmt::format("the texture {}; the model is drawn without it", gltf::whyNotFound(name)));
        }
    } catch (const Error& error) {
        reject(name, error.what());
    }
    return entry->second;
}

Image ImageTranslator::decoded(const std::string& name) {
    try {
        if (!encoded_[name].empty()) {
            // A pixel costs about a sixteenth of what a byte of geometry may.
            const glm::u64vec2 size(encodedImageSize(encoded_[name]));
            to_->files.allowance().growFor(size.x * size.y / 16);
            return decodeImage(encoded_[name]);
        }
    } catch (const Error& error) {
        reject(name, error.what());
    }
    return Image::filled({1, 1}, glm::u8vec4(255));
}

std::size_t ImageTranslator::add(io::ByteView bytes, const std::string& name) {
    const std::string file = lastPartOf(name);
    return to_->append("images", {{"name", io::validUtf8(file.substr(0, file.rfind('.')))},
                                  {"bufferView", to_->addView(bytes)},
                                  {"mimeType", io::isPng(bytes) ? "image/png" : "image/jpeg"}});
}

std::optional<std::size_t> ImageTranslator::plain(const std::string& name) {
    if (!exists(name)) {
        return std::nullopt;
    }
    const auto [entry, isNew] = added_.try_emplace({"plain", name, ""});
    return entry->second = isNew ? add(encoded(name), name) : entry->second;
}

template <class Mix>
std::optional<std::size_t> ImageTranslator::mixed(std::string_view use, const std::string& first,
                                                  const std::string& second, const Mix& mix) {
    if (const std::array found{exists(first), exists(second)}; !found[0] && !found[1]) {
        return std::nullopt;
    }
    const auto [entry, isNew] = added_.try_emplace({use, first, second});
    if (isNew) {
        const Image a = decoded(first);
        const Image b = decoded(second);
        const bool hasAlpha = std::ranges::any_of(b.pixels, [](const glm::u8vec4& pixel) { return pixel.a < 255; });
        Image result = Image::filled(glm::max(a.size, b.size), glm::u8vec4(0));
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

std::optional<std::size_t> ImageTranslator::withOpacity(const std::string& color, const std::string& opacity) {
    if (opacity == color || !exists(opacity)) {
        return plain(color);
    }
    return mixed("opacity", color, opacity, [](glm::u8vec4 paint, glm::u8vec4 mask, bool maskHasAlpha) {
        return glm::u8vec4(paint.r, paint.g, paint.b, maskHasAlpha ? mask.a : mask.g);
    });
}

std::optional<std::size_t> ImageTranslator::metallicRoughness(const std::string& metalness,
                                                              const std::string& roughness) {
    return mixed("surface", metalness, roughness, [](glm::u8vec4 metal, glm::u8vec4 rough, bool /*hasAlpha*/) {
        return glm::u8vec4(255, rough.g, metal.b, 255);
    });
}

bool ImageTranslator::isNormalMap(const std::string& name) {
    if (!exists(name)) {
        return false;
    }
    glm::dvec3 mean(0);
    const Image image = decoded(name);
    for (const glm::u8vec4& pixel : image.pixels) {
        mean += glm::dvec3(pixel) / (255.0 * static_cast<double>(image.pixels.size()));
    }
    const bool bluish = mean.b > std::max(mean.r, mean.g) + 0.15;
    if (!bluish) {
        to_->warn(fmt::format(R"(the bump map "{}" is left out: it holds heights, not normals)", io::printable(name)));
    }
    return bluish;
}

} // namespace twofold::importers
