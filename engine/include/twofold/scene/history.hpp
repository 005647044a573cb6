#pragma once

#include <twofold/scene/scene.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace twofold {

/// Undo and redo for a scene, which must outlive the history. A step is every change between `begin` and `commit` to
/// the scene, its look, its nodes or the materials that they use. Undoing restores the same handles, order of children,
/// clips and skins, bit for bit.
///
/// A step, and its undo and redo, take time and memory in proportion to the nodes and clips that it changes. A program
/// edits materials directly, so a step also compares each different material that the scene uses. Posing by a clip
/// does not count as an edit, and undo and redo leave the scene in its rest pose. The vertices of meshes and the
/// pixels of textures are not recorded.
///
/// Adding, removing or reparenting a node outside a step clears the history, because its steps no longer fit the scene.
/// So does assigning to the scene or moving its origin.
class History {
public:
    explicit History(Scene& scene);
    ~History();
    History(History&& other) noexcept;
    History& operator=(History&& other) noexcept;
    History(const History&) = delete;
    History& operator=(const History&) = delete;

    /// Opens a step, for instance at the start of a drag. It does nothing if one is already open.
    void begin(std::string name);
    /// Closes the open step, if there is one. A step that changed nothing is discarded.
    void commit();
    /// Reverts and discards the open step, if there is one.
    void cancel();
    [[nodiscard]] bool isOpen() const;
    /// Runs `work` as a step of its own. If it throws, the scene is restored and the exception is rethrown.
    void edit(std::string name, const std::function<void()>& work);

    /// `undo` and `redo` first commit any open step. They return false if there was nothing to undo or redo.
    bool undo();
    bool redo();
    /// The name of the step that `undo` or `redo` would take.
    [[nodiscard]] std::optional<std::string> undoName() const;
    [[nodiscard]] std::optional<std::string> redoName() const;

    /// Whether committed steps have changed the scene since `markSaved`, or since the start if that was never called.
    [[nodiscard]] bool isModified() const;
    void markSaved();
    /// Grows with each step that is committed, undone or redone.
    [[nodiscard]] std::uint64_t revision() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace twofold
