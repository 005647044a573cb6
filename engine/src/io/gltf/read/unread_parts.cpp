#include "io/gltf/extensions.hpp"
#include "io/gltf/read/reader.hpp"

#include <fmt/format.h>

namespace twofold::gltf {
namespace {

void checkReference(Value reference, std::string_view list) {
    if (reference) {
        std::ignore = reference.follow(list);
    }
}

/// Against the buffer's stated length, as one that stands in for compressed data has no bytes.
void checkRange(Value range) {
    const std::uint64_t needed = std::uint64_t{range["byteOffset"].wholeOr(0)} + range["byteLength"].whole();
    if (const std::size_t length = range["buffer"].follow("buffers")["byteLength"].whole(); needed > length) {
        range.fail(fmt::format("needs {} bytes but buffers[{}] has {}", grouped(needed), range["buffer"].whole(),
                               grouped(length)));
    }
}

void checkViews(Value root) {
    for (const Value view : root["bufferViews"].elements()) {
        checkRange(view);
        for (const auto& [name, each] : view["extensions"].members()) {
            if (each.item()->contains("buffer") && each["byteLength"]) {
                checkRange(each);
            }
        }
    }
    for (const Value accessor : root["accessors"].elements()) {
        for (const Value owner : {accessor, accessor["sparse"]["indices"], accessor["sparse"]["values"]}) {
            checkReference(owner["bufferView"], "bufferViews");
        }
    }
}

void checkAccessorUsers(Value root) {
    for (const Value mesh : root["meshes"].elements()) {
        for (const Value primitive : mesh["primitives"].elements()) {
            std::vector<Value> sets = primitive["targets"].elements();
            sets.push_back(primitive["attributes"]);
            for (const Value set : sets) {
                for (const auto& [name, reference] : set.members()) {
                    checkReference(reference, "accessors");
                }
            }
            checkReference(primitive["indices"], "accessors");
        }
    }
    for (const Value animation : root["animations"].elements()) {
        for (const Value sampler : animation["samplers"].elements()) {
            std::ignore = sampler["input"].follow("accessors");
            std::ignore = sampler["output"].follow("accessors");
        }
    }
}

void checkTextures(Value root) {
    for (const Value image : root["images"].elements()) {
        checkReference(image["bufferView"], "bufferViews");
        std::ignore = image["mimeType"].textOr("");
    }
    for (const Value texture : root["textures"].elements()) {
        checkReference(texture["source"], "images");
        checkReference(texture.extension(extension::webp)["source"], "images");
        checkReference(texture["sampler"], "samplers");
    }
}

} // namespace

void checkUnreadParts(Reader& reader) {
    checkViews(reader.root);
    checkAccessorUsers(reader.root);
    checkTextures(reader.root);
}

} // namespace twofold::gltf
