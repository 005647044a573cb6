#include "scene/keyframes/pose_edits.hpp"
#include "ui/viewport/gizmo_drag.hpp"
#include "ui/viewport/gizmo_shapes.hpp"

#include <twofold/scene/scene.hpp>

#include <glm/ext/matrix_transform.hpp>
#include <gtest/gtest.h>

namespace twofold::ui {
namespace {

float largestDifference(const glm::mat4& a, const glm::mat4& b) {
    float largest = 0;
    for (int i = 0; i < 16; ++i) {
        largest = std::max(largest, std::abs(a[i / 4][i % 4] - b[i / 4][i % 4]));
    }
    return largest;
}

glm::quat turnOf(float angle, const glm::vec3& axis) {
    return glm::angleAxis(angle, glm::normalize(axis));
}

/// Nodes under stretched, turned and mirrored parents, seen in perspective and without.
struct GizmoDragging : testing::TestWithParam<Projection> {
    GizmoDragging() {
        screen.camera.setLens({.projection = GetParam(), .viewHeight = 10, .aspectRatio = 4.0F / 3});
        screen.camera.setPosition({7, 6, 9}).lookAt({0, 0, 0});
    }

    /// By the camera's matrices, which the gizmo does not use.
    [[nodiscard]] glm::vec2 pixelOf(const glm::vec3& point) const {
        const glm::vec4 clip = screen.camera.worldToClipMatrix() * glm::vec4(point, 1);
        return screen.area.origin + (glm::vec2(clip.x, -clip.y) / clip.w + 1.0F) / 2.0F * screen.area.size;
    }

    /// Takes hold of the point that is `offset` from the last of `nodes`.
    GizmoDrag grab(GizmoMode mode, GizmoHandle handle, const glm::vec3& offset, const std::vector<Node>& nodes,
                   GizmoSpace space = GizmoSpace::World) {
        const GizmoPose pose = GizmoPose::of(nodes.back(), mode, space);
        pivot = pose.pivot;
        return {{mode, handle, pose, screen, pixelOf(pivot + offset)}, nodes};
    }

    [[nodiscard]] glm::mat4 aboutPivot(const glm::mat4& change) const {
        return glm::translate(identity, pivot) * change * glm::translate(identity, -pivot);
    }

    static constexpr float tolerance = 1e-4F;
    const glm::mat4 identity{1};
    Screen screen{.area = {{200, 30}, {800, 600}}};
    glm::vec3 pivot{0};

    Scene scene;
    Node stretched = scene.add({.position = {0.5F, 0, 0}, .rotation = turnOf(0.7F, {1, 2, 3}), .scale = {3, 0.5F, 1}});
    Node mirrored = scene.add({.parent = stretched, .rotation = turnOf(1.1F, {3, 1, 0}), .scale = {1, -2, 0.7F}});
    Node node = scene.add(
        {.parent = mirrored, .position = {0.1F, 0.3F, 0.2F}, .rotation = turnOf(2, {0, 1, 1}), .scale = {1, 2, 0.5F}});
    Node child = scene.add({.parent = node, .position = {0.2F, 0, 0.1F}});
    Node other = scene.add({.position = {-1, 1, 0}, .rotation = turnOf(0.4F, {1, 1, 0}), .scale = {0.3F, 1, 2}});
    const glm::mat4 before = node.worldMatrix();
    const Transform start = node.transform();
};

TEST_P(GizmoDragging, APosedNodeUnderStretchedParentsTurnsInTheRingsPlaneAndStaysKeyable) {
    keyframes::PoseEdits edits;
    edits.watch(node);
    const glm::vec3 arm = child.worldPosition() - node.worldPosition();
    GizmoDrag turn = grab(GizmoMode::Rotate, GizmoHandle::Y, {1, 0, 0}, {node});
    turn.moveTo(pixelOf(pivot + turnOf(0.2F, {0, 1, 0}) * glm::vec3(1, 0, 0)));
    const glm::mat3 change = glm::mat3(node.worldMatrix()) * glm::inverse(glm::mat3(before));
    EXPECT_NEAR((change * arm).y, arm.y, tolerance);
    EXPECT_LT(change[0].z, 0);
    EXPECT_EQ(node.scale(), start.scale);

    GizmoDrag stretch = grab(GizmoMode::Scale, GizmoHandle::X, {1, 0, 0}, {node});
    stretch.moveTo(pixelOf(pivot + glm::vec3(2, 0, 0)));
    EXPECT_NE(node.scale(), start.scale);
    EXPECT_TRUE(node.transform().isPlain());
    EXPECT_EQ(node.restTransform(), start);
}

TEST_P(GizmoDragging, AnArrowMovesAlongItsAxisWhereverTheCursorIsBesideIt) {
    for (const int axis : {0, 1, 2}) {
        const glm::vec3 along = glm::mat3(1)[axis];
        GizmoDrag drag = grab(GizmoMode::Move, static_cast<GizmoHandle>(axis), 0.8F * along, {node});
        const glm::vec2 shown = glm::normalize(pixelOf(pivot + along) - pixelOf(pivot));
        drag.moveTo(pixelOf(pivot + 2.3F * along) + 40.0F * glm::vec2(-shown.y, shown.x));
        EXPECT_LT(largestDifference(node.worldMatrix(), glm::translate(identity, 1.5F * along) * before), tolerance);
        EXPECT_EQ(node.rotation(), start.rotation);
        EXPECT_EQ(node.scale(), start.scale);
        drag.cancel();
        EXPECT_EQ(node.transform(), start);
    }
}

TEST_P(GizmoDragging, ALocalPlaneLeansWithTheShear) {
    const glm::vec3 x = before[0];
    const glm::vec3 y = before[1];
    GizmoDrag drag = grab(GizmoMode::Move, GizmoHandle::XY, 0.2F * (x + y), {node}, GizmoSpace::Local);
    drag.moveTo(pixelOf(pivot + 0.7F * x - 0.1F * y));
    EXPECT_LT(largestDifference(node.worldMatrix(), glm::translate(before, {0.5F, -0.3F, 0})), tolerance);
}

TEST_P(GizmoDragging, TheCentreStaysUnderTheCursor) {
    GizmoDrag drag = grab(GizmoMode::Move, GizmoHandle::View, {0, 0, 0}, {node});
    drag.moveTo({310, 520});
    EXPECT_LT(glm::distance(pixelOf(node.worldPosition()), glm::vec2(310, 520)), 0.01F);
    EXPECT_NEAR(screen.depthOf(node.worldPosition()), screen.depthOf(pivot), tolerance);
}

TEST_P(GizmoDragging, ARingTurnsSeveralNodesRigidlyPastAWholeTurn) {
    const glm::mat4 childBefore = child.worldMatrix();
    const glm::mat4 otherBefore = other.worldMatrix();
    const glm::vec3 otherScale = other.scale();
    GizmoDrag drag = grab(GizmoMode::Rotate, GizmoHandle::Y, {1, 0, 0}, {child, other, node});
    for (int step = 1; step <= 7; ++step) {
        const auto angle = static_cast<float>(step);
        drag.moveTo(pixelOf(pivot + 1.5F * glm::vec3(std::cos(angle), 0, -std::sin(angle))));
    }
    const glm::mat4 turn = aboutPivot(glm::rotate(identity, 7.0F, {0, 1, 0}));
    EXPECT_NEAR(drag.amount().x, 7, tolerance);
    EXPECT_LT(largestDifference(node.worldMatrix(), turn * before), tolerance);
    EXPECT_LT(largestDifference(child.worldMatrix(), turn * childBefore), tolerance);
    EXPECT_LT(largestDifference(other.worldMatrix(), turn * otherBefore), tolerance);
    EXPECT_EQ(node.position(), start.position);
    EXPECT_EQ(other.scale(), otherScale);
    EXPECT_TRUE(other.transform().isPlain());
}

TEST_P(GizmoDragging, ARingThatIsSeenEdgeOnRollsLikeAWheel) {
    screen.camera.setPosition(node.worldPosition() + glm::vec3(0, 0, 9)).lookAt(node.worldPosition());
    GizmoDrag drag = grab(GizmoMode::Rotate, GizmoHandle::Y, {0, 0, 1}, {node});
    drag.moveTo(drag.grab().cursor + glm::vec2(drag.grab().size / 2, 0));
    EXPECT_LT(largestDifference(node.worldMatrix(), aboutPivot(glm::rotate(identity, 0.5F, {0, 1, 0})) * before),
              tolerance);
}

TEST_P(GizmoDragging, ALocalScaleChangesOneNumber) {
    const glm::vec3 y = before[1];
    GizmoDrag drag = grab(GizmoMode::Scale, GizmoHandle::Y, 0.4F * y, {node}, GizmoSpace::Local);
    for (const float factor : {1.5F, -0.5F}) {
        drag.moveTo(pixelOf(pivot + 0.4F * factor * y));
        EXPECT_NEAR(node.scale().y, factor * start.scale.y, tolerance);
        Transform rest = node.transform();
        rest.scale.y = start.scale.y;
        EXPECT_EQ(rest, start);
    }
}

TEST_P(GizmoDragging, AWorldScaleStretchesAlongTheWorldsAxes) {
    GizmoDrag drag = grab(GizmoMode::Scale, GizmoHandle::ZX, {1, 0, 1}, {node});
    drag.moveTo(pixelOf(pivot + glm::vec3(2, 0, 2)));
    EXPECT_LT(largestDifference(node.worldMatrix(), aboutPivot(glm::scale(identity, {2, 1, 2})) * before), tolerance);
}

TEST_P(GizmoDragging, AnEvenScaleKeepsTheRotation) {
    GizmoDrag drag = grab(GizmoMode::Scale, GizmoHandle::View, {0, 0, 0}, {node});
    drag.moveTo(drag.grab().cursor + glm::vec2(drag.grab().size, 0));
    EXPECT_LT(glm::distance(node.scale(), 2.0F * start.scale), tolerance);
    EXPECT_EQ(node.rotation(), start.rotation);
}

TEST_P(GizmoDragging, SnapsInStepsAndNeverToAScaleOfZero) {
    const SnapSteps steps{.distance = 0.5F, .angle = glm::half_pi<float>(), .factor = 0.25F};
    GizmoDrag move = grab(GizmoMode::Move, GizmoHandle::X, {1, 0, 0}, {other});
    move.moveTo(pixelOf(pivot + glm::vec3(2.4F, 0, 0)), steps);
    EXPECT_EQ(other.position(), glm::vec3(0.5F, 1, 0));

    GizmoDrag turn = grab(GizmoMode::Rotate, GizmoHandle::Z, {1, 0, 0}, {node});
    turn.moveTo(pixelOf(pivot + glm::vec3(0.3F, 1, 0)), steps);
    EXPECT_LT(largestDifference(node.worldMatrix(), aboutPivot(glm::rotate(identity, steps.angle, {0, 0, 1})) * before),
              tolerance);
    turn.moveTo(pixelOf(pivot + glm::vec3(1, 0.3F, 0)), steps);
    EXPECT_EQ(node.transform(), start);

    GizmoDrag scale = grab(GizmoMode::Scale, GizmoHandle::X, {1, 0, 0}, {node});
    scale.moveTo(pixelOf(pivot + glm::vec3(0.05F, 0, 0)), steps);
    EXPECT_EQ(scale.amount(), glm::dvec3(0.25, 1, 1));
}

TEST_P(GizmoDragging, AGrabAloneChangesNotABit) {
    for (const GizmoMode mode : {GizmoMode::Move, GizmoMode::Rotate, GizmoMode::Scale}) {
        for (const GizmoHandle handle : {GizmoHandle::X, GizmoHandle::Z, GizmoHandle::View}) {
            GizmoDrag drag = grab(mode, handle, {0.7F, 0.4F, 0.1F}, {node});
            drag.moveTo(drag.grab().cursor);
            EXPECT_EQ(node.transform(), start);
        }
    }
}

TEST_P(GizmoDragging, ANodeUnderAFlatParentStaysPut) {
    mirrored.setScale({1, 0, 1});
    GizmoDrag drag = grab(GizmoMode::Move, GizmoHandle::View, {0, 0, 0}, {node}, GizmoSpace::Local);
    drag.moveTo({300, 300});
    EXPECT_TRUE(drag.isStuck());
    EXPECT_EQ(node.transform(), start);
}

TEST_P(GizmoDragging, HandlesKeepTheirSizeAndAreFoundWhereTheyShow) {
    for (const float distance : {0.01F, 1.0F, 5000.0F}) {
        screen.camera.setPosition({0, 0, distance}).lookAt({0, 0, 0});
        const glm::vec2 centre = pixelOf({0, 0, 0});
        const auto handleNear = [&](GizmoMode mode, float right, float up) {
            return handleAt(gizmoShapes(mode, {}, screen, 100), centre + glm::vec2(right, -up), 5);
        };
        EXPECT_EQ(handleNear(GizmoMode::Move, 103, 2), GizmoHandle::X);
        EXPECT_EQ(handleNear(GizmoMode::Move, 107, 0), std::nullopt);
        EXPECT_EQ(handleNear(GizmoMode::Move, 0, 60), GizmoHandle::Y);
        EXPECT_EQ(handleNear(GizmoMode::Scale, 42, 42), GizmoHandle::XY);
        EXPECT_EQ(handleNear(GizmoMode::Scale, 0, 0), GizmoHandle::View);
        EXPECT_EQ(handleNear(GizmoMode::Rotate, -60, -80), GizmoHandle::Z);
        EXPECT_EQ(handleNear(GizmoMode::Rotate, 40, 40), std::nullopt);
    }
}

INSTANTIATE_TEST_SUITE_P(Lenses, GizmoDragging, testing::Values(Projection::Perspective, Projection::Orthographic));

} // namespace
} // namespace twofold::ui
