#pragma once

#include <twofold/scene/material.hpp>
#include <twofold/scene/model.hpp>

#include "scene/nodes/tree.hpp"

#include <unordered_map>

namespace twofold::detail {

/// The rest values of what pointer channels have posed in a scene. A material holds its own, since other scenes and
/// the model that it came from share it.
class RestProperties {
public:
    RestProperties() = default;
    RestProperties(const RestProperties&) = delete;
    RestProperties& operator=(const RestProperties&) = delete;
    /// Materials may outlive the scene.
    ~RestProperties() { resetMaterials(); } // NOLINT(bugprone-exception-escape): their rows exist, and only assign

    /// Gives a copy of the node's parts their rest values.
    void applyTo(Index node, bool& visible, ModelNode& parts) const;
    /// The same for morph weights alone.
    void applyTo(Index node, std::span<float> weights) const;

    void notePosed(const std::shared_ptr<Material>& material);
    void resetMaterials();

    /// A list stays when it is emptied, so that posing the node again allocates nothing.
    std::unordered_map<Index, std::vector<RestValue>> ofNodes;

private:
    std::unordered_map<const Material*, std::weak_ptr<Material>> materials_;
};

} // namespace twofold::detail
