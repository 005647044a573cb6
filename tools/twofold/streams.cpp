#include "streams.hpp"

#include "terminal.hpp"

#include "base/files.hpp"

#include <twofold/importers/importers.hpp>
#include <twofold/io/image_file.hpp>

#include <fmt/format.h>

#include <cerrno>
#include <random>

namespace twofold::command {
namespace {

const Bytes& standardInput() {
    static const Bytes all = [] {
        constexpr std::size_t piece = 65536;
        makeBinary(stdin);
        Bytes bytes;
        while (std::feof(stdin) == 0) {
            const std::size_t size = bytes.size();
            bytes.resize(size + piece);
            bytes.resize(size + std::fread(&bytes[size], 1, piece, stdin));
            if (std::ferror(stdin) != 0) {
                throw Error("cannot read standard input: " + std::generic_category().message(errno));
            }
        }
        return bytes;
    }();
    return all;
}

void writeStandardOutput(ByteView bytes) {
    makeBinary(stdout);
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0) {
        throw Error("cannot write the output: " + std::generic_category().message(errno));
    }
}

std::filesystem::path temporaryFolder() {
    std::error_code failure;
    std::filesystem::path folder = std::filesystem::temp_directory_path(failure);
    if (failure) {
        throw Error("- needs a temporary folder, which TMPDIR names: " + failure.message());
    }
    return folder;
}

/// A name for a `.glb` on its way to a pipe. The file exists only from when it is saved until it has been read.
class PipedGlb {
public:
    PipedGlb() = default;
    PipedGlb(const PipedGlb&) = delete;
    PipedGlb& operator=(const PipedGlb&) = delete;
    ~PipedGlb() {
        std::error_code ignored;
        std::filesystem::remove(path_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_ =
        temporaryFolder() / fmt::format("twofold-{:08x}{:08x}.glb", std::random_device{}(), std::random_device{}());
};

} // namespace

gltf::Asset loadInput(const std::filesystem::path& file, const gltf::LoadOptions& options) {
    if (!isPipe(file)) {
        return importers::load(file, options);
    }
    if (isTerminal(stdin)) {
        throw Error("- reads a model from standard input, which is a terminal; pipe one in, or name a file");
    }
    return importers::parse(standardInput(), options.resourceRoot / file, options);
}

gltf::Asset loadGeometry(const std::filesystem::path& file, const std::filesystem::path& resourceRoot) {
    return loadInput(file, {.resourceRoot = resourceRoot, .decodeImages = false, .carryUnknownExtensions = true});
}

std::size_t pipedBytes() {
    return standardInput().size();
}

std::vector<std::string> writeGltf(const std::filesystem::path& out,
                                   const std::function<std::vector<std::string>(const std::filesystem::path&)>& save) {
    if (!isPipe(out)) {
        return save(out);
    }
    std::vector<std::string> warnings;
    Bytes bytes;
    {
        const PipedGlb glb;
        warnings = save(glb.path());
        bytes = namingFile(glb.path(), [&] { return readFile(glb.path()); });
        const std::string name = aboutFile(glb.path(), "");
        for (std::string& warning : warnings) {
            warning = warning.starts_with(name) ? aboutFile(out, warning.substr(name.size())) : warning;
        }
    }
    writeStandardOutput(bytes);
    return warnings;
}

void writePng(const Image& image, const std::filesystem::path& out) {
    if (isPipe(out)) {
        writeStandardOutput(encodePng(image));
    } else {
        savePng(image, out);
    }
}

} // namespace twofold::command
