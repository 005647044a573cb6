#pragma once

#include "app/fonts/font_face.hpp"

#include <memory>
#include <set>
#include <vector>

namespace twofold {

/// Finds the system's fonts for characters that another font lacks. It does nothing until it is first asked.
class SystemFonts {
public:
    /// Null if no font has `character`, or there is no way to look for one.
    [[nodiscard]] std::shared_ptr<FontFace> find(char32_t character);
    /// The first font of ImGui's current context.
    [[nodiscard]] const std::shared_ptr<FontFace>& panelFont();

private:
    std::shared_ptr<FontFace> panelFont_;
    std::vector<std::shared_ptr<FontFace>> loaded_;
    std::set<char32_t> missing_;
    struct Catalog;
    std::shared_ptr<Catalog> catalog_;
};

} // namespace twofold
