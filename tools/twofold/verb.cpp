#include "verb.hpp"

#include <twofold/base/error.hpp>
#include <twofold/math/color.hpp>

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

std::optional<std::filesystem::path> parseGltfName(std::string_view text) {
    const std::filesystem::path path = pathFromUtf8(text);
    const std::string ending = lowerCase(toUtf8(path.extension()));
    return ending == ".glb" || ending == ".gltf" ? std::optional(path) : std::nullopt;
}

cli::Option* addFile(cli::App& verb, const std::string& name, std::filesystem::path& file,
                     std::filesystem::path& root) {
    addPath(verb, "--resource-root", "The folder that the file's URIs must stay inside; by default its own", root);
    return addPath(verb, name, "A glTF, OBJ, FBX, COLLADA, STL or PLY file", file);
}

void addPosedFile(cli::App& verb, Source& source) {
    addFile(verb, "FILE", source.file, source.resourceRoot)->required();
    cli::Option* clip = addFlag(
        verb, "--clip", "N", "Pose by this clip, counted from 0; without it, the rest pose", source.clip,
        [](const std::string& text) { return parseWhole<unsigned>(text); }, "a clip's number");
    addFlag(verb, "--time", "S", "Seconds into the clip; past its end the last keys hold", source.time, parseNumber,
            "a number of seconds")
        ->needs(clip);
}

std::optional<Moment> Source::momentIn(const Model& model) const {
    if (!clip) {
        return {};
    }
    if (*clip >= model.clips.size()) {
        const std::string choice = model.clips.empty() ? "the file has no clips"
                                                       : fmt::format("its clips are 0 to {}", model.clips.size() - 1);
        throw Error(fmt::format("there is no clip {}; {}", *clip, choice));
    }
    return Moment{*clip, time};
}

} // namespace twofold::command
