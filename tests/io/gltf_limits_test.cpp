#include "io/test_files.hpp"

#include <twofold/io/gltf_collapse.hpp>
#include <twofold/scene/mesh.hpp>

#include <numeric>

#ifdef __linux__
#include <csignal>
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace twofold::test {
namespace {

using testing::HasSubstr;

class GltfLimits : public FolderTest {
protected:
    [[nodiscard]] std::string collapseFailure(const TestFile& file, const char* out = "out.glb",
                                              const CollapseOptions& options = {}) const {
        return failureOf([&] { return gltf::collapse(write("in.glb", file.glb()), folder / out, options); });
    }

    /// A parent that a clip moves, over `count` named children.
    static TestFile movingParentOf(std::size_t count) {
        TestFile file;
        file.animate({{"node", 0}, {"path", "translation"}}, {0, 0, 0, 1, 0, 0}, "VEC3");
        for (std::size_t child = 1; child <= count; ++child) {
            file.json["nodes"][0]["children"].push_back(child);
            file.json["nodes"].push_back({{"name", "a"}, {"translation", {1, 0, 0}}});
        }
        return file;
    }
};

TEST_F(GltfLimits, ManyPrimitivesMayShareOneLargeAccessor) {
    constexpr std::uint16_t vertices = 60'000;
    constexpr std::uint16_t parts = 15'000;
    std::vector<float> numbers(std::size_t{3} * vertices);
    std::iota(numbers.begin(), numbers.end(), 0.0F);
    TestFile file;
    const std::size_t shared = file.addFloats(numbers, "VEC3", vertices);
    for (std::uint16_t part = 0; part < parts; ++part) {
        const std::size_t indices = file.add(std::vector<std::uint16_t>{19'999, part, 5'000}, 5123, "SCALAR", 3);
        file.json["meshes"][0]["primitives"].push_back({{"attributes", {{"POSITION", shared}}}, {"indices", indices}});
    }
    const gltf::Asset asset = load(file.merge(R"({"nodes": [{"mesh": 0}]})"));
    const Primitive& last = asset.model.nodes[0].mesh->primitives().back();
    std::vector<float> drawn;
    std::ranges::transform(std::get<std::vector<std::uint16_t>>(last.indices), std::back_inserter(drawn),
                           [&](std::uint16_t index) { return last.positions.at(index).x; });
    EXPECT_THAT(drawn, testing::ElementsAre(3 * 19'999, 3 * 14'999, 3 * 5'000));
    EXPECT_EQ(last.positions.size(), 3U);
}

TEST_F(GltfLimits, ASharedAccessorMayBeSparseOrHaveNoView) {
    TestFile file;
    const std::size_t positions = file.addFloats({0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0}, "VEC3", 5);
    const Json sparse{
        {"count", 2},
        {"indices", {{"bufferView", file.addView(bytesOf<std::uint8_t>({0, 3}))}, {"componentType", 5121}}},
        {"values", {{"bufferView", file.addView(bytesOf<float>({7, 7, 7, 9, 9, 9}))}}}};
    file.json["accessors"][positions]["sparse"] = sparse;
    file.json["accessors"].push_back({{"componentType", 5126}, {"type", "VEC3"}, {"count", 5}, {"sparse", sparse}});
    const Json primitive{{"attributes", {{"POSITION", 0}}},
                         {"targets", Json::array({{{"POSITION", 1}}})},
                         {"indices", file.add<std::uint8_t>({4, 3, 1}, 5121, "SCALAR", 3)}};
    file.json["meshes"][0]["primitives"] = Json::array({primitive, primitive});
    const gltf::Asset asset = load(file.merge(R"({"nodes": [{"mesh": 0}]})"));

    using Points = std::vector<glm::vec3>;
    const Primitive& second = asset.model.nodes[0].mesh->primitives().back();
    EXPECT_THAT(std::get<std::vector<std::uint16_t>>(second.indices), testing::ElementsAre(2, 1, 0));
    EXPECT_EQ(second.positions, (Points{{1, 0, 0}, {9, 9, 9}, {4, 0, 0}}));
    EXPECT_EQ(second.morphTargets.at(0).positions, (Points{{0, 0, 0}, {9, 9, 9}, {0, 0, 0}}));

    file.json["meshes"][0]["primitives"][1]["attributes"]["NORMAL"] = file.addFloats({0, 0, 1}, "VEC3", 1);
    EXPECT_THAT(failureOf([&] { return load(file); }), HasSubstr("NORMAL has 1 vertices but POSITION has 5"));
}

TEST_F(GltfLimits, ManyPrimitivesMayShareOneLargeSparseTarget) {
    constexpr std::uint16_t vertices = 60'000;
    constexpr std::uint16_t parts = 2'000;
    std::vector<std::uint16_t> falling(vertices);
    std::iota(falling.rbegin(), falling.rend(), std::uint16_t{0});
    std::vector<float> numbers(std::size_t{3} * vertices);
    std::iota(numbers.begin(), numbers.end(), 0.0F);
    TestFile file;
    const std::size_t positions = file.addFloats(numbers, "VEC3", vertices);
    const Json sparse{{"count", vertices},
                      {"indices", {{"bufferView", file.addView(bytesOf(falling))}, {"componentType", 5123}}},
                      {"values", {{"bufferView", file.json["accessors"][positions]["bufferView"]}}}};
    file.json["accessors"].push_back(
        {{"componentType", 5126}, {"type", "VEC3"}, {"count", vertices}, {"sparse", sparse}});
    const Json primitive{{"attributes", {{"POSITION", positions}}},
                         {"targets", Json::array({{{"POSITION", positions + 1}}})},
                         {"indices", file.add<std::uint16_t>({0, 1, vertices - 1}, 5123, "SCALAR", 3)}};
    file.json["meshes"][0]["primitives"] = std::vector(parts, primitive);
    const gltf::Asset asset = load(file.merge(R"({"nodes": [{"mesh": 0}]})"));

    EXPECT_THAT(asset.model.nodes[0].mesh->primitives().back().morphTargets.at(0).positions,
                testing::ElementsAre(glm::vec3(179'997, 179'998, 179'999), glm::vec3(179'994, 179'995, 179'996),
                                     glm::vec3(0, 1, 2)));
}

TEST_F(GltfLimits, SizesThatWrapInThirtyTwoBitsAreRefused) {
    const auto failureWith = [&](const char* pointer, std::uint64_t number, TestFile file = TestFile::triangle()) {
        file.json[Json::json_pointer(pointer)] = number;
        return failureOf([&] { return load(file); });
    };
    EXPECT_THAT(failureWith("/accessors/0/count", (1U << 30U) + 3), HasSubstr("needs 12,884,901,924 bytes"));
    EXPECT_THAT(failureWith("/accessors/0/byteOffset", std::uint64_t{1} << 32U), HasSubstr("accessors[0]"));

    TestFile far = TestFile::triangle();
    far.json["bufferViews"][0]["byteOffset"] = 1U << 31U;
    EXPECT_THAT(failureWith("/bufferViews/0/byteLength", 1U << 31U, far), HasSubstr("needs 4,294,967,296 bytes"));

    TestFile zeros = TestFile::triangle();
    zeros.json["accessors"][0].erase("bufferView");
    EXPECT_THAT(failureWith("/accessors/0/count", 1U << 30U, zeros), HasSubstr("takes the decoded data past"));
}

TEST_F(GltfLimits, InstancesCannotMultiplyASmallFileWithoutEnd) {
    TestFile file = TestFile::triangle().merge(R"({"accessors": [{"componentType": 5126, "type": "VEC3", "count": 1e4}],
        "nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}]})");
    EXPECT_THAT(collapseFailure(file), HasSubstr("nodes[0] takes the instanced vertices past"));
}

TEST_F(GltfLimits, ABakeOfTooManyKeysIsRefusedBeforeItStarts) {
    TestFile file = movingParentOf(2000);
    std::vector<float> times(30000);
    std::iota(times.begin(), times.end(), 0.0F);
    file.json["animations"][0]["samplers"][0] = {
        {"input", file.addFloats(times, "SCALAR", times.size())},
        {"output", file.addFloats(std::vector<float>(3 * times.size()), "VEC3", times.size())}};
    const auto progress = [](double) { ADD_FAILURE() << "the bake started"; };
    EXPECT_THAT(collapseFailure(file, "out.glb", {.progress = progress}),
                HasSubstr("in.glb: baking needs over 50,000,000 keys in all; keep the animation"));
}

TEST_F(GltfLimits, OneChannelCannotTakeKeysWithoutEnd) {
    TestFile file = movingParentOf(1);
    std::vector<float> times;
    std::vector<float> halfTurns;
    for (int key = 0; key < 200; ++key) {
        const auto isOdd = static_cast<float>(key % 2);
        times.push_back(static_cast<float>(key));
        halfTurns.insert(halfTurns.end(), {0, 0, isOdd, 1 - isOdd});
    }
    file.json["animations"][0]["channels"][0]["target"]["path"] = "rotation";
    file.json["animations"][0]["samplers"][0] = {{"input", file.addFloats(times, "SCALAR", times.size())},
                                                 {"output", file.addFloats(halfTurns, "VEC4", times.size())}};
    EXPECT_THAT(collapseFailure(file, "out.glb", {.tolerance = finestTolerance}),
                HasSubstr("baking one channel needs over 203200 keys"));
}

TEST_F(GltfLimits, ABakePastTheRangeOfAFloatSaysSo) {
    TestFile file = movingParentOf(1);
    file.json["nodes"][1]["translation"] = {10, 0, 0};
    file.animate({{"node", 0}, {"path", "scale"}}, {1, 1, 1, 3e38F, 1, 1}, "VEC3");
    file.json["animations"][0]["samplers"][0]["interpolation"] = "STEP";
    file.json["animations"][0]["samplers"][1]["interpolation"] = "STEP";
    EXPECT_THAT(collapseFailure(file), HasSubstr("in the world to more than a float holds"));
}

TEST_F(GltfLimits, AnOutputThatCannotBeWrittenIsRefusedBeforeTheBake) {
    const CollapseOptions options{.progress = [](double) { ADD_FAILURE() << "the bake started"; }};
    EXPECT_THAT(collapseFailure(movingParentOf(20), "no/out.glb", options), HasSubstr("no/out.glb: cannot be written"));
    EXPECT_THAT(collapseFailure(movingParentOf(20), "out.obj", options), HasSubstr("must end in .glb or .gltf"));
    EXPECT_THAT(listing(), testing::ElementsAre("in.glb"));
}

#ifdef __linux__

/// Lowers one of the process's limits for as long as it lives.
class LoweredLimit {
public:
    using Resource = decltype(RLIMIT_AS);

    LoweredLimit(Resource resource, rlim_t value) : resource_(resource) {
        getrlimit(resource, &before_);
        const rlimit lowered{value, before_.rlim_max};
        setrlimit(resource, &lowered);
    }
    ~LoweredLimit() { setrlimit(resource_, &before_); }
    LoweredLimit(const LoweredLimit&) = delete;
    LoweredLimit& operator=(const LoweredLimit&) = delete;

private:
    Resource resource_;
    rlimit before_{};
};

TEST_F(GltfLimits, AFullDiskLeavesTheOldFiles) {
    const gltf::Asset asset = load(movingParentOf(100));
    write("out.glb", "old");
    write("out.gltf", "old");
    const std::set<std::string> before = listing();
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    for (const rlim_t room : {10U, 1000U}) { // too little for the buffer, then only for the JSON
        for (const std::string name : {"out.glb", "out.gltf"}) {
            const std::string message = failureOf([&] {
                const LoweredLimit limit(RLIMIT_FSIZE, room);
                gltf::save(asset.model, asset, folder / name);
            });
            EXPECT_THAT(message, testing::StartsWith(name + ": cannot be written: "));
            EXPECT_EQ(read(name), "old");
            EXPECT_EQ(listing(), before);
        }
    }
    std::signal(SIGXFSZ, handler);
}

#ifndef __has_feature
#define __has_feature(feature) 0 // NOLINT(bugprone-reserved-identifier): clang's, which g++ 12 lacks
#endif

// ASan's allocator ends the program when memory runs out.
#if !defined(__SANITIZE_ADDRESS__) && !__has_feature(address_sanitizer)
std::size_t addressSpaceInUse() {
    std::size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    return pages * static_cast<std::size_t>(getpagesize());
}

TEST_F(GltfLimits, ASaveWithoutMemoryForItsJsonIsRefused) {
    std::string text = R"({"asset": {"version": "2.0"}, "extras": [)";
    for (int i = 0; i < 1'000'000; ++i) {
        text += R"({"a":[1]},)";
    }
    const gltf::Asset asset = gltf::load(write("in.gltf", text + "0]}"));
    const LoweredLimit limit(RLIMIT_AS, addressSpaceInUse() + 50'000'000);
    EXPECT_EQ(failureOf([&] { gltf::save(asset.model, asset, folder / "out.glb"); }),
              "out.glb: there is not enough memory for this file");
}

TEST_F(GltfLimits, SavingManyMeshesMakesNoCopyOfThem) {
    constexpr std::size_t count = 30'000;
    TestFile file = TestFile::triangle();
    for (std::size_t i = 1; i < count; ++i) {
        file.json["accessors"].push_back(file.json["accessors"][0]);
        file.json["meshes"][i]["primitives"][0]["attributes"]["POSITION"] = i;
        file.json["nodes"][i]["mesh"] = i;
    }
    const gltf::Asset asset = load(file);
    const LoweredLimit limit(RLIMIT_AS, addressSpaceInUse() + (1500 * count));
    EXPECT_EQ(failureOf([&] { gltf::save(asset.model, asset, folder / "out.glb"); }), "no error");
}

TEST_F(GltfLimits, ALongDataUriNeedsOnlyAFewTimesItsSize) {
    constexpr std::size_t size = 40'000'000;
    const auto path = write("in.gltf", R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "data:;base64,)" +
                                           std::string(size, 'A') + R"(", "byteLength": 30000000}]})");
    const auto failureWithin = [&](std::size_t room) {
        const LoweredLimit limit(RLIMIT_AS, addressSpaceInUse() + room);
        return failureOf([&] { return gltf::load(path); });
    };
    EXPECT_EQ(failureWithin(4 * size), "no error");
    std::filesystem::resize_file(path, 100 * size);
    EXPECT_EQ(failureWithin(4 * size), "in.gltf: there is not enough memory for this file");
}
#endif

#endif

} // namespace
} // namespace twofold::test
