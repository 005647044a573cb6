#pragma once

// Command-line flags through CLI11, for `App` and the command.

#include "base/text.hpp"

// Its own namespace for this copy, so that a program may link another version of CLI11.
#define CLI twofold_cli
#include <CLI/CLI.hpp>
#undef CLI

#include <fmt/format.h>
#include <glm/glm.hpp>

#include <charconv>
#include <optional>

namespace twofold {

namespace cli = twofold_cli;

// Each of these gives nothing for text that is not wholly of its form.

template <class Number> [[nodiscard]] std::optional<Number> parseWhole(std::string_view text, int base = 10) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// A whole number from 1 up.
[[nodiscard]] inline std::optional<int> parsePositive(std::string_view text) {
    const std::optional<int> number = parseWhole<int>(text);
    return number > 0 ? number : std::nullopt;
}

/// "1280x720".
[[nodiscard]] inline std::optional<glm::ivec2> parseSize(std::string_view text) {
    const std::size_t cross = text.find('x');
    const std::optional<int> width = parsePositive(text.substr(0, cross));
    const std::optional<int> height =
        cross != std::string_view::npos ? parsePositive(text.substr(cross + 1)) : std::nullopt;
    return width && height ? std::optional(glm::ivec2(*width, *height)) : std::nullopt;
}

/// A flag whose text `parse` turns into `value`, or refuses by saying that it `needs` something else.
template <class Value, class Parse>
cli::Option* addFlag(cli::App& flags, const std::string& name, const std::string& form, const std::string& help,
                     Value& value, const Parse& parse, const std::string& needs) {
    const auto store = [name, needs, parse = std::decay_t<Parse>(parse), &value](const std::string& text) {
        // CLI11 takes the next word for the value, even if that is another flag.
        if (text.starts_with("--")) {
            throw cli::ValidationError(fmt::format("{} needs a value", name));
        }
        const auto parsed = parse(text);
        if (!parsed) {
            throw cli::ValidationError(fmt::format("{} needs {}, not '{}'", name, needs, printable(text)));
        }
        if constexpr (std::same_as<const Value, decltype(parsed)>) {
            value = parsed;
        } else {
            value = *parsed;
        }
    };
    return flags.add_option_function<std::string>(name, store, help)->type_name(form);
}

inline cli::Option* addPath(cli::App& flags, const std::string& name, const std::string& help,
                            std::filesystem::path& path) {
    const auto parse = [](const std::string& text) {
        return text.empty() ? std::nullopt : std::optional(pathFromUtf8(text));
    };
    return addFlag(flags, name, "PATH", help, path, parse, "a path");
}

inline cli::Option* addSize(cli::App& flags, const std::string& help, glm::ivec2& size) {
    return addFlag(flags, "--size", "WxH", help, size, parseSize, "a size such as 1280x720");
}

/// The flags of every program that has a window. `options` is an `AppOptions`.
template <class Options> void addWindowFlags(cli::App& flags, Options& options) {
    addSize(flags, "The size of the window, or of the picture when there is none", options.size);
    flags.add_flag_callback(
        "--full-screen", [&options] { options.fullScreen = true; }, "Start in full screen; F11 switches");
    flags.add_flag_callback("--no-vsync", [&options] { options.vsync = false; }, "Draw as fast as possible");
    addFlag(flags, "--frames", "N", "Run N frames of 1/60 s, then exit; needs no display", options.frames,
            parsePositive, "a whole number from 1 up");
    addPath(flags, "--screenshot", "Save the last frame as a PNG, then exit; needs no display", options.screenshot);
    flags.add_flag_callback(
        "--headless", [&options] { options.headless = true; }, "With --frames or --screenshot, open no window");
}

} // namespace twofold
