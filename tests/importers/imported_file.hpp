#pragma once

#include "io/test_files.hpp"

#include <twofold/importers/importers.hpp>
#include <twofold/io/image_file.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/mesh.hpp>
#include <twofold/scene/texture.hpp>

namespace twofold::test {

using testing::AllOf;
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

/// What each corner of `primitive` has of an attribute, in the order that they are drawn.
template <class T> std::vector<T> byCorner(const Primitive& primitive, const std::vector<T>& attribute) {
    std::vector<T> corners;
    std::visit(
        [&]<class List>(const List& indices) {
            if constexpr (std::is_same_v<List, std::monostate>) {
                corners = attribute;
            } else {
                std::ranges::transform(indices, std::back_inserter(corners), [&](auto i) { return attribute.at(i); });
            }
        },
        primitive.indices);
    return corners;
}

inline Points cornersOf(const Primitive& primitive) {
    const std::vector<glm::vec3> corners = byCorner(primitive, primitive.positions);
    return {corners.begin(), corners.end()};
}

/// The area of the triangles that face +Z, and of those that face away.
inline glm::dvec2 frontAndBackArea(const Primitive& primitive) {
    const Points corners = cornersOf(primitive);
    glm::dvec2 areas(0);
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        const double area = glm::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]).z / 2;
        areas[area < 0 ? 1 : 0] += std::abs(area);
    }
    return areas;
}

inline std::vector<std::string> namesOf(const Model& model) {
    std::vector<std::string> names;
    std::ranges::transform(model.nodes, std::back_inserter(names), &ModelNode::name);
    return names;
}

inline testing::AssertionResult arePoints(const Points& actual, const Points& expected, double tolerance = 1e-5) {
    if (std::ranges::equal(actual, expected,
                           [&](const auto& a, const auto& b) { return glm::distance(a, b) < tolerance; })) {
        return testing::AssertionSuccess();
    }
    testing::AssertionResult failure = testing::AssertionFailure();
    for (const glm::dvec3& point : actual) {
        failure << "(" << point.x << ", " << point.y << ", " << point.z << ") ";
    }
    return failure;
}

inline const glm::vec4 red(1, 0, 0, 1);
inline const glm::vec4 green(0, 1, 0, 1);
inline const glm::vec4 blue(0, 0, 1, 1);

class Import : public FolderTest {
protected:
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

class AssimpImport : public Import {
protected:
    void SetUp() override { // NOLINT(readability-identifier-naming)
#ifndef TWOFOLD_HAS_ASSIMP
        GTEST_SKIP() << "this build has no Assimp";
#endif
    }
};

} // namespace twofold::test
