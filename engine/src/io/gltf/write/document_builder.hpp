#pragma once

#include "base/progress.hpp"
#include "io/gltf/accessors.hpp"
#include "io/gltf/originals.hpp"
#include "io/gltf/warnings.hpp"
#include "io/gltf/write/sources.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace twofold::gltf {

/// What a buffer view is for; glTF allows each only one use. The last two are OpenGL's numbers.
enum class ViewTarget : std::uint16_t { None = 0, Keys = 1, Vertices = 34962, Indices = 34963 };

/// What lets a save run on another thread.
struct SaveContext {
    Progress progress{};
    /// Resting copies, which are read in place of the materials that a program may be editing meanwhile.
    std::unordered_map<const Material*, Material> materials{};

    /// The copy of `material`, or itself if it has none. The writer reads materials only through this.
    [[nodiscard]] const Material& stable(const Material& material) const {
        const auto copy = materials.find(&material);
        return copy != materials.end() ? copy->second : material;
    }
};

/// The document that a save is building: the base's JSON as edited so far, and the data added to it.
class DocumentBuilder {
public:
    DocumentBuilder(const DocumentData& document, const Originals& loaded, SaveContext context = {})
        : base(document), originals(loaded), context_(std::move(context)) {}

    const DocumentData& base;
    const Originals& originals;
    /// It shares all that has not been edited with the base, and its new names with the model that is being saved.
    Json json = base.json;
    /// For the nodes' text, and for what is parsed from their `extras`.
    std::pmr::monotonic_buffer_resource memory;
    /// The encoded bytes of each image that was added, by its index.
    std::map<std::size_t, Bytes> addedImages;
    /// For each image, its index before any were pruned. It is empty if none can have been.
    std::vector<std::size_t> imageOrigins;
    Warnings warnings;
    /// Those that clips point at, which are written even if they are glTF's default.
    std::set<const Material*> animatedMaterials;

    /// An element of one of the base's top-level lists; nothing if there is no index.
    [[nodiscard]] Value original(std::string_view list, std::optional<std::size_t> index) const {
        return index ? base.root()[list].at(*index) : Value();
    }
    /// The base's node that `node` came from, if any.
    [[nodiscard]] Value sourceOf(const ModelNode& node) const {
        return original("nodes", findSource(base, "nodes", node.source()));
    }
    /// Returns its index in the top-level `list`.
    std::size_t append(Json::Key list, Json element);
    /// Makes `elements` the top-level `list`, which glTF does not allow to be empty.
    void setList(Json::Key list, Json elements);
    /// `owner`'s object for an extension, made if it has none. It lists the extension as used.
    Json& extensionOf(Json& owner, std::string_view name);
    void listAsUsed(std::string_view name);

    /// New views lie in a buffer whose index follows the base's buffers, until the file is packaged.
    std::size_t addView(ByteView bytes, ViewTarget target = ViewTarget::None);
    [[nodiscard]] ByteView addedBytes() const { return added_; }
    /// The bytes that a view, or its compression, names. They are empty in a buffer that is only a stand-in.
    [[nodiscard]] ByteView bytesOf(const Json& range) const;
    /// The encoded bytes of one of the base's images. Throws Error if they cannot be read.
    [[nodiscard]] Bytes readImage(std::size_t index) const;
    std::size_t addAccessor(ByteView bytes, Component component, std::size_t width, ViewTarget target);
    /// Of floats, or of GLM vectors or matrices of them.
    template <class Element>
    std::size_t addFloats(const std::vector<Element>& elements, ViewTarget target = ViewTarget::None) {
        return addAccessor(std::as_bytes(std::span(elements)), Component::Float,
                           sizeof(Element) / sizeOf(Component::Float), target);
    }
    /// The accessor of a sampler's times, which is shared with any equal list.
    std::size_t addTimes(const std::vector<float>& times);

    /// The base's extensions that might hold indices which the writer cannot see.
    [[nodiscard]] std::vector<std::string> unknownExtensions() const;

    /// `material` as it is when no clip poses it.
    [[nodiscard]] Material resting(const Material& material) const;
    /// Reports the share that is done, or the last share again. It throws if the save is to stop.
    void reportProgress(double share = 0);

private:
    SaveContext context_;
    double done_ = 0;
    Bytes added_;
    std::map<std::vector<float>, std::size_t> times_;
    /// The last view, while accessors can still be appended to it.
    std::optional<std::size_t> openView_;
};

/// What an object of the saved file starts as: its source, with all that Twofold does not understand, or else empty.
[[nodiscard]] inline Json startFrom(Value source) {
    return source ? *source.item() : Json::object();
}

/// Removes an extension's object, and `extensions` too if that was the last.
void removeExtension(Json& owner, std::string_view name);
/// Sets a member, or removes it if `keep` is false: glTF leaves out defaults and forbids empty lists.
void setOrErase(Json& owner, Json::Key key, Json value, bool keep);

/// An index, offset or length. Loading has checked those that the writer reads; anything else counts as 0.
[[nodiscard]] inline std::size_t wholeOf(const Json& number) {
    return static_cast<std::size_t>(std::clamp(number.number(), 0.0, 0x1p48));
}

/// Throws Error unless it is finite.
[[nodiscard]] Json toJson(float number);
template <glm::length_t Length> [[nodiscard]] Json toJson(const glm::vec<Length, float>& vector) {
    Json numbers;
    for (glm::length_t i = 0; i < Length; ++i) {
        numbers.append(toJson(vector[i]));
    }
    return numbers;
}

/// Unit and in glTF's order. One that is unit to rounding keeps its numbers.
[[nodiscard]] glm::dvec4 unitXyzw(const glm::dquat& rotation);

} // namespace twofold::gltf
