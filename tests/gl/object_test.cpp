#include "support/gl_test.hpp"

#include <twofold/gl/framebuffer.hpp>

#include <glad/gl.h>

namespace twofold::test {
namespace {

using Objects = GlTest;

TEST_F(Objects, TheContextIsForwardCompatibleCore) {
    if (gl::features().es) {
        GTEST_SKIP() << "OpenGL ES has no profiles";
    }
    GLint profile = 0;
    glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    EXPECT_EQ(profile, GL_CONTEXT_CORE_PROFILE_BIT);
    GLint flags = 0;
    glGetIntegerv(GL_CONTEXT_FLAGS, &flags);
    EXPECT_NE(flags & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT, 0);
    if (gl::driverDescription().find("Mesa") != std::string::npos) {
        EXPECT_THAT(gl::driverDescription(), testing::HasSubstr("OpenGL 3.3"));
    }
}

TEST_F(Objects, AnInnerContextHandsBackToTheOuterOne) {
    const gl::Texture texture(gl::TextureFormat::Rgba8, {1, 1});
    {
        const HeadlessContext inner;
        EXPECT_FALSE(glIsTexture(texture.name()));
    }
    EXPECT_TRUE(glIsTexture(texture.name()));
}

TEST_F(Objects, MovingHandsOverTheNameAndTheLastOwnerDeletesIt) {
    unsigned kept = 0;
    {
        gl::Texture target(gl::TextureFormat::Rgba8, {1, 1});
        const unsigned replaced = target.name();
        {
            gl::Texture source(gl::TextureFormat::Rgba8, {2, 2});
            kept = source.name();
            target = std::move(source);
        }
        EXPECT_FALSE(glIsTexture(replaced));
        EXPECT_TRUE(glIsTexture(kept));
        EXPECT_EQ(target.name(), kept);
    }
    EXPECT_FALSE(glIsTexture(kept));
}

TEST_F(Objects, ImpossibleSizesAreRefusedWithTheLimit) {
    const gl::Limits limits = gl::queryLimits();
    EXPECT_THAT([&] { gl::Texture(gl::TextureFormat::Rgba8, {limits.textureSize + 1, 1}); },
                failsWith("from 1 to " + std::to_string(limits.textureSize)));
    EXPECT_THAT([] { gl::Framebuffer({.size = {0, 4}}); }, failsWith("0x4"));
    EXPECT_THAT([] { gl::Texture(gl::TextureFormat::Rgba8, {2, 2}).setPixels({}); }, failsWith("cannot take 0"));
}

TEST_F(Objects, AnErrorIsReportedOnceWithWhatWasBeingDone) {
    glEnable(GL_TRIANGLES);
    EXPECT_THAT([] { gl::checkErrors("testing"); }, failsWith("GL_INVALID_ENUM while testing"));
}

} // namespace
} // namespace twofold::test
