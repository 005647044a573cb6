#pragma once

#include "ui/editor/dialog.hpp"

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace twofold::ui {

/// A dialog in which to choose a file, by clicking or by typing a name or a path.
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
    };
    enum class Outcome : std::uint8_t { Undecided, Chosen, Cancelled };

    explicit FileBrowser(Request request);

    Outcome draw();
    [[nodiscard]] const std::filesystem::path& chosen() const { return chosen_; }
    /// The files that were picked together, or else `chosen()` alone.
    [[nodiscard]] std::vector<std::filesystem::path> allChosen() const;

private:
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

    Request request_;
    std::vector<Entry> entries_;
    std::filesystem::path chosen_;
    std::size_t lastClicked_ = 0;
    std::string problem_;
    bool askingToReplace_ = false;
    bool focusName_ = true;
};

} // namespace twofold::ui
