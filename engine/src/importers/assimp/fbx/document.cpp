#include "importers/assimp/fbx/document.hpp"

#include <fmt/format.h>

namespace twofold::importers {

std::vector<FbxObject*> FbxObject::linked(const std::vector<Link>& links, std::string_view kind) {
    std::vector<FbxObject*> objects;
    for (const Link& link : links) {
        if (link.object->is(kind) && (link.property.empty() || kind != "Model")) {
            objects.push_back(link.object);
        }
    }
    return objects;
}

const FbxRecord* FbxObject::find(std::string_view property) const {
    for (const FbxRecord* holder : {static_cast<const FbxRecord*>(record), defaults != nullptr ? defaults : record}) {
        for (const FbxRecord* entry : (*holder)["Properties70"].children) {
            if (entry->values.size() > 4 && entry->text() == property) {
                return entry;
            }
        }
    }
    return nullptr;
}

// A property's values follow its name, two words for its type, and its flags.
std::optional<double> FbxObject::number(std::string_view property) const {
    const FbxRecord* entry = find(property);
    return entry != nullptr ? std::optional(entry->number(4)) : std::nullopt;
}

std::optional<glm::dvec3> FbxObject::vector(std::string_view property) const {
    const FbxRecord* entry = find(property);
    return entry != nullptr ? std::optional(glm::dvec3(entry->number(4), entry->number(5), entry->number(6)))
                            : std::nullopt;
}

FbxDocument::FbxDocument(std::string_view content) : records(content) {
    const FbxRecord& root = records.root();
    for (const FbxRecord* type : root["Definitions"].children) {
        templates_[type->text()] = type->child("PropertyTemplate");
    }
    byId_[0] = &objects_.emplace_back(FbxObject{&records.root()});
    for (FbxRecord* record : root["Objects"].children) {
        if (record->values.size() >= 3 && record->integer() != 0) {
            add(record);
        }
    }
    for (FbxRecord* connection : root["Connections"].children) {
        const auto child = byId_.find(connection->integer(1));
        const auto parent = byId_.find(connection->integer(2));
        if (child != byId_.end() && parent != byId_.end()) {
            const std::string property = connection->text(3);
            parent->second->children.push_back({child->second, property, connection});
            child->second->parents.push_back({parent->second, property, connection});
        }
    }
}

FbxObject& FbxDocument::add(FbxRecord* record) {
    const std::string full = record->text(1);
    const std::size_t split = full.find("::");
    FbxObject& object =
        objects_.emplace_back(FbxObject{.record = record,
                                        .id = fmt::format("${:08}", objects_.size()),
                                        .name = split == std::string::npos ? full : full.substr(split + 2),
                                        .subclass = record->text(2),
                                        .defaults = templates_[std::string(record->name)]});
    // Assimp ties bones, keys, lights and cameras to nodes by name, and names may repeat.
    static const std::map<std::string_view, std::string_view> classes{{"Model", "Model"},
                                                                      {"Geometry", "Geometry"},
                                                                      {"Material", "Material"},
                                                                      {"AnimationStack", "AnimStack"},
                                                                      {"Deformer", "SubDeformer"}};
    if (const auto kind = classes.find(record->name); kind != classes.end()) {
        record->values[1] = records.makeObjectName(kind->second, object.id);
    }
    return *(byId_[record->integer()] = &object);
}

FbxObject& FbxDocument::duplicate(const FbxObject& original) {
    while (byId_.contains(lastMadeId_)) {
        ++lastMadeId_;
    }
    FbxRecord* record = records.root().child("Objects")->children.emplace_back(records.make(*original.record));
    record->values[0] = records.makeId(lastMadeId_);
    FbxObject& copy = add(record);
    copy.name = original.name;
    for (FbxObject::Link link : original.children) {
        link.record = records.root().child("Connections")->children.emplace_back(records.make(*link.record));
        link.record->values.at(2) = record->values[0];
        copy.children.push_back(link);
        link.object->parents.push_back({&copy, link.property, link.record});
    }
    return copy;
}

std::vector<FbxObject*> FbxDocument::all(std::string_view kind) {
    std::vector<FbxObject*> found;
    for (FbxObject& object : objects_) {
        if (kind.empty() || object.is(kind)) {
            found.push_back(&object);
        }
    }
    return found;
}

std::vector<FbxObject*> FbxDocument::hierarchy() {
    std::vector<FbxObject*> order = objects_.front().childrenOf("Model");
    std::set<const FbxObject*> seen(order.begin(), order.end());
    for (std::size_t i = 0; i < order.size(); ++i) {
        std::ranges::copy_if(order[i]->childrenOf("Model"), std::back_inserter(order),
                             [&](const FbxObject* child) { return seen.insert(child).second; });
    }
    return order;
}

} // namespace twofold::importers
