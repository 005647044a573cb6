#pragma once

#include "io/test_files.hpp"

#include <sys/wait.h>

namespace twofold::test {

/// Runs the twofold command itself, with no display.
class Command : public FolderTest {
protected:
    struct Outcome {
        int status;
        std::string out;
        std::string errors;
    };

    Command() { write("in.glb", sample().glb()); }

    /// A green triangle, turned an eighth under a parent that a clip stretches from 2 to 4 along X.
    static TestFile sample() {
        TestFile file = TestFile::triangle();
        file.merge(R"({"nodes": [{"name": "parent\u001b[2J", "scale": [2, 1, 1], "children": [1], "extras": {"id": 7}},
                                 {"name": "child", "mesh": 0, "rotation": [0, 0, 0.3826834323650898, 0.9238795325112867]}],
                       "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1]}}],
                       "extensionsUsed": ["ACME_notes"], "extensions": {"ACME_notes": {"text": "kept"}}})");
        file.primitive()["material"] = 0;
        file.animate({{"node", 0}, {"path", "scale"}}, {2, 1, 1, 4, 1, 1}, "VEC3");
        return file;
    }

    /// `before` is a shell command that sets the stage, such as an `export`.
    [[nodiscard]] Outcome run(const std::string& arguments, const std::string& before = "true") const {
        const std::string line = "cd '" + folder.string() + "' && " + before +
                                 " && env -u DISPLAY -u WAYLAND_DISPLAY '" TWOFOLD_COMMAND "' " + arguments +
                                 " >stdout.txt 2>stderr.txt";
        const int status = std::system(line.c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("stdout.txt"), read("stderr.txt")};
    }

    /// The X of the child's X axis in the world.
    [[nodiscard]] double childStretch(const std::string& arguments) const {
        const Json info = Json::parse(run("info --json " + arguments).out);
        return (*std::ranges::find(info["nodes"], "child",
                                   [](const Json& node) { return node["name"].get<std::string>(); }))["world"][0];
    }
};

} // namespace twofold::test
