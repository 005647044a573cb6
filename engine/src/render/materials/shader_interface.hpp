#pragma once

#include <twofold/gl/program.hpp>

#include <array>
#include <cstdint>

// The C++ side of what the files in shaders/twofold/ declare.
namespace twofold::detail {

/// Vertex attributes, as in attributes.glsl.
namespace location {
constexpr unsigned position = 0;
constexpr unsigned normal = 1;
constexpr unsigned tangent = 2;
constexpr unsigned color = 3;
constexpr unsigned firstJoints = 4;
constexpr unsigned firstWeights = 6;
constexpr unsigned firstTexCoord = 8;
} // namespace location

constexpr std::uint32_t mostTexCoordSets = 8;
constexpr std::size_t mostInfluenceSets = 2;

/// Uniform blocks.
namespace binding {
constexpr unsigned camera = 0;
constexpr unsigned instances = 1;
constexpr unsigned lighting = 2;
constexpr unsigned effects = 3;
} // namespace binding

/// Texture units. Each program gives out those below `firstShared`: to its maps, then to its shader's own textures.
namespace unit {
constexpr std::size_t firstShared = 10;
constexpr int environment = 10;
constexpr int reflectance = 11;
constexpr int shadows = 12;
constexpr int backdrop = 13;
constexpr int poses = 14;
constexpr int morphOffsets = 15;
constexpr int lights = 16;
constexpr int occlusion = 17;
} // namespace unit

/// The std140 block of camera.glsl.
struct CameraBlock {
    glm::mat4 worldToClip;
    glm::mat4 worldToCamera;
    glm::vec3 position;
    std::uint32_t orthographic;
    alignas(16) float exposure;
    std::uint32_t toneMapUnlit;
};
static_assert(sizeof(CameraBlock) == 160);

/// Points a program's blocks and samplers at the bindings and units above.
void connectToRenderer(gl::Program& program);

/// What a shader that includes data_texture.glsl must be compiled with.
[[nodiscard]] std::string dataWidthDefine();

/// Links two built-in shaders, and connects them.
[[nodiscard]] gl::Program builtInProgram(std::string_view vertex, std::string_view fragment,
                                         std::span<const std::string> defines = {});

} // namespace twofold::detail
