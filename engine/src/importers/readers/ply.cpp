#include "importers/common/primitives.hpp"
#include "importers/common/slices.hpp"
#include "importers/readers/ply_file.hpp"
#include "importers/readers/polygon_model.hpp"

#include <fmt/format.h>

#include <bit>

namespace twofold::importers {
namespace {

/// Three properties that belong together.
struct PlyVectors {
    std::array<const PlyProperty*, 3> parts;

    explicit operator bool() const { return std::ranges::count(parts, nullptr) == 0; }
    /// A part that is missing is 0.
    glm::dvec3 operator[](std::size_t record) const {
        const auto at = [&](const PlyProperty* part) { return part != nullptr ? part->values[record] : 0; };
        return {at(parts[0]), at(parts[1]), at(parts[2])};
    }
};

/// What stands for full strength. Files do not keep to their type's range, so it goes by the values too.
double fullStrength(std::span<const PlyProperty* const> channels) {
    double peak = 0;
    for (const PlyProperty* channel : channels) {
        for (const double value : channel->values) {
            peak = std::max(peak, value);
        }
    }
    const bool whole = channels[0]->type != PlyType::Float && channels[0]->type != PlyType::Double;
    return peak > 256 ? 65535 : (whole || peak > 2 ? 255 : 1);
}

/// Each record's colour, from 0 to 1; none if the element has no colours.
std::vector<glm::dvec4> plyColors(const PlyElement& element) {
    const PlyVectors rgb{{element.scalar({"red", "diffuse_red", "r"}), element.scalar({"green", "diffuse_green", "g"}),
                          element.scalar({"blue", "diffuse_blue", "b"})}};
    const PlyVectors harmonics{{element.scalar({"f_dc_0"}), element.scalar({"f_dc_1"}), element.scalar({"f_dc_2"})}};
    const PlyProperty* packed = element.scalar({"rgb", "rgba"});
    const PlyProperty* list = element.list({"color"});
    const PlyProperty* alpha = rgb ? element.scalar({"alpha", "diffuse_alpha", "a", "opacity"}) : nullptr;
    const double full = rgb ? fullStrength(rgb.parts) : (list != nullptr ? fullStrength({&list, 1}) : 1);
    const double opaque = alpha != nullptr ? fullStrength({&alpha, 1}) : 1;
    const auto unsign = [](double byte) { return byte < 0 && byte == std::floor(byte) ? byte + 256 : byte; };
    std::vector<glm::dvec4> colors;
    for (std::size_t i = 0; i < element.count; ++i) {
        if (rgb) {
            const glm::dvec3 color = rgb[i];
            colors.emplace_back(unsign(color.r) / full, unsign(color.g) / full, unsign(color.b) / full,
                                alpha != nullptr ? unsign(alpha->values[i]) / opaque : 1);
        } else if (harmonics) { // a Gaussian splat's constant term
            colors.emplace_back(0.5 + (0.28209479177387814 * harmonics[i]), 1);
        } else if (packed != nullptr && std::abs(packed->values[i]) < 1e38) { // the Point Cloud Library's
            const double value = packed->values[i];
            const auto bits = packed->type == PlyType::Float
                                  ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                                  : static_cast<std::uint32_t>(static_cast<std::int64_t>(std::fmod(value, 0x1p32)));
            colors.emplace_back(glm::dvec3((bits >> 16U) & 255U, (bits >> 8U) & 255U, bits & 255U) / 255.0, 1);
        } else if (list != nullptr && list->list(i).size() >= 3) {
            colors.emplace_back(glm::make_vec3(list->list(i).data()) / full, 1);
        } else if (packed != nullptr || list != nullptr) {
            colors.emplace_back(1);
        }
    }
    return colors;
}

class PlyReader {
public:
    PlyReader(PlyFile file, Warnings& warnings) : file_(std::move(file)), warnings_(warnings) {}

    PolygonModel run() {
        model_.objects.emplace_back();
        std::erase_if(file_.elements, [](const PlyElement& element) { return element.count == 0; });
        const auto vertices = std::ranges::find(file_.elements, "vertex", &PlyElement::name);
        if (vertices == file_.elements.end()) {
            return {};
        }
        readVertices(*vertices);
        if (const auto materials = std::ranges::find(file_.elements, "material", &PlyElement::name);
            materials != file_.elements.end()) {
            readMaterials(*materials);
        }
        bool hasFaces = false;
        for (const PlyElement& element : file_.elements) {
            const PlyProperty* indices = element.list({"vertex_indices", "vertex_index"});
            const std::array ends{element.scalar({"vertex1"}), element.scalar({"vertex2"})};
            if (indices != nullptr && (element.name == "face" || element.name == "tristrips")) {
                readFaces(element, *indices);
                hasFaces = true;
            } else if (element.name == "edge" && ends[0] != nullptr && ends[1] != nullptr) {
                readEdges(element, ends);
            } else if (&element != &*vertices && element.name != "material" && element.name != "camera") {
                warnings_.add(fmt::format("its element {} is left out", inQuotes(element.name)));
            }
        }
        if (model_.objects[0].faces.empty() && !hasFaces) {
            for (std::size_t i = 0; i < model_.positions.size(); ++i) {
                model_.objects[0].add(std::array{cornerAt(static_cast<double>(i))}, materialFor(0, 0));
            }
        }
        return std::move(model_);
    }

private:
    void readVertices(const PlyElement& element) {
        const PlyVectors positions{{element.scalar({"x"}), element.scalar({"y"}), element.scalar({"z"})}};
        if (positions.parts[0] == nullptr || positions.parts[1] == nullptr) {
            throw Error("its vertices have no x and y");
        }
        model_.singlePrecision = file_.binary && positions.parts[0]->type == PlyType::Float;
        const PlyProperty* u = element.scalar({"u", "s", "texture_u", "texture_s", "tx"});
        const PlyProperty* v = element.scalar({"v", "t", "texture_v", "texture_t", "ty"});
        for (std::size_t i = 0; i < element.count; ++i) {
            model_.positions.push_back(positions[i]);
            if (u != nullptr && v != nullptr) {
                model_.texCoords.push_back(gltfTexCoord(u->values[i], v->values[i]));
            }
        }
        vertex_ = {.texCoord = model_.texCoords.empty() ? noIndex : 0,
                   .normal = addNormals(element),
                   .color = addColors(element)};
        vertexColorsVary_ = std::ranges::adjacent_find(model_.colors, std::not_equal_to()) != model_.colors.end();
        if (element.scalar({"f_dc_0"}) != nullptr) {
            warnings_.add("its Gaussian splats are drawn as plain points");
        }
        for (const PlyProperty& property : element.properties) {
            for (const char* part : {"intensity", "scalar_", "red", "gray", "grey", "color"}) {
                if (model_.colors.empty() && property.name.find(part) != std::string::npos) {
                    warnings_.addOfKind(
                        "scalar", fmt::format("its vertices' {} is not shown as a colour", inQuotes(property.name)));
                }
            }
        }
    }

    // These two return where the element's first is in the model, if it has any.
    std::uint32_t addNormals(const PlyElement& element) {
        const PlyVectors normals{{element.scalar({"nx", "normal_x"}), element.scalar({"ny", "normal_y"}),
                                  element.scalar({"nz", "normal_z"})}};
        const auto first = static_cast<std::uint32_t>(model_.normals.size());
        for (std::size_t i = 0; normals && i < element.count; ++i) {
            model_.normals.push_back(unitOrZero(normals[i]));
        }
        return normals ? first : noIndex;
    }

    std::uint32_t addColors(const PlyElement& element) {
        const auto first = static_cast<std::uint32_t>(model_.colors.size());
        std::ranges::transform(plyColors(element), std::back_inserter(model_.colors), linearVertexColor);
        return model_.colors.size() > first ? first : noIndex;
    }

    void readMaterials(const PlyElement& element) {
        const std::vector<glm::dvec4> colors = plyColors(element);
        const PlyProperty* power = element.scalar({"specular_power"});
        for (std::size_t i = 0; i < colors.size(); ++i) {
            const glm::vec4 color = glm::clamp(colors[i], 0.0, 1.0);
            materials_.push_back({.color = color, .opacity = color.a});
            materials_.back().setShininess(power != nullptr ? static_cast<float>(std::clamp(power->values[i], 0.0, 1e9))
                                                            : 0);
        }
    }

    [[nodiscard]] Corner cornerAt(double index) const {
        const std::uint32_t vertex = vertexIndexOf(index, model_.positions.size());
        const auto own = [&](std::uint32_t first) { return first != noIndex ? vertex : noIndex; };
        return {vertex, own(vertex_.texCoord), own(vertex_.normal), own(vertex_.color)};
    }

    /// Both are indices as the file has them. One that is out of range stands for none.
    std::size_t materialFor(double material, double texture) {
        const auto placeIn = [](double index, std::size_t count) {
            return index >= 0 && index < static_cast<double>(count) ? static_cast<std::size_t>(index) : count;
        };
        const std::pair key(placeIn(material, materials_.size()), placeIn(texture, file_.textures.size()));
        const auto [entry, isNew] = materialPlaces_.try_emplace(key, model_.materials.size());
        if (isNew) {
            model_.materials.push_back(key.first < materials_.size() ? materials_[key.first] : SourceMaterial());
            model_.materials.back().colorMap.file =
                key.second < file_.textures.size() ? file_.textures[key.second] : "";
        }
        return entry->second;
    }

    void readFaces(const PlyElement& element, const PlyProperty& indices) {
        const PlyProperty* texCoords = element.list({"texcoord"});
        const PlyProperty* texture = element.scalar({"texnumber"});
        const PlyProperty* materials = element.scalar({"material_index"});
        const std::uint32_t normals = vertex_.normal == noIndex ? addNormals(element) : noIndex;
        // MeshLab writes both kinds of colour, of which one is often a plain default.
        const std::uint32_t colors = vertexColorsVary_ ? noIndex : addColors(element);
        if (const auto unused = vertexColorsVary_ ? plyColors(element) : std::vector<glm::dvec4>();
            std::ranges::adjacent_find(unused, std::not_equal_to()) != unused.end()) {
            warnings_.add("its faces' colours are left out, as its vertices have colours too");
        }
        std::vector<Corner> corners;
        for (std::uint32_t i = 0; i < element.count; ++i) {
            yieldNowAndThen();
            const std::size_t material = materialFor(materials != nullptr ? materials->values[i] : 0,
                                                     texture != nullptr ? texture->values[i] : 0);
            const std::span<const double> face = indices.list(i);
            const std::span<const double> places =
                texCoords != nullptr ? texCoords->list(i) : std::span<const double>();
            if (!places.empty() && places.size() < 2 * face.size()) {
                warnings_.add("some of its faces have too few texture coordinates");
            }
            const bool isStrip = element.name == "tristrips";
            corners.clear();
            for (std::size_t n = 0; n < face.size(); ++n) {
                if (isStrip && (face[n] == -1 || face[n] == UINT32_MAX)) { // a new strip starts
                    corners.clear();
                    continue;
                }
                Corner& corner = corners.emplace_back(cornerAt(face[n]));
                corner.normal = normals != noIndex ? normals + i : corner.normal;
                corner.color = colors != noIndex ? colors + i : corner.color;
                if ((2 * n) + 1 < places.size()) {
                    corner.texCoord = static_cast<std::uint32_t>(model_.texCoords.size());
                    model_.texCoords.push_back(gltfTexCoord(places[2 * n], places[(2 * n) + 1]));
                }
                if (isStrip && corners.size() >= 3) {
                    addLastOfStrip(corners, material);
                }
            }
            if (!isStrip) {
                model_.objects[0].add(corners, material);
            }
        }
    }

    /// Every other triangle of a strip is turned over, and one that repeats a vertex only joins two strips.
    void addLastOfStrip(std::span<const Corner> strip, std::size_t material) {
        const std::span<const Corner> last = strip.last(3);
        const std::size_t turned = (strip.size() + 1) % 2;
        if (last[0].position != last[1].position && last[1].position != last[2].position &&
            last[0].position != last[2].position) {
            model_.objects[0].add(std::array{last[turned], last[1 - turned], last[2]}, material);
        }
    }

    void readEdges(const PlyElement& element, const std::array<const PlyProperty*, 2>& ends) {
        const std::uint32_t colors = addColors(element);
        for (std::uint32_t i = 0; i < element.count; ++i) {
            std::array line{cornerAt(ends[0]->values[i]), cornerAt(ends[1]->values[i])};
            if (colors != noIndex) {
                line[0].color = line[1].color = colors + i;
            }
            model_.objects[0].add(line, materialFor(0, -1));
        }
    }

    PlyFile file_;
    Warnings& warnings_;
    PolygonModel model_;
    /// The first vertex, which shows what they all have.
    Corner vertex_;
    bool vertexColorsVary_ = false;
    std::vector<SourceMaterial> materials_;
    /// By material and texture.
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> materialPlaces_;
};

} // namespace

PolygonModel readPly(std::string content, Warnings& warnings) {
    PlyFile file = parsePly(std::move(content), warnings);
    return PlyReader(std::move(file), warnings).run();
}

} // namespace twofold::importers
