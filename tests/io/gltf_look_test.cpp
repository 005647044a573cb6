#include "io/test_files.hpp"

#include <twofold/io/gltf_collapse.hpp>
#include <twofold/io/image_file.hpp>
#include <twofold/scene/history.hpp>
#include <twofold/scene/look.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/mesh.hpp>
#include <twofold/scene/texture.hpp>

namespace twofold::test {
namespace {

struct StoredLook : FolderTest {
    static TestFile withExtras(const char* extras) {
        TestFile file = TestFile::triangle();
        file.json["scenes"][0]["extras"] = Json::parse(extras);
        return file;
    }

    void open(const TestFile& file) {
        asset = load(file);
        placed = scene.place(asset.model);
    }

    Json saved(const char* pointer = "/scenes/0/extras") {
        warnings = gltf::save(scene, asset, placed, folder / "out.glb").warnings;
        const std::string text = gltf::Document::open(folder / "out.glb").json(pointer);
        return text.empty() ? Json() : Json::parse(text);
    }

    /// A Radiance image of one row, whose pixels are (1, 0.5, 0.25).
    static std::string flatHdr(int width) {
        std::string bytes = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X " + std::to_string(width) + "\n";
        for (int x = 0; x < width; ++x) {
            bytes += "\x80\x40\x20\x81";
        }
        return bytes;
    }

    Scene scene;
    gltf::Asset asset;
    Placement placed;
    std::vector<std::string> warnings;
};

TEST_F(StoredLook, IsWrittenOnlyOnceEditedAndBesideOtherExtras) {
    open(withExtras(R"({"level": 3})"));
    EXPECT_EQ(scene.look(), nullptr);
    History history(scene);
    history.edit("Look", [&] {
        scene.setLook(makeLook({.environment = EnvironmentKind::Sky, .exposure = 2, .bloom = {.strength = 0.5F}}));
    });
    EXPECT_TRUE(history.isModified());
    EXPECT_EQ(saved(), Json::parse(R"({"level": 3, "twofold": {"version": 1,
                                       "look": {"environment": "sky", "exposure": 2, "bloomStrength": 0.5}}})"));
    history.undo();
    EXPECT_EQ(saved(), Json::parse(R"({"level": 3})"));
}

TEST_F(StoredLook, ABadSettingGetsAWarningAndTheOthersAreRead) {
    const TestFile file = withExtras(R"({"twofold": {"version": 1, "look": {"exposure": -1, "toneMapping": "film",
        "shadows": 7, "environmentImage": {"uri": "../sky.hdr"}, "fogColor": [1, 0, 0], "later": 1}}})");
    open(file);
    EXPECT_EQ(asset.warnings.size(), 4U);
    EXPECT_THAT(asset.warnings, testing::Contains(testing::HasSubstr("scenes[0].extras.twofold.look.exposure")));
    EXPECT_EQ(scene.look()->exposure, 1);
    EXPECT_EQ(scene.look()->fog.color, glm::vec3(1, 0, 0));
    EXPECT_EQ(saved(), file.json["scenes"][0]["extras"]);
    scene.setLook(makeLook());
    EXPECT_EQ(saved("/scenes/0/extras/twofold/look"), Json::parse(R"({"later": 1})"));
}

TEST_F(StoredLook, OneOfAnotherVersionIsIgnoredAndKept) {
    for (const char* extras : {R"({"twofold": {"version": 2, "look": {"exposure": 5}}})", R"({"twofold": [1]})"}) {
        scene.clear();
        open(withExtras(extras));
        EXPECT_THAT(asset.warnings, testing::ElementsAre(testing::HasSubstr("version 1")));
        EXPECT_EQ(scene.look(), nullptr);
        EXPECT_EQ(saved(), Json::parse(extras));
    }
}

TEST_F(StoredLook, ExtrasThatAreNoObjectAreKept) {
    open(withExtras(R"("a note")"));
    scene.setLook(makeLook());
    EXPECT_EQ(saved(), "a note");
    EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("without its look")));
}

TEST_F(StoredLook, AModelThatIsAddedLaterLeavesItAlone) {
    open(TestFile::triangle());
    scene.place(load(withExtras(R"({"twofold": {"version": 1, "look": {"exposure": 5}}})")).model);
    EXPECT_EQ(scene.look(), nullptr);
}

TEST_F(StoredLook, ItsImageSurvivesAnotherFolderAndACollapse) {
    std::filesystem::create_directory(folder / "far");
    for (const int width : {1, 2, 3, 4096}) { // each padding of base 64, and one that is scaled down
        const std::filesystem::path image = write("sky.hdr", flatHdr(width));
        scene.add();
        scene.setLook(
            makeLook({.environment = EnvironmentKind::Panorama, .environmentImage = loadEnvironmentImage(image)}));
        std::filesystem::remove(image);
        gltf::save(scene, folder / "far/out.gltf");
        gltf::collapse(folder / "far/out.gltf", folder / "flat.glb");
        const gltf::Asset again = gltf::load(folder / "flat.glb");
        const EnvironmentImage& read = *again.model.look->environmentImage;
        EXPECT_EQ(read.encoded.name, "sky.hdr");
        EXPECT_EQ(read.encoded.bytes, scene.look()->environmentImage->encoded.bytes);
        EXPECT_EQ(read.pixels, HdrImage::filled({std::min(width, 2048), 1}, {1, 0.5F, 0.25F}));
    }
}

TEST_F(StoredLook, ALoadedTextureIsSavedWithItsOwnBytesUntilItIsEdited) {
    const std::string png = bytesOf(encodePng(Image::filled({2, 2}, {9, 8, 7, 255}))) + "a trailer";
    open(TestFile::triangle());
    const std::shared_ptr<Texture> texture = loadTexture(write("wood.png", png));
    placed.roots[0].setMaterial(makeMaterial({.baseColorMap = {texture}}));
    gltf::save(scene, asset, placed, folder / "own.gltf");
    EXPECT_EQ(read("own.png"), png);
    texture->setImage(Image::filled({1, 1}, {1, 2, 3, 255}));
    gltf::save(scene, asset, placed, folder / "edited.gltf");
    EXPECT_EQ(loadImage(folder / "edited.png"), texture->image());
}

TEST_F(StoredLook, AMeshInOtherMaterialsSharesItsVerticesAndKeepsItsExtras) {
    TestFile file = TestFile::triangle();
    file.primitive()["extras"] = {{"id", 7}};
    open(file);
    const std::shared_ptr<Mesh> mesh = placed.roots[0].mesh();
    Primitive primitive = mesh->primitives()[0];
    primitive.material = makeMaterial({.name = "Red"});
    placed.roots[0].setMesh(std::make_shared<Mesh>(std::vector{primitive}, mesh->name(), mesh->source()));
    EXPECT_EQ(saved("/meshes").back()["primitives"],
              Json::parse(R"([{"attributes": {"POSITION": 0}, "extras": {"id": 7}, "material": 0}])"));
    EXPECT_EQ(saved("/accessors").size(), 1U);
}

} // namespace
} // namespace twofold::test
