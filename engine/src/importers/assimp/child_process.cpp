#include "importers/assimp/child_process.hpp"

#include <fmt/format.h>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include <array>
#include <cerrno>
#include <charconv>
#include <clocale>
#include <csignal>
#include <system_error>

namespace twofold::importers {
namespace {

template <class Resource> std::uint64_t limitOf(Resource resource) {
    rlimit limit{};
    getrlimit(resource, &limit);
    return limit.rlim_cur;
}

template <class Resource> void setLimit(Resource resource, std::uint64_t value) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = value;
    setrlimit(resource, &limit);
}

/// Calls `read` or `write` until all of `bytes` have gone through.
template <class Transfer, class Byte> bool transferAll(Transfer transfer, int pipe, std::span<Byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t count = transfer(pipe, bytes.data(), bytes.size());
        if (count > 0) {
            bytes = bytes.subspan(static_cast<std::size_t>(count));
        } else if (count == 0 || errno != EINTR) {
            return false;
        }
    }
    return true;
}

struct ReplyHeader {
    std::uint64_t succeeded = 0;
    std::uint64_t length = 0;
};

[[noreturn]] void serve(const std::function<std::string(Allowance&)>& work, int pipe) noexcept {
    // A crash here is a verdict on the file: it is not for the host's handlers, its terminal or a core dump.
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGXCPU, SIGALRM, SIGINT, SIGTERM}) {
        std::signal(signal, SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    setLimit(RLIMIT_CORE, 0);
    pipe = fcntl(pipe, F_DUPFD, STDERR_FILENO + 1);
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);

    ReplyHeader header;
    std::string reply;
    try {
        Allowance allowance;
        reply = work(allowance);
        header.succeeded = 1;
    } catch (const std::bad_alloc&) {
        reply = "it asks for more memory than a file of its size may";
    } catch (const std::exception& error) {
        reply = error.what();
    }
    header.length = reply.size();
    const bool sent = transferAll(write, pipe, std::as_bytes(std::span(&header, 1))) &&
                      transferAll(write, pipe, std::as_bytes(std::span(reply)));
    _exit(sent ? 0 : 1);
}

/// A forked process and the pipe that it answers through.
class Child {
public:
    explicit Child(const std::function<std::string(Allowance&)>& work) {
        // Changing the global locale takes locks that another thread may hold at the fork. Changing a thread's takes
        // none.
        static const locale_t plainLocale = newlocale(LC_ALL_MASK, "C", nullptr);
        std::array<int, 2> ends{-1, -1};
        id_ = pipe(ends.data()) == 0 ? fork() : -1;
        const int failure = errno;
        if (id_ == 0) {
            close(ends[0]);
            uselocale(plainLocale);
            serve(work, ends[1]);
        }
        close(ends[1]);
        pipe_ = ends[0];
        if (id_ < 0) {
            close(pipe_);
            throw Error("no process could be started to read it: " + std::generic_category().message(failure));
        }
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() { finish(); }

    [[nodiscard]] bool receive(std::span<std::byte> bytes) const { return transferAll(read, pipe_, bytes); }

    /// Returns the signal that ended it, or 0.
    int finish() {
        int status = 0;
        if (id_ > 0) {
            close(pipe_);
            while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
            }
            id_ = -1;
        }
        return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    }

private:
    pid_t id_ = -1;
    int pipe_ = -1;
};

} // namespace

Allowance::Allowance() : mostMemory_(limitOf(RLIMIT_AS)), mostSeconds_(limitOf(RLIMIT_CPU)) {
    // Not through a stream, which would take the lock of the global locale.
    if (const int status = open("/proc/self/statm", O_RDONLY); status >= 0) {
        std::array<char, 32> pages{};
        std::from_chars(pages.data(), pages.data() + std::max<ssize_t>(read(status, pages.data(), pages.size()), 0),
                        startingMemory_);
        close(status);
    }
    startingMemory_ *= static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
    growFor(0);
}

void Allowance::growFor(std::uint64_t inputBytes) {
    inputBytes_ += inputBytes;
    if (startingMemory_ > 0) { // known only on Linux
        setLimit(RLIMIT_AS, std::min(mostMemory_, startingMemory_ + (std::uint64_t{512} << 20U) + (256 * inputBytes_)));
    }
    const std::uint64_t seconds = 5 + (inputBytes_ / 200'000);
    setLimit(RLIMIT_CPU, std::min(mostSeconds_, seconds));
    // A lock that another thread held during the fork would be waited for without using the processor.
    alarm(static_cast<unsigned>(60 * seconds));
}

Bytes runInChild(const std::function<std::string(Allowance&)>& work) {
    Child child(work);
    ReplyHeader header;
    if (child.receive(std::as_writable_bytes(std::span(&header, 1)))) {
        Bytes reply(header.length);
        if (child.receive(reply)) {
            if (header.succeeded == 0) {
                throw Error(std::string(asText(reply)));
            }
            return reply;
        }
    }
    const int signal = child.finish();
    throw Error(signal == SIGXCPU || signal == SIGALRM
                    ? "it takes longer than a file of its size may, so it is probably damaged"
                    : fmt::format("it made Assimp crash (signal {}), so it is probably damaged", signal));
}

} // namespace twofold::importers
