#include "command/command_test.hpp"

#include <twofold/scene/shapes.hpp>

namespace twofold::test {
namespace {

class Diff : public Command {
protected:
    static ModelChannel slide(NodeIndex node, std::vector<float> times, const std::vector<float>& heights,
                              Interpolation interpolation = Interpolation::Linear) {
        std::vector<float> values;
        for (const float height : heights) {
            values.insert(values.end(), {0, height, 0});
        }
        return {node, Property::Position, std::make_shared<Track>(std::move(times), values, interpolation)};
    }

    /// Under a stretched root: two nameless twins that move apart, two of one name, instances, a morph, a skin and its
    /// joint, a camera and a socket.
    static Model tangle() {
        const std::shared_ptr<Mesh> cube = shapes::cube();
        Primitive morphed = cube->primitives()[0];
        morphed.morphTargets.resize(1);
        morphed.morphTargets[0].positions.assign(morphed.positions.size(), {0, 0, 1});
        Primitive skinned = cube->primitives()[0];
        skinned.influences.resize(1);
        skinned.influences[0].joints.assign(skinned.positions.size(), glm::u16vec4(0));
        skinned.influences[0].weights.assign(skinned.positions.size(), {1, 0, 0, 0});

        Model model;
        model.nodes.resize(11);
        model.nodes[0].transform.scale = {2, 1, 1};
        for (NodeIndex node = 1; node < model.nodes.size(); ++node) {
            model.nodes[0].children.push_back(node);
            model.nodes[node].transform.rotation = glm::angleAxis(0.7, glm::dvec3(0, 0, 1));
            model.nodes[node].mesh = node <= 5 ? cube : nullptr;
        }
        model.nodes[3].name = model.nodes[4].name = "twin";
        model.nodes[4].transform.position.x = 2;
        model.nodes[5].instances = {{.position = {0, 3, 0}}, {.position = {0, 5, 0}}};
        model.nodes[6].mesh = makeMesh(morphed);
        model.nodes[6].morphWeights = {0};
        model.nodes[7].mesh = makeMesh(skinned);
        model.nodes[7].skin = 0;
        model.skins.push_back({"", {8}, {glm::mat4(1)}});
        model.nodes[9].camera = Lens{};
        model.nodes[10].name = "socket";
        model.clips.push_back(
            {"move",
             {slide(1, {0, 1}, {0, 1}),
              slide(2, {0, 0.5, 1}, {0, -1, 0}, Interpolation::Step),
              slide(8, {0, 1}, {0, 2}),
              {6, Property::MorphWeights, std::make_shared<Track>(std::vector<float>{0, 1}, std::vector<float>{0, 1})},
              {0, Property::Scale,
               std::make_shared<Track>(std::vector<float>{0, 1}, std::vector<float>{2, 1, 1, 1, 3, 1})}}});
        return model;
    }

    [[nodiscard]] Json diffOf(const Model& first, const Model& second) const {
        gltf::save(first, folder / "a.glb");
        gltf::save(second, folder / "b.glb");
        const Outcome outcome = run("diff a.glb b.glb --json");
        Json found = Json::parse(outcome.out);
        EXPECT_EQ(outcome.status, found["same"] == true ? 0 : 1);
        return found;
    }

    /// The one move that `edit` causes.
    [[nodiscard]] Json moveAfter(const std::function<void(Model&)>& edit) const {
        Model edited = tangle();
        edit(edited);
        const Json found = diffOf(tangle(), edited);
        EXPECT_EQ(found["moved"].size(), 1) << found;
        EXPECT_EQ(found["went"].size() + found["appeared"].size(), 0) << found;
        return found["moved"].at(0);
    }
};

TEST_F(Diff, AFileIsTheSameAsItsCollapseAndInAnotherOrder) {
    Model shuffled = tangle();
    std::ranges::reverse(shuffled.nodes[0].children);
    std::ranges::reverse(shuffled.nodes[5].instances);
    shuffled.nodes[10].name = "";
    shuffled.nodes[4].name = "renamed";
    EXPECT_EQ(diffOf(tangle(), shuffled)["same"], true);
    for (const std::string mode : {"bake", "keep"}) {
        ASSERT_EQ(run("collapse b.glb flat.glb --animation " + mode).status, 0);
        for (const char* files : {"a.glb flat.glb", "flat.glb a.glb"}) {
            EXPECT_THAT(run(std::string("diff ") + files).out, testing::StartsWith("no differences")) << mode;
        }
    }
    EXPECT_EQ(run("diff a.glb a.glb --tolerance 0").status, 0);
}

TEST_F(Diff, FindsTheOneThingThatMovedAtRest) {
    for (const NodeIndex node : {1U, 4U, 5U, 9U, 10U}) {
        const Json move = moveAfter([&](Model& model) { model.nodes[node].transform.position.z += 0.25; });
        EXPECT_EQ(move["index"], node);
        EXPECT_NEAR(move["metres"], 0.25, 1e-9);
        EXPECT_TRUE(move["clip"].is_null());
    }
    const Json vertex = moveAfter([](Model& model) {
        Primitive bent = model.nodes[2].mesh->primitives()[0];
        bent.positions[7].z += 1;
        model.nodes[2].mesh = makeMesh(bent);
    });
    EXPECT_EQ(vertex["index"], 2);
    EXPECT_NEAR(vertex["metres"], 1, 1e-9);
    // A quarter turn leaves a cube's outline as it was.
    EXPECT_EQ(moveAfter([](Model& model) {
                  model.nodes[3].transform.rotation = glm::angleAxis(0.7 + glm::half_pi<double>(), glm::dvec3(0, 0, 1));
              })["index"],
              3);
}

TEST_F(Diff, FindsWhatDiffersOnlyForAMomentOfAClip) {
    const Json joint = moveAfter([](Model& model) {
        model.clips[0].channels[2] = slide(8, {0, 0.4999F, 0.5, 0.5001F, 1}, {0, 0.9998F, 1.25, 1.0002F, 2});
    });
    EXPECT_EQ(joint["index"], 7);
    EXPECT_EQ(joint["time"], 0.5);
    EXPECT_NEAR(joint["metres"], 2 * 0.25, 1e-6);
    // The same keys, with tangents whose effects cancel half way.
    EXPECT_EQ(moveAfter([](Model& model) {
                  model.clips[0].channels[0] = slide(1, {0, 1}, {0, 0, 3, 3, 1, 0}, Interpolation::Cubic);
              })["index"],
              1);
    EXPECT_EQ(moveAfter([](Model& model) {
                  model.clips[0].channels[3].track =
                      std::make_shared<Track>(std::vector<float>{0, 0.5, 1}, std::vector<float>{0, 0.6F, 1});
              })["index"],
              6);
}

TEST_F(Diff, ListsWhatAppearedOrWent) {
    Model edited = tangle();
    edited.nodes[3].mesh = nullptr;
    edited.nodes[6].visible = false;
    edited.nodes[10].mesh = shapes::cone();
    edited.clips[0].name = "other";
    const Json found = diffOf(tangle(), edited);
    EXPECT_EQ(found["moved"], Json::array());
    EXPECT_EQ(
        found["went"],
        Json::parse(
            R"([{"kind": "node", "name": "twin", "index": 3, "count": 1}, {"kind": "node", "name": "", "index": 6, "count": 1},
                                             {"kind": "clip", "name": "move", "index": 0}])"));
    EXPECT_EQ(found["appeared"][0]["name"], "socket");
}

TEST_F(Diff, VerticesMayBeReorderedWeldedOrBaked) {
    write("a.obj", "o a\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\nf 1 3 4\n");
    Model model;
    model.nodes.resize(1);
    model.nodes[0].mesh = makeMesh({.positions = {{2, 2, 5}, {0, 2, 5}, {0, 0, 5}, {2, 0, 5}, {2, 2, 5}, {0, 0, 5}}});
    model.nodes[0].transform = {.position = {0, 0, -2.5}, .scale = glm::dvec3(0.5)};
    gltf::save(model, folder / "b.glb");
    EXPECT_EQ(run("diff a.obj b.glb").status, 0);
    model.nodes[0].transform.scale.x = 0.502;
    gltf::save(model, folder / "b.glb");
    EXPECT_EQ(run("diff a.obj b.glb").status, 1);
    EXPECT_EQ(run("diff a.obj b.glb --tolerance 0.003").status, 0);
}

TEST_F(Diff, LooseTrianglesMayBeReorderedAndRoundedAtOnce) {
    const auto modelOf = [](std::vector<glm::vec3> positions) {
        Model model;
        model.nodes.resize(1);
        model.nodes[0].mesh = makeMesh({.positions = std::move(positions)});
        return model;
    };
    const std::vector<glm::vec3> square{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 0}};
    std::vector<glm::vec3> reordered = square;
    std::ranges::rotate(reordered, reordered.begin() + 3);
    reordered[1].z = 1e-5F;
    EXPECT_EQ(diffOf(modelOf(square), modelOf(reordered))["same"], true);
    reordered[1].z = 1.0F / 64;
    EXPECT_EQ(diffOf(modelOf(square), modelOf(reordered))["moved"].at(0)["metres"], 1.0 / 64);
    // A corner that goes to another's place has moved, although both places still have a vertex.
    std::vector<glm::vec3> snapped = square;
    snapped[0] = square[4];
    EXPECT_EQ(diffOf(modelOf(square), modelOf(snapped))["moved"].at(0)["metres"], 1);
}

TEST_F(Diff, ManyNamelessCopiesAreMatchedByPlace) {
    Model nodes;
    Model instanced;
    instanced.nodes.resize(1);
    instanced.nodes[0].mesh = shapes::cube();
    for (int i = 0; i < 1000; ++i) {
        const glm::vec3 position(i % 10, i / 10 % 10, i / 100);
        instanced.nodes[0].instances.push_back({.position = position});
        nodes.nodes.push_back({.transform = {.position = position}, .mesh = instanced.nodes[0].mesh});
    }
    std::ranges::shuffle(instanced.nodes[0].instances, std::mt19937(1));
    nodes.nodes[77].transform.position.x += 0.875;
    const Json found = diffOf(nodes, instanced);
    ASSERT_EQ(found["moved"].size(), 1);
    EXPECT_EQ(found["moved"][0]["index"], 77);
    EXPECT_EQ(found["moved"][0]["metres"], 0.875);
}

} // namespace
} // namespace twofold::test
