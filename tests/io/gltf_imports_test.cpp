// A scene that is assembled from several files is saved as one, which holds identical data once.

#include "io/test_files.hpp"

#include <twofold/io/gltf_imports.hpp>
#include <twofold/io/image_file.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/mesh.hpp>
#include <twofold/scene/shapes.hpp>
#include <twofold/scene/texture.hpp>

#ifdef TWOFOLD_HAS_WEBP
#include <webp/encode.h>
#endif

#include <map>

namespace twofold::test {
namespace {

class GltfImports : public FolderTest {
protected:
    static std::string pngOf(int red) { return bytesOf(encodePng(Image::filled({1, 1}, {red, 0, 0, 255}))); }

    /// A triangle of this width, with a texture of this colour.
    static TestFile piece(const std::string& name, float width, int red) {
        TestFile file = TestFile::triangle();
        file.buffer = bytesOf(std::vector<float>{0, 0, 0, width, 0, 0, 0, 1, 0});
        file.json["accessors"][0]["max"][0] = width;
        file.json["nodes"][0]["name"] = name;
        file.primitive()["attributes"]["TEXCOORD_0"] = file.addFloats({0, 0, 1, 0, 0, 1}, "VEC2", 3);
        file.primitive()["material"] = 0;
        file.json["images"][0] = {{"bufferView", file.addView(pngOf(red))}, {"mimeType", "image/png"}};
        return file.merge(R"({"textures": [{"source": 0, "sampler": 0}], "samplers": [{"magFilter": 9728}],
                              "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]})");
    }

    Placement add(const TestFile& file) { return scene.instantiate(imports.add(load(file)).model); }

    void saveAndRead() {
        result = gltf::save(scene, base, placed, imports, out);
        saved = gltf::load(out);
        json = Json::parse(saved.document.json(""));
    }

    void open(gltf::Asset asset) {
        base = std::move(asset);
        scene = Scene();
        imports = {};
        placed = scene.place(base.model);
    }

    [[nodiscard]] std::size_t savedIndex(const std::string& name) const {
        const auto& nodes = saved.model.nodes;
        return static_cast<std::size_t>(std::ranges::find(nodes, name, &ModelNode::name) - nodes.begin());
    }
    [[nodiscard]] const Json& element(const char* list, const Json& index) const {
        return json.at(list).at(index.get<std::size_t>());
    }
    /// The width and the colour that a piece has in the saved file.
    [[nodiscard]] std::pair<float, int> savedPiece(const std::string& name) const {
        const Primitive& primitive = saved.model.nodes.at(savedIndex(name)).mesh->primitives()[0];
        return {primitive.positions.at(1).x, primitive.material->baseColorMap.texture->image().at(0, 0).r};
    }

    const std::filesystem::path out = folder / "out.glb";
    Scene scene;
    gltf::Asset base;
    Placement placed;
    gltf::Imports imports;
    gltf::SaveResult result;
    gltf::Asset saved;
    Json json;
};

TEST_F(GltfImports, APieceAndAnAtlasAreStoredOnceThroughReopening) {
    for (int round = 0; round < 2; ++round) {
        for (int i = 0; i < 6; ++i) {
            add(piece("piece " + std::to_string(i % 3), static_cast<float>(1 + (i % 3)), 70));
        }
        EXPECT_EQ(imports.assets().size(), 3U);
        saveAndRead();
        for (const auto& [list, count] : std::map<std::string, std::size_t>{
                 {"meshes", 3}, {"accessors", 4}, {"materials", 1}, {"textures", 1}, {"samplers", 1}, {"images", 1}}) {
            EXPECT_EQ(json[list].size(), count) << list << " in round " << round;
        }
        const std::size_t paddedImage = (pngOf(70).size() + 3) / 4 * 4;
        EXPECT_EQ(json["buffers"][0]["byteLength"], (3 * 36) + 24 + paddedImage);
        EXPECT_EQ(savedPiece("piece 2"), std::pair(3.0F, 70));
        open(saved);
    }
    EXPECT_EQ(scene.size(), 24U);
}

TEST_F(GltfImports, PiecesShareATextureInMemoryAndAnEditedOneIsNotReused) {
    const auto materialOf = [](const Placement& each) { return each.nodes[0].mesh()->primitives()[0].material; };
    const std::shared_ptr<Material> first = materialOf(add(piece("a", 1, 70)));
    EXPECT_EQ(materialOf(add(piece("b", 2, 70)))->baseColorMap.texture, first->baseColorMap.texture);
    first->roughness = 0.25F;
    EXPECT_EQ(materialOf(add(piece("a", 1, 70)))->roughness, 1);
    saveAndRead();
    EXPECT_EQ(json["materials"].size(), 2U);
    EXPECT_EQ(json["accessors"].size(), 3U);
}

TEST_F(GltfImports, FilesThatDifferOnlyInTheirImagesStayApartEvenOnceDeleted) {
    TestFile file = piece("a", 1, 0);
    file.json["images"][0] = {{"uri", "albedo.png"}};
    for (const int red : {10, 20, 30}) {
        write(std::to_string(red) + "/albedo.png", pngOf(red));
        gltf::Asset asset = gltf::load(write(std::to_string(red) + "/a.glb", file.glb()));
        if (red == 10) {
            open(std::move(asset));
        } else {
            scene.place(imports.add(std::move(asset)).model).nodes[0].setName(std::to_string(red));
        }
    }
    std::filesystem::remove_all(folder / "30");
    gltf::save(scene, base, placed, imports, folder / "out.gltf");
    saved = gltf::load(folder / "out.gltf");
    EXPECT_EQ(savedPiece("a").second, 10);
    EXPECT_EQ(savedPiece("20").second, 20);
    EXPECT_EQ(savedPiece("30").second, 30);
}

TEST_F(GltfImports, WhatIsNotUnderstoodFollowsItsOwnerWithItsTextures) {
    open(load(piece("base", 1, 10)));
    TestFile file = piece("felt", 2, 10);
    file.json["images"][1] = {{"bufferView", file.addView("not decoded")}, {"mimeType", "image/ktx2"}, {"name", "nap"}};
    file.merge(R"({"asset": {"copyright": "Its maker"}, "extensionsUsed": ["ACME_felt", "KHR_texture_basisu"],
                   "extensionsRequired": ["KHR_texture_basisu"]})");
    file.json["textures"][1]["extensions"]["KHR_texture_basisu"]["source"] = 1;
    file.json["materials"][0]["extensions"]["ACME_felt"] = {{"layers", {{{"nap", {{"index", 1}}}}}}, {"index", 0}};
    file.json["materials"][0]["extras"] = {{"myTexture", {{"index", 1}}}};
    file.json["meshes"][0]["extras"] = "mesh";
    file.json["nodes"][0].update({{"extras", "node"}, {"translation", {0.1, 0, 0}}});
    add(piece("other", 3, 20));
    add(file);
    saveAndRead();

    const Json& node = json["nodes"][savedIndex("felt")];
    EXPECT_EQ(node["extras"], "node");
    EXPECT_EQ(node["translation"][0], 0.1);
    const Json& mesh = element("meshes", node["mesh"]);
    EXPECT_EQ(mesh["extras"], "mesh");
    const Json& material = element("materials", mesh["primitives"][0]["material"]);
    EXPECT_EQ(material["extras"], file.json["materials"][0]["extras"]);
    EXPECT_EQ(material["extensions"]["ACME_felt"]["index"], 0);
    const Json& texture = element("textures", material["extensions"]["ACME_felt"]["layers"][0]["nap"]["index"]);
    const Json& image = element("images", texture["extensions"]["KHR_texture_basisu"]["source"]);
    EXPECT_EQ(image["name"], "nap");
    EXPECT_EQ(element("bufferViews", image["bufferView"])["byteLength"], 11);
    EXPECT_EQ(json["images"].size(), 3U);
    EXPECT_EQ(json["extensionsUsed"], file.json["extensionsUsed"]);
    EXPECT_EQ(json["extensionsRequired"], file.json["extensionsRequired"]);
    EXPECT_EQ(json["asset"]["copyright"], "Its maker");
    EXPECT_THAT(result.warnings, testing::IsEmpty());
}

#ifdef TWOFOLD_HAS_WEBP
TEST_F(GltfImports, AWebpImageKeepsItsBytesAndItsExtensionAlsoInACopiedMaterial) {
    const std::array<std::uint8_t, 4> pixel{20, 0, 0, 255};
    std::uint8_t* encoded = nullptr;
    const std::size_t size = WebPEncodeLosslessRGBA(pixel.data(), 1, 1, 4, &encoded);
    const std::unique_ptr<std::uint8_t, decltype(&WebPFree)> owner(encoded, WebPFree);
    const std::string webp(encoded, encoded + size);
    TestFile file = piece("webp", 2, 0);
    file.json["images"][0] = {{"bufferView", file.addView(webp)}, {"mimeType", "image/webp"}};
    file.merge(R"({"extensionsUsed": ["EXT_texture_webp"], "extensionsRequired": ["EXT_texture_webp"],
                   "textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}]})");
    open(load(piece("base", 1, 10)));
    const Node node = add(file).nodes[0];
    const Material& material = *node.mesh()->primitives()[0].material;
    scene.add({.name = "copy", .mesh = node.mesh(), .material = makeMaterial({.baseColorMap = material.baseColorMap})});
    saveAndRead();
    EXPECT_EQ(savedPiece("base").second, 10);
    EXPECT_EQ(savedPiece("webp").second, 20);
    EXPECT_EQ(savedPiece("copy").second, 20);
    ASSERT_EQ(json["images"].size(), 2U);
    EXPECT_EQ(bytesOf(saved.document.image(1)), webp);
    EXPECT_EQ(json["extensionsRequired"], file.json["extensionsRequired"]);
    for (const Json& texture : json["textures"]) {
        EXPECT_EQ(texture.value("source", 0), 0) << "only the extension may name a WebP image";
    }
}
#endif

TEST_F(GltfImports, PiecesInMapCoordinatesKeepEveryDigit) {
    const auto pieceAt = [](const std::string& name, double east) {
        TestFile file = piece(name, 1, 10);
        file.json["nodes"][0]["translation"] = {east, 40.02, -6203400.13};
        return file;
    };
    base = load(pieceAt("base", 451200.11));
    scene.fitOrigin(base.model);
    placed = scene.place(base.model);
    scene.place(imports.add(load(pieceAt("placed", 451203.37))).model);
    scene.reparent(scene.place(imports.add(load(pieceAt("grouped", 451207.59))).model).nodes[0], scene.add());
    saveAndRead();
    const std::vector<glm::dmat4> worlds = saved.model.worldMatrices();
    for (const auto& [name, east] : {std::pair{"base", 451200.11}, {"placed", 451203.37}, {"grouped", 451207.59}}) {
        EXPECT_LT(glm::distance(glm::dvec3(worlds.at(savedIndex(name))[3]), {east, 40.02, -6203400.13}), 1e-6) << name;
    }
}

TEST_F(GltfImports, ClipsCamerasLightsAndVariantsKeepTheirTargets) {
    for (const int number : {1, 2}) {
        const std::string name = std::to_string(number);
        TestFile file = piece(name, 1, number);
        file.merge(R"({"extensionsUsed": ["KHR_lights_punctual", "KHR_materials_variants", "KHR_animation_pointer"]})");
        file.json["nodes"][0].update({{"camera", 0}, {"extensions", {{"KHR_lights_punctual", {{"light", 0}}}}}});
        file.json["cameras"][0] = {{"type", "perspective"}, {"perspective", {{"yfov", number}, {"znear", 1}}}};
        file.json["extensions"]["KHR_lights_punctual"]["lights"][0] = {{"type", "point"}, {"name", name}};
        file.json["extensions"]["KHR_materials_variants"]["variants"] = {{{"name", name}}, {{"name", "worn"}}};
        file.json["materials"][1] = {{"name", "worn " + name}};
        file.primitive()["extensions"]["KHR_materials_variants"]["mappings"][0] = {{"material", 1}, {"variants", {1}}};
        file.animate({{"node", 0}, {"path", "scale"}}, {1, 1, 1, 2, 2, 2}, "VEC3");
        file.animate({{"path", "pointer"},
                      {"extensions", {{"KHR_animation_pointer", {{"pointer", "/materials/0/emissiveFactor"}}}}}},
                     {0, 0, 0, 1, 1, 1}, "VEC3");
        file.json["animations"][0]["extras"] = name;
        add(file);
    }
    saveAndRead();
    const std::size_t index = savedIndex("2");
    const ModelNode& node = saved.model.nodes.at(index);
    EXPECT_EQ(node.camera.value_or(Lens{}).viewAngle, 2);
    const auto light = json["nodes"][index]["extensions"]["KHR_lights_punctual"]["light"].get<std::size_t>();
    EXPECT_EQ(json["extensions"]["KHR_lights_punctual"]["lights"][light]["name"], "2");
    EXPECT_EQ(json["animations"][1]["extras"], "2");
    EXPECT_EQ(saved.model.clips.at(1).channels.at(0).target, index);
    EXPECT_EQ(saved.model.clips.at(1).pointers.at(0).material, node.mesh->primitives()[0].material);
    ASSERT_EQ(saved.model.variants.size(), 1U);
    EXPECT_EQ(saved.model.variants[0].name, "worn");
    EXPECT_EQ(saved.model.variants[0].changes.at(1).mesh, node.mesh);
    EXPECT_EQ(saved.model.variants[0].changes.at(1).material->name, "worn 2");
}

TEST_F(GltfImports, WhatWasRemovedLeavesNothingEvenInASharedView) {
    TestFile file = TestFile::triangle();
    file.buffer += bytesOf(std::vector<float>{0, 0, 0, 5, 0, 0, 0, 1, 0});
    file.json["buffers"][0]["byteLength"] = file.json["bufferViews"][0]["byteLength"] = 72;
    file.json["accessors"].push_back(file.json["accessors"][0]);
    file.json["accessors"][1].update({{"byteOffset", 36}, {"max", {5, 1, 0}}});
    file.merge(R"({"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]},
                              {"primitives": [{"attributes": {"POSITION": 1}}]}],
                   "materials": [{"extensions": {"ACME_felt": {}}}], "extensionsUsed": ["ACME_felt"],
                   "nodes": [{"mesh": 0}, {"mesh": 1, "name": "kept"}], "scenes": [{"nodes": [0, 1]}]})");
    scene.remove(add(piece("gone", 1, 10)).root);
    scene.remove(add(file).nodes[0]);
    saveAndRead();
    EXPECT_EQ(json["buffers"][0]["byteLength"], 36);
    EXPECT_EQ(saved.model.nodes.at(savedIndex("kept")).mesh->primitives()[0].positions.at(1).x, 5);
    for (const char* list : {"materials", "images", "textures", "samplers", "extensionsUsed"}) {
        EXPECT_FALSE(json.contains(list)) << list;
    }
}

TEST_F(GltfImports, APartOfAnInterleavedViewHoldsWholeStrides) {
    TestFile file = TestFile::triangle();
    file.buffer = bytesOf(std::vector<float>{9, 9, 9, 9, 9, 9, 0, 0, 0, 9, 9, 4, 0, 0, 9, 9, 0, 1, 0, 9});
    file.json["buffers"][0]["byteLength"] = file.json["bufferViews"][0]["byteLength"] = 80;
    file.json["bufferViews"][0]["byteStride"] = 20;
    file.json["accessors"][0].update({{"byteOffset", 24}, {"max", {4, 1, 0}}});
    add(file).nodes[0].setName("kept");
    saveAndRead();
    EXPECT_EQ(json["bufferViews"][0]["byteLength"], 60);
    EXPECT_EQ(json["accessors"][0]["byteOffset"], 4);
    EXPECT_EQ(saved.model.nodes.at(savedIndex("kept")).mesh->primitives()[0].positions.at(1).x, 4);
}

TEST_F(GltfImports, AnUnknownExtensionOutsideMaterialsIsKeptWithAWarning) {
    add(TestFile::triangle().merge(R"({"extensionsUsed": ["ACME_sound"], "extensions": {"ACME_sound": {"all": [1]}},
                                       "nodes": [{"name": "bell", "extensions": {"ACME_sound": {"one": 0}}}]})"));
    saveAndRead();
    EXPECT_EQ(json["extensions"]["ACME_sound"]["all"][0], 1);
    EXPECT_EQ(json["nodes"][savedIndex("bell")]["extensions"]["ACME_sound"]["one"], 0);
    EXPECT_THAT(result.warnings, testing::ElementsAre(testing::HasSubstr("ACME_sound is kept as in.glb has it")));
}

TEST_F(GltfImports, EqualShapesShareTheirVerticesButNotTheirMaterials) {
    scene.add({.mesh = shapes::cube(), .material = makeMaterial({.name = "Cube"})});
    saveAndRead();
    const Json one = json;
    scene.add({.mesh = shapes::cube(), .material = makeMaterial({.name = "Cube"})});
    saveAndRead();
    EXPECT_EQ(json["buffers"], one["buffers"]);
    EXPECT_EQ(json["materials"].size(), 2U);
}

} // namespace
} // namespace twofold::test
