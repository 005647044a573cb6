#include "importers/readers/mtl.hpp"

#include "importers/readers/statements.hpp"
#include "io/gltf/uri.hpp"

#include <fmt/format.h>

#include <set>

namespace twofold::importers {
namespace {

/// Removes up to `most` numbers from the start of `text`.
std::vector<float> takeFloats(std::string_view& text, std::size_t most) {
    std::vector<float> numbers;
    for (std::string_view rest = text; numbers.size() < most; text = rest) {
        std::string_view word = takeWord(rest);
        const std::optional<double> number = takeNumber(word);
        if (!number || !(word.empty() || word == "," || word == "f" || word.starts_with('#'))) {
            break;
        }
        numbers.push_back(static_cast<float>(std::clamp(*number, -1e38, 1e38)));
    }
    return numbers;
}

/// One `newmtl` and the statements that follow it.
class MtlEntry {
public:
    /// `folder` is the library's, as the model names it. Blender puts roughness and metalness in Phong's maps.
    MtlEntry(std::string_view name, const SideFiles& files, std::string folder, bool fromBlender)
        : files_(&files), folder_(std::move(folder)), fromBlender_(fromBlender),
          material_{.name = std::string(name), .mapsMultiply = true} {}

    void read(const Statement& statement) {
        const std::string& keyword = statement.keyword;
        std::string_view arguments = statement.arguments;
        if (keyword.starts_with("map_") || keyword == "bump" || keyword == "norm" || keyword == "disp" ||
            keyword == "decal" || keyword == "refl") {
            if (keyword != "map_aat") { // a switch for antialiasing
                maps_[keyword.substr(keyword.starts_with("map_") ? 4 : 0)] = mapOf(arguments);
            }
        } else if (const std::vector<float> numbers = takeFloats(arguments, 3); !numbers.empty()) {
            values_[keyword] = numbers.size() == 3 ? glm::make_vec3(numbers.data()) : glm::vec3(numbers[0]);
        } else if (keyword == "kd" || keyword == "ke" || keyword == "d" || keyword == "tr") {
            material_.warnings.push_back(fmt::format("is drawn without {}, which is not a plain number or colour",
                                                     inQuotes(fmt::format("{} {}", keyword, statement.arguments))));
        }
    }

    SourceMaterial finish() {
        if (const std::optional<glm::vec3> color = colorOf("kd")) {
            const bool inBytes = std::max({color->r, color->g, color->b}) > 10;
            material_.color = inBytes ? *color / 255.0F : *color;
        }
        const bool hasHighlights = colorOf("ks").value_or(glm::vec3(0)) != glm::vec3(0) || maps_.contains("ks");
        material_.setShininess(hasHighlights ? valueOf("ns").value_or(0) : 0);
        material_.sheen = colorOf("ps").value_or(glm::vec3(0));
        Material& factors = material_.factors;
        factors.emissive = colorOf("ke").value_or(glm::vec3(0));
        factors.roughness = valueOf("pr").value_or(factors.roughness);
        factors.metallic = valueOf("pm").value_or(0);
        factors.clearcoat = valueOf("pc").value_or(0);
        factors.clearcoatRoughness = valueOf("pcr").value_or(0);
        factors.unlit = valueOf("illum") == 0;
        if (valueOf("aniso").value_or(0) != 0) {
            material_.warnings.emplace_back("is drawn without its anisotropy");
        }
        placeMaps();
        setOpacity();
        return std::move(material_);
    }

private:
    [[nodiscard]] std::optional<glm::vec3> colorOf(const char* keyword) const {
        const auto found = values_.find(keyword);
        return found != values_.end() ? std::optional(found->second) : std::nullopt;
    }

    [[nodiscard]] std::optional<float> valueOf(const char* keyword) const {
        const std::optional<glm::vec3> color = colorOf(keyword);
        return color ? std::optional(color->x) : std::nullopt;
    }

    /// `d` is opacity. `Tr` is mostly transparency, but MeshLab long wrote opacity there. Maya writes only `Tf`.
    void setOpacity() {
        const std::optional<float> opacity = valueOf("d");
        const std::optional<float> transparency = valueOf("tr");
        const float filter = glm::dot(colorOf("tf").value_or(glm::vec3(0)), glm::vec3(1)) / 3;
        const float model = valueOf("illum").value_or(2);
        if (opacity == 0 && transparency == 0) {
            material_.setDoubtfulOpacity(0);
        } else if (opacity) {
            material_.opacity = *opacity;
        } else if (transparency) {
            material_.setDoubtfulOpacity(1 - *transparency);
        } else if (model == 4 && filter > 0) {
            material_.opacity = filter;
        }
        if (material_.opacity >= 1 && filter > 0 && (model == 6 || model == 7 || model == 9)) { // the models of glass
            material_.factors.transmission = filter;
            material_.factors.ior = valueOf("ni") > 1 ? valueOf("ni").value_or(0) : material_.factors.ior;
        }
    }

    void placeMaps() {
        const std::map<std::string_view, SourceMap*> slots{
            {"kd", &material_.colorMap},
            {"d", &material_.opacityMap},
            {"opacity", &material_.opacityMap},
            {"ke", &material_.emissiveMap},
            {"emissive", &material_.emissiveMap},
            {"norm", &material_.normalMap},
            {"kn", &material_.normalMap},
            {"bump", &material_.bumpMap},
            {"pr", &material_.roughnessMap},
            {"pm", &material_.metallicMap},
            {"ks", &material_.specularMap},
            {"ao", &material_.occlusionMap},
            {"ns", fromBlender_ ? &material_.roughnessMap : &material_.glossMap},
            {"refl", fromBlender_ ? &material_.metallicMap : nullptr}};
        static const std::map<std::string_view, std::string_view> others{
            {"ka", "ambient map"}, {"disp", "displacement map"}, {"refl", "reflection map"}, {"decal", "decal"}};
        for (const auto& [kind, map] : maps_) {
            if (const auto slot = slots.find(kind); slot != slots.end() && slot->second != nullptr) {
                *slot->second = map;
            } else if (!map.file.empty() && !(maps_.contains("kd") && maps_.at("kd").file == map.file)) {
                material_.leaveOut(others.contains(kind) ? others.at(kind) : "map", map.file);
            }
        }
    }

    /// Options mostly stand before the file's name, but Maya puts `-bm` after it.
    SourceMap mapOf(std::string_view text) {
        SourceMap map;
        std::string_view name;
        while (!text.empty()) {
            const std::string_view word = takeWord(text);
            if (word == "#" && !name.empty()) {
                break;
            }
            if (!word.empty() && !readOption(lowerCase(word), text, map)) {
                name = {name.empty() ? word.data() : name.data(), word.data() + word.size()};
            }
        }
        map.file = locate(name);
        return map;
    }

    /// Returns false if `option` is none. Otherwise its values are removed from `text`.
    bool readOption(const std::string& option, std::string_view& text, SourceMap& map) {
        bool leftOut = false;
        if (option == "-o" || option == "-s") {
            const std::vector<float> numbers = takeFloats(text, 3);
            std::copy_n(numbers.begin(), std::min<std::size_t>(numbers.size(), 2),
                        glm::value_ptr(option == "-o" ? map.slot.offset : map.slot.scale));
        } else if (option == "-bm") {
            const std::vector<float> numbers = takeFloats(text, 1);
            map.strength = numbers.empty() ? 1 : numbers[0];
        } else if (option == "-clamp") {
            map.slot.sampler.wrapU = map.slot.sampler.wrapV =
                lowerCase(takeWord(text)) == "on" ? Wrap::Clamp : Wrap::Repeat;
        } else if (option == "-imfchan") {
            const std::size_t channel = std::string_view("rgbm").find(takeWord(text));
            map.channel = channel < 4 ? static_cast<int>(channel) : 1;
        } else if (option == "-mm") {
            const std::vector<float> range = takeFloats(text, 2);
            leftOut = range != std::vector<float>{0, 1} && range != std::vector<float>{0};
        } else if (option == "-t") {
            leftOut = std::ranges::any_of(takeFloats(text, 3), [](float turbulence) { return turbulence != 0; });
        } else if (std::set<std::string_view>{"-blendu", "-blendv", "-boost", "-cc", "-texres", "-type", "-colorspace"}
                       .contains(option)) {
            takeWord(text);
        } else {
            return false;
        }
        if (leftOut) {
            material_.warnings.push_back(fmt::format("is drawn without a map's option {}", option));
        }
        return true;
    }

    /// A map's path starts at its library or, from some exporters, at the model.
    [[nodiscard]] std::string locate(std::string_view written) const {
        std::string whole(withoutQuotes(written));
        const std::string bare(withoutQuotes(withoutComment(written)));
        if (folder_.empty() && bare == whole) {
            return whole;
        }
        for (const std::string& name : {folder_ + whole, whole, folder_ + bare, bare, folder_ + lastPartOf(whole)}) {
            if (files_->has(name)) {
                return name;
            }
        }
        return whole;
    }

    const SideFiles* files_;
    std::string folder_;
    bool fromBlender_;
    SourceMaterial material_;
    /// By keyword, of which a map's is without "map_".
    std::map<std::string, glm::vec3, std::less<>> values_;
    std::map<std::string, SourceMap> maps_;
};

/// File names may hold spaces, so a name runs until it ends in ".mtl" or at its closing quote.
std::vector<std::string> libraryNames(std::string_view text) {
    const bool hasEndings = lowerCase(text).find(".mtl") != std::string::npos;
    std::vector<std::string> names;
    const char* start = nullptr;
    while (!text.empty()) {
        const std::string_view word = takeWord(text);
        if (word.empty() || (start == nullptr && word.starts_with('#'))) {
            break;
        }
        start = start != nullptr ? start : word.data();
        if (text.empty() || (*start == '"' ? word.ends_with('"') : !hasEndings || lowerCase(word).ends_with(".mtl"))) {
            names.emplace_back(withoutQuotes({std::exchange(start, nullptr), word.data() + word.size()}));
        }
    }
    return names;
}

} // namespace

bool MaterialLibraries::loadOne(const std::string& name) {
    const std::optional<std::filesystem::path> file = files_.find(name);
    if (!file || !loaded_.insert(*file).second) {
        return file.has_value();
    }
    std::string text = files_.read(*file);
    makePlainUtf8(text);
    const std::string folder = files_.has(name) ? name.substr(0, name.size() - lastPartOf(name).size()) : "";
    std::map<std::string, MtlEntry> entries;
    MtlEntry* entry = nullptr;
    forEachStatement(text, [&](const Statement& statement) {
        if (statement.keyword == "newmtl") {
            const std::string own(nameIn(statement.arguments));
            latest_ = own;
            entry = &entries.try_emplace(own, own, files_, folder, text.starts_with("# Blender")).first->second;
        } else if (entry != nullptr) {
            entry->read(statement);
        }
    });
    for (auto& [own, each] : entries) {
        defined_[own] = materials_.size();
        defined_.try_emplace(std::string(withoutComment(own)), materials_.size());
        materials_.push_back(each.finish());
    }
    return true;
}

void MaterialLibraries::load(std::string_view names) {
    if (names.empty() || loadOne(std::string(names))) {
        return;
    }
    // The first library that defines a name counts, so it is read last.
    std::vector<std::string> list = libraryNames(names);
    std::ranges::reverse(list);
    for (const std::string& name : list) {
        if (!loadOne(name)) {
            anyMissing_ = true;
            // A model is often renamed together with its library.
            const std::string own = toUtf8(files_.model().stem()) + ".mtl";
            const bool replaced = list.size() == 1 && files_.has(own) && loadOne(own);
            warnings_.add(gltf::whyNotFound(name) +
                          (replaced ? "; " + inQuotes(own) + " is read instead" : "; the model is read without it"));
        }
    }
}

std::optional<std::size_t> MaterialLibraries::find(std::string_view name) const {
    for (const std::string_view spelling : {name, withoutComment(name), withoutQuotes(name)}) {
        if (const auto found = defined_.find(spelling); found != defined_.end()) {
            return found->second;
        }
    }
    return std::nullopt;
}

std::size_t MaterialLibraries::use(std::string_view name) {
    anyUsed_ = true;
    if (const std::optional<std::size_t> index = find(name); index || name.empty()) {
        return index.value_or(0);
    }
    const auto [entry, isNew] = awaited_.try_emplace(std::string(name), materials_.size());
    if (isNew) {
        materials_.push_back({.name = entry->first});
    }
    return entry->second;
}

std::vector<SourceMaterial> MaterialLibraries::finish() {
    if (!anyUsed_ && latest_) { // some scanners name a library of one material, and never use it
        materials_[0] = materials_[defined_.at(*latest_)];
        if (materials_.size() > 2) {
            materials_[0].warnings.emplace_back("is given to every face, as the file has no usemtl");
        }
    }
    const std::set<std::string_view> meaningNone{"(null)", "null", "none", "default", "off"};
    for (const auto& [name, index] : awaited_) {
        if (const std::optional<std::size_t> definition = find(name)) {
            materials_[index] = materials_[*definition];
        } else if (!anyMissing_ && !meaningNone.contains(lowerCase(name))) {
            materials_[index].warnings.emplace_back(loaded_.empty() ? "is not defined, as the file has no mtllib"
                                                                    : "is not defined in any of the file's libraries");
        }
    }
    return std::move(materials_);
}

} // namespace twofold::importers
