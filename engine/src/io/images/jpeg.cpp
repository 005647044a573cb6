#include "io/images/formats.hpp"

#include <turbojpeg.h>

#include <memory>
#include <optional>

namespace twofold::io {
namespace {

struct JpegStructure {
    std::size_t firstScan = 0;
    /// Whether a decoder that meets an end marker too early says so. Arithmetic coding does not, nor does an image in
    /// several scans, if it stops between two.
    bool showsMissingPixels = false;
};

/// Steps over each segment of the header, as one may hold a thumbnail with markers of its own.
JpegStructure structureOf(std::string_view jpeg) {
    const auto byteAt = [&](std::size_t at) -> std::size_t { return static_cast<unsigned char>(jpeg[at]); };
    std::optional<std::size_t> huffmanComponents;
    std::size_t at = 2;
    while (at + 4 <= jpeg.size() && jpeg.substr(at, 2) != "\xFF\xDA") {
        const bool isSegment = byteAt(at) == 0xFF && byteAt(at + 1) >= 0xC0 && byteAt(at + 1) != 0xFF;
        if (isSegment && byteAt(at + 1) <= 0xC1 && at + 9 < jpeg.size()) { // the frame header of a sequential image
            huffmanComponents = byteAt(at + 9);
        }
        at += isSegment ? 2 + (256 * byteAt(at + 2)) + byteAt(at + 3) : 1;
    }
    return {at, at + 4 < jpeg.size() && huffmanComponents == byteAt(at + 4)};
}

enum class Strictness : std::uint8_t { Lenient, Strict };

/// A JPEG whose header has been read.
class JpegDecoder {
public:
    explicit JpegDecoder(ByteView bytes)
        : data_(reinterpret_cast<const unsigned char*>(bytes.data())),
          length_(static_cast<unsigned long>(bytes.size())) {
        if (!handle_) {
            throw std::bad_alloc();
        }
        // It also reports failure for a rare subsampling, which it then decodes.
        int subsampling = 0;
        tjDecompressHeader3(handle_.get(), data_, length_, &size_.x, &size_.y, &subsampling, &colorSpace_);
        if (size_.x < 1) {
            throw Error("the JPEG image has a damaged header");
        }
    }

    [[nodiscard]] glm::ivec2 size() const { return size_; }

    /// A fault such as stray bytes between segments still gives every pixel, so it may be forgiven.
    [[nodiscard]] Image decode(Strictness strictness) const {
        Image image = Image::filled(size_, glm::u8vec4(0));
        const bool isCmyk = colorSpace_ == TJCS_CMYK || colorSpace_ == TJCS_YCCK;
        if (tjDecompress2(handle_.get(), data_, length_, &image.pixels.front().x, size_.x, 0, size_.y,
                          isCmyk ? TJPF_CMYK : TJPF_RGBA, TJFLAG_LIMITSCANS) != 0) {
            const std::string_view cause = tjGetErrorStr2(handle_.get());
            if (strictness == Strictness::Strict || image.pixels.back().a == 0 ||
                cause.find("remature end") != std::string_view::npos) {
                throw Error("the image cannot be decoded: " + printable(cause));
            }
        }
        for (std::size_t i = 0; isCmyk && i < image.pixels.size(); ++i) { // stored inverted, as Adobe's are
            const glm::uvec4 inks(image.pixels[i]);
            image.pixels[i] = glm::u8vec4((glm::uvec3(inks) * inks.a + 127U) / 255U, 255);
        }
        return image;
    }

private:
    std::unique_ptr<void, decltype(&tjDestroy)> handle_{tjInitDecompress(), tjDestroy};
    const unsigned char* data_;
    unsigned long length_;
    glm::ivec2 size_{0};
    int colorSpace_ = 0;
};

} // namespace

glm::ivec2 jpegSize(ByteView bytes) {
    return JpegDecoder(bytes).size();
}

Image decodeJpeg(ByteView bytes) {
    const auto [firstScan, showsMissingPixels] = structureOf(asText(bytes));
    if (asText(bytes).find("\xFF\xD9", firstScan) != std::string_view::npos) {
        return JpegDecoder(bytes).decode(Strictness::Lenient);
    }
    Bytes ended(bytes.begin(), bytes.end());
    if (showsMissingPixels) {
        ended.insert(ended.end(), {std::byte{0xFF}, std::byte{0xD9}});
    }
    // Only the first fault is reported, and it could hide that pixels are missing.
    return JpegDecoder(ended).decode(Strictness::Strict);
}

} // namespace twofold::io
