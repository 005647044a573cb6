#pragma once

#include <array>
#include <bitset>
#include <cstdint>

namespace twofold::gl {

/// Protects other code's OpenGL state while you draw, and your drawing from that state. It saves the OpenGL 3.3 state
/// that affects drawing, uploading and reading, sets OpenGL's defaults, and restores the saved state when it is
/// destroyed. The bound framebuffers and the viewport are not reset. It allocates nothing.
class StateScope {
public:
    /// Only the texture units and uniform block bindings below these numbers are saved, so use no others in the scope.
    static constexpr unsigned textureUnits = 18;
    static constexpr unsigned blockBindings = 8;

    StateScope();
    ~StateScope();
    StateScope(const StateScope&) = delete;
    StateScope& operator=(const StateScope&) = delete;

    /// Binds the framebuffers that were bound when the scope began.
    void bindOuterFramebuffers() const;

private:
    /// The state that the scope resets. Each member starts as OpenGL's default.
    struct Settings {
        Settings();
        [[nodiscard]] static Settings current();
        void apply() const;

        std::bitset<32> switches;
        std::array<int, 10> pixelStore{};
        std::array<unsigned, 6> buffers{};
        std::array<unsigned, 4> blendFactors{};
        std::array<unsigned, 2> blendEquations{};
        std::array<std::uint8_t, 4> colorMask{1, 1, 1, 1};
        std::array<double, 2> depthRange{0, 1};
        bool depthMask = true;
        unsigned depthFunction = 0;
        unsigned culledFace = 0;
        unsigned frontFace = 0;
        unsigned polygonMode = 0;
        float lineWidth = 1;
        float pointSize = 1;
    };

    struct TextureUnit {
        unsigned texture = 0;
        unsigned sampler = 0;
        unsigned bufferTexture = 0;
    };

    struct BlockBinding {
        std::int64_t buffer = 0;
        std::int64_t offset = 0;
        std::int64_t size = 0;
    };

    Settings settings_;
    std::array<TextureUnit, textureUnits> units_{};
    std::array<BlockBinding, blockBindings> blocks_{};
    std::array<int, 4> viewport_{};
    std::array<int, 4> scissorBox_{};
    unsigned activeUnit_ = 0;
    unsigned drawFramebuffer_ = 0;
    unsigned readFramebuffer_ = 0;
    unsigned renderbuffer_ = 0;
    unsigned vertexArray_ = 0;
    unsigned program_ = 0;
};

} // namespace twofold::gl
