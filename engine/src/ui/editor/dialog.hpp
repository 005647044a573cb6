#pragma once

#include <initializer_list>
#include <optional>
#include <string>

namespace twofold::ui {

/// A modal window in the middle, which ends with its scope. It stays until it is closed or another takes its place.
class Dialog {
public:
    /// `width` is in heights of the font.
    Dialog(const char* title, float width);
    ~Dialog();
    Dialog(const Dialog&) = delete;
    Dialog& operator=(const Dialog&) = delete;

    explicit operator bool() const { return open_; }
    /// A row of buttons at the right. Returns the index of the one that was pressed; Enter is the first, Escape the
    /// last.
    [[nodiscard]] std::optional<int> buttons(std::initializer_list<const char*> labels) const;
    void close() const;

private:
    bool open_ = false;
};

/// A dialog of text and `Dialog::buttons`, which closes when one is pressed.
[[nodiscard]] std::optional<int> messageBox(const char* title, float width, const std::string& text,
                                            std::initializer_list<const char*> buttons);

} // namespace twofold::ui
