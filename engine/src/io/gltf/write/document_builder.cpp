#include "io/gltf/write/document_builder.hpp"

#include "io/gltf/container.hpp"
#include "io/gltf/extensions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace twofold::gltf {
namespace {

/// nlohmann/json allocates even to destroy a tree, so running out of memory while building one would end the program.
/// This throws `std::bad_alloc` beforehand, unless there is room for a builder's two copies.
void requireRoomToCopy(Value root) {
    constexpr std::size_t bytesPerItem = 160;
    std::size_t items = 0;
    std::vector<const JsonItem*> waiting;
    for (const auto& [key, member] : root.members()) {
        if (key != "nodes") {
            waiting.push_back(member.item());
        }
    }
    while (!waiting.empty()) {
        const std::span<const JsonItem> children = waiting.back()->children();
        waiting.pop_back();
        items += children.size();
        for (const JsonItem& child : children) {
            waiting.push_back(&child);
        }
    }
    void* volatile room = ::operator new(items * bytesPerItem); // volatile, or the pair would be optimised away
    ::operator delete(room);
}

Json withoutNodeBasics(Value root) {
    requireRoomToCopy(root);
    Json json;
    for (const auto& [key, member] : root.members()) {
        if (key != "nodes") {
            json[key] = editableCopy(*member.item());
        }
    }
    const Value nodes = root["nodes"];
    Json::array_t others(nodes.size());
    for (std::size_t i = 0; i < others.size(); ++i) {
        others[i] = beyondBasics(nodes.at(i));
    }
    json["nodes"] = std::move(others);
    return json;
}

} // namespace

DocumentBuilder::DocumentBuilder(const DocumentData& document, const Originals& loaded)
    : base(document), originals(loaded), baseJson(withoutNodeBasics(document.root())) {}

std::size_t DocumentBuilder::append(const char* list, Json element) {
    Json& elements = json[list];
    elements.push_back(std::move(element));
    return elements.size() - 1;
}

void DocumentBuilder::useExtension(const char* name) {
    auto& used = json.emplace("extensionsUsed", Json::array()).first->get_ref<Json::array_t&>();
    if (std::ranges::none_of(used, [&](const Json& each) { return each == name; })) {
        used.emplace_back(name);
    }
}

Json& DocumentBuilder::extensionOf(Json& owner, const char* name) {
    useExtension(name);
    Json& object = owner["extensions"][name];
    if (object.is_null()) {
        object = Json::object();
    }
    return object;
}

std::size_t DocumentBuilder::addView(io::ByteView bytes, ViewTarget target) {
    added_.resize(padded(added_.size()));
    Json view{{"buffer", base.buffers.size()}, {"byteOffset", added_.size()}, {"byteLength", bytes.size()}};
    setOrErase(view, "target", static_cast<int>(target), target >= ViewTarget::Vertices);
    added_.insert(added_.end(), bytes.begin(), bytes.end());
    openView_.reset();
    return append("bufferViews", std::move(view));
}

std::size_t DocumentBuilder::addAccessor(io::ByteView bytes, Component component, std::size_t width,
                                         ViewTarget target) {
    Json accessor{{"componentType", static_cast<int>(component)},
                  {"count", bytes.size() / (width * sizeOf(component))},
                  {"type", typeOfWidth(width)}};
    // A bake adds thousands of short tracks; one view for all of them keeps the JSON small.
    const bool sharesView = target == ViewTarget::Keys;
    if (sharesView && openView_) {
        Json& length = json["bufferViews"][*openView_]["byteLength"];
        accessor["bufferView"] = *openView_;
        accessor["byteOffset"] = length;
        length = length.get<std::size_t>() + bytes.size();
        added_.insert(added_.end(), bytes.begin(), bytes.end());
    } else {
        const std::size_t view = addView(bytes, target);
        accessor["bufferView"] = view;
        openView_ = sharesView ? std::optional(view) : std::nullopt;
    }
    return append("accessors", std::move(accessor));
}

std::vector<std::string> DocumentBuilder::unknownExtensions() const {
    std::vector<std::string> names = base.extensionsUsed;
    std::erase_if(names, survivesRenumbering);
    return names;
}

void removeExtension(Json& owner, const char* name) {
    if (const auto all = owner.find("extensions"); all != owner.end() && all->erase(name) > 0 && all->empty()) {
        owner.erase(all);
    }
}

void eraseMember(Json& owner, const char* key) {
    if (owner.is_object()) {
        owner.erase(key);
    }
}

void setOrErase(Json& owner, const char* key, Json value, bool keep) {
    if (keep) {
        owner[key] = std::move(value);
    } else {
        eraseMember(owner, key);
    }
}

Json toJson(float number) {
    if (!std::isfinite(number)) {
        throw Error(fmt::format("cannot hold the number {}, which a material, light or morph weight has", number));
    }
    return Json::parse(fmt::format("{}", number));
}

glm::dvec4 unitXyzw(const glm::dquat& rotation) {
    const glm::dvec4 numbers(rotation.x, rotation.y, rotation.z, rotation.w);
    const double length = glm::length(numbers);
    if (length == 0) {
        return {0, 0, 0, 1};
    }
    return glm::clamp(std::abs(length - 1) < 1e-15 ? numbers : numbers / length, -1.0, 1.0);
}

} // namespace twofold::gltf
