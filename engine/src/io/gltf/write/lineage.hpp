#pragma once

#include <twofold/io/gltf.hpp>

#include <optional>
#include <vector>

namespace twofold::gltf {

/// For each clip and skin of a model, the one of the base that it replaces, as `origin` says for a node.
struct Lineage {
    std::vector<std::optional<std::size_t>> clips;
    std::vector<std::optional<std::size_t>> skins;
};

/// By order; or by name, where the model has fewer than the base and so the order no longer tells.
[[nodiscard]] Lineage lineageOf(const Model& model, const Document& base);

struct MergedModel {
    Model model;
    Lineage lineage;
};

/// `base.model` with an edited `scene` in place of its default scene.
[[nodiscard]] MergedModel mergeScene(const Scene& scene, const Asset& base, const Placement& placed);

} // namespace twofold::gltf
