#include "importers/common/primitives.hpp"
#include "importers/common/slices.hpp"
#include "importers/readers/mtl.hpp"
#include "importers/readers/polygon_model.hpp"
#include "importers/readers/statements.hpp"

#include <fmt/format.h>

#include <charconv>
#include <utility>

namespace twofold::importers {
namespace {

class ObjReader {
public:
    ObjReader(SideFiles& files, Warnings& warnings) : warnings_(warnings), libraries_(files, warnings) {}

    PolygonModel run(std::string_view text) {
        fromBlender_ = text.starts_with("# Blender");
        forEachStatement(text, [&](const Statement& statement) {
            yieldNowAndThen();
            line_ = statement.line;
            read(statement.keyword, statement.arguments);
        });
        if (highest_.first > model_.positions.size()) {
            line_ = highest_.second;
            fail(fmt::format("vertex {} is out of range, as there are only {}", grouped(highest_.first),
                             grouped(model_.positions.size())));
        }
        addLoosePoints();
        finishCorners();
        model_.materials = libraries_.finish();
        return std::move(model_);
    }

private:
    /// The vertices that follow an `o` or a `g`.
    struct VertexRun {
        std::size_t object;
        std::size_t material;
        std::size_t first;
    };

    [[noreturn]] void fail(std::string_view cause) const {
        throw Error(fmt::format("line {}: {}", grouped(line_), cause));
    }

    void warn(std::string_view kind, std::string_view what) {
        warnings_.addOfKind(kind, fmt::format("line {}: {}", grouped(line_), what));
    }

    void read(std::string_view keyword, std::string_view arguments) {
        if (keyword == "v") {
            readVertex(arguments);
        } else if (keyword == "vt") {
            readNumbers(arguments, 1);
            model_.texCoords.push_back(gltfTexCoord(numbers_[0], numbers_[1]));
        } else if (keyword == "vn") {
            readNumbers(arguments, 3);
            model_.normals.push_back(unitOrZero(glm::make_vec3(numbers_.data())));
        } else if (keyword == "f" || keyword == "fo") {
            readCorners(arguments);
            currentObject().add(corners_, material_, smoothingGroup_);
        } else if (keyword == "l" || keyword == "p") {
            readCorners(arguments);
            const std::size_t width = keyword == "l" ? 2 : 1;
            for (std::size_t i = 0; i + width <= corners_.size(); ++i) {
                currentObject().add(std::span(corners_).subspan(i, width), material_);
            }
        } else if (keyword == "o" || keyword == "g") {
            readName(keyword == "g", nameIn(arguments));
        } else if (keyword == "s") {
            const std::string group = lowerCase(takeWord(arguments));
            const auto next = static_cast<std::uint32_t>(smoothingGroups_.size());
            smoothingGroup_ = smoothingGroups_.try_emplace(group, next).first->second;
        } else if (keyword == "usemtl") {
            material_ = libraries_.use(nameIn(arguments));
        } else if (keyword == "mtllib") {
            libraries_.load(arguments);
        } else if (keyword == "#mrgb") {
            readPolypaint(arguments);
        } else if (keyword.starts_with('#')) {
            readUnits(arguments);
        } else {
            skip(keyword);
        }
    }

    void skip(std::string_view keyword) {
        static const std::set<std::string_view> freeForm{"vp",   "cstype", "deg",  "bmat", "step",
                                                         "curv", "curv2",  "surf", "parm", "trim",
                                                         "hole", "scrv",   "sp",   "end",  "con"};
        static const std::set<std::string_view> renderHints{"mg",    "bevel", "c_interp",   "d_interp", "lod",
                                                            "ctech", "stech", "shadow_obj", "trace_obj"};
        if (freeForm.contains(keyword)) {
            hasFreeForm_ = true;
            warn("free-form", "free-form curves and surfaces are left out; export them as polygons");
        } else if (!renderHints.contains(keyword)) {
            warn(keyword, fmt::format("the unknown statement {} is skipped", inQuotes(keyword)));
        }
    }

    /// Fills `numbers_`, with zeros for those that are missing, and returns how many there are.
    std::size_t readNumbers(std::string_view text, std::size_t needed) {
        numbers_.fill(0);
        std::size_t count = 0;
        for (std::string_view word = takeWord(text); !word.empty() && word[0] != '#'; word = takeWord(text)) {
            std::string_view rest = word;
            const std::optional<double> number = takeNumber(rest);
            if (!number && count < needed) {
                fail(inQuotes(word) + " is not a number");
            }
            if (!number || count == numbers_.size()) {
                warn("more words", inQuotes(word) + " and what follows it are skipped");
                break;
            }
            numbers_[count++] = *number;
            if (rest.starts_with('#')) {
                break;
            }
            if (!rest.empty() && rest != "," && rest != "f") {
                warn("odd number", fmt::format("{} is read as {}", inQuotes(word), *number));
            }
        }
        if (count < needed) {
            warn("few numbers", fmt::format("it has {} of {} numbers, and the rest are taken as 0", count, needed));
        }
        return count;
    }

    /// x, y and z, and then a weight, an RGB colour or an RGBA one.
    void readVertex(std::string_view text) {
        const std::size_t count = readNumbers(text, 3);
        const double weight = count == 4 && numbers_[3] != 0 ? numbers_[3] : 1;
        model_.positions.push_back(glm::make_vec3(numbers_.data()) / weight);
        if (count >= 6) {
            setColor(model_.positions.size() - 1, {numbers_[3], numbers_[4], numbers_[5], count > 6 ? numbers_[6] : 1});
        }
    }

    void setColor(std::size_t vertex, const glm::dvec4& color) {
        colors_.resize(std::max(colors_.size(), vertex + 1));
        colors_[vertex] = color;
    }

    /// ZBrush lists each vertex's mask, red, green and blue in hexadecimal.
    void readPolypaint(std::string_view digits) {
        for (; digits.size() >= 8; digits.remove_prefix(8)) {
            std::uint32_t packed = 0;
            const std::string_view one = digits.substr(0, 8);
            std::from_chars(one.data(), one.data() + one.size(), packed, 16);
            const glm::dvec3 color((packed >> 16U) & 255U, (packed >> 8U) & 255U, packed & 255U);
            setColor(painted_++, glm::dvec4(color / 255.0, 1));
        }
    }

    /// Maya, Rhino and SketchUp name their unit in a comment at the top.
    void readUnits(std::string_view comment) {
        if (!model_.positions.empty() || comment.find("units") == std::string_view::npos) {
            return;
        }
        const std::string words = lowerCase(comment);
        for (const auto& [unit, metres] :
             {std::pair("millimet", 0.001), {"centimet", 0.01}, {"inches", 0.0254}, {"feet", 0.3048}}) {
            model_.metresPerUnit = words.find(unit) != std::string::npos ? metres : model_.metresPerUnit;
        }
    }

    /// Each corner is `v`, `v/vt`, `v//vn` or `v/vt/vn`.
    void readCorners(std::string_view text) {
        corners_.clear();
        text = text.substr(0, text.find('#'));
        for (std::string_view word = takeWord(text); !word.empty(); word = takeWord(text)) {
            std::array<std::int64_t, 3> written{};
            const char* next = word.data();
            const char* end = next + word.size();
            for (std::int64_t& index : written) {
                next = std::from_chars(next + (next != end && *next == '+' ? 1 : 0), end, index).ptr;
                if (next == end || *next != '/') {
                    break;
                }
                ++next;
            }
            const std::uint32_t position = indexOf(written[0], model_.positions.size());
            if (next != end && std::string_view(next, end) != ",") {
                fail(inQuotes(word) + " is not a corner of a face");
            } else if (position >= outOfRange) {
                fail(fmt::format("the vertex of {} is out of range", inQuotes(word)));
            } else if (position >= highest_.first) { // the vertex may yet follow
                highest_ = {position + 1, line_};
            }
            corners_.push_back(
                {position, indexOf(written[1], model_.texCoords.size()), indexOf(written[2], model_.normals.size())});
        }
    }

    static constexpr std::uint32_t outOfRange = noIndex - 1;

    /// An index counts from 1, or back from the latest of `count` if it is negative.
    static std::uint32_t indexOf(std::int64_t written, std::size_t count) {
        const std::int64_t index = written > 0 ? written - 1 : written + static_cast<std::int64_t>(count);
        return written == 0
                   ? noIndex
                   : (index >= 0 && std::cmp_less(index, outOfRange) ? static_cast<std::uint32_t>(index) : outOfRange);
    }

    /// A new group always starts a node. An object goes back to the node of its name, if there is one.
    void readName(bool isGroup, std::string_view name) {
        if (isGroup ? name == group_ : name.empty()) {
            return;
        }
        const auto known = objectsByName_.find(name);
        if (isGroup || known == objectsByName_.end()) {
            startObject(name);
        } else {
            object_ = known->second;
        }
        group_ = isGroup ? name : group_;
        // A material lasts until the next, but Blender writes none for an object that has none.
        material_ = fromBlender_ && !isGroup ? 0 : material_;
        runs_.push_back({object_, material_, model_.positions.size()});
    }

    void startObject(std::string_view name) {
        object_ = model_.objects.size();
        objectsByName_.emplace(name, object_);
        model_.objects.push_back({std::string(name)});
    }

    PolygonObject& currentObject() {
        if (model_.objects.empty()) {
            startObject("defaultobject");
        }
        return model_.objects[object_];
    }

    /// An object that has only vertices, which no other uses, is a point cloud. So is a file that has only vertices.
    void addLoosePoints() {
        if (hasFreeForm_) { // they are its control points
            if (highest_.first == 0) {
                throw Error("it has only free-form curves and surfaces; export them as polygons");
            }
            return;
        }
        if (highest_.first == 0 && (runs_.empty() || runs_[0].first > 0)) {
            if (model_.objects.empty()) {
                startObject("");
            }
            runs_.insert(runs_.begin(), {0, material_, 0});
        }
        std::vector<bool> used(model_.positions.size());
        std::vector<bool> hasFaces;
        for (const PolygonObject& object : model_.objects) {
            hasFaces.push_back(!object.faces.empty());
            std::ranges::for_each(object.corners, [&](const Corner& corner) { used[corner.position] = true; });
        }
        const bool hasNormals = model_.normals.size() == model_.positions.size();
        for (std::size_t i = 0; i < runs_.size(); ++i) {
            const auto first = static_cast<std::uint32_t>(runs_[i].first);
            const auto end = static_cast<std::uint32_t>(i + 1 < runs_.size() ? runs_[i + 1].first : used.size());
            if (hasFaces[runs_[i].object] || std::count(used.begin() + static_cast<std::ptrdiff_t>(first),
                                                        used.begin() + static_cast<std::ptrdiff_t>(end), true) > 0) {
                continue;
            }
            for (std::uint32_t vertex = first; vertex < end; ++vertex) {
                const Corner point{.position = vertex, .normal = hasNormals ? vertex : noIndex};
                model_.objects[runs_[i].object].add({&point, 1}, runs_[i].material);
            }
        }
    }

    /// Gives corners their vertex's colour, and takes away indices that lead nowhere.
    void finishCorners() {
        glm::dvec4 peak(0);
        for (const std::optional<glm::dvec4>& color : colors_) {
            peak = glm::max(peak, color.value_or(glm::dvec4(0)));
        }
        // Colours run to 1, or from some scanners to 255.
        const glm::dvec4 full(glm::dvec3(std::max({peak.r, peak.g, peak.b}) > 2 ? 255 : 1), peak.a > 2 ? 255 : 1);
        for (const std::optional<glm::dvec4>& color : colors_) {
            model_.colors.push_back(linearVertexColor(color.value_or(peak) / full));
        }
        const auto check = [&](std::uint32_t& index, std::size_t count) {
            const bool lost = index != noIndex && index >= count && count > 0;
            index = index < count ? index : noIndex;
            return lost ? 1U : 0U;
        };
        std::size_t lost = 0;
        for (PolygonObject& object : model_.objects) {
            for (Corner& corner : object.corners) {
                corner.color = corner.position < colors_.size() && colors_[corner.position] ? corner.position : noIndex;
                if (model_.texCoords.empty() && corner.normal == noIndex) { // some write `v/vn`
                    corner.normal = corner.texCoord < model_.normals.size() ? corner.texCoord : noIndex;
                }
                lost += check(corner.texCoord, model_.texCoords.size()) + check(corner.normal, model_.normals.size());
            }
        }
        if (lost > 0) {
            warnings_.add(
                fmt::format("{} of the normals and texture coordinates that its faces use are out of range, and "
                            "are left out",
                            grouped(lost)));
        }
    }

    Warnings& warnings_;
    MaterialLibraries libraries_;
    PolygonModel model_;
    std::size_t line_ = 0;
    std::array<double, 7> numbers_{};
    std::vector<Corner> corners_;

    std::size_t object_ = 0;
    std::size_t material_ = 0;
    std::string group_;
    std::uint32_t smoothingGroup_ = 0;

    std::map<std::string, std::size_t, std::less<>> objectsByName_;
    std::map<std::string, std::uint32_t> smoothingGroups_{{"off", 0}, {"0", 0}, {"", 0}};
    std::vector<VertexRun> runs_;
    /// By vertex, as written.
    std::vector<std::optional<glm::dvec4>> colors_;
    std::size_t painted_ = 0;
    /// The highest vertex that a face uses, counted from 1, and its line.
    std::pair<std::size_t, std::size_t> highest_{0, 0};
    bool hasFreeForm_ = false;
    bool fromBlender_ = false;
};

} // namespace

PolygonModel readObj(std::string content, SideFiles& files, Warnings& warnings) {
    makePlainUtf8(content);
    return ObjReader(files, warnings).run(content);
}

} // namespace twofold::importers
