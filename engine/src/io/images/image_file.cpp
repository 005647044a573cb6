#include <twofold/io/image_file.hpp>

#include "base/staged_file.hpp"
#include "io/images/formats.hpp"

#include <twofold/scene/texture.hpp>

#include <fmt/format.h>

// Static symbols, so that a program can link its own copy of stb.
#define STB_IMAGE_STATIC
#define STB_IMAGE_WRITE_STATIC
#define STBI_NO_STDIO
#define STBI_ONLY_PNG
#define STBI_ONLY_HDR
#define STBI_FAILURE_USERMSG
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>

#ifdef TWOFOLD_HAS_WEBP
#include <webp/decode.h>
#endif

#include <algorithm>
#include <array>
#include <climits>
#include <cstring>
#include <iterator>
#include <memory>

namespace twofold {
namespace {

constexpr std::string_view pngEnd("\0\0\0\0IEND\xAE\x42\x60\x82", 12);

const stbi_uc* stbBytes(ByteView bytes) {
    return reinterpret_cast<const stbi_uc*>(bytes.data());
}

int stbLength(ByteView bytes) {
    if (bytes.size() > INT_MAX) {
        throw Error("the image is larger than the limit of 2 GiB");
    }
    return static_cast<int>(bytes.size());
}

/// stb's writers call it, with a `Bytes` as their context.
void appendBytes(void* context, void* data, int length) {
    const auto* first = static_cast<const std::byte*>(data);
    auto& bytes = *static_cast<Bytes*>(context);
    bytes.insert(bytes.end(), first, first + length);
}

[[noreturn]] void failToDecode() {
    const char* reason = stbi_failure_reason();
    throw Error(fmt::format("the image cannot be decoded: {}", printable(reason != nullptr ? reason : "damaged")));
}

/// Takes over pixels that stb allocated.
template <class Pixel> BasicImage<Pixel> adoptPixels(void* pixels, const glm::ivec2& size) {
    const std::unique_ptr<void, decltype(&stbi_image_free)> owner(pixels, stbi_image_free);
    if (!owner) {
        failToDecode();
    }
    const auto* first = static_cast<const Pixel*>(pixels);
    return {size, std::vector<Pixel>(first, first + (std::ptrdiff_t{size.x} * size.y))};
}

/// Returns the length of the chunks before the end marker. It throws Error if one of them is cut short, as stb
/// allocates the length that a chunk states before it looks for the bytes.
std::size_t pngLengthBeforeEnd(ByteView bytes) {
    if (io::mediaTypeOf(bytes) != "image/png") {
        throw Error("the image is not PNG, JPEG or WebP");
    }
    constexpr std::size_t header = 8; // of the file, and of each chunk, which also ends in a checksum
    std::size_t at = header;
    while (at + header <= bytes.size() && asText(bytes).substr(at + 4, 4) != "IEND") {
        std::size_t length = 0;
        for (const std::byte digit : bytes.subspan(at, 4)) {
            length = (length << 8U) | std::to_integer<std::size_t>(digit);
        }
        if (length > bytes.size() - at - header) {
            throw Error("the image cannot be decoded: it is cut short");
        }
        at += header + length + 4;
    }
    return at;
}

glm::ivec2 sizeInHeader(ByteView bytes) {
    glm::ivec2 size{0};
    if (io::mediaTypeOf(bytes) == "image/webp") {
#ifdef TWOFOLD_HAS_WEBP
        if (WebPGetInfo(stbBytes(bytes), bytes.size(), &size.x, &size.y) == 0) {
            throw Error("the WebP image has a damaged header");
        }
#else
        throw Error("the image is WebP, and this build has no libwebp");
#endif
    } else if (io::mediaTypeOf(bytes) == "image/jpeg") {
        size = io::jpegSize(bytes);
    } else if (stbi_info_from_memory(stbBytes(bytes), stbLength(bytes), &size.x, &size.y, nullptr) == 0) {
        throw Error("the image is not PNG, JPEG or WebP, or its header is damaged");
    }
    return size;
}

} // namespace

glm::ivec2 encodedImageSize(ByteView bytes) {
    const glm::ivec2 size = sizeInHeader(bytes);
    if (size.x < 1 || size.y < 1 || size.x > maxImageSide || size.y > maxImageSide) {
        throw Error(fmt::format("the image is {} by {} pixels, outside the limits of 1 to {}", size.x, size.y,
                                grouped(maxImageSide)));
    }
    // A one-bit PNG of one colour packs 8,256 pixels into a byte; a header that claims more is lying.
    constexpr std::int64_t alwaysAllowed = std::int64_t{4096} * 4096;
    if (std::int64_t{size.x} * size.y > alwaysAllowed + (std::int64_t{8256} * std::ssize(bytes))) {
        throw Error(
            fmt::format("the image claims {} by {} pixels in only {} bytes", size.x, size.y, grouped(bytes.size())));
    }
    return size;
}

Image decodeImage(ByteView bytes) {
    glm::ivec2 size = encodedImageSize(bytes);
#ifdef TWOFOLD_HAS_WEBP
    if (io::mediaTypeOf(bytes) == "image/webp") {
        Image image = Image::filled(size, glm::u8vec4(0));
        if (WebPDecodeRGBAInto(stbBytes(bytes), bytes.size(), &image.pixels.front().x, image.pixels.size() * 4,
                               size.x * 4) == nullptr) {
            throw Error("the WebP image is damaged or cut short");
        }
        return image;
    }
#endif
    if (io::mediaTypeOf(bytes) == "image/jpeg") {
        return io::decodeJpeg(bytes);
    }
    Bytes ended;
    if (const std::size_t length = pngLengthBeforeEnd(bytes); length + pngEnd.size() > bytes.size()) {
        ended.assign(bytes.begin(), bytes.end());
        ended.resize(length);
        std::ranges::copy(std::as_bytes(std::span(pngEnd)), std::back_inserter(ended));
        bytes = ended; // stb still refuses it if pixels are missing too
    }
    void* pixels = stbi_load_from_memory(stbBytes(bytes), stbLength(bytes), &size.x, &size.y, nullptr, 4);
    return adoptPixels<glm::u8vec4>(pixels, size);
}

Image loadImage(const std::filesystem::path& path) {
    return namingFile(path, [&] { return decodeImage(readFile(path)); });
}

HdrImage io::decodeHdr(ByteView bytes) {
    if (stbi_is_hdr_from_memory(stbBytes(bytes), stbLength(bytes)) == 0) {
        throw Error("is not a Radiance .hdr image");
    }
    glm::ivec2 size = encodedImageSize(bytes);
    // stb reads zeros past the end of memory, and a run of length zero would keep it looping for ever.
    struct Source {
        ByteView left;
        bool overrun = false;
    } source{bytes};
    const stbi_io_callbacks callbacks{.read =
                                          [](void* user, char* data, int wanted) {
                                              auto& [left, overrun] = *static_cast<Source*>(user);
                                              const std::size_t count =
                                                  std::min(left.size(), static_cast<std::size_t>(wanted));
                                              if (count == 0) {
                                                  overrun = true;
                                                  std::memset(data, 1, static_cast<std::size_t>(wanted));
                                                  return wanted;
                                              }
                                              std::memcpy(data, left.data(), count);
                                              left = left.subspan(count);
                                              return static_cast<int>(count);
                                          },
                                      .skip = [](void*, int) {}, // this format never skips
                                      .eof = [](void* user) { return static_cast<Source*>(user)->overrun ? 1 : 0; }};
    void* pixels = stbi_loadf_from_callbacks(&callbacks, &source, &size.x, &size.y, nullptr, 3);
    HdrImage image = adoptPixels<glm::vec3>(pixels, size);
    if (source.overrun) {
        throw Error("the image is cut short");
    }
    return image;
}

HdrImage loadHdrImage(const std::filesystem::path& path) {
    return namingFile(path, [&] { return io::decodeHdr(readFile(path)); });
}

Bytes io::encodeHdr(const HdrImage& image) {
    Bytes hdr;
    stbi_write_hdr_to_func(appendBytes, &hdr, image.size.x, image.size.y, 3, &image.pixels.front().x);
    return hdr;
}

std::shared_ptr<Texture> loadTexture(const std::filesystem::path& path) {
    return namingFile(path, [&] {
        Bytes bytes = readFile(path);
        Image image = decodeImage(bytes);
        if (io::mediaTypeOf(bytes) == "image/webp") { // glTF's core has only PNG and JPEG
            bytes = encodePng(image);
        }
        return std::make_shared<Texture>(std::move(image), EncodedImage{toUtf8(path.filename()), std::move(bytes)});
    });
}

std::vector<std::byte> encodePng(const Image& image) {
    const auto& [size, pixels] = image;
    if (size.x < 1 || size.y < 1 || size.x > maxImageSide || size.y > maxImageSide ||
        pixels.size() != static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y)) {
        throw Error(fmt::format("cannot encode an image of {} by {} with {} pixels", size.x, size.y, pixels.size()));
    }
    Bytes png;
    if (stbi_write_png_to_func(appendBytes, &png, size.x, size.y, 4, pixels.data(), 0) == 0) {
        throw Error("there is not enough memory to encode the image");
    }
    return png;
}

void savePng(const Image& image, const std::filesystem::path& path) {
    namingFile(path, [&] {
        constexpr std::array otherPictures{".jpg", ".jpeg", ".webp", ".avif", ".heic", ".jxl", ".gif",
                                           ".bmp", ".tga",  ".tif",  ".tiff", ".exr",  ".hdr"};
        const std::string ending = lowerCase(toUtf8(path.extension()));
        if (std::ranges::find(otherPictures, ending) != otherPictures.end()) {
            throw Error("pictures are written only as PNG; give a name that ends in .png");
        }
        // In `--screenshot model.glb`, a forgotten name must not cost the model.
        if (ending != ".png" && std::filesystem::is_regular_file(path)) {
            const Bytes existing = readFile(path);
            if (!existing.empty() && io::mediaTypeOf(existing) != "image/png") {
                throw Error("is not a PNG, so a picture does not replace it; give a name that ends in .png");
            }
        }
        const Bytes png = encodePng(image);
        StagedFile(path, std::array{ByteView(png)}).commit();
    });
}

} // namespace twofold
