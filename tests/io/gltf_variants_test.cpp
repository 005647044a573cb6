#include "io/test_files.hpp"

#include <twofold/io/gltf_collapse.hpp>
#include <twofold/scene/mesh.hpp>

#include <locale>

namespace twofold::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using namespace std::string_literals;

class GltfVariants : public FolderTest {
protected:
    static std::string withUri(const std::string& uri) {
        TestFile file = TestFile::triangle();
        file.json["buffers"][0]["uri"] = uri;
        return file.json.dump();
    }

    void expectTriangle(const std::string& bytes, const gltf::LoadOptions& options = {}) const {
        const gltf::Asset asset = gltf::load(write("model/file.any", bytes), options);
        EXPECT_THAT(asset.model.nodes.at(0).mesh->primitives()[0].positions,
                    ElementsAre(glm::vec3(0), glm::vec3(1, 0, 0), glm::vec3(0, 1, 0)));
    }

    [[nodiscard]] std::string failure(const std::string& bytes) const {
        return failureOf([&] { return gltf::load(write("model/a", bytes)); });
    }

    const std::string vertices = TestFile::triangle().buffer;
};

TEST_F(GltfVariants, TextMayHaveAnyEncoding) {
    const std::u16string text =
        u"\uFEFF{\"asset\": {\"version\": \"2.0\"},\r\n\"nodes\": [{\"name\": \"é❤😀\\u0041\"}]}";
    const std::string little = bytesOf(std::vector(text.begin(), text.end()));
    std::string big = little;
    for (std::size_t i = 0; i < big.size(); i += 2) {
        std::swap(big[i], big[i + 1]);
    }
    const std::string utf8 = "\xEF\xBB\xBF"s + R"({"asset": {"version": "2.0"}, "nodes": [{"name": "é❤😀A"}]})";
    for (const std::string& bytes : {little, big, little.substr(2), big.substr(2), utf8}) {
        EXPECT_EQ(gltf::load(write("a.gltf", bytes)).model.nodes.at(0).name, "é❤😀A");
    }
}

TEST_F(GltfVariants, TextThatIsNotUnicodeIsMended) {
    const auto named = [&](const std::string& name) {
        return gltf::load(write("a.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"name": ")" + name + "\"}]}"));
    };
    const gltf::Asset latin = named("T\xFCr \x80\x93\x9F é \xE9");
    EXPECT_EQ(latin.model.nodes.at(0).name, "Tür €“Ÿ é é");
    EXPECT_THAT(latin.warnings, ElementsAre(HasSubstr("read as Windows-1252")));
    EXPECT_EQ(named(R"(\ud83d \ude00 \ud83d\ude00 \\ud83d \ud83d)").model.nodes.at(0).name,
              "\uFFFD \uFFFD 😀 \\ud83d \uFFFD");
}

TEST_F(GltfVariants, ANullPropertyIsAbsentUnlessItIsSomeoneElses) {
    TestFile file = TestFile::triangle();
    Json node = Json::parse(R"({"mesh": 0, "extras": {"a": null}, "extensions": {"ACME_x": {"b": null}}})");
    file.json["nodes"][0] = node;
    for (const char* pointer : {"/skins", "/nodes/0/name", "/nodes/0/children", "/bufferViews/0/byteStride",
                                "/meshes/0/primitives/0/material", "/buffers/0/uri"}) {
        file.json[Json::json_pointer(pointer)] = nullptr;
    }
    expectTriangle(file.glb());
    const gltf::Asset asset = load(file);
    EXPECT_THAT(asset.warnings, ElementsAre(HasSubstr("read as absent (6 in all)")));
    gltf::save(asset.model, asset, folder / "out.gltf");
    EXPECT_EQ(Json::parse(read("out.gltf"))["nodes"][0], node);
    EXPECT_THAT(gltf::load(folder / "out.gltf").warnings, testing::IsEmpty());
}

TEST_F(GltfVariants, TheHostsLocaleChangesNothing) {
    struct Commas : std::numpunct<char> {
        [[nodiscard]] char do_decimal_point() const override { return ','; }
        [[nodiscard]] char do_thousands_sep() const override { return '.'; }
        [[nodiscard]] std::string do_grouping() const override { return "\3"; }
    };
    // The last number takes the file through the slower parser too.
    const auto in = write("in.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"translation": [1234.5, 0.25, 0],
                                         "extras": [1234.5, 100000000000000000000]}]})");
    gltf::collapse(in, folder / "plain.gltf");
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Commas));
    std::setlocale(LC_NUMERIC, "de_DE.UTF-8"); // where the system has it
    gltf::collapse(in, folder / "commas.gltf");
    std::locale::global(before);
    EXPECT_THAT(read("plain.gltf"), HasSubstr("[1234.5,0.25,0]"));
    EXPECT_EQ(read("commas.gltf"), read("plain.gltf"));
}

TEST_F(GltfVariants, AFileNeedsNoSceneNoBufferAndOnlyOneKey) {
    const gltf::Asset bare =
        gltf::load(write("A.GLB", R"({"asset": {"version": "2.1"}, "nodes": [{}, {"children": [0]}]})"));
    EXPECT_THAT(bare.model.roots(), ElementsAre(1));

    TestFile file;
    file.merge(R"({"nodes": [{"children": [1]}, {"name": "a", "translation": [1, 0, 0]}, {"name": "b"}],
                   "scenes": [{"nodes": [0]}, {"nodes": [2]}, {}]})");
    file.animate({{"node", 0}, {"path", "translation"}}, {0, 2, 0, 9, 9, 9}, "VEC3");
    file.json["accessors"][0]["count"] = file.json["accessors"][1]["count"] = 1;
    gltf::collapse(write("in.gltf", file.glb()), folder / "OUT.GLB");
    const Model model = gltf::load(folder / "OUT.GLB").model;
    EXPECT_EQ(model.scenes.size(), 3);
    EXPECT_EQ(model.worldMatrices(Moment{0, 5})[model.roots().at(0)][3], glm::dvec4(1, 2, 0, 1));
}

TEST_F(GltfVariants, RotationKeysMayBeOfAnyLength) {
    TestFile file = TestFile::triangle();
    file.animate({{"node", 0}, {"path", "rotation"}}, {0, 0, 0, 0, 0, 0, 2, 2}, "VEC4");
    EXPECT_THAT(load(file).warnings, ElementsAre(HasSubstr("samplers[0] has rotations that are not of unit length")));
    const glm::dvec4 right = load(file).model.worldMatrices(Moment{0, 0.5})[0][0];
    EXPECT_LT(glm::distance(right, glm::dvec4(1, 1, 0, 0) / std::sqrt(2.0)), 1e-12);
}

TEST_F(GltfVariants, LongDataUrisKeepTheirBytesAndTheirPlaces) {
    const std::string first = "data:;base64," + std::string(70000, 'B');
    const std::string second = "data:image/png;base64," + std::string(70000, 'C') + "==";
    for (const std::string& other : {"a"s, "\0000"s}) {
        const Json extras{first, other, {{second, second}}, first + "\n"};
        TestFile file;
        file.json["extras"] = extras;
        EXPECT_TRUE(Json::parse(load(file).document.json("/extras")) == extras);
    }
}

TEST_F(GltfVariants, AGlbMayHaveTrailingBytesAndWholeNumbersAPoint) {
    TestFile file = TestFile::triangle();
    file.json["accessors"][0].update({{"count", 3.0}, {"componentType", 5126.0}, {"bufferView", 0.0}});
    expectTriangle(file.glb() + "\0\0\0trailing"s);
}

TEST_F(GltfVariants, ADistancePastAFloatIsEndless) {
    const gltf::Asset asset = load(TestFile().merge(R"({
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 2, "zfar": 1.7976931348623157e308}},
                    {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 1, "znear": 1, "zfar": 1e100}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "range": 1e100}]}},
        "nodes": [{"camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}]})"));
    EXPECT_EQ(asset.model.nodes[0].camera, (Lens{.viewAngle = 1, .nearPlane = 2, .farPlane = INFINITY}));
    EXPECT_EQ(asset.model.nodes[0].light, Light{.type = LightType::Point});
    EXPECT_THAT(asset.warnings, testing::ElementsAre(testing::HasSubstr("cameras[1] gets default settings")));
    const TestFile noFar = TestFile().merge(
        R"({"cameras": [{"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 1, "znear": 1}}]})");
    EXPECT_THAT(failureOf([&] { return load(noFar); }), testing::HasSubstr("zfar"));
}

TEST_F(GltfVariants, SavingSaysThatItLeavesOutAnUnknownChunk) {
    const auto warningsOf = [&](const std::string& glb) {
        const gltf::Asset asset = gltf::load(write("in.glb", glb));
        return gltf::save(asset.model, asset, folder / "out.glb").warnings;
    };
    const std::string glb = TestFile::triangle().glb();
    const std::string noBuffer = TestFile().glb().substr(0, TestFile().glb().size() - 8);
    for (const std::string& start : {glb, noBuffer}) {
        EXPECT_THAT(warningsOf(start + "\4\0\0\0ACMEdata"s), testing::ElementsAre(testing::HasSubstr("chunk")));
        EXPECT_THAT(warningsOf(start + "\0\0\0\0NONE\4\0\0\0ACMEdata"s), testing::SizeIs(1));
        EXPECT_THAT(warningsOf(start + std::string(16, '\0')), testing::IsEmpty());
        EXPECT_THAT(warningsOf(start + "some trailing words"), testing::IsEmpty());
    }
}

TEST_F(GltfVariants, DataUrisMayHaveAnyMediaType) {
    for (const char* header :
         {"data:application/octet-stream;base64,", "data:;base64,", "DATA:text/plain;x=y;BASE64,"}) {
        expectTriangle(withUri(header + "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"s));
    }
    EXPECT_THAT(failure(withUri("data:;base64,AA*A")), HasSubstr("buffers[0].uri is not base 64"));
}

TEST_F(GltfVariants, ResourceNamesAreFoundAsPeopleWriteThem) {
    const std::vector<std::pair<std::string, std::string>> namesAndUris{
        {"a b.bin", "a b.bin"},      {"c d.bin", "c%20d.bin"},      {"100%.bin", "100%.bin"},
        {"e%20f.bin", "e%20f.bin"},  {"g+h.bin", "g+h.bin"},        {"é❤.bin", "%C3%A9❤.bin"},
        {"sub/i.bin", "sub\\i.bin"}, {"Dir/J.BIN", "./dir/j.bin"},  {"k.bin", "../model/k.bin"},
        {"ÄЖ.bin", "äж.bin"},        {"u\u0308.bin", "\u00FC.bin"}, {"\u00F1.bin", "N\u0303.bin"},
        {"ø.bin", "%F8.bin"},        {"l.bin", " l.bin\r\n"}};
    for (const auto& [name, uri] : namesAndUris) {
        write("model/" + name, vertices);
        expectTriangle(withUri(uri));
    }
    if (!std::filesystem::exists(folder / "model/L.bin")) { // where the file system tells them apart
        write("model/L.bin", vertices);
        EXPECT_THAT(failure(withUri("l.BIN")), HasSubstr("was not found"));
    }
}

TEST_F(GltfVariants, UrisStayInsideTheResourceRoot) {
    const std::filesystem::path outside = write("model-secrets/a.bin", vertices);
    std::filesystem::create_directory(folder / "model");
    std::filesystem::create_symlink(outside, folder / "model/link.bin");
    for (const std::string& uri : {"../model-secrets/a.bin"s, "%2E%2E\\model-secrets/a.bin"s, outside.string(),
                                   "file://" + outside.string(), "link.bin"s}) {
        EXPECT_THAT(failure(withUri(uri)), HasSubstr("--resource-root DIR")) << uri;
        expectTriangle(withUri(uri), {.resourceRoot = folder / ""});
    }
    EXPECT_THAT(failure(TestFile().merge(R"({"images": [{"uri": "link.bin"}]})").glb()),
                HasSubstr("--resource-root DIR"));
    EXPECT_THAT(failure(withUri("https://example.invalid/a.bin")), HasSubstr("only local files"));
    EXPECT_THAT(failure(withUri("\x1b[2J\n.bin")), HasSubstr(R"("\x1b[2J\x0a.bin" was not found)"));
}

TEST_F(GltfVariants, BrokenFilesAreRefusedWithThePlaceAndTheCause) {
    struct Case {
        const char* pointer;
        const char* value;
        const char* message;
    };
    const std::vector<Case> cases{
        {"/accessors/0/count", "100", "model/a: accessors[0] needs 1,200 bytes but bufferViews[0] has 36"},
        {"/accessors/0/count", "1e18", "accessors[0].count is 1e+18"},
        {"/accessors/0/count", "-1", "accessors[0].count is -1"},
        {"/accessors/0/count", "2.5", "accessors[0].count is 2.5"},
        {"/accessors/0/type", R"("VEC2")", "meshes[0].primitives[0].attributes.POSITION needs 3 components"},
        {"/accessors/0", R"({"componentType": 5126, "type": "VEC3", "count": 1e9})",
         "accessors[0] takes the decoded data past"},
        {"/accessors/0", R"({"componentType": 5126, "type": "VEC3"})", "accessors[0].count is missing"},
        {"/bufferViews/0/byteOffset", "8", "bufferViews[0] needs 44 bytes but buffers[0] has 36"},
        {"/bufferViews/0/byteStride", "4", "bufferViews[0].byteStride is 4"},
        {"/bufferViews/1", R"({"buffer": 0, "byteLength": 37})", "bufferViews[1] needs 37 bytes but buffers[0] has 36"},
        {"/bufferViews/1", R"({"buffer": 1, "byteLength": 1})", "bufferViews[1].buffer is 1, but buffers has only 1"},
        {"/accessors/1", R"({"bufferView": 1})", "accessors[1].bufferView is 1"},
        {"/meshes/0/primitives/0/attributes/_HEAT", "1", "attributes._HEAT is 1, but accessors has only 1"},
        {"/images", R"([{"bufferView": 1}])", "images[0].bufferView is 1"},
        {"/textures", R"([{"source": 0}])", "textures[0].source is 0, but images has only 0"},
        {"/buffers/0/byteLength", "4000000000", "buffers[0] needs 4,000,000,000 bytes"},
        {"/meshes/0/primitives/0/mode", "7", "meshes[0].primitives[0].mode is 7"},
        {"/nodes", "{}", "nodes must be an array, not an object"},
        {"/nodes/0", "3", "nodes[0] must be an object, not a number"},
        {"/nodes/0/mesh", "1", "nodes[0].mesh is 1, but meshes has only 1"},
        {"/nodes/0/name", "1", "nodes[0].name must be a string"},
        {"/nodes/0/scale", "[1, 1]", "nodes[0].scale has 2 numbers but needs 3"},
        {"/nodes/0/scale", "[1, null, 1]", "nodes[0].scale[1] must be a number, not null"},
        {"/nodes/0/scale", "[1, 1, 1e39]", "nodes[0].scale[2] is 1e+39"},
        {"/nodes/0/matrix", "[1,0,0,1, 0,1,0,0, 0,0,1,0, 0,0,0,1]", "nodes[0].matrix is not affine"},
        {"/nodes", R"([{}, {"children": [2]}, {"children": [1]}])", "cycle"},
        {"/nodes", R"([{"children": [2]}, {"children": [2]}, {}])", "parent"},
        {"/nodes/0/children", "[0]", "scenes[0].nodes[0] is 0, which is not a root"},
        {"/scene", "1", "scene is 1, but scenes has only 1"},
        {"/asset/version", R"("1.0")", "asset.version says glTF 1.0"},
    };
    for (const auto& [pointer, value, message] : cases) {
        TestFile file = TestFile::triangle();
        file.json[Json::json_pointer(pointer)] = Json::parse(value);
        EXPECT_THAT(failure(file.glb()), HasSubstr(message));
    }

    TestFile file = TestFile::triangle();
    file.primitive()["indices"] = file.add<std::uint8_t>({0, 1, 3}, 5121, "SCALAR", 3);
    EXPECT_THAT(failure(file.glb()), HasSubstr("indices holds the index 3, but there are only 3 vertices"));
    EXPECT_THAT(failure("{\n\"asset\": NaN}"), HasSubstr("is not valid JSON: parse error at line 2"));
    EXPECT_THAT(failure(std::string(100000, '[')), HasSubstr("nests deeper than the limit of 256"));
    EXPECT_THAT(failureOf([&] { return gltf::load(folder / "model"); }), HasSubstr("is a folder"));
}

TEST_F(GltfVariants, EveryTruncationIsRefused) {
    const std::string whole = TestFile::triangle().glb();
    for (std::size_t length = 0; length < whole.size(); ++length) {
        EXPECT_THAT(failure(whole.substr(0, length)), testing::StartsWith("model/a: ")) << length;
    }
}

} // namespace
} // namespace twofold::test
