#include "ui/web/page.hpp"

#include "base/text.hpp"

#include <algorithm>

// In page.js and storage.js.
extern "C" {
void twofoldDownload(const char* file);
void twofoldAskBeforeLeaving(bool asks);
void twofoldStoreFolder(const char* folder);
bool twofoldHasStorageFailed();
}

namespace twofold::ui::page {

std::filesystem::path downloadPath(std::string name) {
    std::ranges::replace(name, '/', '_');
    return "/tmp" / pathFromUtf8(name);
}

void download(const std::filesystem::path& file) {
    twofoldDownload(toUtf8(file).c_str());
    std::filesystem::remove(file);
}

void storeFolder(const std::filesystem::path& folder) {
    twofoldStoreFolder(toUtf8(folder).c_str());
}

bool hasStorageFailed() {
    return twofoldHasStorageFailed();
}

void askBeforeLeaving(bool asks) {
    twofoldAskBeforeLeaving(asks);
}

} // namespace twofold::ui::page
