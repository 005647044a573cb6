#pragma once

#include "physics/conversions.hpp"

#include <twofold/physics/body.hpp>

#include <Jolt/Physics/Body/BodyFilter.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayer.h>
#include <Jolt/Physics/Collision/ObjectLayer.h>

#include <algorithm>

namespace twofold::detail {

/// Gives each combination of masks one of Jolt's object layers. Static bodies have a broad phase tree of their own.
class LayerTable final : public JPH::BroadPhaseLayerInterface,
                         public JPH::ObjectVsBroadPhaseLayerFilter,
                         public JPH::ObjectLayerPairFilter {
public:
    struct Row {
        LayerMask layers;
        LayerMask collidesWith;
        bool moves;
        bool isTrigger;

        bool operator==(const Row&) const = default;
    };
    static constexpr JPH::BroadPhaseLayer staticTree{0};
    static constexpr JPH::BroadPhaseLayer movingTree{1};

    JPH::ObjectLayer layerOf(const Row& row) {
        const auto index = static_cast<std::size_t>(std::ranges::find(rows_, row) - rows_.begin());
        if (index == JPH::cObjectLayerInvalid) {
            throw Error("the bodies have too many different combinations of layers");
        }
        if (index == rows_.size()) {
            rows_.push_back(row);
        }
        return static_cast<JPH::ObjectLayer>(index);
    }
    const Row& operator[](JPH::ObjectLayer layer) const { return rows_[layer]; }

    JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return rows_[layer].moves ? movingTree : staticTree;
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer tree) const override {
        return tree == movingTree ? "moving" : "static";
    }
#endif
    bool ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer tree) const override {
        return rows_[layer].moves || tree == movingTree;
    }
    bool ShouldCollide(JPH::ObjectLayer first, JPH::ObjectLayer second) const override {
        const Row& a = rows_[first];
        const Row& b = rows_[second];
        return (a.layers & b.collidesWith) != 0 && (b.layers & a.collidesWith) != 0 && !(a.isTrigger && b.isTrigger);
    }

private:
    std::vector<Row> rows_;
};

/// Lets a function choose the bodies of a query.
template <class Accept> class BodyPredicate final : public JPH::BodyFilter {
public:
    explicit BodyPredicate(Accept accept) : accept_(std::move(accept)) {}
    bool ShouldCollideLocked(const JPH::Body& body) const override { return accept_(body); }

private:
    Accept accept_;
};

} // namespace twofold::detail
