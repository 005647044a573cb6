#include "hierarchy.hpp"

#include <cstddef>
// Filament's headers take these for granted.
using std::nullptr_t;

#include <filament/Engine.h>
#include <filament/TransformManager.h>
#include <math/mat4.h>
#include <utils/EntityManager.h>

#include <bit>

namespace twofold::bench {
namespace {

class FilamentHierarchy : public Hierarchy {
public:
    explicit FilamentHierarchy(const Shape& shape) : shape_(&shape), entities_(shape.parents.size()) {
        utils::EntityManager::get().create(entities_.size(), entities_.data());
        for (std::uint32_t node = 0; node < entities_.size(); ++node) {
            const std::uint32_t parent = shape.parents[node];
            transforms_->create(entities_[node], parent == noParent ? Instance{} : instances_[parent],
                                localOf(node, shape.locals[node].rotation));
            instances_.push_back(transforms_->getInstance(entities_[node]));
        }
    }

    ~FilamentHierarchy() override {
        filament::Engine::destroy(engine_);
        utils::EntityManager::get().destroy(entities_.size(), entities_.data());
    }

    // Its documentation advises a transaction when many transforms change; for a few, each is cheaper by itself.
    void apply(const Step& step) override {
        if (step.turned.empty()) {
            transforms_->openLocalTransformTransaction();
        }
        forEachTurn(step, [&](std::uint32_t node, const glm::quat& rotation) {
            transforms_->setTransform(instances_[node], localOf(node, rotation));
        });
        transforms_->commitLocalTransformTransaction();
    }

    [[nodiscard]] glm::mat4 world(std::uint32_t node) const override {
        return std::bit_cast<glm::mat4>(transforms_->getWorldTransform(instances_[node]));
    }

private:
    using Instance = filament::TransformManager::Instance;

    [[nodiscard]] filament::math::mat4f localOf(std::uint32_t node, const glm::quat& rotation) const {
        return std::bit_cast<filament::math::mat4f>(composed(shape_->locals[node], rotation));
    }

    const Shape* shape_;
    filament::Engine* engine_ = filament::Engine::create(filament::Engine::Backend::NOOP);
    filament::TransformManager* transforms_ = &engine_->getTransformManager();
    std::vector<utils::Entity> entities_;
    std::vector<Instance> instances_;
};

} // namespace

std::unique_ptr<Hierarchy> inFilament(const Shape& shape) {
    return std::make_unique<FilamentHierarchy>(shape);
}

} // namespace twofold::bench
