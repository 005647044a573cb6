#include "io/test_files.hpp"

#include <twofold/io/image_file.hpp>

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
    savePng(image, folder / "mislabelled.jpg");
    EXPECT_EQ(loadImage(folder / "mislabelled.jpg"), image);
    EXPECT_EQ(listing(), std::set{"mislabelled.jpg"s});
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

TEST_F(ImageFile, RadianceIsLinearAndMustBeWhole) {
    // One row of eight pixels, each component a run: (128, 64, 32) / 256 * 2^3.
    const std::string hdr =
        "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n\2\2\0\x08\x88\x80\x88\x40\x88\x20\x88\x83"s;
    EXPECT_EQ(loadHdrImage(write("a.hdr", hdr)), HdrImage::filled({8, 1}, {4, 2, 1}));
    EXPECT_THROW(std::ignore = loadHdrImage(write("b.hdr", hdr.substr(0, hdr.size() - 4))), Error);
}

} // namespace
} // namespace twofold::test
