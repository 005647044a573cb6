#include "io/gltf/write/document_builder.hpp"

#include "io/gltf/container.hpp"
#include "io/gltf/extensions.hpp"
#include "scene/animation/property_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace twofold::gltf {

Material DocumentBuilder::resting(const Material& material) const {
    return detail::restingCopy(context_.stable(material));
}

void DocumentBuilder::reportProgress(double share) {
    done_ = std::max(done_, share);
    twofold::reportProgress(context_.progress, done_);
}

std::size_t DocumentBuilder::append(Json::Key list, Json element) {
    Json& elements = json[list];
    elements.append(std::move(element));
    return elements.size() - 1;
}

void DocumentBuilder::setList(Json::Key list, Json elements) {
    const bool keep = !elements.empty();
    setOrErase(json, list, std::move(elements), keep);
}

void DocumentBuilder::listAsUsed(std::string_view name) {
    const auto isName = [&](const Json& used) { return used.text() == name; };
    if (std::ranges::none_of(json.get("extensionsUsed").children(), isName)) {
        append("extensionsUsed", name);
    }
}

Json& DocumentBuilder::extensionOf(Json& owner, std::string_view name) {
    listAsUsed(name);
    Json& object = owner["extensions"][name];
    if (object.isNull()) {
        object = Json::object();
    }
    return object;
}

std::size_t DocumentBuilder::addView(ByteView bytes, ViewTarget target) {
    added_.resize(padded(added_.size()));
    Json view =
        Json::object({{"buffer", base.buffers.size()}, {"byteOffset", added_.size()}, {"byteLength", bytes.size()}});
    setOrErase(view, "target", static_cast<int>(target), target >= ViewTarget::Vertices);
    added_.insert(added_.end(), bytes.begin(), bytes.end());
    openView_.reset();
    return append("bufferViews", std::move(view));
}

ByteView DocumentBuilder::bytesOf(const Json& range) const {
    const std::size_t index = wholeOf(range.get("buffer"));
    const ByteView buffer = index < base.buffers.size() ? base.buffers[index].value_or(ByteView()) : added_;
    const std::size_t offset = wholeOf(range.get("byteOffset"));
    const std::size_t length = wholeOf(range.get("byteLength"));
    return offset + length <= buffer.size() ? buffer.subspan(offset, length) : ByteView();
}

Bytes DocumentBuilder::readImage(std::size_t index) const {
    const auto kept = originals.imageFiles.find(index);
    return kept != originals.imageFiles.end() ? *kept->second : base.readImage(index);
}

std::size_t DocumentBuilder::addAccessor(ByteView bytes, Component component, std::size_t width, ViewTarget target) {
    reportProgress();
    Json accessor =
        Json::object({{"componentType", static_cast<int>(component)},
                      {"count", bytes.size() / (width * sizeOf(component))},
                      {"type", width == 1 ? "SCALAR" : (width == 16 ? "MAT4" : fmt::format("VEC{}", width))}});
    // A bake adds thousands of short tracks; one view for all of them keeps the JSON small.
    const bool sharesView = target == ViewTarget::Keys;
    if (sharesView && openView_) {
        Json& length = json["bufferViews"][*openView_]["byteLength"];
        accessor["bufferView"] = *openView_;
        accessor["byteOffset"] = length;
        length = wholeOf(length) + bytes.size();
        added_.insert(added_.end(), bytes.begin(), bytes.end());
    } else {
        const std::size_t view = addView(bytes, target);
        accessor["bufferView"] = view;
        openView_ = sharesView ? std::optional(view) : std::nullopt;
    }
    return append("accessors", std::move(accessor));
}

std::size_t DocumentBuilder::addTimes(const std::vector<float>& times) {
    const auto [entry, isNew] = times_.try_emplace(times);
    if (isNew) {
        entry->second = addFloats(times, ViewTarget::Keys);
        Json& accessor = json["accessors"][entry->second];
        accessor["min"].append(times.front());
        accessor["max"].append(times.back());
    }
    return entry->second;
}

std::vector<std::string> DocumentBuilder::unknownExtensions() const {
    std::vector<std::string> names = base.extensionsUsed;
    std::erase_if(names, survivesRenumbering);
    return names;
}

void removeExtension(Json& owner, std::string_view name) {
    if (owner.get("extensions").contains(name)) {
        owner["extensions"].erase(name);
        if (owner.get("extensions").empty()) {
            owner.erase("extensions");
        }
    }
}

void setOrErase(Json& owner, Json::Key key, Json value, bool keep) {
    if (keep) {
        owner[key] = std::move(value);
    } else {
        owner.erase(key.text);
    }
}

Json toJson(float number) {
    if (!std::isfinite(number)) {
        throw Error(fmt::format("cannot hold the number {}, which a material, light or morph weight has", number));
    }
    return number;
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
