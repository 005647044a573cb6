#pragma once

#include "importers/common/document.hpp"

#include <twofold/scene/texture.hpp>

namespace twofold::importers {

/// Adds the images that materials name to the document. One that is missing or cannot be decoded gives a warning and
/// no index; so does an empty name, without the warning.
class ImageConverter {
public:
    /// The file that a model holds under a name, or else no bytes.
    using Embedded = std::function<ByteView(const std::string& name)>;
    /// One pixel from one of each image.
    using Mix = std::function<glm::u8vec4(glm::u8vec4 first, glm::u8vec4 second, bool secondHasAlpha)>;

    ImageConverter(DocumentBuilder& builder, SideFiles& files, Embedded embedded)
        : builder_(builder), files_(files), embedded_(std::move(embedded)) {}

    /// Throws Error if it is outside the resource root.
    bool exists(const std::string& name) { return !sourceOf(name).encoded.empty(); }
    /// A PNG or JPEG is kept byte for byte; any other becomes a PNG.
    std::optional<std::size_t> plain(const std::string& name);
    /// A PNG as large as the larger of the two, of which a missing one is white. `mixName` tells one `mix` from
    /// another.
    std::optional<std::size_t> mixed(const std::string& first, const std::string& second, const std::string& mixName,
                                     const Mix& mix);
    /// Exporters put both normal maps and height maps in the slot for bumps.
    bool isNormalMap(const std::string& name);

private:
    struct Source {
        std::string name{};
        /// A PNG or JPEG, or empty.
        Bytes encoded{};
        std::optional<std::size_t> index{};
        std::optional<bool> holdsNormals{};
    };

    Source& sourceOf(const std::string& name);
    /// One white pixel if there is none.
    Image decoded(Source& source);
    void reject(Source& source, std::string_view cause);
    std::size_t add(ByteView bytes, const std::string& name);

    DocumentBuilder& builder_;
    SideFiles& files_;
    Embedded embedded_;
    /// By the file that they are in, or else by name.
    std::map<std::pair<std::filesystem::path, std::string>, Source> sources_;
    std::map<std::string, Source*> byName_;
    std::map<std::tuple<const Source*, const Source*, std::string>, std::size_t> mixes_;
    std::uint64_t encodedBytes_ = 0;
    std::uint64_t pixelBytes_ = 0;
};

} // namespace twofold::importers
