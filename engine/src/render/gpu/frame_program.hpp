#pragma once

#include "render/materials/shader_interface.hpp"

#include <optional>

namespace twofold::detail {

/// Two built-in shaders that draw into the frame's target through output.glsl. They are compiled for the plain and for
/// the HDR frame when each is first needed.
class FrameProgram {
public:
    /// The names are literals.
    FrameProgram(std::string_view vertex, std::string_view fragment, std::vector<std::string> defines = {})
        : vertex_(vertex), fragment_(fragment), defines_(std::move(defines)) {}

    [[nodiscard]] gl::Program& get(bool hdr) {
        std::optional<gl::Program>& program = hdr ? hdr_ : plain_;
        if (!program) {
            std::vector<std::string> defines = defines_;
            if (hdr) {
                defines.emplace_back("TF_HDR");
            }
            program = builtInProgram(vertex_, fragment_, defines);
        }
        return *program;
    }

private:
    std::string_view vertex_;
    std::string_view fragment_;
    std::vector<std::string> defines_;
    std::optional<gl::Program> plain_;
    std::optional<gl::Program> hdr_;
};

} // namespace twofold::detail
