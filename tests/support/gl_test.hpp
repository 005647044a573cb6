#pragma once

#include <twofold/app/headless_context.hpp>
#include <twofold/gl/context.hpp>
#include <twofold/gl/features.hpp>
#include <twofold/math/error.hpp>
#include <twofold/scene/image.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>

namespace twofold::test {

/// A real context, held to OpenGL 3.3 core or OpenGL ES 3.0 where the driver is Mesa. A test that leaves an OpenGL
/// error fails.
class GlTest : public testing::Test {
protected:
    void TearDown() override {
        EXPECT_NO_THROW(gl::checkErrors("running the test"));
        if (const char* es = std::getenv("TWOFOLD_GLES"); es != nullptr && std::string_view(es) == "1") {
            EXPECT_THAT(gl::driverDescription(), testing::HasSubstr("OpenGL ES 3."));
        }
    }

private:
    static HeadlessContext baselineContext() {
        setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 1);
        setenv("MESA_GLSL_VERSION_OVERRIDE", "330", 1);
        setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 1);
        return {};
    }

    HeadlessContext context_ = baselineContext();
};

/// Whether no channel differs by more than `tolerance`, which leaves room for a driver's rounding.
inline testing::AssertionResult isNear(const glm::u8vec4& actual, const glm::vec4& expected, float tolerance = 1.5F) {
    if (glm::all(glm::lessThanEqual(glm::abs(glm::vec4(actual) - expected), glm::vec4(tolerance)))) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "got (" << +actual.r << ", " << +actual.g << ", " << +actual.b << ", "
                                       << +actual.a << "), expected (" << expected.r << ", " << expected.g << ", "
                                       << expected.b << ", " << expected.a << ")";
}

/// Matches a callable that throws Error with `text` in its message.
inline auto failsWith(const std::string& text) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
}

} // namespace twofold::test
