#pragma once

#include <twofold/io/gltf.hpp>
#include <twofold/math/error.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace twofold::test {

using Json = nlohmann::json;

template <class T> std::string bytesOf(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// With a byte-order mark.
inline std::string inUtf16(std::string_view ascii, bool bigEndian) {
    std::string wide = bigEndian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char letter : ascii) {
        wide += bigEndian ? std::string{'\0', letter} : std::string{letter, '\0'};
    }
    return wide;
}

/// A file put together by hand, so that the reader is not tested against the writer.
struct TestFile {
    Json json = {{"asset", {{"version", "2.0"}}}};
    std::string buffer{};

    /// One node that shows one triangle.
    static TestFile triangle() {
        TestFile file;
        const std::size_t positions = file.addFloats({0, 0, 0, 1, 0, 0, 0, 1, 0}, "VEC3", 3);
        file.json["accessors"][positions].update({{"min", {0, 0, 0}}, {"max", {1, 1, 0}}});
        file.merge(R"({"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "nodes": [{"mesh": 0}],
                       "scenes": [{"nodes": [0]}]})");
        return file;
    }

    /// As a JSON merge patch: lists are replaced, and null removes.
    TestFile& merge(const char* patch) {
        json.merge_patch(Json::parse(patch));
        return *this;
    }

    Json& primitive() { return json["meshes"][0]["primitives"][0]; }

    std::size_t addView(const std::string& bytes) {
        json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
        buffer += bytes;
        buffer.resize((buffer.size() + 3) / 4 * 4);
        json["buffers"][0]["byteLength"] = buffer.size();
        return json["bufferViews"].size() - 1;
    }

    template <class T>
    std::size_t add(const std::vector<T>& values, int componentType, const char* type, std::size_t count,
                    bool normalized = false) {
        Json accessor{{"bufferView", addView(bytesOf(values))},
                      {"componentType", componentType},
                      {"type", type},
                      {"count", count}};
        if (normalized) {
            accessor["normalized"] = true;
        }
        json["accessors"].push_back(accessor);
        return json["accessors"].size() - 1;
    }

    std::size_t addFloats(const std::vector<float>& values, const char* type, std::size_t count) {
        return add(values, 5126, type, count);
    }

    /// A linear channel of the first animation, with keys at 0 and 1 seconds.
    void animate(const Json& target, const std::vector<float>& values, const char* type) {
        const Json sampler{{"input", addFloats({0, 1}, "SCALAR", 2)}, {"output", addFloats(values, type, 2)}};
        Json& animation = json["animations"][0];
        animation["channels"].push_back({{"sampler", animation["samplers"].size()}, {"target", target}});
        animation["samplers"].push_back(sampler);
    }

    [[nodiscard]] std::string glb() const {
        std::string text = json.dump();
        text.resize((text.size() + 3) / 4 * 4, ' ');
        const auto word = [](std::size_t number) { return bytesOf(std::vector{static_cast<std::uint32_t>(number)}); };
        const std::string chunks =
            word(text.size()) + "JSON" + text + word(buffer.size()) + std::string("BIN\0", 4) + buffer;
        return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    }
};

/// Gives each test an empty folder.
class FolderTest : public testing::Test {
protected:
    FolderTest() { std::filesystem::create_directory(folder); }
    ~FolderTest() override { std::filesystem::remove_all(folder); }

    std::filesystem::path write(const std::string& name, const std::string& bytes) const {
        std::filesystem::path path = folder / name;
        std::filesystem::create_directories(path.parent_path());
        std::ofstream(path, std::ios::binary) << bytes;
        if (const char* seeds = std::getenv("TWOFOLD_SEED_FOLDER");
            seeds != nullptr && bytes.size() < 16384) { // for scripts/fuzz
            const std::string unique = std::to_string(std::hash<std::string>{}(bytes));
            std::ofstream(std::filesystem::path(seeds) / unique, std::ios::binary) << bytes;
        }
        return path;
    }

    [[nodiscard]] std::string read(const std::string& name) const {
        std::ifstream stream(folder / name, std::ios::binary);
        return {std::istreambuf_iterator<char>(stream), {}};
    }

    [[nodiscard]] std::set<std::string> listing() const {
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            names.insert(entry.path().lexically_relative(folder).generic_string());
        }
        return names;
    }

    gltf::Asset load(const TestFile& file, const gltf::LoadOptions& options = {}) const {
        return gltf::load(write("in.glb", file.glb()), options);
    }

    /// The message of the Error that `work` throws, with the folder's name taken out.
    template <class Work> std::string failureOf(const Work& work) const {
        try {
            work();
        } catch (const Error& error) {
            const std::string message = error.what();
            return message.starts_with(folder.generic_string()) ? message.substr(folder.generic_string().size() + 1)
                                                                : message;
        }
        return "no error";
    }

    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("twofold-test-" + std::to_string(std::random_device{}()));
};

} // namespace twofold::test
