#include "io/test_files.hpp"

#include <twofold/io/image_file.hpp>

#include <turbojpeg.h>
#ifdef TWOFOLD_HAS_WEBP
#include <webp/encode.h>
#endif

namespace twofold::test {
namespace {

using testing::HasSubstr;
using namespace std::string_literals;
using ImageFile = FolderTest;

TEST_F(ImageFile, PngKeepsEveryPixelOfAnOddSize) {
    Image image = Image::filled({7, 3}, {1, 2, 3, 4});
    image.at(6, 0) = {250, 0, 9, 255};
    savePng(image, folder / "odd.png");
    std::filesystem::rename(folder / "odd.png", folder / "mislabelled.jpg");
    EXPECT_EQ(loadImage(folder / "mislabelled.jpg"), image);
    EXPECT_EQ(listing(), std::set{"mislabelled.jpg"s});
}

/// A PNG of one row, stored without compression.
std::string pngOfRow(char width, char depth, char colorType, const std::string& row, const std::string& palette = {}) {
    const auto word = [](std::size_t number) {
        return std::string{static_cast<char>(number >> 24U), static_cast<char>(number >> 16U),
                           static_cast<char>(number >> 8U), static_cast<char>(number)};
    };
    const auto chunk = [&](const std::string& type, const std::string& data) {
        std::uint32_t check = ~0U;
        for (const char byte : type + data) {
            check ^= static_cast<unsigned char>(byte);
            for (int bit = 0; bit < 8; ++bit) {
                check = (check >> 1U) ^ ((check & 1U) * 0xEDB88320U);
            }
        }
        return word(data.size()) + type + data + word(~check);
    };
    std::size_t low = 1;
    std::size_t high = 1; // after the row's filter byte
    for (const char byte : row) {
        high += low += static_cast<unsigned char>(byte);
    }
    const auto length = static_cast<char>(row.size() + 1);
    const std::string stored = std::string{0x78, 1, 1, length, 0, static_cast<char>(~length), '\xFF', 0} + row;
    return "\x89PNG\r\n\x1A\n" + chunk("IHDR", std::string{0, 0, 0, width, 0, 0, 0, 1, depth, colorType, 0, 0, 0}) +
           (palette.empty() ? "" : chunk("PLTE", palette) + chunk("tRNS", "\x07")) +
           chunk("IDAT", stored + word((high << 16U) | low)) + chunk("IEND", "");
}

TEST_F(ImageFile, GreyPalettedAndSixteenBitPngsBecomeRgba) {
    const auto pixels = [&](const std::string& png) { return loadImage(write("a.png", png)).pixels; };
    using Pixels = std::vector<glm::u8vec4>;
    EXPECT_EQ(pixels(pngOfRow(1, 8, 0, "\x09")), (Pixels{{9, 9, 9, 255}}));
    EXPECT_EQ(pixels(pngOfRow(2, 1, 0, "\x80")), (Pixels{{255, 255, 255, 255}, {0, 0, 0, 255}}));
    EXPECT_EQ(pixels(pngOfRow(1, 8, 4, "\x09\x05")), (Pixels{{9, 9, 9, 5}}));
    EXPECT_EQ(pixels(pngOfRow(2, 4, 3, "\x10", "\1\2\3\4\5\6")), (Pixels{{4, 5, 6, 255}, {1, 2, 3, 7}}));
    EXPECT_EQ(pixels(pngOfRow(1, 16, 2, "\x01\x01\x80\x80\xFF\xFF")), (Pixels{{1, 128, 255, 255}}));
}

/// Nine by five pixels of one colour, given in `format`.
std::string flatJpeg(const glm::u8vec4& color, int format, int subsampling, int flags = 0) {
    const Image image = Image::filled({9, 5}, color);
    const std::unique_ptr<void, decltype(&tjDestroy)> encoder(tjInitCompress(), tjDestroy);
    unsigned char* encoded = nullptr;
    unsigned long size = 0;
    tjCompress2(encoder.get(), &image.pixels.front().x, 9, 0, 5, format, &encoded, &size, subsampling, 100, flags);
    const std::unique_ptr<unsigned char, decltype(&tjFree)> owner(encoded, tjFree);
    return {encoded, encoded + size};
}

TEST_F(ImageFile, JpegMayBeGreyProgressiveOrInInks) {
    const auto expectColor = [&](const std::string& jpeg, const glm::vec4& color) {
        const Image image = loadImage(write("a.png", jpeg));
        EXPECT_EQ(image.size, glm::ivec2(9, 5));
        EXPECT_LT(glm::distance(glm::vec4(image.at(8, 4)), color), 3);
    };
    std::string jpeg = flatJpeg({200, 100, 50, 0}, TJPF_RGBX, TJSAMP_420, TJFLAG_PROGRESSIVE);
    expectColor(jpeg, {200, 100, 50, 255});
    expectColor(jpeg.insert(jpeg.find("\xFF\xDB"), "stray"), {200, 100, 50, 255});
    expectColor(flatJpeg({90, 90, 90, 0}, TJPF_RGBX, TJSAMP_GRAY), {90, 90, 90, 255});
    expectColor(flatJpeg({200, 100, 50, 51}, TJPF_CMYK, TJSAMP_444), {40, 20, 10, 255});
}

TEST_F(ImageFile, APngIsNotSavedUnderAnotherFormatsName) {
    EXPECT_THAT(failureOf([&] { savePng(Image::filled({1, 1}, glm::u8vec4(9)), folder / "a.JPG"); }),
                testing::HasSubstr("only as PNG"));
    EXPECT_FALSE(std::filesystem::exists(folder / "a.JPG"));
}

TEST_F(ImageFile, AnImageWithAllItsPixelsNeedsNoEndMarker) {
    for (const auto& [whole, marker] : {std::pair(flatJpeg({200, 100, 50, 0}, TJPF_RGBX, TJSAMP_444), 2U),
                                        std::pair(pngOfRow(2, 8, 0, "\x09\x0A"), 12U)}) {
        for (std::size_t cut = 1; cut <= marker; ++cut) {
            EXPECT_EQ(loadImage(write("cut", whole.substr(0, whole.size() - cut))), loadImage(write("whole", whole)));
        }
    }
}

TEST_F(ImageFile, ADamagedTextureIsLeftOutWithAWarning) {
    const std::string jpeg = flatJpeg({200, 100, 50, 0}, TJPF_RGBX, TJSAMP_444);
    const std::string progressive = flatJpeg({200, 100, 50, 0}, TJPF_RGBX, TJSAMP_444, TJFLAG_PROGRESSIVE);
    const std::string png = pngOfRow(1, 8, 0, "\x09");
    const auto warningsOf = [&](const std::string& image) {
        TestFile file = TestFile::triangle().merge(R"({"textures": [{"source": 0}],
                                                       "materials": [{"normalTexture": {"index": 0}}]})");
        file.primitive()["material"] = 0;
        file.json["images"][0]["bufferView"] = file.addView(image);
        return load(file).warnings;
    };
    EXPECT_THAT(warningsOf(jpeg), testing::IsEmpty());
    EXPECT_THAT(warningsOf(png), testing::IsEmpty());
    const std::vector<std::pair<std::string, const char*>> damaged{
        {std::string(jpeg).replace(jpeg.find("\xFF\xC4") + 5, 16, 16, '\xFF'), "damaged header"}, // 4,080 codes
        {jpeg.substr(0, jpeg.size() - 6), "premature end"},
        {jpeg.substr(0, jpeg.size() - 6).insert(jpeg.find("\xFF\xDB"), "stray"), "cannot be decoded"},
        {progressive.substr(0, progressive.rfind("\xFF\xC4")), "Premature end"},
        {jpeg.substr(0, jpeg.size() - 6).replace(jpeg.find("\xFF\xC0"), 2, "\xFF\xC9"), "Premature end"}, // arithmetic
        {png.substr(0, png.find("IDAT") - 4), "cannot be decoded"},
        {std::string(png).replace(png.find("IDAT") - 4, 1, 1, '\x7F'), "cut short"},
        {"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n\2\2\0\x08"s, "is not PNG, JPEG or WebP"}};
    for (const auto& [image, cause] : damaged) {
        EXPECT_THAT(warningsOf(image), testing::ElementsAre(HasSubstr(cause)));
    }
}

TEST_F(ImageFile, APictureReplacesNoOtherKindOfFile) {
    const Image image = Image::filled({1, 1}, {1, 2, 3, 4});
    EXPECT_THAT(failureOf([&] { savePng(image, write("model.glb", "glTF")); }), HasSubstr("model.glb: is not a PNG"));
    EXPECT_EQ(read("model.glb"), "glTF");
    for (const auto& path : {write("a.PNG", "cut short"), write("empty", ""), folder / "empty"}) {
        savePng(image, path);
        EXPECT_EQ(loadImage(path), image);
    }
}

#ifdef TWOFOLD_HAS_WEBP
TEST_F(ImageFile, WebpKeepsEveryPixel) {
    Image image = Image::filled({5, 3}, {1, 2, 3, 4});
    image.at(4, 0) = {250, 0, 9, 255};
    std::uint8_t* encoded = nullptr;
    const std::size_t size = WebPEncodeLosslessRGBA(&image.pixels.front().x, 5, 3, 5 * 4, &encoded);
    const std::unique_ptr<std::uint8_t, decltype(&WebPFree)> owner(encoded, WebPFree);
    EXPECT_EQ(decodeImage(std::as_bytes(std::span(encoded, size))), image);
}
#endif

TEST_F(ImageFile, AFailedSaveLeavesTheOldFile) {
    const auto path = write("a.png", "old");
    EXPECT_THROW(savePng(Image{}, path), Error);
    EXPECT_EQ(read("a.png"), "old");
    EXPECT_THAT(failureOf([&] { savePng(Image::filled({1, 1}, {}), folder / "no/a.png"); }),
                HasSubstr("no/a.png: cannot be written"));
}

TEST_F(ImageFile, BadImagesAreRefusedWithTheCause) {
    const auto failure = [&](const std::string& bytes) {
        return failureOf([&] { return loadImage(write("a.png", bytes)); });
    };
    const std::string png = bytesOf(encodePng(Image::filled({8, 8}, {1, 2, 3, 4})));
    EXPECT_THAT(failure("hello"), HasSubstr("a.png: the image is not PNG, JPEG or WebP"));
    EXPECT_THAT(failure(png.substr(0, 45)), HasSubstr("cannot be decoded"));
    EXPECT_THAT(failure(std::string(png).replace(16, 8, "\0\0\x30\0\0\0\x30\0"s)), HasSubstr("claims 12288 by 12288"));
    EXPECT_THAT(failure(std::string(png).replace(16, 4, "\0\1\0\0"s)), HasSubstr("outside the limits"));
}

TEST_F(ImageFile, AHalfMegabyteMayHoldManyPixels) {
    std::string png = bytesOf(encodePng(Image::filled({8, 8}, {}))).replace(16, 8, "\0\0\x20\0\0\0\x20\0"s);
    png.resize(520'224); // the least whose limit on pixels is more than 32 bits hold
    EXPECT_EQ(encodedImageSize(std::as_bytes(std::span(png))), glm::ivec2(8192));
}

TEST_F(ImageFile, RadianceIsLinearAndMustBeWhole) {
    // One row of eight pixels, each component a run: (128, 64, 32) / 256 * 2^3.
    const std::string hdr =
        "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n\2\2\0\x08\x88\x80\x88\x40\x88\x20\x88\x83"s;
    EXPECT_EQ(loadHdrImage(write("a.hdr", hdr)), HdrImage::filled({8, 1}, {4, 2, 1}));
    EXPECT_THROW(std::ignore = loadHdrImage(write("b.hdr", hdr.substr(0, hdr.size() - 4))), Error);
}

} // namespace
} // namespace twofold::test
