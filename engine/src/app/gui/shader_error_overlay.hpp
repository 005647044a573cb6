#pragma once

#include <twofold/app/frame.hpp>

#include <string>
#include <vector>

namespace twofold {

/// Shows what is wrong with the user's shaders: over the view for as long as it lasts, and once on standard error.
class ShaderErrorOverlay {
public:
    /// During an ImGui frame.
    void show(std::vector<std::string> errors, const Area& view);

private:
    std::vector<std::string> shown_;
};

} // namespace twofold
