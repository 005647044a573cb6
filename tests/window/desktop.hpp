#pragma once

#include <string>
#include <vector>

#include <sys/types.h>

namespace twofold {

/// A child process that ends with this object, or with the test program if that dies first.
class Process {
public:
    explicit Process(std::vector<std::string> words);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Ends it with SIGKILL, which leaves it no time to do anything.
    void killAtOnce() const;

private:
    pid_t id_ = 0;
};

/// Starts, once, an X server and a window manager for this program alone, and points DISPLAY at them.
/// The user's own desktop is never touched.
void usePrivateDesktop();

/// Runs xdotool on that desktop, and returns whether it succeeded.
[[nodiscard]] bool xdotool(const std::string& arguments);

} // namespace twofold
