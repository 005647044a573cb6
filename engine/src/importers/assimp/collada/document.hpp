#pragma once

#include "importers/assimp/notes.hpp"
#include "importers/common/words.hpp"

#include <pugixml.hpp>

namespace twofold::importers {

using Element = pugi::xml_node;

/// Up to the first word that is not one.
[[nodiscard]] inline std::vector<double> numbersIn(Element element) {
    std::vector<double> numbers;
    std::string_view text = element.child_value();
    while (const std::optional<double> number = numberOf(takeWord(text))) {
        numbers.push_back(*number);
    }
    return numbers;
}

/// A COLLADA file that is being prepared. It finds elements by name and by id, of those that the file had at first.
class ColladaDocument : public pugi::xml_tree_walker {
public:
    ColladaDocument(pugi::xml_document& document, Warnings& log) : root(document.child("COLLADA")), warnings(log) {
        document.traverse(*this);
    }

    [[nodiscard]] const std::vector<Element>& all(const std::string& name) const { return notesOn(byName_, name); }

    /// Of geometries, and then of controllers.
    [[nodiscard]] std::vector<Element> instances() const {
        std::vector<Element> both = all("instance_geometry");
        std::ranges::copy(all("instance_controller"), std::back_inserter(both));
        return both;
    }

    [[nodiscard]] Element follow(std::string_view url) const {
        const auto found = byId_.find(url.substr(url.starts_with('#') ? 1 : 0));
        return found != byId_.end() ? found->second : Element();
    }

    /// The source that `owner`'s input of that kind names.
    [[nodiscard]] Element input(Element owner, const char* semantic) const {
        return follow(owner.find_child_by_attribute("input", "semantic", semantic).attribute("source").value());
    }

    /// Of an `instance_geometry`, or through the skin of an `instance_controller`.
    [[nodiscard]] Element geometryOf(Element instance) const {
        const Element target = follow(instance.attribute("url").value());
        return !target.child("skin").empty() ? follow(target.child("skin").attribute("source").value()) : target;
    }

    Element root;
    FileNotes notes;
    Warnings& warnings;

private:
    bool for_each(Element& element) override { // NOLINT(readability-identifier-naming)
        if (element.type() == pugi::node_element) {
            byName_[element.name()].push_back(element);
            if (const pugi::xml_attribute id = element.attribute("id")) {
                byId_.try_emplace(id.value(), element);
            }
        }
        return true;
    }

    std::map<std::string, std::vector<Element>> byName_;
    std::map<std::string, Element, std::less<>> byId_;
};

/// What any of `owner`'s extras says under that name, where exporters put what COLLADA has no word for.
[[nodiscard]] inline std::optional<bool> extraFlag(Element owner, const char* name) {
    for (const Element extra : owner.children("extra")) {
        for (const Element technique : extra.children("technique")) {
            if (const Element flag = technique.child(name)) {
                return flag.text().as_bool() || numberOf(flag.child_value()).value_or(0) > 0;
            }
        }
    }
    return std::nullopt;
}

/// A mesh's `triangles`, `polylist` and the like.
[[nodiscard]] inline std::vector<Element> primitivesOf(Element geometry) {
    std::vector<Element> primitives;
    for (const Element child : geometry.child("mesh").children()) {
        if (!child.find_child_by_attribute("input", "semantic", "VERTEX").empty()) {
            primitives.push_back(child);
        }
    }
    return primitives;
}

// Steps of `prepareCollada`, in order.
void repairColladaGeometry(ColladaDocument& file);
void repairColladaMaterials(ColladaDocument& file);

} // namespace twofold::importers
