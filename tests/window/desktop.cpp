#include "window/desktop.hpp"

#include <array>
#include <csignal>
#include <cstdlib>
#include <optional>
#include <stdexcept>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace twofold {
namespace {

/// A pipe through which a child says that it is ready.
class Pipe {
public:
    Pipe() {
        if (pipe(ends_.data()) != 0) {
            throw std::runtime_error("cannot make a pipe");
        }
    }
    ~Pipe() { close(ends_[0]); }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;

    [[nodiscard]] std::string writingEnd() const { return std::to_string(ends_[1]); }

    /// Waits for a line from `program`.
    std::string awaitLine(const std::string& program) {
        close(ends_[1]);
        std::string line;
        for (char next = 0; read(ends_[0], &next, 1) == 1; line += next) {
            if (next == '\n') {
                return line;
            }
        }
        throw std::runtime_error(program + " did not start; scripts/test installs it");
    }

private:
    std::array<int, 2> ends_{};
};

struct Desktop {
    Desktop() {
        Pipe number;
        server.emplace(std::vector<std::string>{"Xvfb", "-displayfd", number.writingEnd(), "-screen", "0",
                                                "1024x768x24", "-nolisten", "tcp", "-noreset"});
        setenv("DISPLAY", (":" + number.awaitLine("Xvfb")).c_str(), 1);
        unsetenv("WAYLAND_DISPLAY");

        Pipe ready;
        const std::string settings = TWOFOLD_SOURCE_DIR "/tests/window/openbox.xml";
        windowManager.emplace(std::vector<std::string>{"openbox", "--sm-disable", "--config-file", settings,
                                                       "--startup",
                                                       "sh -c 'echo >/proc/$PPID/fd/" + ready.writingEnd() + "'"});
        ready.awaitLine("openbox");
    }

    std::optional<Process> server;
    std::optional<Process> windowManager;
};

} // namespace

Process::Process(std::vector<std::string> words) {
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);
    id_ = fork();
    if (id_ < 0) {
        throw std::runtime_error("cannot start " + words.front());
    }
    if (id_ == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        execvp(arguments.front(), arguments.data());
        _exit(1);
    }
}

Process::~Process() {
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

void Process::killAtOnce() const {
    kill(id_, SIGKILL);
}

void usePrivateDesktop() {
    // Made before GLFW starts, so it ends after GLFW has let go of it.
    static const Desktop desktop;
}

bool xdotool(const std::string& arguments) {
    usePrivateDesktop();
    return std::system(("xdotool " + arguments).c_str()) == 0;
}

} // namespace twofold
