#pragma once

#include <twofold/scene/scene.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace twofold {

/// Undo and redo for a scene, which must outlive it. A step is whatever happened between `begin` and `commit`, through
/// any of the scene's or its nodes' functions or to a material that they use. Undoing brings back the same handles,
/// order, clips and skins, bit for bit.
///
/// Opening and closing a step each cost the scene's size; only the differences are kept. Posing by a clip is no edit,
/// and undo and redo leave the scene in its rest pose. Meshes' vertices and textures' pixels are not recorded. Adding,
/// removing or reparenting a node outside a step empties the history, as the steps no longer fit the scene. So does
/// assigning to the scene or moving its origin.
class History {
public:
    explicit History(Scene& scene);
    ~History();
    History(History&& other) noexcept;
    History& operator=(History&& other) noexcept;
    History(const History&) = delete;
    History& operator=(const History&) = delete;

    /// Opens a step, such as a drag, unless one is open.
    void begin(std::string name);
    /// Closes the open step, if any. One that changed nothing is not kept.
    void commit();
    /// Takes back the open step, if any.
    void cancel();
    [[nodiscard]] bool isOpen() const;
    /// Runs `work` as a step of its own. If it throws, the scene is put back and the exception passes on.
    void edit(std::string name, const std::function<void()>& work);

    /// Each closes an open step first, and returns whether there was one to take.
    bool undo();
    bool redo();
    /// The name of the step that `undo` or `redo` would take.
    [[nodiscard]] std::optional<std::string> undoName() const;
    [[nodiscard]] std::optional<std::string> redoName() const;

    /// Whether closed steps have led away from where `markSaved` was called, or from the start.
    [[nodiscard]] bool isModified() const;
    void markSaved();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace twofold
