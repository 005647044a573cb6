#pragma once

#include <twofold/gl/texture.hpp>
#include <twofold/scene/texture.hpp>

#include <imgui.h>

#include <map>
#include <memory>

namespace twofold::ui {

/// `image`, box-filtered down to fit a square of `side` pixels.
[[nodiscard]] Image thumbnailOf(const Image& image, int side);

/// Small OpenGL copies of textures, each made when it is first in sight. They are freed with ImGui's context at the
/// latest, because a panel may outlive both that and OpenGL's.
class Thumbnails {
public:
    Thumbnails() = default;
    ~Thumbnails();
    Thumbnails(const Thumbnails&) = delete;
    Thumbnails& operator=(const Thumbnails&) = delete;

    /// Frees those whose textures are gone. Call it before any is drawn in a frame.
    void dropDead();
    /// A square button that shows `texture`, or an empty slot for null.
    bool button(const std::shared_ptr<Texture>& texture, float side);

private:
    struct Entry {
        std::uint64_t revision = 0;
        gl::Texture picture;
    };

    const gl::Texture& pictureOf(const std::shared_ptr<Texture>& texture);
    void watchContext();

    ImGuiContext* context_ = nullptr;
    ImGuiID shutdownHook_ = 0;
    std::map<std::weak_ptr<Texture>, Entry, std::owner_less<>> entries_;
};

} // namespace twofold::ui
