#pragma once

#include "io/gltf/accessors.hpp"
#include "io/gltf/originals.hpp"
#include "io/gltf/write/node_basics.hpp"

#include <nlohmann/json.hpp>

#include <map>
#include <span>
#include <string>
#include <vector>

namespace twofold::gltf {

/// What a buffer view is for; glTF allows each only one use. The last two are OpenGL's numbers.
enum class ViewTarget : std::uint16_t { None = 0, Keys = 1, Vertices = 34962, Indices = 34963 };

/// The document that a save is building: a copy of the base's JSON, and the data added to it.
class DocumentBuilder {
public:
    DocumentBuilder(const DocumentData& document, const Originals& loaded);

    const DocumentData& base;
    const Originals& originals;
    /// The base's JSON. Here and in `json`, a node has only what is beyond its basics, and is null if that is nothing.
    const Json baseJson;
    Json json = baseJson;
    /// The rest of each node of `json`.
    std::vector<NodeBasics> nodeBasics;
    /// The encoded bytes of each image that was added, by its index.
    std::map<std::size_t, io::Bytes> addedImages;
    std::vector<std::string> warnings;

    /// An element of one of the base's top-level lists.
    [[nodiscard]] const Json& original(const char* list, std::size_t index) const {
        return baseJson.at(list).at(index);
    }
    /// The base's node that `node` was read from, if any.
    [[nodiscard]] Value sourceOf(const ModelNode& node) const {
        return node.origin && *node.origin < baseNodes_.size() ? baseNodes_.at(*node.origin) : Value();
    }
    /// Returns its index in the top-level `list`.
    std::size_t append(const char* list, Json element);
    void useExtension(const char* name);
    /// `owner`'s object for an extension, made if it has none.
    Json& extensionOf(Json& owner, const char* name);

    /// New views lie in a buffer whose index follows the base's buffers, until the file is packaged.
    std::size_t addView(io::ByteView bytes, ViewTarget target = ViewTarget::None);
    [[nodiscard]] io::ByteView addedBytes() const { return added_; }
    std::size_t addAccessor(io::ByteView bytes, Component component, std::size_t width, ViewTarget target);
    /// Of floats, or of GLM vectors or matrices of them.
    template <class Element>
    std::size_t addFloats(const std::vector<Element>& elements, ViewTarget target = ViewTarget::None) {
        return addAccessor(std::as_bytes(std::span(elements)), Component::Float,
                           sizeof(Element) / sizeOf(Component::Float), target);
    }

    /// The base's extensions that might hold indices which the writer cannot see.
    [[nodiscard]] std::vector<std::string> unknownExtensions() const;

private:
    Value baseNodes_ = base.root()["nodes"];
    io::Bytes added_;
    /// The last view, while accessors can still be appended to it.
    std::optional<std::size_t> openView_;
};

/// Removes an extension's object, and `extensions` too if that was the last.
void removeExtension(Json& owner, const char* name);
/// `owner` may be null.
void eraseMember(Json& owner, const char* key);
/// Sets a member, or removes it if `keep` is false: glTF leaves out defaults and forbids empty lists.
void setOrErase(Json& owner, const char* key, Json value, bool keep);

/// With the fewest digits that read back as the same float.
[[nodiscard]] Json toJson(float number);
[[nodiscard]] inline Json toJson(double number) {
    return number;
}
template <glm::length_t Length, class T> [[nodiscard]] Json toJson(const glm::vec<Length, T>& vector) {
    Json::array_t numbers;
    numbers.reserve(Length);
    for (glm::length_t i = 0; i < Length; ++i) {
        numbers.push_back(toJson(vector[i]));
    }
    return numbers;
}

/// Unit and in glTF's order. One that is unit to rounding keeps its numbers.
[[nodiscard]] glm::dvec4 unitXyzw(const glm::dquat& rotation);

} // namespace twofold::gltf
