#include "app/command_line.hpp"

#include "base/flags.hpp"
#include "base/text.hpp"

#include <twofold/base/error.hpp>

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <optional>
#include <string_view>

namespace twofold {
namespace {

constexpr std::string_view flagHelp = R"(
  --size WxH           the size of the window, or of the picture when there is none
  --full-screen        start in full screen; F11 switches
  --no-vsync           draw as fast as possible
  --frames N           run N frames of 1/60 s each, then exit; needs no display
  --screenshot F.png   save the last frame, then exit; needs no display
  --headless           with --frames or --screenshot, open no window even if there is a display
  -h, --help           show this and exit
)";

glm::ivec2 readSize(std::string_view text) {
    if (const auto size = parseSize(text)) {
        return *size;
    }
    throw Error(fmt::format("--size needs a width and a height, such as 1280x720, not '{}'", text));
}

int readFrames(std::string_view text) {
    if (const auto frames = parsePositive(text)) {
        return *frames;
    }
    throw Error(fmt::format("--frames needs a whole number from 1 up, not '{}'", text));
}

/// Reads the flag at the front of `words`, with its value after `=` or in the next word. Returns the words left.
std::span<const char* const> readFlag(std::span<const char* const> words, AppOptions& options) {
    const std::string_view word = words.front();
    const std::string_view name = word.substr(0, word.find('='));
    words = words.subspan(1);
    const auto value = [&] {
        std::string_view text;
        if (name != word) {
            text = word.substr(name.size() + 1);
        } else if (!words.empty() && !std::string_view(words.front()).starts_with("--")) {
            text = words.front();
            words = words.subspan(1);
        }
        if (text.empty()) {
            throw Error(fmt::format("{} needs a value", name));
        }
        return text;
    };

    if (name == "--size") {
        options.size = readSize(value());
    } else if (name == "--frames") {
        options.frames = readFrames(value());
    } else if (name == "--screenshot") {
        options.screenshot = io::pathFromUtf8(value());
    } else if (word == "--full-screen") {
        options.fullScreen = true;
    } else if (word == "--no-vsync") {
        options.vsync = false;
    } else if (word == "--headless") {
        options.headless = true;
    } else {
        throw Error(fmt::format("there is no option '{}'", word));
    }
    return words;
}

} // namespace

CommandLine readCommandLine(std::span<const char* const> words, AppOptions defaults) {
    CommandLine line{std::move(defaults)};
    if (words.empty()) {
        return line;
    }
    const std::string program = io::toUtf8(io::pathFromUtf8(words.front()).filename());
    try {
        for (words = words.subspan(1); !words.empty();) {
            const std::string_view word = words.front();
            if (word == "--help" || word == "-h") {
                fmt::print("{}\n\nUsage: {} [OPTIONS]\n{}", line.options.title, program, flagHelp);
                std::exit(0);
            }
            if (word == "--") {
                line.arguments.insert(line.arguments.end(), words.begin() + 1, words.end());
                break;
            }
            if (word.size() > 1 && word.starts_with('-')) {
                words = readFlag(words, line.options);
            } else {
                line.arguments.emplace_back(word);
                words = words.subspan(1);
            }
        }
    } catch (const Error& error) {
        fmt::print(stderr, "{0}: {1}\nTry '{0} --help'.\n", program, error.what());
        std::exit(2);
    }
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
