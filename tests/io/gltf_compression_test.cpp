#include "io/test_files.hpp"

#include <twofold/scene/mesh.hpp>

#ifdef TWOFOLD_HAS_DRACO
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#endif
#ifdef TWOFOLD_HAS_MESHOPT
#include <meshoptimizer.h>
#endif

namespace twofold::test {
namespace {

class GltfCompression : public FolderTest {
protected:
    /// It must be read, stay compressed through a save, and be refused once its data is damaged.
    void expectTriangle(TestFile file, const char* extension) const {
        file.json["extensionsUsed"] = file.json["extensionsRequired"] = {extension};
        const gltf::Asset asset = load(file);
        gltf::save(asset.model, asset, folder / "out.gltf");
        const gltf::Asset saved = gltf::load(folder / "out.gltf");
        for (const gltf::Asset* each : {&asset, &saved}) {
            EXPECT_THAT(each->model.nodes[0].mesh->primitives()[0].positions,
                        testing::UnorderedElementsAre(glm::vec3(0), glm::vec3(1, 0, 0), glm::vec3(0, 1, 0)));
        }
        EXPECT_EQ(saved.document.json("/meshes"), asset.document.json("/meshes"));
        EXPECT_EQ(saved.document.count("bufferViews"), asset.document.count("bufferViews"));

        file.buffer.assign(file.buffer.size(), 'x');
        EXPECT_THAT(failureOf([&] { return load(file); }),
                    testing::HasSubstr(extension + std::string(" cannot be decoded")));
    }
};

#ifdef TWOFOLD_HAS_MESHOPT
TEST_F(GltfCompression, Meshopt) {
    TestFile file = TestFile::triangle();
    std::vector<unsigned char> encoded(meshopt_encodeVertexBufferBound(3, 12));
    encoded.resize(meshopt_encodeVertexBuffer(encoded.data(), encoded.size(), file.buffer.data(), 3, 12));
    file.buffer.clear();
    file.json.erase("bufferViews");
    file.addView(bytesOf(encoded));
    Json compression = file.json["bufferViews"][0];
    compression.update({{"mode", "ATTRIBUTES"}, {"byteStride", 12}, {"count", 3}});
    file.json["bufferViews"][0] = {
        {"buffer", 1}, {"byteLength", 36}, {"extensions", {{"EXT_meshopt_compression", compression}}}};
    file.json["buffers"][1] = {{"byteLength", 36}, {"extensions", {{"EXT_meshopt_compression", {{"fallback", true}}}}}};
    expectTriangle(file, "EXT_meshopt_compression");

    file.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"]["filter"] = "QUATERNION";
    EXPECT_THAT(failureOf([&] { return load(file); }), testing::HasSubstr("byteStride is 12"));
}

TEST_F(GltfCompression, MeshoptsSuccessorOpensAsFarAsTheLibraryDecodesIt) {
    constexpr const char* name = "KHR_meshopt_compression";
    TestFile file = TestFile::triangle();
    std::vector<unsigned char> encoded(meshopt_encodeVertexBufferBound(3, 12));
    encoded.resize(meshopt_encodeVertexBuffer(encoded.data(), encoded.size(), file.buffer.data(), 3, 12));
    const std::size_t view = file.addView(bytesOf(encoded));
    Json compression = file.json["bufferViews"][view];
    compression.update({{"mode", "ATTRIBUTES"}, {"byteStride", 12}, {"count", 3}});
    file.json["bufferViews"].erase(view);
    file.json["bufferViews"][0]["extensions"][name] = compression;
    const auto withoutFallback = [&] {
        TestFile bare = file;
        bare.json["bufferViews"][0]["buffer"] = 1;
        bare.json["buffers"][1] = {{"byteLength", 36}, {"extensions", {{name, {{"fallback", true}}}}}};
        return bare;
    };
    expectTriangle(withoutFallback(), name);

#if MESHOPTIMIZER_VERSION < 230
    file.buffer[compression["byteOffset"].get<std::size_t>()] = '\xA1';
    EXPECT_EQ(load(file).model.nodes[0].mesh->primitives()[0].positions[1], glm::vec3(1, 0, 0));
    EXPECT_THAT(failureOf([&] { return load(withoutFallback()); }), testing::HasSubstr("needs meshoptimizer 0.23"));
    file.json["bufferViews"][0]["extensions"][name]["filter"] = "COLOR";
    EXPECT_THAT(failureOf([&] { return load(withoutFallback()); }), testing::HasSubstr("needs meshoptimizer 0.25"));
#endif
}
#endif

#ifdef TWOFOLD_HAS_DRACO
TEST_F(GltfCompression, Draco) {
    TestFile file = TestFile::triangle();
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), file.buffer.data(), &file.buffer[12],
                                      &file.buffer[24]);
    draco::EncoderBuffer encoded;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());
    file.json["accessors"][0].erase("bufferView");
    file.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", file.addView({encoded.data(), encoded.size()})}, {"attributes", {{"POSITION", position}}}};
    expectTriangle(file, "KHR_draco_mesh_compression");

    // Headers of each encoding that claim about 2^28 points.
    using namespace std::string_literals;
    const std::string many = "\xFF\xFF\xFF\x7F";
    const std::vector headers{"\2\2\1\1\0\0\0"s + many + many, "\2\2\1\0\0\0\1"s + many, "\2\3\0\0\0\0"s + many};
    for (const std::string& header : headers) {
        file.primitive()["extensions"]["KHR_draco_mesh_compression"]["bufferView"] = file.addView("DRACO" + header);
        EXPECT_THAT(failureOf([&] { return load(file); }), testing::HasSubstr("takes the decoded data past"));
    }
}
#endif

} // namespace
} // namespace twofold::test
