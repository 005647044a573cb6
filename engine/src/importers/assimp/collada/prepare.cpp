#include "importers/assimp/collada/document.hpp"

#include <twofold/math/svd.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>

namespace twofold::importers {
namespace {

glm::dmat4 rowMajorMatrix(const double* numbers) {
    return glm::transpose(glm::make_mat4(numbers));
}

/// Assimp ignores a skew. As in RenderMan, it slides points along its second axis until its first has turned so far.
void replaceSkew(Element skew) {
    std::vector<double> numbers = numbersIn(skew);
    numbers.resize(7);
    const glm::dvec3 turned = glm::normalize(glm::make_vec3(&numbers[1]));
    const glm::dvec3 along = glm::normalize(glm::make_vec3(&numbers[4]));
    const glm::dvec3 across = glm::normalize(turned - glm::dot(turned, along) * along);
    const double before = std::asin(glm::dot(turned, along));
    const double slide = std::tan(before + glm::radians(numbers[0])) - std::tan(before);
    const glm::dmat4 rows(glm::transpose(glm::dmat3(1) + slide * glm::outerProduct(along, across)));
    skew.set_name("matrix");
    skew.remove_attribute("sid");
    skew.text() = fmt::format("{:.9g}", fmt::join(std::span(glm::value_ptr(rows), 16), " ")).c_str();
}

/// Whether a turn comes after an uneven stretch, or after what a clip may make one.
bool mayShear(Element node, const std::set<std::string>& animated) {
    bool stretched = false;
    for (const Element step : node.children()) {
        const std::string_view kind = step.name();
        const std::vector<double> numbers = numbersIn(step);
        const bool moves = animated.contains(step.attribute("sid").value());
        if (stretched &&
            (kind == "matrix" || (kind == "rotate" && (moves || (numbers.size() == 4 && numbers[3] != 0))))) {
            return true;
        }
        if (kind == "scale" && numbers.size() == 3) {
            stretched = stretched || moves || numbers[0] != numbers[1] || numbers[1] != numbers[2];
        } else if (kind == "matrix" && numbers.size() == 16) {
            const glm::dmat3 part(rowMajorMatrix(numbers.data()));
            const glm::dvec3 scales = glm::abs(svd(part).s);
            stretched = stretched || glm::distance(scales, glm::dvec3(scales.x)) > roundingShear * scales.x;
        }
    }
    return false;
}

/// Assimp knows no orthographic camera, and none with only a vertical angle.
Lens lensOf(Element camera, double metresPerUnit) {
    const Element optics = camera.first_element_by_path("optics/technique_common").first_child();
    const bool flat = std::string_view(optics.name()) == "orthographic";
    const auto number = [&](const char* name, double absent = 0) {
        const std::vector<double> numbers = numbersIn(optics.child(name));
        return numbers.empty() ? absent : numbers.front();
    };
    const auto half = [&](const char* size, const char* angle) {
        return flat ? number(size) * metresPerUnit : std::tan(glm::radians(number(angle)) / 2);
    };
    const double width = half("xmag", "xfov");
    double height = half("ymag", "yfov");
    const double aspect = width > 0 && height > 0 ? width / height : number("aspect_ratio");
    height = height > 0 ? height : width / (aspect > 0 ? aspect : 1);
    return {.projection = flat ? Projection::Orthographic : Projection::Perspective,
            .viewAngle = static_cast<float>(2 * std::atan(height)),
            .viewHeight = static_cast<float>(2 * height),
            .aspectRatio = aspect > 0 ? std::optional(static_cast<float>(aspect)) : std::nullopt,
            .nearPlane = static_cast<float>(number("znear", 0.1) * metresPerUnit),
            .farPlane = static_cast<float>(number("zfar", 1000) * metresPerUnit)};
}

/// Also mends a decimal comma, at which Assimp would stop reading.
double metresPerUnitOf(pugi::xml_attribute meter) {
    std::string text = meter.value();
    std::ranges::replace(text, ',', '.');
    meter = text.c_str();
    return meter.as_double(1);
}

/// Whether the keys are not joined by straight lines, and far enough apart for that to show.
bool hasCurves(Element interpolations, std::span<const double> times, std::span<const double> values) {
    std::string_view kinds = interpolations.child_value("Name_array");
    const std::size_t width = values.size() / std::max<std::size_t>(times.size(), 1);
    for (std::size_t i = 0; i + 1 < times.size(); ++i) {
        const std::string_view kind = takeWord(kinds);
        if (!kind.empty() && kind != "LINEAR" && times[i + 1] - times[i] > bakedKeyGap &&
            !std::ranges::equal(values.subspan(i * width, width), values.subspan((i + 1) * width, width))) {
            return true;
        }
    }
    return false;
}

/// A geometry's id, by the id of its morph's weights.
using MeshesByWeights = std::map<std::string, std::string>;
/// By node, the `sid` of each transform that a clip drives.
using AnimatedSteps = std::map<std::string, std::set<std::string>>;

void noteMorph(ColladaDocument& file, Element morph, MeshesByWeights& meshOfWeights) {
    const Element weights = file.input(morph.child("targets"), "MORPH_WEIGHT");
    const char* base = file.follow(morph.attribute("source").value()).attribute("id").value();
    MeshNotes& noted = file.notes.meshes[base] = {};
    noted.relative = std::string_view(morph.attribute("method").value()) == "RELATIVE";
    for (const double weight : numbersIn(weights.child("float_array"))) {
        noted.restWeights.push_back(static_cast<float>(weight));
    }
    meshOfWeights[weights.attribute("id").value()] = base;
    const Element targets = file.input(morph.child("targets"), "MORPH_TARGET");
    const std::string list = std::string(targets.child_value("IDREF_array")) + targets.child_value("Name_array");
    for (std::string_view ids = list; !trimmed(ids).empty();) {
        noted.targets.emplace_back(takeWord(ids));
    }
    for (Element scene : file.all("visual_scene")) {
        Element holder = scene.append_child("node");
        holder.append_attribute("id") = std::string(morphHolder).c_str();
        for (const std::string& id : noted.targets) {
            holder.append_child("instance_geometry").append_attribute("url") = ("#" + id).c_str();
        }
    }
    for (const auto& [kind, link] : {std::pair("skin", "source"), std::pair("instance_controller", "url")}) {
        for (const Element user : file.all(kind)) {
            if (file.follow(user.attribute(link).value()) == morph.parent()) {
                user.attribute(link) = (std::string("#") + base).c_str();
            }
        }
    }
}

void noteChannel(ColladaDocument& file, Element channel, const MeshesByWeights& meshOfWeights,
                 AnimatedSteps& animatedSteps) {
    const std::string target = channel.attribute("target").value();
    const std::size_t split = std::min(target.find_first_of("/("), target.size());
    const std::string id = target.substr(0, split);
    const std::string member = target.substr(std::min(split + 1, target.size()));
    const Element sampler = file.follow(channel.attribute("source").value());
    const std::vector<double> times = numbersIn(file.input(sampler, "INPUT").child("float_array"));
    const std::vector<double> values = numbersIn(file.input(sampler, "OUTPUT").child("float_array"));
    const std::size_t width = times.empty() ? 0 : values.size() / times.size();
    const auto curveOf = [&](std::size_t part) {
        Curve curve;
        for (std::size_t i = 0; i < times.size(); ++i) {
            curve[static_cast<float>(times[i])] = static_cast<float>(values[(i * width) + part]);
        }
        return curve;
    };
    const bool varies =
        width > 0 && !std::equal(values.begin() + static_cast<std::ptrdiff_t>(width), values.end(), values.begin());
    if (member == "visibility") {
        if (varies) {
            file.notes.clips[""].visibility[id] = curveOf(0);
        }
        return;
    }
    if (hasCurves(file.input(sampler, "INTERPOLATION"), times, values)) {
        file.warnings.add(curvedKeys);
    }
    if (const auto mesh = meshOfWeights.find(id); mesh != meshOfWeights.end()) {
        const std::size_t first = std::strtoul(member.c_str(), nullptr, 10);
        for (std::size_t part = 0; part < width; ++part) {
            file.notes.clips[""].weights[mesh->second][first + part] = curveOf(part);
        }
        channel.parent().remove_child(channel); // Assimp would write the weights into the node's matrix
        return;
    }
    if (varies && std::string_view(file.follow(id).name()) != "node") {
        file.warnings.add(fmt::format("the animation of {} is left out", inQuotes(target)));
    }
    animatedSteps[id].insert(member.substr(0, member.find_first_of(".(")));
    std::vector<glm::dmat4> keys;
    for (std::size_t i = 0; width == 16 && i < times.size(); ++i) {
        keys.push_back(rowMajorMatrix(&values[16 * i]));
    }
    if (std::ranges::any_of(keys, [](const auto& key) { return shear(glm::dmat3(key)) > roundingShear; })) {
        file.notes.shearedKeys.emplace(id, std::move(keys));
    }
}

void noteNode(ColladaDocument& file, Element node, const AnimatedSteps& animatedSteps) {
    std::string id = node.attribute("id").value();
    const std::string name = node.attribute("name").as_string(node.attribute("sid").as_string(id.c_str()));
    if (id.empty()) {
        id = fmt::format("$node{}", file.notes.names.size());
        node.remove_attribute("id");
        node.append_attribute("id") = id.c_str();
    }
    file.notes.names[id] = name;
    NodeNotes& noted = file.notes.nodes[id];
    noted.visibility = extraFlag(node, "visibility").value_or(true) ? Visibility::Shown : Visibility::Hidden;
    if (const Element camera = file.follow(node.child("instance_camera").attribute("url").value())) {
        noted.lens = lensOf(camera, file.notes.metresPerUnit);
    }
    for (const Element step : node.children()) {
        const std::vector<double> numbers = numbersIn(step);
        if (const std::string_view kind = step.name(); kind == "translate") {
            noted.positionError += roundingError(numbers);
        } else if (kind == "matrix" && numbers.size() == 16) {
            noted.positionError += roundingError(std::array{numbers[3], numbers[7], numbers[11]});
        }
    }
    if (animatedSteps.contains(id) && mayShear(node, animatedSteps.at(id))) {
        file.notes.shearedStacks.insert(id);
    }
}

struct StringWriter : pugi::xml_writer {
    void write(const void* data, std::size_t size) override { text.append(static_cast<const char*>(data), size); }

    std::string text;
};

} // namespace

FileNotes prepareCollada(std::string& content, Warnings& warnings) {
    pugi::xml_document document;
    if (const pugi::xml_parse_result result =
            document.load_buffer(content.data(), content.size(), pugi::parse_default | pugi::parse_trim_pcdata);
        !result) {
        throw Error(fmt::format("its XML breaks at byte {}: {}", grouped(static_cast<std::uint64_t>(result.offset)),
                                lowerCase(result.description())));
    }
    ColladaDocument file(document, warnings);
    MeshesByWeights meshOfWeights;
    AnimatedSteps animatedSteps;
    file.notes.metresPerUnit = metresPerUnitOf(file.root.child("asset").child("unit").attribute("meter"));
    file.notes.hasClips = !file.all("animation_clip").empty();
    std::ranges::for_each(file.all("skew"), replaceSkew);
    for (const Element morph : file.all("morph")) {
        noteMorph(file, morph, meshOfWeights);
    }
    for (const Element channel : file.all("channel")) {
        noteChannel(file, channel, meshOfWeights, animatedSteps);
    }
    for (const Element node : file.all("node")) {
        noteNode(file, node, animatedSteps);
    }
    repairColladaGeometry(file);
    repairColladaMaterials(file);
    for (const Element morph : file.all("morph")) {
        morph.parent().parent().remove_child(morph.parent());
    }
    StringWriter rewritten;
    document.save(rewritten, "", pugi::format_raw, pugi::encoding_utf8);
    content = std::move(rewritten.text);
    return std::move(file.notes);
}

} // namespace twofold::importers
