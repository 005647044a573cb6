#include "verb.hpp"

#include <twofold/base/error.hpp>
#include <twofold/math/color.hpp>
#include <twofold/scene/drift.hpp>

#include <nlohmann/json.hpp>

#include <cmath>
#include <cstdlib>

namespace twofold::command {
namespace {

/// Takes what comes before the next `separator` off the front of `text`.
std::string_view takeField(std::string_view& text, char separator) {
    const std::string_view field = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), field.size() + 1));
    return field;
}

} // namespace

std::optional<double> parseNumber(std::string_view text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" +")));
    // libc++ has no from_chars for doubles before version 20. The command never leaves the C locale.
    const std::string digits(text);
    char* end = nullptr;
    const double number = std::strtod(digits.c_str(), &end);
    const bool whole = !digits.empty() && *end == '\0';
    return whole && std::isfinite(static_cast<float>(number)) ? std::optional(number) : std::nullopt;
}

std::optional<glm::dvec3> parsePoint(std::string_view text) {
    const std::optional<double> x = parseNumber(takeField(text, ','));
    const std::optional<double> y = parseNumber(takeField(text, ','));
    const std::optional<double> z = parseNumber(text);
    return x && y && z ? std::optional(glm::dvec3(*x, *y, *z)) : std::nullopt;
}

std::optional<glm::vec4> parseColor(std::string_view text) {
    text.remove_prefix(text.starts_with('#') ? 1 : 0);
    const std::optional<unsigned> bits = parseWhole<unsigned>(text, 16);
    if (!bits || text.size() != 6) {
        return {};
    }
    const glm::vec3 encoded = glm::vec3(*bits >> 16U, (*bits >> 8U) & 255U, *bits & 255U) / 255.0F;
    return srgb(encoded.r, encoded.g, encoded.b);
}

void addResourceRoot(cli::App& verb, std::filesystem::path& root) {
    addPath(verb, "--resource-root", "The folder that the file's URIs must stay inside; by default its own", root)
        ->type_name("DIR");
}

cli::Option* addNameOrNumber(cli::App& verb, const std::string& name, const std::string& help,
                             std::optional<std::string>& choice) {
    const auto parse = [](const std::string& text) {
        const bool isNegative = text.starts_with('-') && isDigits(text.substr(1));
        return text.empty() || isNegative ? std::nullopt : std::optional(text);
    };
    return addFlag(verb, name, "NAME|N", help, choice, parse, "a name, or a number from 0 up");
}

void addPose(cli::App& verb, PoseOptions& pose) {
    cli::Option* clip = addNameOrNumber(
        verb, "--clip", "Pose by this clip, named or counted from 0; without it, the rest pose", pose.clip);
    addFlag(verb, "--time", "S", "Seconds into the clip; past its end the last keys hold", pose.time, parseNumber,
            "a number of seconds")
        ->needs(clip);
}

std::optional<Moment> PoseOptions::momentIn(const Model& model) const {
    if (!clip) {
        return {};
    }
    std::vector<std::string> names(model.clips.size());
    std::ranges::transform(model.clips, names.begin(), &ModelClip::name);
    return Moment{indexOf("clip", *clip, names), time};
}

bool isDigits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::size_t indexOf(std::string_view kind, const std::string& choice, std::span<const std::string> names) {
    const bool isNumber = isDigits(choice);
    const std::size_t index = isNumber ? parseWhole<std::size_t>(choice).value_or(names.size())
                                       : static_cast<std::size_t>(std::ranges::find(names, choice) - names.begin());
    if (index < names.size()) {
        return index;
    }
    std::string choices = names.empty() ? fmt::format("the file has no {}s", kind)
                                        : fmt::format("its {}s are 0 to {}", kind, names.size() - 1);
    constexpr std::size_t mostListed = 30;
    for (std::size_t i = 0; !isNumber && i < std::min(names.size(), mostListed); ++i) {
        choices += fmt::format(R"({} "{}")", i == 0 ? ":" : ",", printable(names[i]));
    }
    throw Error(fmt::format("there is no {0} {1}{2}{1}; {3}{4}", kind, isNumber ? "" : "\"", printable(choice), choices,
                            !isNumber && names.size() > mostListed ? " and more" : ""));
}

std::string nameAt(const gltf::Document& document, const std::string& pointer) {
    const std::string text = document.json(pointer);
    const nlohmann::json value = text.starts_with('"') ? nlohmann::json::parse(text, nullptr, false) : nlohmann::json();
    return value.is_string() ? value.get<std::string>() : "";
}

std::string labelOf(std::string_view list, std::size_t index, const std::string& name) {
    return fmt::format("{}[{}]", list, index) + (name.empty() ? "" : fmt::format(R"( "{}")", printable(name)));
}

std::vector<NodeIndex> sceneRoots(const Model& model) {
    std::vector<NodeIndex> roots;
    std::vector<bool> isListed(model.nodes.size());
    const auto list = [&](const std::vector<NodeIndex>& scene) {
        for (const NodeIndex root : scene) {
            if (!isListed[root]) {
                isListed[root] = true;
                roots.push_back(root);
            }
        }
    };
    list(model.roots());
    std::ranges::for_each(model.scenes, list);
    return roots;
}

std::vector<bool> shownNodes(const Model& model) {
    std::vector<bool> isShown(model.nodes.size());
    for (std::vector<NodeIndex> waiting = model.roots(); !waiting.empty();) {
        const ModelNode& node = model.nodes[waiting.back()];
        isShown[waiting.back()] = node.visible;
        waiting.pop_back();
        if (node.visible) {
            waiting.insert(waiting.end(), node.children.begin(), node.children.end());
        }
    }
    return isShown;
}

std::vector<bool> jointNodes(const Model& model) {
    std::vector<bool> isJoint(model.nodes.size());
    for (const ModelSkin& skin : model.skins) {
        for (const NodeIndex joint : skin.joints) {
            isJoint[joint] = true;
        }
    }
    return isJoint;
}

double finiteDiagonal(const Model& model) {
    const double diagonal = sceneDiagonal(model);
    if (!std::isfinite(diagonal)) {
        throw Error("its vertices are farther apart than a float holds");
    }
    return diagonal;
}

} // namespace twofold::command
