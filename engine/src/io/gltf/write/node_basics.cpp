#include "io/gltf/write/node_basics.hpp"

#include <fmt/compile.h>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace twofold::gltf {
namespace {

// Each member and element is followed by a comma, and the last comma gives way to the closing bracket.

void closeWith(std::string& text, char bracket) {
    if (text.back() == ',') {
        text.pop_back();
    }
    text += bracket;
    text += ',';
}

/// With the fewest digits that read back as the same number.
template <class Number> void printNumber(std::string& text, Number number) {
    std::array<char, 32> digits{};
    const char* end = fmt::format_to(digits.data(), FMT_COMPILE("{},"), number);
    text.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

template <class Number> void printList(std::string& text, std::string_view opening, std::span<const Number> numbers) {
    text += opening;
    for (const Number number : numbers) {
        printNumber(text, number);
    }
    closeWith(text, ']');
}

template <class Vector>
void printVector(std::string& text, std::string_view opening, const std::optional<Vector>& vector) {
    if (vector) {
        printList(text, opening,
                  std::span<const double>(glm::value_ptr(*vector), static_cast<std::size_t>(Vector::length())));
    }
}

void printName(std::string& text, std::string_view name) {
    const auto isPlain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
    text += R"("name":)";
    if (std::ranges::all_of(name, isPlain)) {
        text.append(1, '"').append(name).append(1, '"');
    } else {
        text += printJson(name);
    }
    text += ',';
}

void printNode(std::string& text, const NodeBasics& node, const Json& others) {
    text += '{';
    if (node.name) {
        printName(text, *node.name);
    }
    if (!node.children.empty()) {
        printList(text, R"("children":[)", std::span(node.children));
    }
    if (node.mesh) {
        text += R"("mesh":)";
        printNumber(text, *node.mesh);
    }
    printVector(text, R"("translation":[)", node.translation);
    printVector(text, R"("rotation":[)", node.rotation);
    printVector(text, R"("scale":[)", node.scale);
    if (!others.empty()) {
        const std::string object = printJson(others);
        text.append(object, 1, object.size() - 2);
    }
    closeWith(text, '}');
}

} // namespace

Json beyondBasics(Value node) {
    constexpr std::array<std::string_view, 6> basics{"name", "children", "mesh", "translation", "rotation", "scale"};
    Json others;
    const std::span<const JsonItem> members = node.item()->children();
    for (std::size_t i = 0; i < members.size(); i += 2) {
        if (const std::string_view key = members[i].text(); std::ranges::find(basics, key) == basics.end()) {
            others[key] = editableCopy(members[i + 1]);
        }
    }
    return others;
}

void printNodes(std::string& text, std::span<const NodeBasics> basics, const Json& others, std::string_view lineStart) {
    constexpr std::size_t amplePerNode = 300;
    text.reserve(text.size() + (amplePerNode * basics.size()));
    text += '[';
    for (std::size_t i = 0; i < basics.size(); ++i) {
        text += lineStart;
        printNode(text, basics[i], others[i]);
    }
    closeWith(text, ']');
    text.pop_back();
}

std::string printJson(const Json& json, int indent) {
    return json.dump(indent, '\t', false, Json::error_handler_t::replace);
}

} // namespace twofold::gltf
