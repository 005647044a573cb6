#include "ui/transform_text.hpp"

#include <twofold/math/two_level.hpp>

#include <fmt/format.h>

#include <initializer_list>

namespace twofold::ui {
namespace {

/// `suffix` goes after each that is not written as an integer.
std::string numberList(std::initializer_list<float> numbers, const char* suffix = "") {
    std::string list;
    for (const float number : numbers) {
        const std::string digits = fmt::format("{}", number + 0.0F); // Adding zero turns −0 into 0.
        const bool integer = digits.find_first_of(".e") == std::string::npos;
        const bool exact = integer && glm::abs(number) < 1e7F;
        list += (list.empty() ? "" : ", ") + digits + (integer && !exact ? ".0" : "") + (exact ? "" : suffix);
    }
    return list;
}

std::string gltfNode(const Transform& node) {
    const glm::quat turn = glm::normalize(node.rotation);
    return fmt::format(R"({{"translation": [{}], "rotation": [{}], "scale": [{}]}})",
                       numberList({node.position.x, node.position.y, node.position.z}),
                       numberList({turn.x, turn.y, turn.z, turn.w}),
                       numberList({node.scale.x, node.scale.y, node.scale.z}));
}

} // namespace

std::string toCpp(const Transform& transform) {
    const auto vector = [](const glm::vec3& value) { return numberList({value.x, value.y, value.z}, "F"); };
    const auto turn = [](const glm::quat& value) { return numberList({value.w, value.x, value.y, value.z}, "F"); };
    return fmt::format("twofold::Transform{{.position = {{{}}}, .rotation = {{{}}}, .scale = {{{}}}{}}}",
                       vector(transform.position), turn(transform.rotation), vector(transform.scale),
                       transform.isPlain() ? "" : ", .scaleOrientation = {" + turn(transform.scaleOrientation) + "}");
}

std::string toJson(const Transform& transform) {
    if (transform.isPlain()) {
        return gltfNode(transform);
    }
    const TwoLevel parts = twoLevel(transform.matrix());
    return parts.needsInner() ? "[" + gltfNode(parts.outer) + ", " + gltfNode(parts.inner) + "]"
                              : gltfNode(parts.outer);
}

} // namespace twofold::ui
