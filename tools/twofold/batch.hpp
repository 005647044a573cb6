#pragma once

#include "files.hpp"

#include <functional>

namespace twofold::command {

/// What became of one file.
struct Result {
    std::vector<std::string> warnings{};
    /// For its line of text, after the files' names.
    std::string note{};
    /// Further members for its line of JSON, without braces.
    std::string json{};
    /// Why it failed, or empty. A job may also fail by throwing.
    std::string error{};
    /// What it wrote in place of the job's one output, as a turntable does.
    std::vector<std::string> outputs{};
};

/// Runs a function on the main thread, which has the OpenGL context, and waits for it. It passes exceptions on.
using OnMainThread = std::function<void(const std::function<void()>&)>;
/// Does one job. Several calls may run at once.
using Work = std::function<Result(const Job&, const OnMainThread&)>;

/// Does every job, whichever fail, and reports them in their order. If any failed, the command then exits with 1.
void runJobs(const Files& files, std::span<const Job> jobs, const Work& work);

} // namespace twofold::command
