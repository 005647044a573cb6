#include "importers/assimp/convert.hpp"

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

/// The GLB follows, and then the text: the warnings, each ended by a zero, or with no GLB the cause of the failure.
struct ReplyHeader {
    std::uint64_t glbBytes = 0;
    std::uint64_t textBytes = 0;
    std::uint64_t sourceBytes = 0;
};

[[noreturn]] void serve(const std::function<Converted(ResourceLimits&)>& work, int pipe) noexcept {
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

    Converted result;
    std::string text;
    try {
        ResourceLimits limits;
        result = work(limits);
        for (const std::string& warning : result.warnings) {
            (text += warning) += '\0';
        }
    } catch (const std::bad_alloc&) {
        text = "it asks for more memory than a file of its size may";
    } catch (const std::exception& error) {
        text = error.what();
    }
    const ReplyHeader header{result.glb.size(), text.size(), result.sourceBytes};
    const auto send = [&](auto values) { return transferAll(write, pipe, std::as_bytes(values)); };
    _exit(send(std::span(&header, 1)) && send(std::span(result.glb)) && send(std::span(text)) ? 0 : 1);
}

/// Nothing if the child ends before it has answered.
std::optional<Converted> receiveReply(int pipe) {
    const auto receive = [&](auto values) { return transferAll(read, pipe, std::as_writable_bytes(values)); };
    ReplyHeader header;
    if (!receive(std::span(&header, 1))) {
        return std::nullopt;
    }
    Converted result{Bytes(header.glbBytes), {}, header.sourceBytes};
    std::string text(header.textBytes, '\0');
    if (!receive(std::span(result.glb)) || !receive(std::span(text))) {
        return std::nullopt;
    }
    if (result.glb.empty()) {
        throw Error(text);
    }
    for (std::size_t at = 0; at < text.size(); at += result.warnings.back().size() + 1) {
        result.warnings.emplace_back(&text[at]);
    }
    return result;
}

} // namespace

ResourceLimits::ResourceLimits() : mostMemory_(limitOf(RLIMIT_AS)), mostSeconds_(limitOf(RLIMIT_CPU)) {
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

void ResourceLimits::growFor(std::uint64_t inputBytes) {
    inputBytes_ += inputBytes;
    if (startingMemory_ > 0) { // known only on Linux
        setLimit(RLIMIT_AS, std::min(mostMemory_, startingMemory_ + (std::uint64_t{512} << 20U) + (256 * inputBytes_)));
    }
    const std::uint64_t seconds = 5 + (inputBytes_ / 200'000);
    setLimit(RLIMIT_CPU, std::min(mostSeconds_, seconds));
    // A lock that another thread held during the fork would be waited for without using the processor.
    alarm(static_cast<unsigned>(60 * seconds));
}

Converted runInChild(const std::function<Converted(ResourceLimits&)>& work) {
    // Changing the global locale takes locks that another thread may hold at the fork. Changing a thread's takes none.
    static const locale_t plainLocale = newlocale(LC_ALL_MASK, "C", nullptr);
    std::array<int, 2> ends{-1, -1};
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    const int failure = errno;
    if (child == 0) {
        close(ends[0]);
        uselocale(plainLocale);
        serve(work, ends[1]);
    }
    close(ends[1]);
    int status = 0;
    const auto finish = [&](const int* pipe) {
        close(*pipe);
        while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
        }
    };
    std::unique_ptr<const int, decltype(finish)> replies(ends.data(), finish);
    if (child < 0) {
        throw Error("no process could be started to read it: " + std::generic_category().message(failure));
    }
    if (std::optional<Converted> reply = receiveReply(*replies)) {
        return std::move(*reply);
    }
    replies.reset();
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    throw Error(signal == SIGXCPU || signal == SIGALRM
                    ? "it takes longer than a file of its size may, so it is probably damaged"
                    : fmt::format("it made Assimp crash (signal {}), so it is probably damaged", signal));
}

} // namespace twofold::importers
