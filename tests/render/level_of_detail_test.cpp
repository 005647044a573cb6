#include "render/picture_test.hpp"

#include <cmath>

namespace twofold::test {
namespace {

class LevelsOfDetail : public PictureTest {
protected:
    static constexpr int width = 200;

    LevelsOfDetail() { camera = Camera({0, 0, 0}, {0, 0, -1}, {0, 1, 0}); }

    Image drawWith(float pixelError) {
        renderer.settings().lodPixelError = pixelError;
        return renderer.renderToImage(scene, camera, {width, width});
    }

    std::size_t trianglesWith(float pixelError) {
        drawWith(pixelError);
        return renderer.statistics().triangles;
    }

    /// How many pixels of `a` have no pixel of their colour within `reach` in `b`.
    static int strays(const Image& a, const Image& b, int reach) {
        int count = 0;
        for (int i = 0; i < width * width; ++i) {
            const glm::ivec2 place(i % width, i / width);
            bool found = false;
            for (int k = 0, span = 2 * reach + 1; k < span * span && !found; ++k) {
                const glm::ivec2 other = glm::clamp(place + glm::ivec2(k % span, k / span) - reach, 0, width - 1);
                found = a.at(place.x, place.y) == b.at(other.x, other.y);
            }
            count += found ? 0 : 1;
        }
        return count;
    }

    static std::shared_ptr<Mesh> bumpyBall() {
        Primitive ball = shapes::sphere(0.5F, 96)->primitives().front();
        for (glm::vec3& position : ball.positions) {
            position *= 1 + 0.1F * std::sin(20 * position.x) * std::sin(17 * position.y);
        }
        return makeMesh(ball);
    }
};

TEST_F(LevelsOfDetail, OutlinesMoveNoMoreThanTheStatedError) {
    const Node stretched = scene.add({.scale = {2.5F, 1, 1}});
    const Node node = scene.add({.parent = stretched, .rotation = glm::quat(glm::vec3(1, 0.4F, 0.7F))});
    for (const auto& mesh : {shapes::sphere(0.5F, 96), shapes::torus(0.5F, 0.15F, 96), bumpyBall()}) {
        node.setMesh(mesh);
        for (const float distance : {3.0F, 6.0F, 15.0F}) {
            stretched.setPosition({0, 0, -distance});
            const Image full = drawWith(0);
            const std::size_t all = renderer.statistics().triangles;
            for (const int error : {1, 3}) {
                const Image simple = drawWith(static_cast<float>(error));
                EXPECT_EQ(strays(full, simple, error) + strays(simple, full, error), 0) << distance << ' ' << error;
            }
            EXPECT_LT(renderer.statistics().triangles, distance > 10 ? all / 4 : all);
        }
    }
}

TEST_F(LevelsOfDetail, EachInstanceHasItsOwnLevelAndAllAreFullByDefault) {
    const auto ball = shapes::sphere(0.5F, 96);
    const Node nearby = scene.add({.mesh = ball, .position = {0, 0, -0.7F}});
    draw();
    const std::size_t one = renderer.statistics().triangles;
    EXPECT_EQ(trianglesWith(0.05F), one);
    scene.add({.mesh = ball, .position = {0, 0, -500}});
    EXPECT_EQ(trianglesWith(0), 2 * one);
    const std::size_t both = trianglesWith(0.05F);
    nearby.setVisible(false);
    EXPECT_EQ(trianglesWith(0.05F), both - one);
    EXPECT_LT(both - one, one / 4);
}

TEST_F(LevelsOfDetail, FollowAnEditOfTheMesh) {
    const auto mesh = shapes::sphere(0.5F, 96);
    scene.add({.mesh = mesh, .position = {0, 0, -10}});
    const std::ptrdiff_t before = covered(drawWith(1));
    mesh->setPrimitives({shapes::sphere(1, 96)->primitives().front()});
    EXPECT_GT(covered(drawWith(1)), 3 * before);
}

} // namespace
} // namespace twofold::test
