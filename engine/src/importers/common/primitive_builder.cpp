#include "importers/common/primitive_builder.hpp"

#include <twofold/math/color.hpp>

#include <bit>
#include <cstring>

namespace twofold::importers {
namespace {

constexpr std::uint32_t freeSlot = UINT32_MAX;

} // namespace

PrimitiveBuilder::PrimitiveBuilder(std::vector<VertexAttribute> attributes, std::size_t cornersPerShape)
    : attributes_(std::move(attributes)), cornersPerShape_(cornersPerShape), slots_(16, freeSlot) {
    for (const VertexAttribute& attribute : attributes_) {
        stride_ += attribute.width;
    }
}

std::uint32_t& PrimitiveBuilder::slotFor(std::span<const float> values) {
    std::uint64_t hash = 0;
    for (const float value : values) {
        hash = (std::rotl(hash, 29) ^ std::bit_cast<std::uint32_t>(value)) * 0x9E3779B97F4A7C15U;
    }
    for (auto place = static_cast<std::size_t>(hash >> 32U);; ++place) {
        std::uint32_t& slot = slots_[place & (slots_.size() - 1)];
        if (slot == freeSlot || std::memcmp(&vertices_[slot * stride_], values.data(), values.size_bytes()) == 0) {
            return slot;
        }
    }
}

std::uint32_t PrimitiveBuilder::addCorner(std::span<const float> values) {
    if (cornersPerShape_ > 1) {
        if (2 * std::size_t{count_} >= slots_.size()) {
            slots_.assign(4 * slots_.size(), freeSlot);
            for (std::uint32_t vertex = 0; vertex < count_; ++vertex) {
                slotFor(std::span(vertices_).subspan(vertex * stride_, stride_)) = vertex;
            }
        }
        std::uint32_t& slot = slotFor(values);
        slot = std::min(slot, count_);
        indices_.push_back(slot);
        if (slot < count_) {
            return slot;
        }
    }
    vertices_.insert(vertices_.end(), values.begin(), values.end());
    return count_++;
}

Json PrimitiveBuilder::write(GltfBuilder& gltf) const {
    Json json{{"mode", cornersPerShape_ == 3 ? 4 : cornersPerShape_ - 1}};
    if (!indices_.empty()) {
        json["indices"] = gltf.addWholes(indices_, 1);
    }
    std::size_t offset = 0;
    for (const auto& [name, width, target] : attributes_) {
        std::vector<float> values(count_ * width);
        for (std::size_t vertex = 0; vertex < count_; ++vertex) {
            std::copy_n(&vertices_[(vertex * stride_) + offset], width, &values[vertex * width]);
        }
        offset += width;
        (target ? json["targets"][target.value_or(0)] : json["attributes"])[name] =
            name.starts_with("JOINTS") ? gltf.addWholes(std::vector<std::uint32_t>(values.begin(), values.end()), width)
                                       : gltf.addFloats(values, width, name == "POSITION");
    }
    return json;
}

glm::vec3 unitOrZero(const glm::dvec3& vector) {
    const double length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? vector / length : glm::dvec3(0);
}

glm::vec4 linearVertexColor(const glm::dvec4& color) {
    const auto unit = [](double number) { return number > 0 ? static_cast<float>(std::min(number, 1.0)) : 0; };
    return glm::min(srgb(unit(color.r), unit(color.g), unit(color.b), unit(color.a)), 1.0F);
}

glm::vec2 gltfTexCoord(double u, double v) {
    const auto finite = [](double number) { return std::abs(number) < 1e38 ? static_cast<float>(number) : 0; };
    return {finite(u), 1 - finite(v)};
}

} // namespace twofold::importers
