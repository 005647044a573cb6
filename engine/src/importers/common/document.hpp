#pragma once

#include "importers/common/side_files.hpp"
#include "io/gltf/write/writer.hpp"
#include "math/finite.hpp"

// A file is converted with the parts of the glTF writer. Its nodes are written as JSON, not through a `Model`, so that
// a matrix with shear stays one node. Errors give the cause alone, without the file's name.
namespace twofold::importers {

using gltf::DocumentBuilder;
using gltf::Warnings;
using io::Json;

/// How far a vertex may lie from where its file puts it, in metres.
inline constexpr double positionTolerance = 1e-4;

struct Converted {
    /// Self-contained glTF 2.0, except that a node's `matrix` may have shear.
    Bytes glb;
    std::vector<std::string> warnings;
    /// The size of the file together with the side files that were read.
    std::uint64_t sourceBytes = 0;
};

/// What `fill` adds to an empty document.
[[nodiscard]] Converted buildDocument(const SideFiles& files, const std::function<void(DocumentBuilder&)>& fill);

/// Returns its index. It is a root of the scene if it has no parent.
std::size_t addNode(DocumentBuilder& builder, Json node, std::optional<std::size_t> parent);

/// The numbers of a vector or a matrix of doubles.
template <class Numbers> [[nodiscard]] Json listOf(const Numbers& numbers) {
    requireFinite(numbers, "a node's transform");
    return Json::array(std::span<const double>(glm::value_ptr(numbers), sizeof numbers / sizeof(double)));
}

/// A name from a file, in quotes and fit for a message.
[[nodiscard]] inline std::string inQuotes(std::string_view name) {
    return '"' + printable(name) + '"';
}

} // namespace twofold::importers
