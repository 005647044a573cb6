#include <twofold/gl/data_texture.hpp>

#include <twofold/base/error.hpp>
#include <twofold/gl/context.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace twofold::gl {

int DataTexture::width(int textureSize) {
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::min(textureSize, 8192))));
}

void DataTexture::reserve(std::size_t count) {
    if (count > capacity_) {
        const int largest = queryLimits().textureSize;
        const auto columns = static_cast<std::size_t>(width(largest));
        const std::size_t most = columns * static_cast<std::size_t>(largest);
        if (count > most) {
            throw Error(
                fmt::format("a shader needs an array of {} vectors, but this driver takes at most {}", count, most));
        }
        // What has grown once is likely to grow again.
        const std::size_t wanted = std::min(count + (texture_ ? count / 4 : 0), most);
        const glm::ivec2 size(std::min(wanted, columns), (wanted + columns - 1) / columns);
        texture_ = Texture(TextureFormat::Rgba32F, size);
        capacity_ = static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
    }
}

void DataTexture::replace(std::span<const glm::vec4> texels) {
    reserve(texels.size());
    if (texture_) {
        texture_->setTexels(texels);
    }
}

void DataTexture::update(std::span<const glm::vec4> all, std::size_t first, std::size_t count) {
    if (const std::size_t size = std::min(all.size(), capacity_); first > size || count > size - first) {
        throw Error(fmt::format("{} vectors at {} do not fit in an array of {}", count, first, size));
    }
    if (texture_ && count > 0) {
        texture_->setTexels(all.subspan(first, count), first);
    }
}

void DataTexture::bind(int unit) const {
    if (texture_) {
        texture_->bind(unit);
    }
}

} // namespace twofold::gl
