#pragma once

#include <twofold/app/input.hpp>
#include <twofold/ui/commands.hpp>

#include <optional>

namespace twofold::ui {

struct Shortcut {
    /// As the menu shows it; null for no shortcut.
    const char* text = nullptr;
    /// Nothing for one that is handled elsewhere.
    std::optional<Key> key{};
    /// Ctrl, or Command.
    bool control = false;
    bool shift = false;
    bool repeats = false;
    bool whileTyping = false;

    /// Never during a drag or under a dialog.
    [[nodiscard]] bool pressed() const;
};

/// A menu that ends with its scope. Its items answer to their shortcuts while it is closed too.
class Menu {
public:
    explicit Menu(const char* title, bool enabled = true);
    ~Menu();
    Menu(const Menu&) = delete;
    Menu& operator=(const Menu&) = delete;

    /// Whether it is open.
    explicit operator bool() const { return open_; }
    /// Returns whether it was chosen.
    [[nodiscard]] bool item(const char* label, const Shortcut& shortcut = {}, bool enabled = true) const;
    void separator() const;

private:
    bool open_;
};

/// If Escape has just been pressed outside a field, closes every open menu and popup that is not a dialog. Returns
/// whether there was one.
bool closeMenusOnEscape();

/// For the inside of a menu: every kind of node. Returns the one that was chosen.
[[nodiscard]] std::optional<NodeKind> nodeKindItems();

} // namespace twofold::ui
