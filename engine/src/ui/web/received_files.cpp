#include "ui/web/received_files.hpp"

#include "base/text.hpp"
#include "io/gltf/document_data.hpp"
#include "ui/materials/image_browser.hpp"
#include "ui/web/page.hpp"

#include <algorithm>
#include <utility>

namespace twofold::ui {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> filesAt(const fs::path& path) {
    if (!fs::is_directory(path)) {
        return {path};
    }
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
        if (entry.is_regular_file()) {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

} // namespace

fs::path ReceivedFiles::folderOf(const fs::path& file) {
    for (fs::path folder = file; folder.has_relative_path(); folder = folder.parent_path()) {
        if (folder.parent_path() == page::droppedFolder || folder.parent_path() == page::pickedFolder) {
            return folder;
        }
    }
    return {};
}

std::vector<fs::path> ReceivedFiles::modelsIn(std::span<const fs::path> paths, std::span<const std::string> endings) {
    std::vector<fs::path> models;
    std::vector<fs::path> others;
    for (const fs::path& path : paths) {
        for (fs::path& file : filesAt(path)) {
            if (std::ranges::count(endings, lowerCase(toUtf8(file.extension()))) > 0) {
                models.push_back(std::move(file));
            } else if (!isTextureFile(file) && !isHdrFile(file)) {
                others.push_back(std::move(file));
            }
        }
    }
    if (models.empty() && !others.empty()) {
        models.push_back(std::ranges::max(others, {}, [](const fs::path& file) { return fs::file_size(file); }));
    }
    return models;
}

void ReceivedFiles::add(std::span<const fs::path> dropped) {
    for (const fs::path& file : dropped) {
        if (const fs::path folder = folderOf(file); !folder.empty()) {
            hasNews_ |= folders_.insert(folder).second;
        }
    }
}

void ReceivedFiles::keepFor(const gltf::Asset& asset) {
    Use& use = uses_.emplace_back(Use{.user = asset.originals, .files = {}});
    for (const std::optional<fs::path>& file : asset.document.data().imageFiles) {
        if (file) {
            use.files.push_back(*file);
        }
    }
}

void ReceivedFiles::removeUnused() {
    // Picked files are written only when their dialog takes them, whereas a drop may still be on its way here.
    std::error_code nonePicked;
    for (const fs::directory_entry& entry : fs::directory_iterator(page::pickedFolder, nonePicked)) {
        hasNews_ |= folders_.insert(entry.path()).second;
    }
    hasNews_ |= std::erase_if(uses_, [](const Use& use) { return use.user.expired(); }) > 0;
    if (!std::exchange(hasNews_, false)) {
        return;
    }
    std::set<fs::path> used;
    for (const Use& use : uses_) {
        used.insert(use.files.begin(), use.files.end());
    }
    std::erase_if(folders_, [&](const fs::path& folder) {
        std::vector<fs::path> files = filesAt(folder);
        std::erase_if(files, [&](const fs::path& file) { return !used.contains(file) && fs::remove(file); });
        return files.empty() && fs::remove_all(folder) > 0;
    });
}

} // namespace twofold::ui
