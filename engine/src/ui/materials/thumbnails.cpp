#include "ui/materials/thumbnails.hpp"

#include "app/imgui_version.hpp"
#include "ui/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>

namespace twofold::ui {

Image thumbnailOf(const Image& image, int side) {
    const int longest = std::max({image.size.x, image.size.y, side});
    const glm::ivec2 size = glm::max(image.size * side / longest, 1);
    const glm::ivec2 taps = glm::min(image.size / size, 4); // so that a large image costs no more
    Image result = Image::filled(size, glm::u8vec4(0));
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            glm::ivec4 sum(0);
            for (int tap = 0; tap < taps.x * taps.y; ++tap) {
                const glm::ivec2 within(tap % taps.x, tap / taps.x);
                const glm::ivec2 from = (glm::ivec2(x, y) * taps + within) * image.size / (size * taps);
                sum += glm::ivec4(image.at(from.x, from.y));
            }
            result.at(x, y) = glm::u8vec4(sum / (taps.x * taps.y));
        }
    }
    return result;
}

Thumbnails::~Thumbnails() {
    if (context_ != nullptr) {
        ImGui::RemoveContextHook(context_, shutdownHook_);
    }
}

void Thumbnails::watchContext() {
    if (context_ != nullptr) {
        return;
    }
    ImGuiContextHook hook;
    hook.Type = ImGuiContextHookType_Shutdown;
    hook.UserData = this;
    hook.Callback = [](ImGuiContext* /*context*/, ImGuiContextHook* called) {
        auto& thumbnails = *static_cast<Thumbnails*>(called->UserData);
        thumbnails.entries_.clear();
        thumbnails.context_ = nullptr;
    };
    context_ = ImGui::GetCurrentContext();
    shutdownHook_ = ImGui::AddContextHook(context_, &hook);
}

void Thumbnails::dropDead() {
    std::erase_if(entries_, [](const auto& entry) { return entry.first.expired(); });
}

const gl::Texture& Thumbnails::pictureOf(const std::shared_ptr<Texture>& texture) {
    watchContext();
    auto found = entries_.find(texture);
    if (found == entries_.end() || found->second.revision != texture->revision()) {
        const Image image = thumbnailOf(texture->image(), 128);
        Entry entry{texture->revision(), gl::Texture(gl::TextureFormat::Rgba8, image.size)};
        entry.picture.setPixels(image.pixels);
        entry.picture.generateMipmaps();
        found = entries_.insert_or_assign(texture, std::move(entry)).first;
    }
    return found->second.picture;
}

bool Thumbnails::button(const std::shared_ptr<Texture>& texture, float side) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, 0));
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    const bool clicked = quietButton(texture ? "###Thumbnail" : "+###Thumbnail", {side, side});
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    // Without a renderer, ImGui may have no OpenGL context either.
    if (texture && ImGui::IsItemVisible() && ImGui::GetIO().BackendRendererName != nullptr) {
        const gl::Texture& picture = pictureOf(texture);
        const glm::vec2 size(picture.size());
        const glm::vec2 half = size * (side / 2 - 1) / std::max(size.x, size.y);
        const glm::vec2 center = glm::vec2(ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y) + side / 2;
        ImGui::GetWindowDrawList()->AddImage(imgui::textureId(picture.name()), {center.x - half.x, center.y - half.y},
                                             {center.x + half.x, center.y + half.y});
    }
    return clicked;
}

} // namespace twofold::ui
