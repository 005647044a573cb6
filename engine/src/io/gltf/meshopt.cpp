#ifdef TWOFOLD_HAS_MESHOPT

#include "io/gltf/accessors.hpp"

#include <fmt/format.h>
#include <meshoptimizer.h>

namespace twofold::gltf {

std::string_view whatMeshoptLacks(Value compression, ByteView encoded) {
    constexpr int installed = MESHOPTIMIZER_VERSION;
    constexpr int secondVertexCodec = 0xA1; // the first byte of its data
    const bool isVertices = compression["mode"].textOr("") == "ATTRIBUTES";
    if (installed < 250 && compression["filter"].textOr("") == "COLOR") {
        return "meshoptimizer 0.25 for its COLOR filter";
    }
    if (installed < 230 && isVertices && !encoded.empty() && static_cast<int>(encoded[0]) == secondVertexCodec) {
        return "meshoptimizer 0.23 for version 1 of the vertex codec";
    }
    return {};
}

Bytes decodeMeshopt(Value compression, ByteView encoded, AccessorReader& accessors) {
    constexpr std::array<std::string_view, 3> modes{"ATTRIBUTES", "TRIANGLES", "INDICES"};
    using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    constexpr std::array<Decoder, 3> decoders{meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer,
                                              meshopt_decodeIndexSequence};
    using Unfilter = void (*)(void*, std::size_t, std::size_t);
#if MESHOPTIMIZER_VERSION >= 250
    constexpr Unfilter color = meshopt_decodeFilterColor;
#else
    constexpr Unfilter color = nullptr; // see whatMeshoptLacks
#endif
    constexpr std::array<std::string_view, 5> filterNames{"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"};
    constexpr std::array<Unfilter, 5> filters{nullptr, meshopt_decodeFilterOct, meshopt_decodeFilterQuat,
                                              meshopt_decodeFilterExp, color};

    const std::size_t mode = compression["mode"].oneOf(modes);
    const std::size_t filter = compression["filter"] ? compression["filter"].oneOf(filterNames) : 0;
    const std::size_t stride = compression["byteStride"].whole();
    const std::size_t count = compression["count"].whole();

    // The library asserts these, and so would end the program.
    const std::array strideFitsMode{stride > 0 && stride <= 256 && stride % 4 == 0, stride == 2 || stride == 4,
                                    stride == 2 || stride == 4};
    const std::array strideFitsFilter{true, stride == 4 || stride == 8, stride == 8, stride % 4 == 0,
                                      stride == 4 || stride == 8};
    if (!strideFitsMode[mode] || !strideFitsFilter[filter]) {
        compression["byteStride"].fail(fmt::format("is {}, which mode {} with filter {} does not allow", stride,
                                                   modes[mode], filterNames[filter]));
    }
    if (modes[mode] == "TRIANGLES" && count % 3 != 0) {
        compression["count"].fail(fmt::format("is {}, which is not a whole number of triangles", count));
    }

    accessors.claim(count, stride, compression);
    Bytes bytes(count * stride);
    const auto* source = reinterpret_cast<const unsigned char*>(encoded.data());
    if (decoders[mode](bytes.data(), count, stride, source, encoded.size()) != 0) {
        compression.fail("cannot be decoded: its data is damaged or cut short");
    }
    if (filters[filter] != nullptr) {
        filters[filter](bytes.data(), count, stride);
    }
    return bytes;
}

} // namespace twofold::gltf

#endif
