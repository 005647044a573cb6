#include "importers/assimp/collada.hpp"

#include "io/files.hpp"

#include <twofold/math/svd.hpp>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>
#include <pugixml.hpp>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <sstream>

namespace twofold::importers {
namespace {

using Element = pugi::xml_node;

std::vector<double> numbersIn(Element element) {
    std::vector<double> numbers;
    std::string text = element.child_value();
    std::ranges::replace(text, ',', '.'); // as some exporters write in a decimal-comma locale
    const char* next = text.c_str();
    for (char* end = nullptr;; next = end) {
        const double number = std::strtod(next, &end);
        if (end == next) {
            return numbers;
        }
        numbers.push_back(number);
    }
}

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

class ColladaSurvey : public pugi::xml_tree_walker {
public:
    bool for_each(Element& element) override { // NOLINT(readability-identifier-naming)
        if (element.type() == pugi::node_element) {
            byKind_[element.name()].push_back(element);
            if (const pugi::xml_attribute id = element.attribute("id")) {
                byId_.try_emplace(id.value(), element);
            }
        }
        return true;
    }

    ColladaNotes finish(Element root) {
        notes_.metresPerUnit = metresPerUnitOf(root.child("asset").child("unit").attribute("meter"));
        notes_.hasClips = byKind_.contains("animation_clip");
        std::ranges::for_each(byKind_["skew"], replaceSkew);

        for (const Element morph : byKind_["morph"]) {
            noteMorph(morph);
        }
        for (const Element channel : byKind_["channel"]) {
            noteChannel(channel);
        }
        for (const Element node : byKind_["node"]) {
            noteNode(node);
        }
        for (const Element morph : byKind_["morph"]) {
            morph.parent().parent().remove_child(morph.parent());
        }
        return std::move(notes_);
    }

private:
    [[nodiscard]] Element follow(std::string_view url) const {
        const auto found = byId_.find(url.substr(url.starts_with('#') ? 1 : 0));
        return found != byId_.end() ? found->second : Element();
    }

    [[nodiscard]] Element input(Element owner, const char* semantic) const {
        return follow(owner.find_child_by_attribute("input", "semantic", semantic).attribute("source").value());
    }

    void noteMorph(Element morph) {
        const Element weights = input(morph.child("targets"), "MORPH_WEIGHT");
        const char* base = follow(morph.attribute("source").value()).attribute("id").value();
        MorphWeights& noted = notes_.morphs[base];
        noted.relative = std::string_view(morph.attribute("method").value()) == "RELATIVE";

        for (const double weight : numbersIn(weights.child("float_array"))) {
            noted.rest.push_back(static_cast<float>(weight));
        }
        byWeightsId_[weights.attribute("id").value()] = &noted;
        const Element targets = input(morph.child("targets"), "MORPH_TARGET");
        std::istringstream ids(std::string(targets.child_value("IDREF_array")) + targets.child_value("Name_array"));
        noted.targets.assign(std::istream_iterator<std::string>(ids), {});
        for (Element scene : byKind_["visual_scene"]) {
            Element holder = scene.append_child("node");
            holder.append_attribute("id") = std::string(morphHolder).c_str();
            for (const std::string& id : noted.targets) {
                holder.append_child("instance_geometry").append_attribute("url") = ("#" + id).c_str();
            }
        }
        for (const auto& [kind, link] : {std::pair("skin", "source"), std::pair("instance_controller", "url")}) {
            for (const Element user : byKind_[kind]) {
                if (follow(user.attribute(link).value()) == morph.parent()) {
                    user.attribute(link) = (std::string("#") + base).c_str();
                }
            }
        }
    }

    void noteChannel(Element channel) {
        const std::string target = channel.attribute("target").value();
        const std::size_t split = std::min(target.find_first_of("/("), target.size());
        const std::string id = target.substr(0, split);
        const std::string member = target.substr(std::min(split + 1, target.size()));
        const Element sampler = follow(channel.attribute("source").value());
        const std::vector<double> times = numbersIn(input(sampler, "INPUT").child("float_array"));
        const std::vector<double> values = numbersIn(input(sampler, "OUTPUT").child("float_array"));
        if (const auto morph = byWeightsId_.find(id); morph != byWeightsId_.end()) {
            const std::size_t width = times.empty() ? 0 : values.size() / times.size();
            const std::size_t first = std::strtoul(member.c_str(), nullptr, 10);
            for (std::size_t i = 0; i < width * times.size(); ++i) {
                morph->second->curves[first + (i % width)][static_cast<float>(times[i / width])] =
                    static_cast<float>(values[i]);
            }
            channel.parent().remove_child(channel); // Assimp would write the weights into the node's matrix
            return;
        }
        animatedSteps_[id].insert(member.substr(0, member.find_first_of(".(")));
        MatrixKeys keys;
        for (std::size_t i = 0; values.size() == 16 * times.size() && i < times.size(); ++i) {
            keys.matrices.push_back(rowMajorMatrix(&values[16 * i]));
        }
        if (std::ranges::any_of(keys.matrices,
                                [](const auto& key) { return shear(glm::dmat3(key)) > roundingShear; })) {
            notes_.shearedKeys.emplace(id, std::move(keys));
        }
    }

    void noteNode(Element node) {
        std::string id = node.attribute("id").value();
        const std::string name = node.attribute("name").as_string(node.attribute("sid").as_string(id.c_str()));
        if (id.empty()) {
            id = fmt::format("$node{}", notes_.names.size());
            node.remove_attribute("id");
            node.append_attribute("id") = id.c_str();
        }
        notes_.names[id] = name;
        if (const Element camera = follow(node.child("instance_camera").attribute("url").value())) {
            notes_.lenses[id] = lensOf(camera, notes_.metresPerUnit);
        }
        if (animatedSteps_.contains(id) && mayShear(node, animatedSteps_[id])) {
            notes_.shearedStacks.insert(id);
        }
    }

    std::map<std::string, std::vector<Element>> byKind_;
    std::map<std::string, Element, std::less<>> byId_;
    std::map<std::string, MorphWeights*> byWeightsId_;
    std::map<std::string, std::set<std::string>> animatedSteps_;
    ColladaNotes notes_;
};

} // namespace

ColladaNotes prepareCollada(std::string& content) {
    pugi::xml_document document;
    if (const pugi::xml_parse_result result =
            document.load_buffer(content.data(), content.size(), pugi::parse_default | pugi::parse_trim_pcdata);
        !result) {
        throw Error(fmt::format("its XML breaks at byte {}: {}", io::grouped(static_cast<std::uint64_t>(result.offset)),
                                io::lowerCase(result.description())));
    }
    ColladaSurvey survey;
    document.traverse(survey);
    ColladaNotes notes = survey.finish(document.child("COLLADA"));
    std::ostringstream rewritten;
    document.save(rewritten, "", pugi::format_raw, pugi::encoding_utf8);
    content = std::move(rewritten).str();
    return notes;
}

} // namespace twofold::importers
