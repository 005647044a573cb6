#include "importers/common/document.hpp"

#include "io/gltf/limits.hpp"

namespace twofold::importers {

Converted buildDocument(const SideFiles& files, const std::function<void(DocumentBuilder&)>& fill) {
    const gltf::Document empty;
    const gltf::Originals nothing;
    DocumentBuilder builder(empty.data(), nothing);
    builder.json["scene"] = 0;
    builder.append("scenes", Json::object());
    fill(builder);
    gltf::unlistMaterialExtensions(builder);

    const ByteView buffer = builder.addedBytes();
    if (buffer.size() > UINT32_MAX) {
        throw Error("as glTF it would be over the limit of 4 GiB");
    }
    if (!buffer.empty()) {
        builder.append("buffers", Json::object({{"byteLength", buffer.size()}}));
    }
    const fmt::memory_buffer front = gltf::printGlb(builder.json, gltf::padded(buffer.size()));
    Bytes glb(front.size() + gltf::padded(buffer.size()));
    std::ranges::copy(buffer, std::ranges::copy(std::as_bytes(std::span(front)), glb.begin()).out);
    return {std::move(glb), builder.warnings.messages(files.model()), files.bytesRead()};
}

std::size_t addNode(DocumentBuilder& builder, Json node, std::optional<std::size_t> parent) {
    const std::size_t index = builder.append("nodes", std::move(node));
    if (index >= gltf::maxNodes) {
        throw Error("it has more than " + grouped(gltf::maxNodes) + " nodes");
    }
    (parent ? builder.json["nodes"][*parent]["children"] : builder.json["scenes"][0]["nodes"]).append(index);
    return index;
}

} // namespace twofold::importers
