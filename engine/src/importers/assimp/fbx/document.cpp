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

FbxDocument::FbxDocument(std::string_view content) : records(content) {
    const auto childrenOf = [&](std::string_view section) {
        const FbxRecord* record = records.root().child(section);
        return record != nullptr ? record->children : std::vector<FbxRecord*>();
    };
    for (const FbxRecord* type : childrenOf("Definitions")) {
        templates_[records.text(type)] = type->child("PropertyTemplate");
    }
    byId_[0] = &objects_.emplace_back(FbxObject{&records.root()});
    for (FbxRecord* record : childrenOf("Objects")) {
        if (record->values.size() >= 3 && records.integer(record) != 0) {
            add(record);
        }
    }
    for (FbxRecord* connection : childrenOf("Connections")) {
        const auto child = byId_.find(records.integer(connection, 1));
        const auto parent = byId_.find(records.integer(connection, 2));
        if (child != byId_.end() && parent != byId_.end()) {
            const std::string property = records.text(connection, 3);
            parent->second->children.push_back({child->second, property, connection});
            child->second->parents.push_back({parent->second, property, connection});
        }
    }
}

FbxObject& FbxDocument::add(FbxRecord* record) {
    const std::string full = records.text(record, 1);
    const std::size_t split = full.find("::");
    FbxObject& object =
        objects_.emplace_back(FbxObject{.record = record,
                                        .id = fmt::format("${:08}", objects_.size()),
                                        .name = split == std::string::npos ? full : full.substr(split + 2),
                                        .subclass = records.text(record, 2)});
    // Assimp ties bones, keys, lights and cameras to nodes by name, and names may repeat.
    const std::map<std::string_view, std::string_view> classes{{"Model", "Model"},
                                                               {"Geometry", "Geometry"},
                                                               {"Material", "Material"},
                                                               {"AnimationStack", "AnimStack"},
                                                               {"Deformer", "SubDeformer"}};
    if (const auto kind = classes.find(record->name); kind != classes.end()) {
        record->values[1] = records.makeObjectName(kind->second, object.id);
    }
    return *(byId_[records.integer(record)] = &object);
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

const FbxRecord* FbxDocument::property(const FbxRecord* owner, std::string_view name) const {
    const auto defaults = owner != nullptr ? templates_.find(owner->name) : templates_.end();
    for (const FbxRecord* holder : {owner, defaults != templates_.end() ? defaults->second : nullptr}) {
        if (const FbxRecord* list = holder != nullptr ? holder->child("Properties70") : nullptr) {
            for (const FbxRecord* entry : list->children) {
                if (entry->values.size() > 4 && records.text(entry) == name) {
                    return entry;
                }
            }
        }
    }
    return nullptr;
}

// A property's values follow its name, two words for its type, and its flags.
std::optional<double> FbxDocument::number(const FbxRecord* owner, std::string_view name) const {
    const FbxRecord* entry = property(owner, name);
    return entry != nullptr ? std::optional(records.number(entry, 4)) : std::nullopt;
}

std::optional<glm::dvec3> FbxDocument::vector(const FbxRecord* owner, std::string_view name) const {
    const FbxRecord* entry = property(owner, name);
    if (entry == nullptr) {
        return std::nullopt;
    }
    return glm::dvec3(records.number(entry, 4), records.number(entry, 5), records.number(entry, 6));
}

} // namespace twofold::importers
