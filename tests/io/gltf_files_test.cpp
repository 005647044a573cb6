// What a save does to the files that are already there, and to those that others are writing.

#include "io/test_files.hpp"

#include <twofold/io/image_file.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/mesh.hpp>
#include <twofold/scene/texture.hpp>

#include <barrier>
#include <thread>

#ifdef __linux__
#include <csignal>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace twofold::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class GltfFiles : public FolderTest {
protected:
    /// A triangle whose height and texture both tell which it is.
    static Model modelNumber(int number) {
        const auto texture = makeTexture(Image::filled({1, 1}, {number, 0, 0, 255}));
        return {.nodes = {{.mesh = makeMesh({.positions = {{0, 0, 0}, {1, 0, 0}, {0, number, 0}},
                                             .texCoords = {{3, glm::vec2(0)}},
                                             .material = makeMaterial({.baseColorMap = {texture}})})}}};
    }

    /// Its height, and then the red of its texture.
    [[nodiscard]] std::pair<int, int> numbersIn(const std::string& name) const {
        const std::shared_ptr<Mesh> mesh = gltf::load(folder / name).model.nodes.at(0).mesh;
        const std::shared_ptr<Texture>& texture = mesh->primitives()[0].material->baseColorMap.texture;
        return {static_cast<int>(mesh->bounds().max.y), texture ? texture->image().pixels[0].r : -1};
    }

    template <class Work> static void runTogether(int count, const Work& work) {
        std::barrier start(count);
        std::vector<std::jthread> threads;
        threads.reserve(static_cast<std::size_t>(count));
        for (int i = 1; i <= count; ++i) {
            threads.emplace_back([&, i] {
                start.arrive_and_wait();
                work(i);
            });
        }
    }

    /// Eight models, each with its own albedo.png, saved into the folder "out" at once.
    void expectEachKeepsItsImage() const {
        std::vector<gltf::Asset> assets;
        for (int i = 1; i <= 8; ++i) {
            const std::string from = "in" + std::to_string(i);
            write(from + "/albedo.png", bytesOf(encodePng(Image::filled({1, 1}, {i, 0, 0, 255}))));
            gltf::save(modelNumber(i), folder / from / "model.gltf");
            Json json = Json::parse(read(from + "/model.gltf"));
            json["images"][0]["uri"] = "albedo.png";
            assets.push_back(gltf::load(write(from + "/model.gltf", json.dump())));
        }
        const auto nameOf = [](int i) { return "out/" + std::to_string(i) + ".gltf"; };
        runTogether(8, [&](int i) {
            const gltf::Asset& asset = assets[static_cast<std::size_t>(i - 1)];
            gltf::save(asset.model, asset, folder / nameOf(i));
        });
        for (int i = 1; i <= 8; ++i) {
            EXPECT_EQ(numbersIn(nameOf(i)), std::pair(i, i));
        }
        EXPECT_EQ(std::distance(fs::directory_iterator(folder / "out"), {}), 3 * 8);
    }
};

TEST_F(GltfFiles, SavesIntoOneFolderAtOnceEachKeepTheirOwnImage) {
    for (int round = 0; round < 5; ++round) {
        fs::remove_all(folder / "out");
        fs::create_directory(folder / "out");
        expectEachKeepsItsImage();
    }
}

TEST_F(GltfFiles, SavesToOneNameAtOnceLeaveOneOfThemWhole) {
    for (int round = 0; round < 10; ++round) {
        runTogether(6, [&](int i) { gltf::save(modelNumber(1 + (i % 3)), folder / "a.gltf"); });
        const auto [height, red] = numbersIn("a.gltf");
        EXPECT_EQ(height, red);
    }
}

TEST_F(GltfFiles, AnExportersBufferStaysEvenIfItsNameLooksNumbered) {
    TestFile file = TestFile::triangle();
    write("part-2024.bin", file.buffer);
    file.json["buffers"][0]["uri"] = "part-2024.bin";
    gltf::save(modelNumber(1), write("part.gltf", file.json.dump()));
    EXPECT_EQ(read("part-2024.bin"), file.buffer);
}

TEST_F(GltfFiles, AReadOnlyFileIsNeitherReplacedNorRemoved) {
    gltf::save(modelNumber(1), folder / "a.gltf");
    for (const fs::path& file :
         {write("b.glb", "mine"), write("b.gltf", "mine"), write("b.png", "mine"), folder / "a.bin"}) {
        fs::permissions(file, fs::perms::owner_read | fs::perms::group_read);
    }
    const std::set<std::string> before = listing();
    for (const std::string name : {"b.glb", "b.gltf"}) {
        EXPECT_THAT(failureOf([&] { gltf::save(modelNumber(2), folder / name); }),
                    HasSubstr(name + ": cannot be written: it is read-only"));
    }
    EXPECT_THAT(failureOf([&] { savePng(Image::filled({1, 1}, {1, 2, 3, 4}), folder / "b.png"); }),
                HasSubstr("read-only"));
    EXPECT_EQ(read("b.glb") + read("b.gltf") + read("b.png"), "mineminemine");
    EXPECT_EQ(listing(), before);
    gltf::save(modelNumber(2), folder / "a.gltf");
    EXPECT_TRUE(fs::exists(folder / "a.bin"));
}

#ifdef __linux__

TEST_F(GltfFiles, ANameIsClaimedAtomicallyEvenWhileAnotherProgramLocksTheFolder) {
    fs::create_directory(folder / "out");
    const int descriptor = open((folder / "out").c_str(), O_RDONLY);
    ASSERT_EQ(flock(descriptor, LOCK_EX), 0);
    expectEachKeepsItsImage();
    close(descriptor);
}

TEST_F(GltfFiles, ASaveThroughALinkLeavesBothNamesWhole) {
    fs::create_directories(folder / "store");
    write("work/real.bin", "another model's");
    fs::create_symlink("../store/real.gltf", folder / "work/link.gltf");
    for (const int number : {1, 2}) { // The first makes the file that the link names.
        gltf::save(modelNumber(number), folder / "work/link.gltf");
        EXPECT_TRUE(fs::is_symlink(folder / "work/link.gltf"));
        EXPECT_EQ(numbersIn("store/real.gltf"), std::pair(number, number));
        EXPECT_EQ(numbersIn("work/link.gltf"), std::pair(number, number));
    }
    EXPECT_THAT(listing(), ElementsAre("store", "store/real-2.png", "store/real-3.bin", "store/real.gltf",
                                       "store/real.png", "work", "work/link.gltf", "work/real.bin"));

    fs::create_symlink("loop.gltf", folder / "loop.gltf");
    EXPECT_THAT(failureOf([&] { gltf::save(Model{}, folder / "loop.gltf"); }), HasSubstr("loop of symbolic links"));
}

TEST_F(GltfFiles, SideFilesGetTheOwnerAndPermissionsOfTheModel) {
    for (const mode_t mode : {0600U, 0664U}) {
        const std::string stem = std::to_string(mode);
        const fs::path model = write(stem + ".gltf", "old");
        const uid_t owner = geteuid() == 0 ? 1234 : geteuid();
        ASSERT_EQ(chown(model.c_str(), owner, getegid()) + chmod(model.c_str(), mode), 0);
        gltf::save(modelNumber(1), model);
        for (const char* ending : {".gltf", ".bin", ".png"}) {
            struct stat status{};
            ASSERT_EQ(stat((folder / (stem + ending)).c_str(), &status), 0);
            EXPECT_EQ(std::pair(status.st_mode & 0777U, status.st_uid), std::pair(mode, owner)) << ending;
        }
    }
}

/// Runs `work` in a child process, and returns that process.
template <class Work> pid_t startChild(const Work& work) {
    const pid_t child = fork();
    if (child == 0) {
        const rlimit none{0, 0};
        setrlimit(RLIMIT_CORE, &none);
        try {
            work();
        } catch (...) {
            _exit(1);
        }
        _exit(0);
    }
    return child;
}

/// The signal that ended it, or else minus its status.
int endOf(pid_t child) {
    int status = 0;
    waitpid(child, &status, 0);
    return WIFSIGNALED(status) ? WTERMSIG(status) : -WEXITSTATUS(status);
}

TEST_F(GltfFiles, AProgramThatIsKilledWhileWritingLeavesNothing) {
    const int probe = open(folder.c_str(), O_TMPFILE | O_WRONLY, 0600);
    if (probe < 0) {
        GTEST_SKIP() << "this file system has no unnamed files";
    }
    close(probe);
    for (const char* name : {"a.glb", "a.gltf"}) {
        const pid_t child = startChild([&] {
            const rlimit small{300, 300}; // enough for the side files
            setrlimit(RLIMIT_FSIZE, &small);
            gltf::save(modelNumber(1), folder / name);
        });
        EXPECT_EQ(endOf(child), SIGXFSZ);
        EXPECT_THAT(listing(), ElementsAre());
    }
}

TEST_F(GltfFiles, AnInterruptionAtAnyMomentLeavesAWholeModelAndNoTemporaryFile) {
    gltf::save(modelNumber(1), folder / "a.gltf");
    for (int trial = 0; trial < 30; ++trial) {
        const pid_t child = startChild([&] {
            std::signal(SIGINT, SIG_DFL);
            for (int number = 0;; ++number) {
                gltf::save(modelNumber(1 + (number % 3)), folder / "a.gltf");
            }
        });
        std::this_thread::sleep_for(std::chrono::microseconds(2000 + (370 * trial)));
        kill(child, trial % 2 == 0 ? SIGTERM : SIGINT);
        kill(child, SIGTERM); // in case the other came while it was still ignored
        EXPECT_GT(endOf(child), 0);
        const auto [height, red] = numbersIn("a.gltf");
        EXPECT_EQ(height, red);
    }
    EXPECT_THAT(listing(), testing::Each(testing::StartsWith("a")));
}

TEST_F(GltfFiles, AModelMayHaveMoreImagesThanAProgramMayHaveOpenFiles) {
    Model model;
    for (int number = 1; number <= 250; ++number) {
        model.nodes.push_back(modelNumber(number).nodes[0]);
    }
    const pid_t child = startChild([&] {
        const rlimit few{200, 200};
        setrlimit(RLIMIT_NOFILE, &few);
        gltf::save(model, folder / "a.gltf");
    });
    EXPECT_EQ(endOf(child), 0);
    EXPECT_EQ(listing().size(), 252);
    const Model result = gltf::load(folder / "a.gltf").model;
    EXPECT_EQ(result.nodes[249].mesh->primitives()[0].material->baseColorMap.texture->image().pixels[0].r, 250);
}

#endif

} // namespace
} // namespace twofold::test
