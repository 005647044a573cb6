#include "files.hpp"

#include "streams.hpp"
#include "terminal.hpp"
#include "verb.hpp"

#include "base/files.hpp"

#include <map>

namespace twofold::command {
namespace {

namespace fs = std::filesystem;

std::string shown(const fs::path& file) {
    return printable(toUtf8(file));
}

/// The same for all paths that lead to one file, whether or not it exists yet.
std::string identityOf(const fs::path& file) {
    std::error_code failure;
    const fs::path resolved = fs::weakly_canonical(fs::absolute(file, failure), failure);
    const std::string name = (failure ? file : resolved).generic_string();
#if defined(_WIN32) || defined(__APPLE__)
    return caseless(name);
#else
    return name;
#endif
}

/// `twofold collapse *.glb` in a folder of two models names the second as the output.
void askBeforeReplacing(const Job& job, std::string_view product) {
    std::error_code ignored;
    const bool isAnother =
        !isPipe(job.out) && fs::is_regular_file(job.out, ignored) && !fs::equivalent(job.in, job.out, ignored);
    if (isAnother && !confirm(fmt::format("replace {} with the {} of {}?", shown(job.out), product, shown(job.in)))) {
        throw Error(aboutFile(job.out, "is left as it was; name another output, or pass --force"));
    }
}

/// The stored bytes of a model's images, but for those that cannot be read, which its job reports.
std::vector<Bytes> imagesOf(const fs::path& input, const fs::path& resourceRoot) {
    std::vector<Bytes> images;
    try {
        const gltf::Document document = loadGeometry(input, resourceRoot).document;
        images.resize(document.count("images"));
        for (std::size_t index = 0; index < images.size(); ++index) {
            try {
                images[index] = document.image(index);
            } catch (const Error&) {
                images[index].clear();
            }
        }
    } catch (const Error&) {
        images.clear();
    }
    return images;
}

/// The picture of duck.gltf would be duck.png, which is often its texture. Only a model that could reach one of the
/// `existing` pictures is opened. Images are compared by content, which a converted format keeps and its paths lose.
void requireNoTextureAmong(const std::map<std::string, fs::path>& existing, const Files& files) {
    std::multimap<std::uintmax_t, fs::path> bySize;
    for (const auto& [identity, file] : existing) {
        std::error_code ignored;
        bySize.emplace(fs::file_size(file, ignored), file);
    }
    for (const fs::path& input : files.named) {
        const fs::path root = files.resourceRoot.empty() ? fs::absolute(input).parent_path() : files.resourceRoot;
        std::string folder = identityOf(root);
        folder += folder.ends_with('/') ? "" : "/";
        if (const auto next = existing.lower_bound(folder);
            next == existing.end() || !next->first.starts_with(folder)) {
            continue;
        }
        for (const Bytes& image : imagesOf(input, files.resourceRoot)) {
            for (auto [same, end] = bySize.equal_range(image.size()); same != end && !image.empty(); ++same) {
                const fs::path& file = same->second;
                if (namingFile(file, [&] { return readFile(file); }) == image) {
                    throw cli::ValidationError(
                        fmt::format("{} would be replaced, but is a texture of {}; choose another --out-dir",
                                    shown(file), shown(input)));
                }
            }
        }
    }
}

} // namespace

cli::Option* addFiles(cli::App& verb, Files& files) {
    const auto store = [&files](const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            if (name.empty()) {
                throw cli::ValidationError("FILE needs a path, not ''");
            }
            files.named.push_back(pathFromUtf8(name));
        }
    };
    addResourceRoot(verb, files.resourceRoot);
    addFlag(verb, "--jobs", "N", "Work on this many files at once; by default one for each core, up to 8", files.jobs,
            parsePositive, "a whole number from 1 up");
    verb.add_flag("--json", files.json, "Print one line of JSON for each file");
    // CLI11 ends a verb at `--` once its list is long enough, which would refuse `a.glb -- -b.glb`.
    constexpr int unlimited = cli::detail::expected_max_vector_size;
    return verb.add_option_function<std::vector<std::string>>("FILE", store, inputHelp)
        ->type_name("PATH")
        ->required()
        ->expected(unlimited, unlimited)
        ->allow_extra_args(false)
        ->take_all();
}

cli::Option* addOutDir(cli::App& verb, Files& files, std::string_view ending) {
    return addPath(verb, "--out-dir",
                   fmt::format("Write a {} for each FILE into this folder, which is made if need be", ending),
                   files.outDir)
        ->type_name("DIR");
}

void addGltfFiles(cli::App& verb, Files& files) {
    addFiles(verb, files)
        ->description("IN and OUT, where OUT is a .glb, a .gltf or -; with --out-dir, any number of inputs");
    addOutDir(verb, files, ".glb");
    verb.add_flag("--force", files.force, "Replace OUT without asking; only a terminal is ever asked");
}

void requireOnePipeAtMost(std::span<const fs::path> inputs) {
    if (std::ranges::count_if(inputs, isPipe) > 1) {
        throw cli::ValidationError("standard input holds one model, so - can be named only once");
    }
}

void requireRedirected(const fs::path& out) {
    if (isPipe(out) && isTerminal(stdout)) {
        throw cli::ValidationError("- writes a binary file to standard output, which is a terminal; redirect it");
    }
}

std::vector<Job> gltfJobs(const Files& files, std::string_view product) {
    if (!files.outDir.empty()) {
        return batchJobs(files, ".glb");
    }
    if (files.named.size() != 2) {
        throw cli::ValidationError(files.named.size() == 1
                                       ? "OUT is required, or else --out-dir"
                                       : "several files need --out-dir; without it, name only IN and OUT");
    }
    const Job job{files.named[0], files.named[1]};
    if (const std::string ending = lowerCase(toUtf8(job.out.extension()));
        !isPipe(job.out) && ending != ".glb" && ending != ".gltf") {
        throw cli::ValidationError(
            fmt::format("OUT needs a name that ends in .glb or .gltf, not '{}'", shown(job.out)));
    }
    requireRedirected(job.out);
    if (!files.force) {
        askBeforeReplacing(job, product);
    }
    return {job};
}

std::vector<Job> batchJobs(const Files& files, std::string_view ending, std::optional<int> turntable) {
    if (isPipe(files.outDir) || std::ranges::any_of(files.named, isPipe)) {
        throw cli::ValidationError("--out-dir names each output after its input, so it cannot be used with -");
    }
    std::map<std::string, fs::path> inputs;
    for (const fs::path& input : files.named) {
        inputs.emplace(identityOf(input), input);
    }
    std::vector<Job> jobs;
    std::map<std::string, fs::path> writers;
    std::map<std::string, fs::path> existing;
    for (const fs::path& input : files.named) {
        // A folder, which a wildcard may name with a slash at its end, fails later as any bad file does.
        const fs::path named = input.has_filename() ? input : input.parent_path();
        const Job& job = jobs.emplace_back(Job{input, (files.outDir / named.stem()) += ending});
        for (int frame = 0; frame < turntable.value_or(1); ++frame) {
            const fs::path out = turntable ? turntableFile(job.out, frame) : job.out;
            const std::string identity = identityOf(out);
            if (const auto [other, isNew] = writers.emplace(identity, input); !isNew) {
                throw cli::ValidationError(
                    fmt::format("{} and {} would both be written to {}; rename one, or give each its own --out-dir",
                                shown(other->second), shown(input), shown(out)));
            }
            if (const auto replaced = inputs.find(identity); replaced != inputs.end()) {
                throw cli::ValidationError(fmt::format("{} would replace the input {}; choose another --out-dir",
                                                       shown(out), shown(replaced->second)));
            }
            if (std::error_code ignored; ending == ".png" && fs::is_regular_file(out, ignored)) {
                existing.emplace(identity, out);
            }
        }
    }
    requireNoTextureAmong(existing, files);
    std::error_code failure;
    fs::create_directories(files.outDir, failure);
    if (failure) {
        throw Error(aboutFile(files.outDir, "cannot be made a folder: " + failure.message()));
    }
    return jobs;
}

fs::path turntableFile(fs::path out, int frame) {
    if (isPipe(out)) {
        return out;
    }
    if (lowerCase(toUtf8(out.extension())) == ".png") {
        out.replace_extension();
    }
    return out += fmt::format("-{:03}.png", frame);
}

} // namespace twofold::command
