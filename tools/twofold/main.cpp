// The twofold command: reads the command line and runs one verb.

#include "terminal.hpp"
#include "verb.hpp"

#include <twofold/math/simd.hpp>

#include <csignal>

/// Declares the function of a file in verbs/ that adds its verb, and calls it.
#define TWOFOLD_VERB(add)                                                                                              \
    void add(cli::App&);                                                                                               \
    add(app)

namespace twofold::command {

void addVerbs(cli::App& app) {
    TWOFOLD_VERB(addView);
    TWOFOLD_VERB(addInfo);
    TWOFOLD_VERB(addCheck);
    TWOFOLD_VERB(addDiff);
    TWOFOLD_VERB(addConvert);
    TWOFOLD_VERB(addCollapse);
    TWOFOLD_VERB(addRender);
    TWOFOLD_VERB(addGenerate);
}

namespace {

constexpr int inputFault = 1;
constexpr int usageFault = 2;

constexpr const char* examples = R"(Examples:
  twofold model.glb                            open it in the editor
  twofold info model.glb                       see which nodes are sheared
  twofold check *.glb --strict                 fail a build on a bad file
  twofold diff old.glb new.glb                 see what moved
  twofold convert *.fbx --out-dir out          convert many files to glTF
  twofold collapse model.glb flat.glb          fold it to two levels
  twofold render model.glb -o model.png        draw it
  twofold render --help                        see a verb's flags and examples

The exit status is 0 on success, 1 if the input or the machine is at fault or if check or diff finds something,
and 2 for a wrong command line.)";

/// The words as CLI11 takes them, last first, with `view` supplied where no verb is named.
std::vector<std::string> wordsFor(const cli::App& app, std::span<char*> arguments) {
    std::vector<std::string> words(arguments.rbegin(), arguments.rend());
    const std::string first = words.empty() ? "" : words.back();
    const bool hasVerb = !app.get_subcommands([&](const cli::App* verb) { return verb->get_name() == first; }).empty();
    if (!hasVerb && first != "-h" && first != "--help" && first != "--version") {
        const auto isLetter = [](char c) { return c >= 'a' && c <= 'z'; };
        if (!first.empty() && std::ranges::all_of(first, isLetter) && !std::filesystem::exists(first)) {
            std::string verbs;
            const std::vector<const cli::App*> all = app.get_subcommands({});
            for (const cli::App* verb : all) {
                verbs += (verbs.empty() ? "" : verb == all.back() ? " or " : ", ") + verb->get_name();
            }
            throw cli::ValidationError(fmt::format("'{}' is neither a file nor a verb: {}", first, verbs));
        }
        words.emplace_back("view");
    }
    return words;
}

int runCommandLine(std::span<char*> arguments) {
    cli::App app("Twofold views, inspects, compares, converts, collapses and renders 3D scenes.", "twofold");
    app.set_version_flag("--version", fmt::format("twofold {} (SIMD: {})", TWOFOLD_VERSION, simd::target()));
    app.require_subcommand(1);
    app.failure_message([](const cli::App*, const cli::Error& error) {
        return fmt::format("twofold: {}\nRun with --help for the flags and examples.\n", printable(error.what()));
    });

    addVerbs(app);
    app.footer(examples);
#if CLI11_VERSION_MAJOR * 100 + CLI11_VERSION_MINOR >= 206
    app.get_formatter()->enable_footer_formatting(false); // It would reflow the examples as a paragraph.
#endif
    try {
        app.parse(wordsFor(app, arguments));
    } catch (const cli::RuntimeError& ended) {
        return ended.get_exit_code();
    } catch (const cli::ParseError& error) {
        return app.exit(error) == 0 ? 0 : usageFault;
    }
    return 0;
}

} // namespace
} // namespace twofold::command

int main(int argc, char** argv) {
    twofold::command::writeUtf8ToConsole();
#ifdef SIGXFSZ
    // A write past a limit on file sizes then fails as on a full disk, and what was begun is cleaned up.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    try {
        const int status = twofold::command::runCommandLine({argv + std::min(argc, 1), argv + argc});
        if (std::fflush(stdout) == 0) {
            if (std::ferror(stdout) == 0 || status != 0) {
                return status;
            }
            std::fputs("twofold: cannot write the output\n", stderr);
        } else {
            std::perror("twofold: cannot write the output");
        }
    } catch (const std::bad_alloc&) {
        std::fputs("twofold: there is not enough memory\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "twofold: %s\n", error.what());
    }
    return twofold::command::inputFault;
}
