// Six vertices make a particle's square, which faces the camera. Instancing so small a mesh would be slower.

#include <data_texture.glsl>
#include <twofold/camera.glsl>

// Two texels each: its position and size, and its colour.
uniform sampler2D particles;
uniform int firstParticle;

flat out vec4 particleColor;
out vec2 corner;

void main() {
    const vec2 corners[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
    int texel = 2 * (firstParticle + gl_VertexID / 6);
    vec4 particle = tfFetch(particles, texel);
    particleColor = tfFetch(particles, texel + 1);
    corner = corners[gl_VertexID % 6];
    vec3 offset = vec3(corner * particle.w / 2.0, 0) * mat3(camera.worldToCamera);
    gl_Position = camera.worldToClip * vec4(particle.xyz + offset, 1);
}
