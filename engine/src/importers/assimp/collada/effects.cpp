#include "importers/assimp/collada/document.hpp"

#include <fmt/format.h>

namespace twofold::importers {
namespace {

constexpr const char* plainMaterial = "$plain";

pugi::xml_attribute attributeOf(Element element, const char* name) {
    return !element.attribute(name).empty() ? element.attribute(name) : element.append_attribute(name);
}

/// The `newparam` of that name that `user` can see.
Element parameterFor(Element user, const char* sid) {
    Element found;
    for (Element scope = user; !scope.empty() && found.empty(); scope = scope.parent()) {
        found = scope.find_child_by_attribute("newparam", "sid", sid);
    }
    return found;
}

/// Assimp reads a colour or a number only where it stands, a wrap mode only in Maya's words, and `double_sided` only
/// inside the common profile.
void repairEffects(const ColladaDocument& file) {
    for (Element reference : file.all("param")) {
        const Element parameter = parameterFor(reference, reference.attribute("ref").as_string("$none"));
        for (const auto& [type, tail] : {std::pair("float", ""), {"float3", " 1"}, {"float4", ""}}) {
            if (const Element value = parameter.child(type)) {
                reference.set_name(std::string_view(type) == "float" ? "float" : "color");
                reference.text() = (std::string(value.child_value()) + tail).c_str();
            }
        }
    }
    for (Element texture : file.all("texture")) {
        const Element sampler = parameterFor(texture, texture.attribute("texture").value()).child("sampler2D");
        Element maya = texture.prepend_child("extra").append_child("technique");
        maya.append_attribute("profile") = "MAYA";
        for (const auto& [own, wrap, mirror] :
             {std::tuple("wrap_s", "wrapU", "mirrorU"), {"wrap_t", "wrapV", "mirrorV"}}) {
            const std::string_view mode = sampler.child_value(own);
            maya.append_child(wrap).text() = mode != "CLAMP" && mode != "BORDER";
            maya.append_child(mirror).text() = mode.starts_with("MIRROR");
        }
    }
    for (const Element effect : file.all("effect")) {
        if (extraFlag(effect, "double_sided").value_or(false)) {
            effect.child("profile_COMMON").append_child("double_sided").text() = true;
        }
    }
}

/// The id of the material at `url`, or else of a grey one.
std::string usableMaterial(ColladaDocument& file, std::string_view url) {
    const Element material = file.follow(url);
    const Element use = material.child("instance_effect");
    const Element effect = file.follow(use.attribute("url").value());
    const std::string name = inQuotes(material.attribute("name").as_string(std::string(url).c_str()));
    if (effect.child("profile_COMMON").empty()) {
        if (!url.empty()) {
            file.warnings.add(fmt::format("the material {} is drawn grey: it {}", name,
                                          effect.empty() ? "is not in the file" : "has only shader code"));
        }
        return plainMaterial;
    }
    const auto isShaderProfile = [](Element child) {
        const std::string_view kind = child.name();
        return kind.starts_with("profile_") && kind != "profile_COMMON";
    };
    if (!use.child("setparam").empty() && effect.find_child(isShaderProfile).empty()) {
        file.warnings.add(fmt::format("the material {} is drawn without the values that its setparam gives", name));
    }
    return material.attribute("id").value();
}

/// Sets of texture coordinates may have any numbers, but Assimp needs them to count from 0.
void renumber(pugi::xml_attribute set, const std::set<unsigned>& sets) {
    set = std::distance(sets.begin(), sets.lower_bound(set.as_uint()));
}

/// Returns the numbers that its sets had.
std::set<unsigned> renumberTexCoords(Element geometry) {
    std::vector<Element> inputs;
    std::set<unsigned> sets;
    for (const Element primitive : primitivesOf(geometry)) {
        for (const Element input : primitive.children("input")) {
            if (std::string_view(input.attribute("semantic").value()) == "TEXCOORD") {
                inputs.push_back(input);
                sets.insert(input.attribute("set").as_uint());
            }
        }
    }
    for (const Element input : inputs) {
        renumber(attributeOf(input, "set"), sets);
    }
    return sets;
}

/// Binds each primitive to a material in so many words. Left to itself, Assimp gives an unbound one the file's first
/// material, and prefers a material whose id is the symbol to the one that is bound.
/// Returns the ids of its materials, run together.
std::string bindMaterials(ColladaDocument& file, Element instance, const std::set<unsigned>& texCoordSets) {
    const Element old = instance.child("bind_material");
    Element bindings = instance.append_child("bind_material").append_child("technique_common");
    const std::vector<Element> primitives = primitivesOf(file.geometryOf(instance));
    std::string targets;
    const Element list = old.child("technique_common");
    const std::vector<Element> listed(list.children("instance_material").begin(),
                                      list.children("instance_material").end());
    for (std::size_t i = 0; i < primitives.size(); ++i) {
        const Element primitive = primitives[i];
        const char* symbol = primitive.attribute("material").value() + 1;
        Element stated = list.find_child_by_attribute("instance_material", "symbol", symbol);
        // Blender binds an instance's own materials in order, under symbols that the geometry does not have.
        if (stated.empty() && listed.size() == primitives.size()) {
            stated = listed[i];
        } else if (stated.empty() && std::string_view(file.follow(symbol).name()) != "material") {
            stated = list.child("instance_material");
        }
        const Element binding =
            stated.empty() ? bindings.append_child("instance_material") : bindings.append_copy(stated);
        const std::string target = '#' + usableMaterial(file, stated.attribute("target").as_string(symbol));
        attributeOf(binding, "symbol") = primitive.attribute("material").value();
        attributeOf(binding, "target") = target.c_str();
        targets += target;
        for (const Element use : binding.children("bind_vertex_input")) {
            renumber(attributeOf(use, "input_set"), texCoordSets);
        }
    }
    instance.remove_child(old);
    return targets;
}

/// Where two instances share only some materials, Assimp takes the wrong faces for the rest. So each list of materials
/// gets a geometry of its own, whose id is in `copies`.
void separateInstance(ColladaDocument& file, Element instance, const std::string& materials,
                      std::map<std::string, std::string>& copies) {
    const Element geometry = file.geometryOf(instance);
    const std::string id = geometry.attribute("id").value();
    const auto [entry, isNew] = copies.try_emplace(materials, id);
    if (isNew && copies.size() > 1) {
        entry->second = fmt::format("{}${}", id, copies.size());
        geometry.parent().append_copy(geometry).attribute("id") = entry->second.c_str();
        file.notes.names[entry->second] = id;
        file.notes.meshes[entry->second].doubleSided = file.notes.meshes[id].doubleSided;
    }
    instance.attribute("url") = ('#' + entry->second).c_str();
}

} // namespace

void repairColladaMaterials(ColladaDocument& file) {
    repairEffects(file);
    const std::string plain = fmt::format(
        "<library_effects><effect id='{0}-effect'><profile_COMMON><technique sid='common'><lambert/></technique>"
        "</profile_COMMON></effect></library_effects><library_materials><material id='{0}' name='DefaultMaterial'>"
        "<instance_effect url='#{0}-effect'/></material></library_materials>",
        plainMaterial);
    file.root.append_buffer(plain.data(), plain.size());
    std::map<Element, std::set<unsigned>> texCoordSets;
    for (const Element geometry : file.all("geometry")) {
        texCoordSets[geometry] = renumberTexCoords(geometry);
        for (const Element primitive : primitivesOf(geometry)) {
            const std::string symbol = std::string("$") + primitive.attribute("material").value();
            attributeOf(primitive, "material") = symbol.c_str();
        }
    }
    std::map<Element, std::map<std::string, std::string>> copies;
    for (const Element instance : file.instances()) {
        const Element geometry = file.geometryOf(instance);
        const std::string materials = bindMaterials(file, instance, texCoordSets[geometry]);
        if (primitivesOf(geometry).size() > 1 && std::string_view(instance.name()) == "instance_geometry") {
            separateInstance(file, instance, materials, copies[geometry]);
        }
    }
}

} // namespace twofold::importers
