#include "render/allocation_count.hpp"
#include "scene/assets/material_parameters.hpp"

#include <twofold/scene/clip_player.hpp>
#include <twofold/scene/collapse.hpp>
#include <twofold/scene/history.hpp>
#include <twofold/scene/ray_cast.hpp>
#include <twofold/scene/shapes.hpp>
#include <twofold/scene/snapshot.hpp>

#include <gtest/gtest.h>

namespace twofold::test {
namespace {

class PointerChannels : public testing::Test {
protected:
    /// With keys at 0 and 2 seconds.
    static std::shared_ptr<const Track> keys(std::vector<float> values, Interpolation mode = Interpolation::Linear) {
        return std::make_shared<const Track>(std::vector<float>{0, 2}, std::move(values), mode);
    }

    std::shared_ptr<const Clip> add(std::vector<PointerChannel> pointers) {
        return scene.addClip({.pointers = std::move(pointers)});
    }

    /// It hides the lamp from 2 seconds on.
    std::shared_ptr<const Clip> addDimming() {
        return add({{.material = paint, .path = roughness, .track = keys({0, 1})},
                    {.node = lamp, .path = "light/intensity", .track = keys({8, 0})},
                    {.node = lamp, .path = "visible", .track = keys({1, 0}, Interpolation::Step)}});
    }

    static Light lightOf(Node node) { return node.light().value_or(Light()); }
    static Lens lensOf(Node node) { return node.camera().value_or(Lens()); }

    static constexpr const char* roughness = "pbrMetallicRoughness/roughnessFactor";
    Scene scene;
    std::shared_ptr<Material> paint = makeMaterial({.roughness = 0.125F});
    Node lamp = scene.add({.mesh = shapes::cube(), .material = paint, .light = Light{.type = LightType::Spot}});
    ClipPlayer player{scene};
};

TEST_F(PointerChannels, EveryMaterialParameterAndTextureTransformIsPosedAndReset) {
    const Material rest = *paint;
    for (const detail::MaterialParameter& row : detail::materialParameters) {
        SCOPED_TRACE(row.name);
        const std::string start = row.extension.empty() ? "" : "extensions/" + std::string(row.extension) + "/";
        const PropertyPath path(start + std::string(row.path));
        std::vector<float> values(path.width(), 0.25F);
        values.resize(2 * path.width(), 0.5F);
        Clip clip{.pointers = {{.material = paint, .path = path, .track = keys(values)}}};
        Material expected = rest;
        std::visit([&]<class Value>(Value Material::* factor) { expected.*factor = row.clamped(Value(0.375F)); },
                   row.factor);
        if (row.map.slot != nullptr) {
            const std::string transform = start + std::string(row.map.path) + "/extensions/KHR_texture_transform/";
            clip.pointers.push_back({{}, paint, PropertyPath(transform + "offset"), keys({0, 0, 2, -4})});
            clip.pointers.push_back({{}, paint, PropertyPath(transform + "rotation"), keys({0, 6})});
            clip.pointers.push_back({{}, paint, PropertyPath(transform + "scale"), keys({1, 1, 7, 9})});
            expected.*row.map.slot = {.offset = {1, -2}, .rotation = 3, .scale = {4, 5}};
        }
        scene.pose(clip, 1);
        EXPECT_EQ(*paint, expected);
        scene.resetPose(clip);
        EXPECT_EQ(*paint, rest);
    }
}

TEST_F(PointerChannels, TheyLoopByTheirDurationAndStopAtRest) {
    player.play(addDimming());
    EXPECT_EQ(player.clip()->duration(), 2);
    player.advance(2.5);
    EXPECT_EQ(paint->roughness, 0.25F);
    EXPECT_EQ(lightOf(lamp).intensity, 6);
    player.setLooping(false);
    player.advance(5);
    EXPECT_TRUE(player.isFinished());
    EXPECT_FALSE(lamp.isVisible());
    player.stop();
    EXPECT_EQ(paint->roughness, 0.125F);
    EXPECT_EQ(lightOf(lamp).intensity, 1);
    EXPECT_TRUE(lamp.isVisible());

    paint->roughness = 0.75F;
    scene.resetPose();
    EXPECT_EQ(paint->roughness, 0.75F);
}

TEST_F(PointerChannels, AFadeBlendsWithTheOtherClipOrTheRestValue) {
    player.play(add({{.material = paint, .path = roughness, .track = keys({1, 1})},
                     {.node = lamp, .path = "light/intensity", .track = keys({9, 9})}}));
    player.play(add({{.material = paint, .path = roughness, .track = keys({0, 1})},
                     {.node = lamp, .path = "light/range", .track = keys({7, 7})},
                     {.node = lamp, .path = "visible", .track = keys({0, 0})}}),
                {.fade = 4});
    player.advance(1);
    EXPECT_EQ(paint->roughness, 0.875F);   // a quarter of the way from 1 to 0.5
    EXPECT_EQ(lightOf(lamp).intensity, 7); // and from 9 to 1
    EXPECT_EQ(lightOf(lamp).range, std::nullopt);
    EXPECT_TRUE(lamp.isVisible());
    player.advance(1.5);
    EXPECT_EQ(lightOf(lamp).range, 7);
    EXPECT_FALSE(lamp.isVisible());

    const std::uint64_t revision = scene.structureRevision();
    for (int i = 0; i < 4; ++i) {
        player.advance(0.5);
    }
    EXPECT_EQ(scene.structureRevision(), revision);
    EXPECT_EQ(paint->roughness, 0.25F);
    EXPECT_EQ(lightOf(lamp).intensity, 1);
    player.stop();
    EXPECT_EQ(lightOf(lamp), Light{.type = LightType::Spot});
}

TEST_F(PointerChannels, OneMorphWeightFadesWithAllAndLeavesTheOthersEditable) {
    lamp.setMorphWeights({0.5F, 0.25F});
    const auto one = add({{.node = lamp, .path = "weights/1", .track = keys({1, 1})}});
    player.play(scene.addClip({.channels = {{lamp, Property::MorphWeights, keys({0, 0, 0, 0})}}}));
    player.play(one, {.fade = 2});
    player.advance(1);
    EXPECT_EQ(lamp.morphWeights(), (std::vector{0.25F, 0.5F}));
    player.advance(1);
    EXPECT_EQ(lamp.morphWeights(), (std::vector{0.5F, 1.0F}));
    lamp.setMorphWeights({0.75F, 1});
    EXPECT_EQ(snapshot(scene).model.nodes[0].morphWeights, (std::vector{0.75F, 0.25F}));
    player.stop();
    EXPECT_EQ(lamp.morphWeights(), (std::vector{0.75F, 0.25F}));
}

TEST_F(PointerChannels, ALensStaysValidAndComesBackExactly) {
    const Lens flat{.projection = Projection::Orthographic, .viewHeight = 0.7F, .aspectRatio = 1.3F, .farPlane = 10};
    const Node eye = scene.add({.camera = flat});
    const auto zoom = add({{.node = eye, .path = "camera/orthographic/xmag", .track = keys({1, 11})},
                           {.node = eye, .path = "camera/orthographic/ymag", .track = keys({1, 3})},
                           {.node = eye, .path = "camera/orthographic/znear", .track = keys({0, 40})},
                           {.node = eye, .path = "camera/orthographic/zfar", .track = keys({10, 50})},
                           {.node = eye, .path = "camera/perspective/yfov", .track = keys({1, 9})}});
    scene.pose(*zoom, 1);
    const Lens posed = lensOf(eye);
    EXPECT_FLOAT_EQ(posed.aspectRatio.value_or(0), 3); // a quotient of floats
    EXPECT_EQ(posed, (Lens{Projection::Orthographic, flat.viewAngle, 4, posed.aspectRatio, 20, 30}));
    scene.resetPose(*zoom);
    EXPECT_EQ(lensOf(eye), flat);

    eye.setCamera(Lens());
    scene.pose(*zoom, 0.25);
    EXPECT_EQ(lensOf(eye), Lens{.viewAngle = 2});
    scene.pose(*zoom, 2);
    EXPECT_NO_THROW(lensOf(eye).validate());
}

TEST_F(PointerChannels, RaysAndTheDrawListFollowThem) {
    const Ray ray{{0, 0, 5}, {0, 0, -1}};
    ASSERT_TRUE(castRay(scene, ray));
    const auto dimming = addDimming();
    scene.pose(*dimming, 1);
    EXPECT_EQ(scene.drawList().lights[0].light.intensity, 4);
    scene.pose(*dimming, 2);
    EXPECT_FALSE(castRay(scene, ray));
    scene.resetPose();
    EXPECT_TRUE(castRay(scene, ray));
}

TEST_F(PointerChannels, PosingIsNoEditAndUndoRestoresThem) {
    const auto dimming = addDimming();
    History history(scene);
    history.edit("Pose", [&] {
        scene.pose(*dimming, 2);
        lamp.setName("");
    });
    EXPECT_FALSE(history.isModified());

    history.edit("Paint", [&] { paint->metallic = 1; });
    history.edit("Duplicate", [&] { scene.duplicate(lamp); });
    EXPECT_EQ(dimming->pointers.size(), 5U);
    history.undo();
    history.undo();
    EXPECT_EQ(dimming->pointers.size(), 3U);
    EXPECT_EQ(*paint, Material{.roughness = 0.125F});

    scene.pose(*dimming, 2);
    history.edit("Remove", [&] { scene.remove(lamp); });
    EXPECT_TRUE(scene.clips().empty());
    EXPECT_EQ(paint->roughness, 0.125F);
    history.undo();
    EXPECT_TRUE(lamp.isVisible());
    EXPECT_EQ(lightOf(lamp).intensity, 1);
    EXPECT_EQ(scene.clips().size(), 1U);
}

TEST_F(PointerChannels, ADuplicateStartsAtRestAndIsAnimated) {
    player.play(addDimming());
    player.seek(2);
    const Node copy = scene.duplicate(lamp);
    EXPECT_TRUE(copy.isVisible());
    EXPECT_EQ(lightOf(copy).intensity, 1);
    scene.remove(lamp);
    player.seek(1);
    EXPECT_EQ(lightOf(copy).intensity, 4);
}

TEST_F(PointerChannels, CopiesShareAMaterialWhichOutlivesItsScenesAtRest) {
    scene.pose(*addDimming(), 2);
    const Model model = snapshot(scene).model;
    {
        Scene other;
        const Placement first = other.place(model);
        const Placement second = other.place(model);
        other.pose(*first.clips[0], 1);
        EXPECT_EQ(lightOf(first.nodes[0]).intensity, 4);
        EXPECT_EQ(lightOf(second.nodes[0]).intensity, 1);
        EXPECT_EQ(second.nodes[0].material()->roughness, 0.5F);
    }
    EXPECT_EQ(paint->roughness, 0.125F);
}

TEST_F(PointerChannels, ACollapseKeepsTheirNodesAndWhatTheyHide) {
    for (const AnimationMode mode : {AnimationMode::Bake, AnimationMode::Keep}) {
        scene.clear();
        const Node top = scene.add({.scale = {2, 1, 1}});
        const Node group = scene.add({.parent = top, .position = {1, 0, 0}});
        const Node cube = scene.add({.parent = scene.add({.parent = group}), .mesh = shapes::cube()});
        const auto clip = scene.addClip({.channels = {{top, Property::Position, keys({0, 0, 0, 0, 4, 0})}},
                                         .pointers = {{.node = group, .path = "visible", .track = keys({0, 1})}}});
        collapse(scene, {.animation = mode});
        scene.pose(*clip, 1);
        EXPECT_EQ(cube.worldPosition(), glm::vec3(2, 2, 0));
        EXPECT_TRUE(scene.drawList().groups.empty());
        scene.pose(*clip, 2);
        EXPECT_EQ(scene.drawList().groups.size(), 1U);
    }
}

TEST_F(PointerChannels, SteadyPlaybackAndFadesAllocateNothing) {
    player.play(addDimming());
    player.play(add({{.node = lamp, .path = "weights/0", .track = keys({0, 1})}}), {.fade = 1});
    for (int phase = 0; phase < 2; ++phase) {
        const std::size_t before = allocationCount();
        for (int i = 0; i < 50; ++i) {
            player.advance(0.01);
        }
        EXPECT_EQ(allocationCount(), before);
        player.play(addDimming());
    }
}

TEST_F(PointerChannels, MistakesAreRefused) {
    for (const char* text : {"", "light", "weights/", "weights/01", "weights/-1", "weights/70000"}) {
        EXPECT_THROW(static_cast<void>(PropertyPath(text)), Error) << text;
    }
    EXPECT_THROW(add({{.node = lamp, .path = roughness, .track = keys({0, 1})}}), Error);
    EXPECT_THROW(add({{.material = paint, .path = "visible", .track = keys({0, 1})}}), Error);
    EXPECT_THROW(add({{.node = lamp, .path = "light/color", .track = keys({0, 1})}}), Error);
    EXPECT_THROW(add({{.node = lamp}}), Error);
    Scene other;
    EXPECT_THROW(add({{.node = other.add(), .track = keys({0, 1})}}), Error);
}

} // namespace
} // namespace twofold::test
