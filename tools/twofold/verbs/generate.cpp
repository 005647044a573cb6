// Shell completions and the manual page, written from the real flags so that they cannot fall behind.

#include "verb.hpp"

#include <fmt/ranges.h>

#include <sstream>

namespace twofold::command {
namespace {

/// A flag or a positional argument, in the terms that every output needs.
struct Argument {
    /// With their dashes. A positional has none.
    std::vector<std::string> flags;
    /// How its value is written, or empty if it takes none.
    std::string form;
    std::string help;
    /// The words that its value may be.
    std::vector<std::string> choices;
    bool isPath = false;
    bool isFolder = false;
};

std::vector<const cli::App*> verbsOf(const cli::App& app) {
    return app.get_subcommands({});
}

std::vector<Argument> argumentsOf(const cli::App& verb) {
    std::vector<Argument> arguments;
    for (const cli::Option* option : verb.get_options()) {
        Argument& argument = arguments.emplace_back();
        for (const std::string& name : option->get_snames()) {
            argument.flags.push_back("-" + name);
        }
        for (const std::string& name : option->get_lnames()) {
            argument.flags.push_back("--" + name);
        }
        const std::string type = option->get_items_expected_max() == 0 ? "" : option->get_type_name();
        argument.form = argument.flags.empty() ? option->get_name() : type;
        argument.help = option->get_description();
        argument.isPath = type == "PATH";
        argument.isFolder = type == "DIR";
        std::istringstream words(type);
        for (std::string word; std::getline(words, word, '|');) {
            if (word == lowerCase(word)) {
                argument.choices.push_back(word);
            }
        }
    }
    return arguments;
}

std::string replacing(std::string_view text, const std::map<char, std::string_view>& replacements) {
    std::string result;
    for (const char& letter : text) {
        result += replacements.contains(letter) ? replacements.at(letter) : std::string_view(&letter, 1);
    }
    return result;
}

void printBash(const cli::App& app) {
    // With no reply, bash falls back to file names.
    fmt::print("{}", R"(_twofold() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} verb=${COMP_WORDS[1]} flags= words=
  [[ $word == = ]] && word=
  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD-2]}
)");
    std::vector<std::string> names;
    std::string ofFlags;
    std::string ofVerbs;
    for (const cli::App* verb : verbsOf(app)) {
        names.push_back(verb->get_name());
        std::vector<std::string> flags;
        std::string words;
        for (const Argument& argument : argumentsOf(*verb)) {
            const std::string choices = fmt::format("{}", fmt::join(argument.choices, " "));
            words += argument.flags.empty() ? choices : "";
            for (const std::string& flag : argument.flags) {
                flags.push_back(flag);
                const std::string action =
                    argument.isPath ? ""
                    : argument.isFolder
                        ? "compopt +o default -o dirnames 2>/dev/null; "
                        : fmt::format(R"(compopt +o default 2>/dev/null; COMPREPLY=($(compgen -W "{}" -- "$word")); )",
                                      choices);
                ofFlags += argument.form.empty()
                               ? ""
                               : fmt::format("    {},{}) {}return ;;\n", verb->get_name(), flag, action);
            }
        }
        ofVerbs += fmt::format("    {}) flags='{}' words='{}' ;;\n", verb->get_name(), fmt::join(flags, " "), words);
    }
    fmt::print(R"(  case $verb in {0}) ;; *) verb=view ;; esac
  case $verb,$before in
{1}  esac
  case $verb in
{2}  esac
  ((COMP_CWORD == 1)) && flags+=' --version' words='{3}'
  [[ $word == -* ]] && words=$flags
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _twofold twofold
)",
               fmt::join(names, "|"), ofFlags, ofVerbs, fmt::join(names, " "));
}

void printZsh(const cli::App& app) {
    const auto escaped = [](std::string_view text) {
        return replacing(text, {{'\'', R"('\'')"}, {'[', "\\["}, {']', "\\]"}, {':', "\\:"}});
    };
    fmt::print("#compdef twofold\nif ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then\n  local -a verbs=(\n");
    for (const cli::App* verb : verbsOf(app)) {
        fmt::print("    '{}:{}'\n", verb->get_name(), escaped(verb->get_description()));
    }
    fmt::print("  )\n  _describe verb verbs\n  _files\n  return\nfi\nlocal verb=view\n");
    for (const cli::App* verb : verbsOf(app)) {
        fmt::print("[[ $words[2] == {0} ]] && verb={0}\n", verb->get_name());
    }
    fmt::print("((CURRENT == 2)) && compadd -- --version\ncase $verb in\n");
    for (const cli::App* verb : verbsOf(app)) {
        fmt::print("  {}) _arguments", verb->get_name());
        std::string ofPositionals;
        for (const Argument& argument : argumentsOf(*verb)) {
            const std::string listed =
                argument.choices.empty() ? " " : fmt::format("({})", fmt::join(argument.choices, " "));
            const std::string value = fmt::format(":{}:{}", escaped(argument.form),
                                                  argument.isPath     ? "_files"
                                                  : argument.isFolder ? "_files -/"
                                                                      : listed);
            ofPositionals = argument.flags.empty() ? value : ofPositionals;
            for (const std::string& flag : argument.flags) {
                fmt::print(" \\\n    '{}{}[{}]{}'", flag, !argument.form.empty() && flag.starts_with("--") ? "=" : "",
                           escaped(argument.help), argument.form.empty() ? "" : value);
            }
        }
        fmt::print(" \\\n    '*{}' ;;\n", ofPositionals);
    }
    fmt::print("esac\n");
}

void printFish(const cli::App& app) {
    const auto escaped = [](std::string_view text) { return replacing(text, {{'\'', "\\'"}}); };
    std::string notView;
    for (const cli::App* verb : verbsOf(app)) {
        notView += verb->get_name() == "view" ? "" : " " + verb->get_name();
    }
    fmt::print("complete -c twofold -n __fish_use_subcommand -l version -d 'Print the version'\n");
    for (const cli::App* verb : verbsOf(app)) {
        const bool isView = verb->get_name() == "view"; // which need not be named
        fmt::print("complete -c twofold -n __fish_use_subcommand -a {} -d '{}'\n", verb->get_name(),
                   escaped(verb->get_description()));
        for (const Argument& argument : argumentsOf(*verb)) {
            fmt::print("complete -c twofold -n '{}__fish_seen_subcommand_from{}'", isView ? "not " : "",
                       isView ? notView : " " + verb->get_name());
            for (const std::string& flag : argument.flags) {
                fmt::print(" {} {}", flag.starts_with("--") ? "-l" : "-s", flag.substr(flag.find_first_not_of('-')));
            }
            if (!argument.flags.empty() && !argument.form.empty()) {
                fmt::print(" {}", argument.isPath || argument.isFolder ? "-r" : "-x");
            }
            if (!argument.choices.empty()) {
                fmt::print(" -f -a '{}'", fmt::join(argument.choices, " "));
            }
            fmt::print(" -d '{}'\n", escaped(argument.help));
        }
    }
}

void printManual(const cli::App& app) {
    const auto roff = [](std::string_view text) {
        return "\\&" + replacing(text, {{'\\', "\\e"}, {'-', "\\-"}, {'\'', "\\(aq"}});
    };
    // A footer is examples, and then perhaps a paragraph.
    const auto printFooter = [&](const cli::App& command) {
        const std::string footer = command.get_footer();
        const std::size_t end = std::min(footer.find("\n\n"), footer.size());
        fmt::print(".PP\n.EX\n{}\n.EE\n", roff(footer.substr(0, end)));
        if (end < footer.size()) {
            fmt::print(".PP\n{}\n", roff(footer.substr(end + 2)));
        }
    };
    fmt::print(
        ".TH TWOFOLD 1 \"\" \"Twofold {}\"\n.SH NAME\ntwofold \\- view, check, convert, collapse and render 3D scenes\n"
        ".SH SYNOPSIS\n.B twofold\n.RI [ VERB \"] [\" FILE \"...] [\" FLAGS ]\n.br\n.B twofold \\-\\-version\n.SH "
        "DESCRIPTION\n{}\n",
        TWOFOLD_VERSION, roff(app.get_description()));
    printFooter(app);
    fmt::print(".SH VERBS\n");
    for (const cli::App* verb : verbsOf(app)) {
        fmt::print(".SS twofold {}\n{}.\n", verb->get_name(), roff(verb->get_description()));
        for (const Argument& argument : argumentsOf(*verb)) {
            fmt::print(".TP\n\\fB{}\\fR{}\\fI{}\\fR\n{}.\n", roff(fmt::format("{}", fmt::join(argument.flags, ", "))),
                       argument.flags.empty() ? "" : " ", roff(argument.form), roff(argument.help));
        }
        printFooter(*verb);
    }
    fmt::print(".SH SEE ALSO\nThe full manual is\n.I docs/command\\-line.md\nin Twofold's documentation folder.\n");
}

struct Generate {
    void (*print)(const cli::App&) = nullptr;
    const cli::App* app = nullptr;
};

} // namespace

void addGenerate(cli::App& app) {
    cli::App& verb = *app.add_subcommand("generate", "Print the completion script for a shell, or the manual page");
    auto& generate = options<Generate>(verb, [](const Generate& chosen) { chosen.print(*chosen.app); });
    generate.app = &app;
    addChoice(verb, "WHAT", "bash, fish, zsh or man", generate.print,
              {{"bash", printBash}, {"fish", printFish}, {"zsh", printZsh}, {"man", printManual}})
        ->required();
    verb.footer(R"(Examples:
  twofold generate man | man -l -      read the manual page without installing it
  source <(twofold generate bash)      complete verbs and flags in this shell)");
}

} // namespace twofold::command
