#ifdef TWOFOLD_HAS_DRACO

#include "io/gltf/accessors.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <fmt/format.h>
#include <glm/vec3.hpp>

#include <cstring>

namespace twofold::gltf {

namespace {

Component componentOf(const draco::PointAttribute& attribute, Value place) {
    switch (attribute.data_type()) {
    case draco::DT_INT8:
        return Component::Int8;
    case draco::DT_UINT8:
        return Component::Uint8;
    case draco::DT_INT16:
        return Component::Int16;
    case draco::DT_UINT16:
        return Component::Uint16;
    case draco::DT_UINT32:
        return Component::Uint32;
    case draco::DT_FLOAT32:
        return Component::Float;
    default:
        place.fail("has a component type that glTF does not");
    }
}

Elements dracoAttribute(const draco::PointCloud& points, Value id, AccessorReader& accessors) {
    const draco::PointAttribute* attribute = points.GetAttributeByUniqueId(static_cast<std::uint32_t>(id.whole()));
    if (attribute == nullptr) {
        id.fail(fmt::format("is {}, but the compressed data has no such attribute", id.whole()));
    }
    Elements elements{.component = componentOf(*attribute, id),
                      .normalized = attribute->normalized(),
                      .width = static_cast<std::size_t>(attribute->num_components()),
                      .count = points.num_points()};
    accessors.claim(elements.count, elements.width * sizeof(float), id);
    const std::size_t size = elements.elementSize();
    elements.bytes.resize(elements.count * size);
    for (std::uint32_t i = 0; i < points.num_points(); ++i) {
        const draco::AttributeValueIndex index = attribute->mapped_index(draco::PointIndex(i));
        if (index.value() >= attribute->size()) {
            id.fail("is damaged in the compressed data");
        }
        std::memcpy(elements.bytes.data() + (i * size), attribute->GetAddress(index), size);
    }
    return elements;
}

Elements dracoIndices(const draco::Mesh& mesh, Value place, AccessorReader& accessors) {
    Elements elements{.component = Component::Uint32, .count = std::size_t{mesh.num_faces()} * 3};
    accessors.claim(elements.count, sizeof(std::uint32_t), place);
    elements.bytes.resize(elements.count * sizeof(std::uint32_t));
    for (std::uint32_t i = 0; i < mesh.num_faces(); ++i) {
        const draco::Mesh::Face& face = mesh.face(draco::FaceIndex(i));
        const std::array corners{face[0].value(), face[1].value(), face[2].value()};
        std::memcpy(&elements.bytes[i * sizeof corners], corners.data(), sizeof corners);
    }
    return elements;
}

/// The faces and points, together, that the data says it has. The library allocates for them before it finds out.
std::uint64_t statedElements(draco::DecoderBuffer buffer) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) {
        return 0;
    }
    const int version = (10 * header.version_major) + header.version_minor;
    if (draco::GeometryMetadata metadata; version >= 13 && (header.flags & METADATA_FLAG_MASK) != 0) {
        draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata);
    }
    const auto next = [&](bool isVarint) {
        std::uint32_t count = 0;
        return std::uint64_t{(isVarint ? draco::DecodeVarint(&count, &buffer) : buffer.Decode(&count)) ? count : 0};
    };
    if (header.encoder_type != draco::TRIANGULAR_MESH) {
        return next(false);
    }
    const bool isEdgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
    const bool hasVarints = version >= (isEdgebreaker ? 20 : 22);
    if (std::uint8_t traversal = 0; isEdgebreaker && buffer.Decode(&traversal) && version < 22) {
        next(hasVarints); // a count that later versions leave out
    }
    return next(hasVarints) + next(hasVarints);
}

} // namespace

DracoPrimitive decodeDraco(Value compression, AccessorReader& accessors) {
    const ByteView encoded = accessors.view(compression["bufferView"]);
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(encoded.data()), encoded.size());
    accessors.claim(statedElements(buffer), sizeof(glm::vec3), compression);
    const auto type = draco::Decoder::GetEncodedGeometryType(&buffer);
    auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer); // which is a mesh, if the data is one
    if (!type.ok() || !decoded.ok()) {
        compression.fail("cannot be decoded: " + printable(decoded.status().error_msg_string()));
    }
    const draco::PointCloud& points = *decoded.value();

    DracoPrimitive primitive;
    for (const auto& [name, id] : compression["attributes"].members()) {
        primitive.attributes.emplace(name, dracoAttribute(points, id, accessors));
    }
    if (type.value() == draco::TRIANGULAR_MESH) {
        primitive.indices = dracoIndices(static_cast<const draco::Mesh&>(points), compression, accessors);
    }
    return primitive;
}

} // namespace twofold::gltf

#endif
