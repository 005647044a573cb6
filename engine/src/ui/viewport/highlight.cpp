#include "ui/viewport/highlight.hpp"

#include "ui/subtrees.hpp"

#include <twofold/math/color.hpp>
#include <twofold/scene/posed_vertices.hpp>

#include <algorithm>

namespace twofold::ui {
namespace {

/// Beyond this many, boxes that show through the scene would hide it, and are drawn with a depth test.
constexpr std::size_t mostBoxesOnTop = 24;
/// Beyond this many, only the brackets are drawn.
constexpr std::size_t mostBoxes = 2000;
constexpr std::size_t rigidBoxesAFrame = 8000;
constexpr std::ptrdiff_t posedVerticesAFrame = 50'000;

} // namespace

void Highlight::follow(const Scene& scene, std::span<const Node> selected) {
    if (revision_ != scene.structureRevision() || !std::ranges::equal(selected, selected_)) {
        *this = {};
        revision_ = scene.structureRevision();
        selected_.assign(selected.begin(), selected.end());
        for (const Node node : shownFrom(topmostOf(selected))) {
            if (!node.mesh()) {
                continue;
            }
            if (node.skin() || !node.morphWeights().empty()) {
                posed_.push_back({node, {}});
            } else {
                rigid_.push_back({node, ownBox(node)});
            }
        }
        batches_.resize(rigid_.size() / rigidBoxesAFrame + 1);
        for (std::size_t batch = 1; batch < batches_.size(); ++batch) {
            measureRigid();
        }
    }
    measureRigid();
    measurePosed();
}

void Highlight::measureRigid() {
    const std::size_t batch = nextBatch_++ % batches_.size();
    batches_[batch] = {};
    for (std::size_t i = batch * rigidBoxesAFrame; i < std::min((batch + 1) * rigidBoxesAFrame, rigid_.size()); ++i) {
        batches_[batch].include(rigid_[i].box.transformed(rigid_[i].node.worldMatrix()));
    }
}

// They take turns, so that on average a frame costs the same however many vertices there are.
void Highlight::measurePosed() {
    vertexBudget_ = std::min(vertexBudget_ + posedVerticesAFrame, posedVerticesAFrame);
    for (std::size_t turn = 0; turn < posed_.size() && vertexBudget_ > 0; ++turn) {
        Item& item = posed_[nextPosed_++ % posed_.size()];
        const std::vector<glm::dvec3> vertices = worldVertices(item.node);
        item.box = {};
        for (const glm::dvec3& vertex : vertices) {
            item.box.include(glm::vec3(vertex));
        }
        vertexBudget_ -= std::ssize(vertices);
    }
}

Bounds Highlight::bounds() const {
    Bounds all;
    for (const Bounds& batch : batches_) {
        all.include(batch);
    }
    for (const Item& item : posed_) {
        all.include(item.box);
    }
    return all;
}

void Highlight::draw(Painter& painter, DebugLines& lines) const {
    const std::size_t count = rigid_.size() + posed_.size();
    const auto outline = [&](const Bounds& box, const glm::mat4& modelToWorld) {
        if (count <= mostBoxesOnTop) {
            painter.box(box, modelToWorld, faded(selectedColor, count == 1 ? 0.6F : 0.45F), 1);
        }
        if (count == 1) {
            painter.box(box, modelToWorld, selectedColor, 2.5F, 0.2F);
        } else {
            // A little wider, so that a cube does not hide its own.
            const glm::vec3 margin = 0.004F * box.size();
            lines.box({box.min - margin, box.max + margin}, modelToWorld, srgb(1, 0.67F, 0.2F));
        }
    };
    if (count <= mostBoxes) {
        for (const Item& item : rigid_) {
            outline(item.box, item.node.worldMatrix());
        }
        for (const Item& item : posed_) {
            outline(item.box, glm::mat4(1));
        }
    }
    if (count > 1) {
        painter.box(bounds(), glm::mat4(1), faded(selectedColor, 0.35F), 1);
        painter.box(bounds(), glm::mat4(1), selectedColor, 2, 0.15F);
    }
}

} // namespace twofold::ui
