#pragma once

#include "base/files.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace twofold::importers {

using Json = nlohmann::json;

/// How far a vertex may lie from where its file puts it, in metres.
inline constexpr double positionTolerance = 1e-4;

/// The GLB that a file becomes, and the warnings about it. It is written directly, not through a `Model`, so that
/// matrices and images stay exactly as the file has them.
class GltfBuilder {
public:
    /// Adds to a top-level list, and returns the index.
    std::size_t append(const char* list, Json element);
    /// A root of the scene if it has no parent.
    std::size_t addNode(Json node, std::optional<std::size_t> parent);
    std::size_t addView(ByteView bytes);
    /// `width` is 1 to 4, or 16. Throws Error for a number that is not finite.
    std::size_t addFloats(std::span<const float> values, std::size_t width, bool withBounds = false);
    /// In the fewest bytes, from two up, that hold them.
    std::size_t addWholes(std::span<const std::uint32_t> values, std::size_t width);
    std::size_t addFlags(std::span<const std::uint8_t> values);
    /// `owner`'s object for that extension, which the file then says that it uses.
    Json& extensionOf(Json& owner, const char* name);

    /// A repeat is told once.
    void warn(std::string_view message);
    /// Only the first of each kind is told: for a fault that may be on every line.
    void warnOnce(std::string kind, std::string_view message);
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

    [[nodiscard]] Bytes glb() const;

    Json json = Json::parse(R"({"asset": {"generator": "Twofold", "version": "2.0"},
                                "scene": 0, "scenes": [{"nodes": []}], "nodes": []})");

private:
    Bytes buffer_;
    std::vector<std::string> warnings_;
    std::set<std::string> kindsTold_;
};

template <int Length, class T> [[nodiscard]] Json listOf(const glm::vec<Length, T>& vector) {
    return std::vector<double>(glm::value_ptr(vector), glm::value_ptr(vector) + Length);
}
[[nodiscard]] inline Json listOf(const glm::dmat4& matrix) {
    return std::vector(glm::value_ptr(matrix), glm::value_ptr(matrix) + 16);
}

/// A name from a file, in quotes and fit for a message.
[[nodiscard]] inline std::string inQuotes(std::string_view name) {
    return '"' + printable(name) + '"';
}

} // namespace twofold::importers
