#pragma once

// What the verbs share. A verb throws Error when the input or the machine is at fault.

#include "base/flags.hpp"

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

/// A file, and the moment at which to look at it.
struct Source {
    std::filesystem::path file;
    std::filesystem::path resourceRoot;
    std::optional<std::size_t> clip;
    double time = 0;

    /// Nothing for the rest pose. Throws Error if the model has no such clip.
    [[nodiscard]] std::optional<Moment> momentIn(const Model& model) const;
};

/// The file as a positional argument, and `--resource-root`.
cli::Option* addFile(cli::App& verb, const std::string& name, std::filesystem::path& file, std::filesystem::path& root);
/// Those, and `--clip` and `--time`.
void addPosedFile(cli::App& verb, Source& source);

// Each of these gives nothing for text that is not wholly of its form.

/// Finite as a float.
[[nodiscard]] std::optional<double> parseNumber(std::string_view text);
/// "1,2,-3".
[[nodiscard]] std::optional<glm::dvec3> parsePoint(std::string_view text);
/// From sRGB, "#20242c", to linear.
[[nodiscard]] std::optional<glm::vec4> parseColor(std::string_view text);
/// One that ends in `.glb` or `.gltf`.
[[nodiscard]] std::optional<std::filesystem::path> parseGltfName(std::string_view text);

template <class Value>
void addChoice(cli::App& verb, const std::string& name, const std::string& help, Value& value,
               const std::map<std::string, Value>& choices) {
    std::string names;
    for (const auto& choice : choices) {
        names += (names.empty() ? "" : "|") + choice.first;
    }
    const auto parse = [choices](const std::string& text) {
        return choices.contains(text) ? std::optional(choices.at(text)) : std::nullopt;
    };
    addFlag(verb, name, names, help, value, parse, names);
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
