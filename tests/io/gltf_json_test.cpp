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
