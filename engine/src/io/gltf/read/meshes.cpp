#include "io/gltf/extensions.hpp"
#include "io/gltf/read/reader.hpp"
#include "math/finite.hpp"

#include <twofold/scene/mesh.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace twofold::gltf {
namespace {

/// What an attribute's integers mean when their accessor does not say that they are normalised.
enum class Integers : std::uint8_t { Whole, Fractions };

/// Reads one primitive, from its accessors or from Draco data.
class PrimitiveReader {
public:
    PrimitiveReader(Reader& reader, Value source)
        : reader_(reader), source_(source), attributes_(source["attributes"]) {
#ifdef TWOFOLD_HAS_DRACO
        if (const Value compression = source.extension(extension::draco)) {
            draco_ = decodeDraco(compression, reader.accessors);
        }
#endif
    }

    /// Some exporters give every primitive the whole model's vertices. After the first, each reads only those it uses.
    Primitive read(std::set<std::size_t>& positionsSeen) {
        Primitive primitive{.topology = topology(), .material = material()};
        if (!attributes_["POSITION"]) {
            reader_.warnings.add(source_, "has no POSITION, so nothing of it is drawn");
            primitive.morphTargets.resize(source_["targets"].size());
            return primitive;
        }
        const Value position = attributes_["POSITION"];
        const auto compressed = draco_.attributes.find("POSITION");
        vertexCount_ = compressed != draco_.attributes.end() ? compressed->second.count
                                                             : position.follow("accessors")["count"].whole();
        primitive.indices = indices(draco_.attributes.empty() && !positionsSeen.insert(position.whole()).second);
        primitive.positions = positions();
        primitive.normals = vectors<glm::vec3>(attributes_, "NORMAL", Integers::Fractions);
        primitive.tangents = vectors<glm::vec4>(attributes_, "TANGENT", Integers::Fractions);
        for (std::string name = "TEXCOORD_0"; attributes_[name];) {
            primitive.texCoords.push_back(vectors<glm::vec2>(attributes_, name, Integers::Whole));
            name = fmt::format("TEXCOORD_{}", primitive.texCoords.size());
        }
        primitive.colors = colors();
        primitive.influences = influences();
        for (const Value target : source_["targets"].elements()) {
            primitive.morphTargets.push_back({vectors<glm::vec3>(target, "POSITION", Integers::Whole),
                                              vectors<glm::vec3>(target, "NORMAL", Integers::Fractions),
                                              vectors<glm::vec3>(target, "TANGENT", Integers::Fractions)});
        }
        return primitive;
    }

private:
    [[nodiscard]] Topology topology() const {
        constexpr auto triangles = static_cast<std::size_t>(Topology::Triangles);
        const std::size_t mode = source_["mode"].wholeOr(triangles);
        if (mode > static_cast<std::size_t>(Topology::TriangleFan)) {
            source_["mode"].fail(fmt::format("is {}, but must be from 0 to 6", mode));
        }
        return static_cast<Topology>(draco_.indices ? triangles : mode);
    }

    [[nodiscard]] std::shared_ptr<Material> material() const {
        const Value index = source_["material"];
        const Originals& originals = reader_.originals;
        return (index ? originals.materials[index.indexInto(reader_.root["materials"])] : originals.defaultMaterial)
            .shared;
    }

    /// An attribute of the primitive or of a morph target.
    Elements elements(Value owner, std::string_view name, std::size_t leastWidth, std::size_t mostWidth) {
        const Value reference = owner[name];
        const Value accessor = reference.follow("accessors");
        // Taken out as it is read, since morph targets use the same names and are never compressed.
        auto compressed = draco_.attributes.extract(name);
        if (const std::size_t count = compressed ? compressed.mapped().count : accessor["count"].whole();
            count != vertexCount_) {
            reference.fail(fmt::format("has {} vertices but POSITION has {}", grouped(count), grouped(vertexCount_)));
        }
        Elements result = compressed ? std::move(compressed.mapped()) : reader_.accessors.read(accessor, used_);
        result.normalized = accessor["normalized"].flagOr(result.normalized);
        if (result.width < leastWidth || result.width > mostWidth) {
            reference.fail(fmt::format("needs {} components an element but accessors[{}] has {}", mostWidth,
                                       reference.whole(), result.width));
        }
        return result;
    }

    std::vector<float> floats(Elements elements, Value reference, Integers integers) {
        if (integers == Integers::Fractions && elements.component != Component::Float && !elements.normalized) {
            reader_.warnings.add(reference,
                                 "holds integers that are not marked as normalized; they are read as if they were");
            elements.normalized = true;
        }
        std::vector<float> result = elements.floats();
        const auto isBad = [](float number) { return !std::isfinite(number); };
        if (std::ranges::any_of(result, isBad)) {
            reader_.warnings.add(reference, "holds numbers that are not finite; they are read as 0");
            std::ranges::replace_if(result, isBad, 0.0F);
        }
        return result;
    }

    template <class Vector> std::vector<Vector> vectors(Value owner, std::string_view name, Integers integers) {
        const auto width = static_cast<std::size_t>(Vector::length());
        if (!owner[name]) {
            return {};
        }
        return groupFloats<Vector>(floats(elements(owner, name, width, width), owner[name], integers));
    }

    std::vector<glm::vec3> positions() {
        const Elements read = elements(attributes_, "POSITION", 3, 3);
        std::vector<glm::vec3> result = groupFloats<glm::vec3>(read.floats());
        const Value accessor = attributes_["POSITION"].follow("accessors");
        Bounds bounds;
        for (const glm::vec3& position : result) {
            if (!isFinite(position)) {
                accessor.fail(
                    fmt::format("holds a position that is not finite at element {}", &position - result.data()));
            }
            bounds.include(position);
        }
        if (accessor["min"].size() != 3 || accessor["max"].size() != 3) {
            reader_.warnings.add(accessor, "has no bounds; they are computed");
        } else if (read.component == Component::Float && accessor["bufferView"] && !bounds.empty() && !used_) {
            const float slack = 1e-3F * bounds.diagonal() + 1e-5F;
            if (glm::distance(accessor["min"].vectorOr(bounds.min), bounds.min) > slack ||
                glm::distance(accessor["max"].vectorOr(bounds.max), bounds.max) > slack) {
                reader_.warnings.add(accessor, "has wrong bounds; they are computed");
            }
        }
        return result;
    }

    std::vector<glm::vec4> colors() {
        const Value reference = attributes_["COLOR_0"];
        if (!reference) {
            return {};
        }
        Elements read = elements(attributes_, "COLOR_0", 3, 4);
        const bool hasAlpha = read.width == 4;
        const std::vector<float> numbers = floats(std::move(read), reference, Integers::Fractions);
        if (hasAlpha) {
            return groupFloats<glm::vec4>(numbers);
        }
        std::vector<glm::vec4> result;
        result.reserve(numbers.size() / 3);
        for (const glm::vec3& color : groupFloats<glm::vec3>(numbers)) {
            result.emplace_back(color, 1);
        }
        return result;
    }

    std::vector<glm::u16vec4> joints(std::string_view name) {
        Elements read = elements(attributes_, name, 4, 4);
        read.normalized = false;
        std::vector<glm::u16vec4> result;
        result.reserve(read.count);
        for (const glm::vec4& four : groupFloats<glm::vec4>(read.floats())) {
            if (four != glm::clamp(glm::floor(four), 0.0F, 65535.0F)) {
                attributes_[name].fail("holds a joint that is not a whole number from 0 to 65,535");
            }
            result.emplace_back(four);
        }
        return result;
    }

    std::vector<Influences> influences() {
        std::vector<Influences> sets;
        for (;;) {
            const std::string jointsName = fmt::format("JOINTS_{}", sets.size());
            const std::string weightsName = fmt::format("WEIGHTS_{}", sets.size());
            if (!attributes_[jointsName] || !attributes_[weightsName]) {
                break;
            }
            sets.push_back({joints(jointsName), vectors<glm::vec4>(attributes_, weightsName, Integers::Fractions)});
        }
        if (!sets.empty() && !normalizeWeights(sets)) {
            reader_.warnings.add(attributes_["WEIGHTS_0"], "has weights that do not add up to 1; they are scaled so");
        }
        return sets;
    }

    /// Returns whether they were near enough already. A joint with no weight becomes 0, as it may name anything.
    static bool normalizeWeights(std::span<Influences> sets) {
        bool wereNormal = true;
        for (std::size_t vertex = 0; vertex < sets.front().weights.size(); ++vertex) {
            float sum = 0;
            for (Influences& set : sets) {
                sum += glm::dot(set.weights[vertex], glm::vec4(1));
            }
            wereNormal = wereNormal && std::abs(sum - 1) < 1e-3F;
            for (Influences& set : sets) {
                glm::vec4& weights = set.weights[vertex];
                if (sum <= 0) {
                    weights = {&set == sets.data() ? 1 : 0, 0, 0, 0};
                } else if (std::abs(sum - 1) > 2e-7F) {
                    weights /= sum;
                }
                set.joints[vertex] *= glm::u16vec4(glm::notEqual(weights, glm::vec4(0)));
            }
        }
        return wereNormal;
    }

    Indices indices(bool keepOnlyUsed) {
        const Value reference = source_["indices"];
        if (!reference && !draco_.indices) {
            return {};
        }
        const Elements read = draco_.indices ? std::move(*draco_.indices) : reader_.accessors.read(reference, 1);
        if (!read.isUnsigned()) {
            reference.fail("must be an accessor of unsigned integers");
        }
        std::vector<std::uint32_t> wide = read.integers();
        const std::uint32_t largest = wide.empty() ? 0 : std::ranges::max(wide);
        if (!wide.empty() && largest >= vertexCount_) {
            reference.fail(fmt::format("holds the index {}, but there are only {} vertices", grouped(largest),
                                       grouped(vertexCount_)));
        }
        if (keepOnlyUsed) {
            std::vector<std::uint32_t>& used = used_.emplace(wide);
            std::ranges::sort(used);
            used.erase(std::ranges::unique(used).begin(), used.end());
            for (std::uint32_t& index : wide) {
                index = static_cast<std::uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
            }
        }
        if (largest < UINT16_MAX) {
            return std::vector<std::uint16_t>(wide.begin(), wide.end());
        }
        return wide;
    }

    Reader& reader_;
    Value source_;
    Value attributes_;
    DracoPrimitive draco_;
    std::size_t vertexCount_ = 0;
    ElementSubset used_;
};

} // namespace

void readMeshes(Reader& reader, const Progress& progress) {
    const Value meshes = reader.root["meshes"];
    std::set<std::size_t> positionsSeen;
    for (const Value mesh : meshes.elements()) {
        std::vector<Primitive> primitives;
        std::size_t targets = 0;
        for (const Value primitive : mesh["primitives"].elements()) {
            reportProgress(progress, reader.originals.meshes.size(), meshes.size());
            primitives.push_back(PrimitiveReader(reader, primitive).read(positionsSeen));
            targets = std::max(targets, primitives.back().morphTargets.size());
        }
        reader.originals.meshWeights.push_back(mesh["weights"].floats());
        reader.originals.meshWeights.back().resize(targets);
        std::string name(mesh["name"].textOr(""));
        const SourceId source = reader.document.sourceId(reader.originals.meshes.size());
        try {
            reader.originals.meshes.push_back(std::make_shared<Mesh>(std::move(primitives), std::move(name), source));
        } catch (const Error& error) {
            mesh.fail(fmt::format("is not valid: {}", printable(error.what())));
        }
    }
}

} // namespace twofold::gltf
