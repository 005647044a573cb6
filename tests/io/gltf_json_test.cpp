#include "io/test_files.hpp"

#include <cmath>

namespace twofold::test {
namespace {

using testing::HasSubstr;

class GltfJson : public FolderTest {
protected:
    [[nodiscard]] gltf::Asset loadMembers(const std::string& members) const {
        return gltf::load(write("in.gltf", R"({"asset": {"version": "2.0"}, )" + members + "}"));
    }

    /// As nlohmann/json reads the file, which loading does not use for a good one.
    [[nodiscard]] Json savedNodes(const Model& model, const gltf::Asset& base) const {
        gltf::save(model, base, folder / "out.gltf");
        return Json::parse(read("out.gltf"))["nodes"];
    }
};

TEST_F(GltfJson, DoublesSurviveLoadingAndSavingToTheBit) {
    std::mt19937_64 random(7);
    std::uniform_real_distribution<double> fraction(-1, 1);
    Json nodes;
    for (int i = 0; i < 2000; ++i) {
        const auto number = [&] { return std::ldexp(fraction(random), static_cast<int>(random() % 240) - 120); };
        nodes.push_back({{"translation", {number(), number(), number()}}});
    }
    const gltf::Asset asset = loadMembers(R"("nodes": )" + nodes.dump());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        ASSERT_EQ(asset.model.nodes[i].transform.position.y, nodes[i]["translation"][1].get<double>());
    }
    EXPECT_EQ(savedNodes(asset.model, asset), nodes);
}

TEST_F(GltfJson, LongNumbersAreRoundedCorrectly) {
    const auto positionOf = [&](const std::string& numbers) {
        return loadMembers(R"("nodes": [{"translation": [)" + numbers + "]}]").model.nodes[0].transform.position;
    };
    // Just below, at and just above half-way between 1 and the next double.
    const std::string half = "1.0000000000000001110223024625156540423631668090820312";
    EXPECT_EQ(positionOf(half + "49, " + half + "5, " + half + "51"), glm::dvec3(1, 1, 1 + 0x1p-52));
    EXPECT_EQ(positionOf("100000000000000000000, -100000000000000000000, 1e-400"), glm::dvec3(1e20, -1e20, 0));
}

TEST_F(GltfJson, AnyTextIsReadOrRefusedAsAnotherParserDoes) {
    const std::string whole = R"({"asset":{"version":"2.0"},"extras":{"a":[1,-2,0.5e-3,[],{},[[true]],false,null],)"
                              R"("b\n\u00e9":{"c":"\"x\\","d":18446744073709551615,"e":0.12345678901234567890123}}})";
    constexpr std::string_view letters = R"({}[],:"\ 019-+.eEtn)";
    std::mt19937 random(3);
    int accepted = 0;
    for (int trial = 0; trial < 20000; ++trial) {
        std::string text = whole;
        for (std::size_t edits = 1 + (random() % 2); edits > 0; --edits) {
            const std::size_t at = 36 + (random() % (text.size() - 36)); // within the extras
            text.replace(at, random() % 3, random() % 2, letters[random() % letters.size()]);
        }
        const auto* bytes = reinterpret_cast<const std::byte*>(text.data());
        std::string ours = "refused";
        std::ignore =
            failureOf([&] { ours = gltf::Document::parse({bytes, bytes + text.size()}, "in").json("/extras"); });
        const Json theirs = Json::parse(text, nullptr, false);
        ASSERT_EQ(ours == "refused", theirs.is_discarded()) << text;
        if (!theirs.is_discarded() && !ours.empty()) {
            ASSERT_EQ(Json::parse(ours), theirs["extras"]) << text;
            ++accepted;
        }
    }
    EXPECT_GT(accepted, 2000);
}

TEST_F(GltfJson, ALongListCanBeAddedToAndALargeObjectEdited) {
    Json node{{"name", "old"}, {"scale", {2, 2, 2}}};
    for (int i = 0; i < 30; ++i) {
        node["m" + std::to_string(i)] = i;
    }
    const gltf::Asset asset = loadMembers(R"("nodes": [)" + node.dump() + "]");
    Model model = asset.model;
    model.nodes.resize(140'000);
    model.nodes.back().name = "last";
    node["translation"] = {1, 2, 3};
    node["extras"] = 7;
    node.erase("name");
    model.nodes[0] = {.transform = {.position = {1, 2, 3}, .scale = {2, 2, 2}}, .extras = "7", .origin = 0};
    const Json saved = savedNodes(model, asset);
    EXPECT_EQ(saved[0], node);
    EXPECT_EQ(saved.size(), model.nodes.size());
    EXPECT_EQ(saved.back()["name"], "last");
}

TEST_F(GltfJson, SavingKeepsTheOrderOfKeysAndTheKindOfNumbers) {
    const std::string extras = R"({"z":1.0,"a":1,"m":1e-07})";
    const gltf::Asset asset = loadMembers(R"("nodes": [{"extras": )" + extras + "}]");
    gltf::save(asset.model, asset, folder / "out.gltf");
    EXPECT_THAT(read("out.gltf"), HasSubstr(extras));
    EXPECT_EQ(asset.model.nodes[0].extras, R"({"a":1,"m":1e-07,"z":1.0})");
}

TEST_F(GltfJson, TheLastOfARepeatedKeyCounts) {
    const gltf::Asset asset = loadMembers(R"("nodes": [], "nodes": [
        {"name": "a", "name": "b", "extras": 1, "extras": {"k": 2, "k": 3}}])");
    EXPECT_EQ(asset.model.nodes.at(0).name, "b");
    EXPECT_EQ(savedNodes(asset.model, asset), Json::parse(R"([{"name": "b", "extras": {"k": 3}}])"));
}

TEST_F(GltfJson, EveryMemberOfAnObjectOfAnySizeIsFound) {
    for (const int count : {1, 31, 32, 33, 500}) {
        std::string members = R"("0": "replaced")";
        for (int i = count; i-- > 0;) {
            members += R"(, ")" + std::to_string(i) + R"(": )" + std::to_string(i);
        }
        const gltf::Document document = loadMembers(R"("extras": {)" + members + "}").document;
        for (int i = -1; i <= count; ++i) {
            const std::string key = std::to_string(i);
            EXPECT_EQ(document.json("/extras/" + key), i >= 0 && i < count ? key : "") << count;
        }
    }
}

TEST_F(GltfJson, NestingIsAllowedExactlyToTheLimit) {
    for (const std::string core : {"", "1"}) {
        const auto nested = [&](std::size_t depth) {
            return loadMembers(R"("extras": )" + std::string(depth - 1, '[') + core + std::string(depth - 1, ']'));
        };
        EXPECT_EQ(failureOf([&] { return nested(256); }), "no error");
        EXPECT_THAT(failureOf([&] { return nested(257); }), HasSubstr("nests deeper than the limit of 256"));
    }
}

TEST_F(GltfJson, APointerFindsItsValueOrNothing) {
    const gltf::Document document =
        loadMembers(R"("extras": {"a/b": [true, null, 18446744073709551615, -2, "\u00e9"]})").document;
    EXPECT_EQ(document.json("/extras/a~1b"), "[true,null,18446744073709551615,-2,\"\xC3\xA9\"]");
    EXPECT_EQ(document.json("/extras/a~1b/3"), "-2");
    for (const char* pointer :
         {"/extras/a", "/extras/a~1b/5", "/extras/a~1b/01", "/extras/a~1b/x", "/extras/a~1b/0/0"}) {
        EXPECT_EQ(document.json(pointer), "") << pointer;
    }
    EXPECT_THROW(std::ignore = document.json("extras"), Error);
}

TEST_F(GltfJson, SavedNodesKeepWhatWasWrittenAndEscapeTheirNames) {
    Json nodes = Json::parse(R"([{}, {"name": "", "scale": [1, 1, 1], "rotation": [0.7071, 0, 0, 0.7071]},
                                 {"acme": [1.5, {}]}, {"name": "old", "children": [0, 1], "translation": [1, 2, 3]}])");
    const gltf::Asset asset = loadMembers(R"("nodes": )" + nodes.dump());
    Model model = asset.model;
    nodes[2]["name"] = model.nodes[2].name = "a \"b\" \\ \n \xC3\xA9";
    model.nodes[3].name.clear();
    model.nodes[3].transform.position = {0, 0, 0};
    nodes[3] = {{"children", {0, 1}}};
    EXPECT_EQ(savedNodes(model, asset), nodes);
}

} // namespace
} // namespace twofold::test
