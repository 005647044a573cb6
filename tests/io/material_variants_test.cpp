#include "io/test_files.hpp"

#include <twofold/io/image_file.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/mesh.hpp>
#include <twofold/scene/variants.hpp>

namespace twofold::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class MaterialVariants : public FolderTest {
protected:
    /// A shoe of two primitives: "red" changes both, and "blue" only the second.
    static TestFile shoe() {
        TestFile file = TestFile::triangle();
        file.json["images"][0] = {{"bufferView", file.addView(bytesOf(encodePng(Image::filled({1, 1}, {9, 9, 9, 9}))))},
                                  {"mimeType", "image/png"}};
        return file.merge(R"({"extensionsUsed": ["KHR_materials_variants"], "textures": [{"source": 0}],
            "extensions": {"KHR_materials_variants": {"variants": [{"name": "red"}, {"name": "blue"}]}},
            "materials": [{"name": "w"}, {"name": "r"}, {"name": "b", "normalTexture": {"index": 0}}],
            "meshes": [{"primitives": [
                {"attributes": {"POSITION": 0}, "material": 0, "extensions": {"KHR_materials_variants":
                    {"mappings": [{"material": 1, "variants": [0]}]}}},
                {"attributes": {"POSITION": 0}, "material": 0, "extensions": {"KHR_materials_variants":
                    {"mappings": [{"material": 2, "variants": [1]}, {"material": 1, "variants": [0]}]}}}]}]})");
    }

    /// For each batch, its materials' names and its number of nodes.
    [[nodiscard]] std::vector<std::string> drawn() const {
        std::vector<std::string> batches;
        for (const DrawGroup& group : scene.drawList().groups) {
            std::string names;
            for (const Primitive& primitive : group.mesh->primitives()) {
                names += primitive.material->name;
            }
            batches.push_back(names + std::to_string(group.slots.size()));
        }
        return batches;
    }

    const gltf::Asset asset = load(shoe());
    Scene scene;
    const Placement first = scene.place(asset.model);
};

TEST_F(MaterialVariants, SwitchOneCopyAndBack) {
    EXPECT_THAT(asset.warnings, testing::IsEmpty());
    const Placement second = scene.place(asset.model);
    showVariant(second, asset.model, "red");
    EXPECT_THAT(drawn(), ElementsAre("ww1", "rr1"));
    showVariant(first, asset.model.variants.at(0));
    EXPECT_THAT(drawn(), ElementsAre("rr2"));
    showVariant(first, asset.model, "blue");
    EXPECT_THAT(drawn(), ElementsAre("wb1", "rr1"));
    EXPECT_TRUE(scene.drawList().groups[0].mesh->primitives()[1].material->normalMap.texture);

    const std::weak_ptr<Mesh> duplicate = scene.drawList().groups[0].mesh;
    resetVariant(first);
    resetVariant(second);
    EXPECT_THAT(drawn(), ElementsAre("ww2"));
    EXPECT_TRUE(duplicate.expired());
    EXPECT_EQ(failureOf([&] { showVariant(first, asset.model, "green"); }),
              R"(the model has no variant "green"; it has "red", "blue")");
}

TEST_F(MaterialVariants, LeaveTheSavedFileAlone) {
    gltf::save(scene, asset, first, folder / "before.glb");
    showVariant(first, asset.model, "red");
    gltf::save(scene, asset, first, folder / "after.glb");
    EXPECT_EQ(read("after.glb"), read("before.glb"));
    EXPECT_EQ(Json::parse(gltf::load(folder / "after.glb").document.json(""))["meshes"], shoe().json["meshes"]);
}

TEST_F(MaterialVariants, FollowAnEditedOrReplacedMesh) {
    showVariant(first, asset.model, "red");
    const std::shared_ptr<Mesh> mesh = first.nodes[0].mesh();
    mesh->setPrimitives({mesh->primitives()[0]});
    EXPECT_THAT(drawn(), ElementsAre("r1"));
    first.nodes[0].setMesh(std::make_shared<Mesh>(*mesh));
    EXPECT_THAT(drawn(), ElementsAre("w1"));
}

TEST_F(MaterialVariants, ABadMappingIsRefusedWithItsPlace) {
    TestFile file = shoe();
    file.primitive()["extensions"]["KHR_materials_variants"]["mappings"][0]["variants"][0] = 2;
    EXPECT_THAT(failureOf([&] { load(file); }), HasSubstr("KHR_materials_variants.mappings[0].variants[0]"));
}

} // namespace
} // namespace twofold::test
