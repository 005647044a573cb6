#include "app/command_line.hpp"

#include "app/parse_number.hpp"
#include "base/flags.hpp"
#include "base/text.hpp"

#include <twofold/base/error.hpp>

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <optional>
#include <string_view>

namespace twofold {
namespace {

template <class Value> std::optional<Value> parseFlagValue(const std::string& text) {
    if constexpr (std::same_as<Value, std::string>) {
        return text;
    } else {
        return parseNumber<Value>(text);
    }
}

template <class Value> void addProgramFlag(cli::App& flags, const ProgramFlag& flag, Value* variable) {
    if (variable == nullptr || flag.name.size() < 3 || !flag.name.starts_with("--")) {
        throw Error(fmt::format("the flag '{}' needs a variable, and a name such as --level", printable(flag.name)));
    }
    if constexpr (std::same_as<Value, bool>) {
        flags.add_flag(flag.name, *variable, flag.help);
    } else if constexpr (std::same_as<Value, std::filesystem::path>) {
        addPath(flags, flag.name, flag.help, *variable);
    } else {
        const char* form = std::integral<Value> ? "N" : std::floating_point<Value> ? "X" : "TEXT";
        addFlag(flags, flag.name, form, flag.help, *variable, parseFlagValue<Value>,
                std::integral<Value> ? "a whole number" : "a number");
    }
}

void addAllFlags(cli::App& flags, AppOptions& options) {
    addWindowFlags(flags, options);
    flags.add_flag_callback(
        "--no-draw", [&options] { options.skipDrawing = true; }, "With --frames, draw nothing but the screenshot");
    addPath(flags, "--input-script", "Play the keys, mouse and gamepad from a file", options.inputScript);
    for (const ProgramFlag& flag : options.flags) {
        try {
            std::visit([&](auto* variable) { addProgramFlag(flags, flag, variable); }, flag.variable);
        } catch (const cli::ConstructionError&) {
            throw Error(fmt::format("the flag '{}' is taken or is not one word; rename it", printable(flag.name)));
        }
    }
}

} // namespace

CommandLine readCommandLine(std::span<const char* const> words, AppOptions defaults) {
    CommandLine line{std::move(defaults)};
    if (words.empty()) {
        return line;
    }
    cli::App flags(line.options.title, toUtf8(pathFromUtf8(words.front()).filename()));
    flags.allow_extras()->allow_windows_style_options(false)->option_defaults()->take_last();
    addAllFlags(flags, line.options);

    // CLI11 takes them last first. The closing "--" is what a flag that lacks its value finds.
    const auto end = std::find(words.begin() + 1, words.end(), std::string_view("--"));
    std::vector<std::string> reversed{"--"};
    reversed.insert(reversed.end(), std::reverse_iterator(end), words.rend() - 1);
    try {
        flags.parse(reversed);
        for (const std::string& word : flags.remaining()) {
            if (word.size() < 2 || !word.starts_with('-')) {
                line.arguments.push_back(word);
            } else if (word != "--") {
                throw cli::ValidationError(fmt::format("there is no option '{}'", word));
            }
        }
        if (line.options.skipDrawing && !line.options.frames && line.options.screenshot.empty()) {
            throw cli::ValidationError("--no-draw needs --frames");
        }
    } catch (const cli::CallForHelp& help) {
        std::exit(flags.exit(help));
    } catch (const cli::ParseError& error) {
        fmt::print(stderr, "{0}: {1}\nTry '{0} --help'.\n", flags.get_name(), error.what());
        std::exit(2);
    }
    line.arguments.insert(line.arguments.end(), end + (end != words.end() ? 1 : 0), words.end());
    return line;
}

void exitOnUncaughtError() {
    static const std::terminate_handler previous = std::set_terminate([] {
        try {
            if (const std::exception_ptr uncaught = std::current_exception()) {
                std::rethrow_exception(uncaught);
            }
        } catch (const Error& error) {
            fmt::print(stderr, "error: {}\n", error.what());
            std::fflush(nullptr);
            std::_Exit(1); // The stack has not been unwound, so destructors of statics are not safe to run.
        } catch (...) {
            previous();
        }
        previous();
    });
}

} // namespace twofold
