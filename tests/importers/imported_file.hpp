#pragma once

#include "io/test_files.hpp"

#include <twofold/importers/importers.hpp>
#include <twofold/io/image_file.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/mesh.hpp>
#include <twofold/scene/texture.hpp>

namespace twofold::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Points = std::vector<glm::dvec3>;

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

inline std::string pngOf(const glm::u8vec4& color) {
    return bytesOf(encodePng(Image::filled({1, 1}, color)));
}

inline const ModelNode& nodeNamed(const Model& model, std::string_view name) {
    return model.nodes.at(
        static_cast<std::size_t>(std::ranges::find(model.nodes, name, &ModelNode::name) - model.nodes.begin()));
}

inline const Primitive& firstPrimitive(const Model& model) {
    const auto node = std::ranges::find_if(model.nodes, [](const ModelNode& each) { return each.mesh != nullptr; });
    return model.nodes.at(static_cast<std::size_t>(node - model.nodes.begin())).mesh->primitives().front();
}

/// Every vertex, in order, placed by its node or by its skin.
inline Points worldVertices(const Model& model, std::optional<Moment> moment = {}) {
    const std::vector<glm::dmat4> worlds = model.worldMatrices(moment);
    Points points;
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        const ModelNode& node = model.nodes[index];
        for (const Primitive& primitive : node.mesh ? node.mesh->primitives() : std::span<const Primitive>()) {
            for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
                glm::dmat4 matrix = node.skin ? glm::dmat4(0) : worlds[index];
                for (int i = 0; node.skin && i < 4; ++i) {
                    const ModelSkin& skin = model.skins[*node.skin];
                    const std::size_t joint = primitive.influences[0].joints[vertex][i];
                    matrix += double{primitive.influences[0].weights[vertex][i]} * worlds[skin.joints[joint]] *
                              glm::dmat4(skin.inverseBindMatrices[joint]);
                }
                points.emplace_back(matrix * glm::dvec4(primitive.positions[vertex], 1));
            }
        }
    }
    return points;
}

inline testing::AssertionResult arePoints(const Points& actual, const Points& expected) {
    if (std::ranges::equal(actual, expected, [](const auto& a, const auto& b) { return glm::distance(a, b) < 1e-5; })) {
        return testing::AssertionSuccess();
    }
    testing::AssertionResult failure = testing::AssertionFailure();
    for (const glm::dvec3& point : actual) {
        failure << "(" << point.x << ", " << point.y << ", " << point.z << ") ";
    }
    return failure;
}

class Import : public FolderTest {
protected:
    void SetUp() override { // NOLINT(readability-identifier-naming)
#ifndef TWOFOLD_HAS_ASSIMP
        GTEST_SKIP() << "this build has no Assimp";
#endif
    }

    gltf::Asset open(const std::string& name, const std::string& bytes, const gltf::LoadOptions& options = {}) const {
        return importers::load(write(name, bytes), options);
    }

    /// What `collapse` makes of a file that is already written.
    [[nodiscard]] Model collapsed(const std::string& name) const {
        importers::collapse(folder / name, folder / "out.glb");
        return gltf::load(folder / "out.glb").model;
    }

    [[nodiscard]] std::string refusalOf(const std::string& name, const std::string& bytes) const {
        return failureOf([&] { open(name, bytes); });
    }
};

} // namespace twofold::test
