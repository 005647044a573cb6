#include "importers/assimp/convert.hpp"

#include "importers/assimp/translation.hpp"
#include "importers/common/words.hpp"
#include "io/gltf/uri.hpp"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <fmt/format.h>

#include <dlfcn.h>

#include <deque>

namespace twofold::importers {
namespace {

/// Assimp picks an importer by the ending of a name, so the model goes by this one, with its true format's ending.
constexpr std::string_view placeholderName = "$model";

struct MemoryFile : aiFile {
    explicit MemoryFile(std::string_view bytes) : aiFile{}, content(bytes) {
        ReadProc = [](aiFile* file, char* out, std::size_t size, std::size_t count) {
            MemoryFile& self = of(file);
            count = size == 0 ? 0 : std::min(count, (self.content.size() - self.place) / size);
            self.place += self.content.copy(out, size * count, self.place);
            return count;
        };
        SeekProc = [](aiFile* file, std::size_t offset, aiOrigin origin) {
            MemoryFile& self = of(file);
            offset += origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? self.place : self.content.size();
            self.place = std::min(offset, self.content.size());
            return self.place == offset ? aiReturn_SUCCESS : aiReturn_FAILURE;
        };
        TellProc = [](aiFile* file) { return of(file).place; };
        FileSizeProc = [](aiFile* file) { return of(file).content.size(); };
    }
    static MemoryFile& of(aiFile* file) { return static_cast<MemoryFile&>(*file); }

    std::string_view content;
    std::size_t place = 0;
};

/// All that Assimp sees of the file system.
struct FileSystem : aiFileIO {
    explicit FileSystem(SideFiles& sideFiles) : aiFileIO{}, files(&sideFiles) {
        OpenProc = [](aiFileIO* system, const char* name, const char* /*mode*/) -> aiFile* {
            auto& self = static_cast<FileSystem&>(*system);
            try {
                return self.open(name);
            } catch (const std::exception& error) {
                self.refusal = self.refusal.empty() ? error.what() : self.refusal;
                return nullptr;
            }
        };
        CloseProc = [](aiFileIO* /*system*/, aiFile* /*file*/) {};
    }

    aiFile* open(const std::string& name) {
        if (!contents.contains(name)) {
            const auto file = files->find(name);
            if (!file) {
                missing.try_emplace(lastPartOf(name), name);
                return nullptr;
            }
            contents[name] = files->read(*file);
        }
        return &opened.emplace_back(contents[name]);
    }

    SideFiles* files;
    std::map<std::string, std::string> contents;
    std::deque<MemoryFile> opened;
    /// By the last part of the name, as Assimp tries each in several folders.
    std::map<std::string, std::string> missing;
    std::string refusal;
};

/// Assimp carries on past what it cannot read, and says so only in its log, in lines such as "Error, T0: cause".
void warnOfLosses(const char* message, char* warnings) {
    const std::string_view line = message;
    const auto mentions = [&](std::string_view words) { return line.find(words) != std::string_view::npos; };
    constexpr std::array harmless{
        "no material assigned", "material index out of bounds", "additional material layer", "normal layer", "tangent",
        "effect input mapping"};
    if (line.starts_with("Error") && std::ranges::none_of(harmless, mentions)) {
        const std::string_view cause = trimmed(line.substr(line.find(':') + 1));
        reinterpret_cast<Warnings*>(warnings)->add("Assimp leaves something out: " + printable(cause));
    }
}

#ifdef TWOFOLD_LINKS_ASSIMP

#define TWOFOLD_ASSIMP_FUNCTION(name) name

/// A static Assimp is linked.
void* openAssimp() {
    return nullptr;
}

#else

#define TWOFOLD_ASSIMP_FUNCTION(name) symbolOf<decltype(name)>(library, #name)

template <class Function> Function* symbolOf(void* library, const char* name) {
    void* address = dlsym(library, name);
    if (address == nullptr) {
        throw Error(fmt::format("{} has no {}", TWOFOLD_ASSIMP_LIBRARY, name));
    }
    return reinterpret_cast<Function*>(address);
}

/// It is opened only when a file needs it, since linking it would slow every program's start. It stays loaded.
/// It is looked for where the build found it, or else by its name alone, as another machine may keep it elsewhere.
void* openAssimp() {
    const std::string path = TWOFOLD_ASSIMP_LIBRARY;
    for (const std::string& name : {path, lastPartOf(path)}) {
        if (void* library = dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL)) {
            return library;
        }
    }
    throw Error(fmt::format("Assimp could not be loaded ({}); install it, on Debian 12 as libassimp5", dlerror()));
}

#endif

/// Gives `content` to the importer of `format`, which sees no other file but through `files`. The scene is never freed,
/// as the process is about to end.
const aiScene& readScene([[maybe_unused]] void* library, std::string content, Format format, SideFiles& files,
                         Warnings& warnings) {
    const bool binaryGltf = format == Format::Gltf1 && content.starts_with("glTF");
    const std::string name = fmt::format("{}{}", placeholderName, binaryGltf ? ".glb" : namesOf(format).ending);
    FileSystem fileSystem(files);
    fileSystem.contents[name] = std::move(content);

    const aiLogStream log{warnOfLosses, reinterpret_cast<char*>(&warnings)};
    TWOFOLD_ASSIMP_FUNCTION(aiAttachLogStream)(&log);
    aiPropertyStore* settings = TWOFOLD_ASSIMP_FUNCTION(aiCreatePropertyStore)();
    TWOFOLD_ASSIMP_FUNCTION(aiSetImportPropertyInteger)(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const aiScene* scene =
        TWOFOLD_ASSIMP_FUNCTION(aiImportFileExWithProperties)(name.c_str(), 0, &fileSystem, settings);
    if (!fileSystem.refusal.empty()) {
        throw Error(fileSystem.refusal);
    }
    if (scene == nullptr) {
        std::string cause = TWOFOLD_ASSIMP_FUNCTION(aiGetErrorString)();
        if (cause.find("bad_alloc") != std::string::npos || cause.find("bad_array_new") != std::string::npos) {
            throw std::bad_alloc();
        }
        if (cause.starts_with("No suitable reader")) { // all that it says of a glTF 1.0 that fails
            throw Error("it is damaged or beyond Assimp; export it as glTF 2.0");
        }
        if (const std::size_t at = cause.find(name); at != std::string::npos) {
            cause.replace(at, name.size(), toUtf8(files.model().filename()));
        }
        throw Error(printable(cause.substr(0, cause.find_last_not_of(" \n") + 1)));
    }
    // Two importers share glTF's endings, and if both decline, Assimp offers the file to the rest.
    aiString importer;
    if (format == Format::Gltf1 && scene->mMetaData != nullptr &&
        scene->mMetaData->Get(AI_METADATA_SOURCE_FORMAT, importer) && importer != aiString("glTF Importer")) {
        throw Error("Assimp does not recognise it");
    }
    for (const auto& entry : fileSystem.missing) {
        warnings.add(gltf::whyNotFound(entry.second) + "; the model is read without it");
    }
    if (scene->mRootNode == nullptr || (format == Format::Gltf1 && !scene->HasMeshes())) {
        throw Error("there is no geometry in it");
    }
    return *scene;
}

void translate(void* library, Format format, SideFiles& files, DocumentBuilder& builder) {
    std::string content = files.read(files.model());
    FileNotes notes;
    if (format == Format::Gltf1) {
        prepareGltf1(content, builder.warnings);
    } else {
        notes = (format == Format::Collada ? prepareCollada : prepareFbx)(content, builder.warnings);
    }
    Translation to{readScene(library, std::move(content), format, files, builder.warnings), format, files, notes,
                   builder};
    translateNodes(to);
    translateMeshes(to);
    translateCamerasAndLights(to);
    translateClips(to);
}

} // namespace

Converted convertWithAssimp(SideFiles& files, Format format) {
    void* library = openAssimp();
    return runInChild([&](ResourceLimits& limits) {
        files.onInput = [&](std::uint64_t bytes) { limits.growFor(bytes); };
        return buildDocument(files, [&](DocumentBuilder& builder) { translate(library, format, files, builder); });
    });
}

} // namespace twofold::importers
