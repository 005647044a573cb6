#pragma once

// The files on a command line, and which output each input gets.

#include "base/flags.hpp"

#include <span>

namespace twofold::command {

/// What the command line says about files.
struct Files {
    /// For `addGltfFiles` without `--out-dir`, the last of these is the output.
    std::vector<std::filesystem::path> named;
    std::filesystem::path resourceRoot;
    std::filesystem::path outDir;
    std::optional<int> jobs;
    bool json = false;
    bool force = false;
};

/// The work on one file. `out` is empty if nothing is written.
struct Job {
    std::filesystem::path in;
    std::filesystem::path out{};
};

/// `FILE...`, `--resource-root`, `--jobs` and `--json`. Returns the first.
cli::Option* addFiles(cli::App& verb, Files& files);
cli::Option* addOutDir(cli::App& verb, Files& files, std::string_view ending);
/// All of those and `--force`, for a verb that takes `IN OUT` or `FILE... --out-dir DIR`.
void addGltfFiles(cli::App& verb, Files& files);

// Each of these throws `cli::ValidationError` for a command line that it refuses, and has then changed nothing.

void requireOnePipeAtMost(std::span<const std::filesystem::path> inputs);
/// Refuses to send binary data to a terminal.
void requireRedirected(const std::filesystem::path& out);
/// The jobs of a verb that has `addGltfFiles`. At a terminal, it asks before a single `OUT` replaces another file;
/// `product` is a word for what would replace it.
[[nodiscard]] std::vector<Job> gltfJobs(const Files& files, std::string_view product);
/// The jobs for `--out-dir`, which it makes. With `turntable`, each writes that many `turntableFile`s.
[[nodiscard]] std::vector<Job> batchJobs(const Files& files, std::string_view ending,
                                         std::optional<int> turntable = {});

/// From "spin.png" to "spin-007.png". A pipe takes all the pictures, one after another.
[[nodiscard]] std::filesystem::path turntableFile(std::filesystem::path out, int frame);

} // namespace twofold::command
