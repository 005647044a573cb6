#pragma once

// What each verb of the command takes. Each throws Error when the input or the machine is at fault.

#include <twofold/render/settings.hpp>
#include <twofold/scene/collapse.hpp>
#include <twofold/ui/editor.hpp>

#include <filesystem>
#include <optional>

namespace twofold::command {

/// A file, and the moment at which to look at it.
struct Source {
    std::filesystem::path file;
    std::filesystem::path resourceRoot;
    std::optional<std::size_t> clip;
    double time = 0;

    /// Nothing for the rest pose. Throws Error if the model has no such clip.
    [[nodiscard]] std::optional<Moment> momentIn(const Model& model) const;
};

struct Info {
    Source source;
    bool json = false;
};

struct Collapse {
    Source source;
    std::filesystem::path out;
    CollapseOptions options;
    bool json = false;
    bool force = false;
};

struct Render {
    /// With no file, the built-in scene.
    Source source;
    std::filesystem::path out;
    glm::ivec2 size{1280, 720};
    std::optional<glm::dvec3> eye;
    std::optional<glm::dvec3> target;
    float viewDegrees = 40;
    /// With none, the built-in studio.
    std::filesystem::path environment;
    RenderSettings settings{.toneMapUnlit = true};
};

void run(const Info& info);
void run(Collapse collapse);
void run(const Render& render);
/// Returns the exit status.
int run(const ui::EditorOptions& view);

} // namespace twofold::command
