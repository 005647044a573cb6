#include "app/command_line.hpp"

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

CommandLine readCommandLine(std::span<const char* const> words, AppOptions defaults) {
    CommandLine line{std::move(defaults)};
    if (words.empty()) {
        return line;
    }
    cli::App flags(line.options.title, toUtf8(pathFromUtf8(words.front()).filename()));
    flags.allow_extras()->allow_windows_style_options(false)->option_defaults()->take_last();
    addWindowFlags(flags, line.options);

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
