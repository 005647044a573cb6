#pragma once

// What the verbs share. A verb throws Error when the input or the machine is at fault.

#include "base/flags.hpp"

#include <twofold/io/gltf_document.hpp>
#include <twofold/scene/model.hpp>

#include <map>

namespace twofold::command {

/// Makes the verb's options for its flags to fill, and has `run` called with them if the verb is chosen. For an exit
/// status other than 0, `run` throws `cli::RuntimeError`.
template <class Options> Options& options(cli::App& verb, void (*run)(const Options&)) {
    const auto stored = std::make_shared<Options>();
    verb.callback([stored, run] { run(*stored); });
    return *stored;
}

/// The moment at which to look at a file.
struct PoseOptions {
    std::optional<std::string> clip;
    double time = 0;

    /// Nothing for the rest pose. Throws Error if the model has no such clip.
    [[nodiscard]] std::optional<Moment> momentIn(const Model& model) const;
};

inline constexpr const char* inputHelp = "A glTF, OBJ, FBX, COLLADA, STL or PLY file, or - for standard input";

void addResourceRoot(cli::App& verb, std::filesystem::path& root);
/// `--clip` and `--time`.
void addPose(cli::App& verb, PoseOptions& pose);
/// A flag that takes a name or digits, for `indexOf`.
cli::Option* addNameOrNumber(cli::App& verb, const std::string& name, const std::string& help,
                             std::optional<std::string>& choice);

[[nodiscard]] bool isDigits(std::string_view text);
/// Digits count from 0, and anything else is the first of `names` that equals it. Throws Error, listing the choices, if
/// there is no such `kind` of thing.
[[nodiscard]] std::size_t indexOf(std::string_view kind, const std::string& choice, std::span<const std::string> names);
/// The string at a JSON pointer, or an empty one.
[[nodiscard]] std::string nameAt(const gltf::Document& document, const std::string& pointer);
/// For a message: `nodes[3] "Door"`.
[[nodiscard]] std::string labelOf(std::string_view list, std::size_t index, const std::string& name);

/// The roots of all of a model's scenes, each once.
[[nodiscard]] std::vector<NodeIndex> sceneRoots(const Model& model);
/// For each node, whether it is in the default scene, and neither it nor a node above it is hidden.
[[nodiscard]] std::vector<bool> shownNodes(const Model& model);
/// For each node, whether it is a joint of any skin.
[[nodiscard]] std::vector<bool> jointNodes(const Model& model);
/// `sceneDiagonal`, for a limit that is a share of it. Throws Error if it is infinite.
double finiteDiagonal(const Model& model);

// Each of these gives nothing for text that is not wholly of its form.

/// Finite as a float.
[[nodiscard]] std::optional<double> parseNumber(std::string_view text);
/// "1,2,-3".
[[nodiscard]] std::optional<glm::dvec3> parsePoint(std::string_view text);
/// From sRGB, "#20242c", to linear.
[[nodiscard]] std::optional<glm::vec4> parseColor(std::string_view text);

template <class Value>
cli::Option* addChoice(cli::App& verb, const std::string& name, const std::string& help, Value& value,
                       const std::map<std::string, Value>& choices) {
    std::string names;
    for (const auto& choice : choices) {
        names += (names.empty() ? "" : "|") + choice.first;
    }
    const auto parse = [choices](const std::string& text) {
        return choices.contains(text) ? std::optional(choices.at(text)) : std::nullopt;
    };
    return addFlag(verb, name, names, help, value, parse, names);
}

template <class Number> auto numberWithin(double least, double most) {
    return [=](const std::string& text) {
        const std::optional<double> number = parseNumber(text);
        return number && *number >= least && *number <= most ? std::optional(static_cast<Number>(*number))
                                                             : std::nullopt;
    };
}

/// What `twofold view` does with neither a display nor a file. It is in verbs/render.cpp.
void renderBuiltInScene(const std::filesystem::path& out, const glm::ivec2& size);

} // namespace twofold::command
