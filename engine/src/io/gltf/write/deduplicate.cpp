#include "io/gltf/extensions.hpp"
#include "io/gltf/write/references.hpp"
#include "io/gltf/write/writer.hpp"

#include <fmt/format.h>

// Points each reference at the first of the elements that are identical. Pruning then drops the others.
namespace twofold::gltf {
namespace {

/// What two elements must share to be identical: their description, and their bytes.
using Identity = std::optional<std::pair<std::string, std::string_view>>;

std::string dumpWithout(Json json, std::initializer_list<std::string_view> keys) {
    json.eraseIf([&](std::string_view key, const Json& /*value*/) { return std::ranges::count(keys, key) > 0; });
    return json.dump();
}

class Deduplicator {
public:
    Deduplicator(DocumentBuilder& builder, const DocumentData& opened) : builder_(builder), opened_(opened) {}

    void run() {
        mergeViews();
        mergeAccessors();
        mergeImages();
        for (const List list : {List::Samplers, List::Textures}) {
            merge(list, [](std::size_t /*index*/, const Json& json) -> Identity {
                return {{dumpWithout(json, {"name"}), {}}};
            });
        }
        if (!builder_.base.imports.empty()) {
            mergeImported(List::Materials);
            mergeImported(List::Meshes);
        }
    }

private:
    /// The opened file's elements all stay. One that has no identity is merged with no other.
    template <class Identify> void merge(List list, const Identify& identify) {
        const std::span<const Json> elements = elementsOf(builder_.json, list).children();
        const std::size_t firstAdded = elementsOf(opened_.json, list).size();
        if (elements.size() <= firstAdded) {
            return;
        }
        std::map<Identity, std::size_t> firsts;
        std::vector<std::size_t> newIndices(elements.size());
        for (std::size_t i = 0; i < elements.size(); ++i) {
            Identity identity = identify(i, elements[i]);
            const std::size_t first = identity ? firsts.try_emplace(std::move(identity), i).first->second : i;
            newIndices[i] = i < firstAdded ? i : first;
        }
        renumberReferences(builder_.json, list, newIndices);
    }

    /// For each element, a bit for each kind of reference to it. glTF lets few kinds share one.
    [[nodiscard]] std::vector<unsigned> usesOf(List list) const {
        std::vector<unsigned> uses(elementsOf(builder_.json, list).size());
        forEachReference(builder_.json, list, [&](std::size_t index, std::size_t use) { uses[index] |= 1U << use; });
        return uses;
    }

    [[nodiscard]] Identity identityOfView(const Json& view) const {
        const Json& extensions = view.get("extensions");
        const Json* compressed = extensions.find(extension::meshopt);
        compressed = compressed != nullptr ? compressed : extensions.find(extension::meshoptSuccessor);
        const std::string_view bytes = asText(builder_.bytesOf(compressed != nullptr ? *compressed : view));
        if (bytes.empty() || extensions.size() != (compressed != nullptr ? 1 : 0)) {
            return {};
        }
        return {{compressed != nullptr ? dumpWithout(*compressed, {"buffer", "byteOffset"}) : "", bytes}};
    }

    /// Those of Draco and of sparse accessors. Any other is merged by way of what lies in it.
    void mergeViews() {
        const std::vector<unsigned> uses = usesOf(List::Views);
        merge(List::Views, [&](std::size_t index, const Json& view) {
            Identity identity = uses[index] != 0 && uses[index] % 2 == 0 ? identityOfView(view) : Identity();
            if (identity) {
                identity->first += std::to_string(uses[index]);
            }
            return identity;
        });
    }

    /// An accessor that Draco fills has no view, so its primitive says what it holds.
    [[nodiscard]] std::map<std::size_t, std::string> dracoContents() const {
        std::map<std::size_t, std::string> contents;
        for (const Json& mesh : builder_.json.get("meshes").children()) {
            for (const Json& primitive : mesh.get("primitives").children()) {
                if (const Json* draco = primitive.get("extensions").find(extension::draco)) {
                    const std::span<const Json> attributes = primitive.get("attributes").children();
                    for (std::size_t i = 0; i + 1 < attributes.size(); i += 2) {
                        contents[wholeOf(attributes[i + 1])] += draco->dump() + attributes[i].dump();
                    }
                    if (const Json* indices = primitive.find("indices")) {
                        contents[wholeOf(*indices)] += draco->dump();
                    }
                }
            }
        }
        return contents;
    }

    void mergeAccessors() {
        const std::vector<unsigned> uses = usesOf(List::Accessors);
        std::map<std::size_t, std::string> draco = dracoContents();
        merge(List::Accessors, [&](std::size_t index, const Json& accessor) -> Identity {
            const Json& view = builder_.json.get("bufferViews").get(wholeOf(accessor.get("bufferView")));
            Identity identity = accessor.contains("bufferView") ? identityOfView(view) : Identity(std::in_place);
            if (!identity || uses[index] == 0) {
                return {};
            }
            auto& [description, bytes] = *identity;
            if (const auto [begin, end, stride] = rangeInView(accessor, view); !description.empty()) {
                description += std::to_string(begin); // the bytes are compressed
            } else if (!bytes.empty()) {
                bytes = bytes.substr(begin, end - begin);
                description = std::to_string(stride);
            }
            description += fmt::format(" {} {} {}", uses[index], draco[index],
                                       dumpWithout(accessor, {"bufferView", "byteOffset", "name"}));
            return identity;
        });
    }

    void mergeImages() {
        std::deque<Bytes> files;
        merge(List::Images, [&](std::size_t index, const Json& /*image*/) -> Identity {
            if (const auto added = builder_.addedImages.find(index); added != builder_.addedImages.end()) {
                return {{"", asText(added->second)}};
            }
            try {
                return {{"", asText(files.emplace_back(builder_.readImage(index)))}};
            } catch (const Error&) {
                return {}; // writing the file warns of it
            }
        });
    }

    /// What the user made stays apart, so that it can be edited apart, and so does what a clip animates.
    void mergeImported(List list) {
        std::vector<bool> staysApart(elementsOf(builder_.base.json, list).size());
        staysApart.resize(elementsOf(builder_.json, list).size(), list == List::Materials);
        forEachPointerReference(builder_.json, list, [&](std::size_t index) { staysApart[index] = true; });
        merge(list, [&](std::size_t index, const Json& json) {
            return staysApart[index] ? Identity() : Identity({json.dump(), {}});
        });
    }

    DocumentBuilder& builder_;
    const DocumentData& opened_;
};

} // namespace

ByteRange rangeInView(const Json& accessor, const Json& view) {
    const std::string_view type = accessor.get("type").text();
    const std::size_t rows = type.size() == 4 ? static_cast<std::size_t>(std::clamp(type.back() - '0', 1, 4)) : 1;
    const std::size_t column = rows * sizeOf(static_cast<Component>(wholeOf(accessor.get("componentType"))));
    const std::size_t size = type.starts_with("MAT") ? rows * padded(column) : column;
    const std::size_t stride = std::clamp<std::size_t>(wholeOf(view.get("byteStride")), size, 256);
    const std::size_t length = wholeOf(view.get("byteLength"));
    const std::size_t begin = std::min(wholeOf(accessor.get("byteOffset")), length);
    const std::size_t last = std::max<std::size_t>(wholeOf(accessor.get("count")), 1) - 1;
    return {begin, std::min(begin + (last * stride) + size, length), stride};
}

void deduplicate(DocumentBuilder& builder) {
    Deduplicator(builder, builder.base.opened()).run();
}

} // namespace twofold::gltf
