#pragma once

#include "importers/assimp/translation.hpp"

#include <twofold/scene/image.hpp>

namespace twofold::importers {

/// Turns the images that materials name into glTF images. One that is missing or cannot be decoded gives a warning and
/// nothing; so does an empty name, without the warning.
class ImageTranslator {
public:
    explicit ImageTranslator(Translation& translation) : to_(&translation) {}

    /// A PNG or JPEG is kept byte for byte; any other becomes a PNG.
    std::optional<std::size_t> plain(const std::string& name);
    std::optional<std::size_t> withOpacity(const std::string& color, const std::string& opacity);
    std::optional<std::size_t> metallicRoughness(const std::string& metalness, const std::string& roughness);
    /// Exporters put both normal maps and height maps in the slot for bumps.
    bool isNormalMap(const std::string& name);
    bool exists(const std::string& name) { return !encoded(name).empty(); }

private:
    /// A PNG or JPEG, or empty.
    const io::Bytes& encoded(const std::string& name);
    /// One white pixel if there is none.
    Image decoded(const std::string& name);
    void reject(const std::string& name, std::string_view cause);
    std::size_t add(io::ByteView bytes, const std::string& name);
    template <class Mix>
    std::optional<std::size_t> mixed(std::string_view use, const std::string& first, const std::string& second,
                                     const Mix& mix);

    Translation* to_;
    std::map<std::string, io::Bytes> encoded_;
    /// By use and names.
    std::map<std::tuple<std::string_view, std::string, std::string>, std::size_t> added_;
};

} // namespace twofold::importers
