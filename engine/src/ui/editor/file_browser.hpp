#pragma once

#include "ui/editor/dialog.hpp"

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace twofold::ui {

/// A dialog in which to choose a file, by clicking or by typing a name or a path. On a page it is the browser's picker.
class FileBrowser {
public:
    struct Request {
        const char* title = "";
        /// A file to write may be new, and replaces one only after a question.
        bool writing = false;
        /// Those that are listed. A file to write that has none of them gets the first.
        std::vector<std::string> endings{};
        std::filesystem::path folder{};
        std::string name{};
        /// Whether Ctrl and Shift pick several files.
        bool several = false;
        /// Whether the file may name others, which a page can read only if they are picked with it.
        bool withSideFiles = false;
    };
    enum class Outcome : std::uint8_t { Undecided, Chosen, Cancelled };

    explicit FileBrowser(Request request);

    Outcome draw();
    [[nodiscard]] const std::filesystem::path& chosen() const { return chosen_; }
    /// The files that were picked together, or else `chosen()` alone.
    [[nodiscard]] std::vector<std::filesystem::path> allChosen() const;

private:
#ifdef TWOFOLD_WEB
    Outcome askForName(const Dialog& dialog);
    Outcome awaitPicker(const Dialog& dialog);

    std::vector<std::filesystem::path> picked_;
#else
    struct Entry {
        bool isFile = false;
        std::string sortKey;
        std::string name;
        std::uintmax_t bytes = 0;
        bool picked = false;

        auto operator<=>(const Entry&) const = default;
    };

    void enter(const std::filesystem::path& folder);
    /// Returns whether a file was double-clicked.
    bool drawEntries();
    /// Marks the files that a click on this entry picks.
    void pick(std::size_t index);
    /// Acts on the name in the field, and returns whether that settles the choice.
    bool accept();
    [[nodiscard]] bool hasEnding(const std::filesystem::path& file) const;

    std::vector<Entry> entries_;
    std::size_t lastClicked_ = 0;
    bool askingToReplace_ = false;
#endif
    Request request_;
    std::filesystem::path chosen_;
    std::string problem_;
    bool focusName_ = true;
};

} // namespace twofold::ui
