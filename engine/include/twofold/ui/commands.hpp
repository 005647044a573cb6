#pragma once

#include <twofold/scene/camera.hpp>
#include <twofold/scene/collapse.hpp>
#include <twofold/scene/history.hpp>
#include <twofold/ui/selection.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace twofold::ui {

// clang-format off
/// What `Commands::add` can add.
enum class NodeKind : std::uint8_t {
    Empty,
    Cube, Sphere, Plane, Cylinder, Cone, Torus,
    PointLight, SpotLight, Sun,
    Camera,
};
// clang-format on

/// The kind's name, as a menu shows it.
[[nodiscard]] const char* nameOf(NodeKind kind);

/// What `Commands::collapse` folds.
enum class CollapseScope : std::uint8_t { Everything, Selection };

/// One of the world's axes.
enum class Axis : std::uint8_t { X, Y, Z };

/// Which side of their bounding boxes `Commands::align` lines up.
enum class Alignment : std::uint8_t { Min, Center, Max };

/// How deep and how large a scene is.
struct SceneFigures {
    std::size_t depth = 0;
    std::size_t nodes = 0;
};

/// What a collapse did to the whole scene. Distances are shares of the scene's diagonal unless they say otherwise.
struct CollapseReport {
    SceneFigures before{};
    SceneFigures after{};
    /// The farthest that a vertex moved, at rest or in a clip.
    double drift = 0;
    /// The farthest that a vertex at rest would have moved if the scene had been flattened to one level.
    double flattenDrift = 0;
    /// `drift` in metres.
    double driftMetres = 0;
    /// The farthest that a moving part's vertex moved, as a share of that part's own size.
    double partDrift = 0;
    /// Drift that is over the tolerance, and baked skins that Blender would bend.
    std::vector<std::string> warnings{};
};

/// The editor's commands on a scene and a selection, without their user interface. If a history is given, each command
/// is one undo step, and a command that throws Error has changed nothing. The class holds only three pointers, so make
/// one wherever you need it.
class Commands {
public:
    Commands(Scene& scene, Selection& selection, History* history = nullptr)
        : scene_(&scene), selection_(&selection), history_(history) {}

    /// Adds a node of a size that suits the scene, and selects it.
    Node add(NodeKind kind, Node parent = {});
    /// The same at the top level, for someone who looks through `view`. A camera gets its pose and lens, and a point or
    /// spot light hangs over what is in its middle, bright enough to light that.
    Node addInView(NodeKind kind, const Camera& view);
    /// Copies the selected subtrees, gives the copies names of their own, and selects them.
    void duplicate();
    void remove();
    /// Moves the selected subtrees under `parent`, keeping the world matrices that they have in the rest pose.
    void reparent(Node parent);
    void rename(Node node, const std::string& name);
    void setVisible(Node node, bool visible);
    /// Hides the selected nodes if any of them is visible, and otherwise shows them.
    void toggleVisible();
    CollapseReport collapse(CollapseScope scope, const CollapseOptions& options = {});
    void selectAll();

    /// Returns the selected subtrees in their rest pose, where they are in the world, with their clips and with any
    /// skeleton that they need. Meshes and materials stay shared.
    [[nodiscard]] Model copy() const;
    /// Copies the selected subtrees, and removes them.
    [[nodiscard]] Model cut();
    /// Adds what was copied from this scene or any other at the top level, with names of its own, and selects it. Its
    /// channels rejoin the clips that they were copied from, if the scene has those.
    void paste(const Model& copied);
    /// Moves the selected subtrees under a new node in their middle, keeping their world matrices, and selects it.
    Node group();
    /// Moves the children of the selected nodes up one level, keeping their world matrices, and selects them. A node
    /// that this leaves empty is removed. Throws Error for a joint or an animated node.
    void ungroup();
    /// Moves the selected subtrees along `axis` until their bounding boxes line up with the box around them all.
    void align(Axis axis, Alignment alignment);

private:
    Node addNode(NodeOptions options);
    /// The selected nodes that are not below another of them.
    [[nodiscard]] std::vector<Node> selectedTops() const;
    void removeSelected(const std::string& stepName);
    void step(const std::string& name, const std::function<void()>& work);

    Scene* scene_;
    Selection* selection_;
    History* history_;
};

} // namespace twofold::ui
