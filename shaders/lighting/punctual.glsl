// How much of a directional, point or spot light arrives at a point.

#include <twofold/vectors.glsl>
#include <lighting/block.glsl>

uniform sampler2DShadow shadowAtlas;

// The illuminance on a surface that faces the light, as in KHR_lights_punctual.
vec3 illuminanceAt(TfLight light, vec3 point, out vec3 toLight) {
    bool directional = light.color.a > 0.0;
    vec3 offset = light.place.xyz - point;
    toLight = directional ? light.place.xyz : unitOrZero(offset);
    float squared = max(dot(offset, offset), 1e-12);
    float reached = squared * light.place.w * light.place.w;
    float fading = directional ? 1.0 : max(1.0 - reached * reached, 0.0) / squared;
    float cone = clamp(dot(light.cone, vec4(-toLight, 1)), 0.0, 1.0);
    return light.color.rgb * fading * cone * cone;
}

// From 0 in shadow to 1 in the light, by the finest of the light's maps that holds the point.
float shadowAt(PunctualLight light, vec3 point, vec3 normal, vec3 toLight) {
    const float filterRadius = 2.5;
    // Lifted until no tap of the filter is under the surface itself.
    vec3 lift = normal * (0.5 + filterRadius * length(cross(normal, toLight)));
    int first = light.firstShadowMap;
    int count = light.shadowMapCount;
    if (count == 6) {
        vec3 size = abs(toLight);
        int axis = size.x >= max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
        first += 2 * axis + (toLight[axis] > 0.0 ? 1 : 0);
        count = 1;
    }
    for (int i = 0; i < count; ++i) {
        ShadowMap map = lighting.shadowMaps[first + i];
        float texelWidth = map.texelWidth * (map.worldToClip * vec4(point, 1)).w;
        vec4 clip = map.worldToClip * vec4(point + lift * texelWidth, 1);
        vec2 room = vec2(1.0 - 2.0 * filterRadius / map.size);
        if (all(lessThan(abs(clip.xyz), vec3(room, 1) * clip.w))) {
            vec3 inMap = clip.xyz / clip.w * 0.5 + 0.5;
            vec2 texel = 1.0 / vec2(textureSize(shadowAtlas, 0));
            vec2 center = (map.origin + inMap.xy * map.size) * texel;
            float sum = 0.0;
            for (int tap = 0; tap < 9; ++tap) {
                sum += textureLod(shadowAtlas, vec3(center + vec2(tap % 3 - 1, tap / 3 - 1) * texel, inMap.z), 0.0);
            }
            return sum / 9.0;
        }
    }
    return 1.0;
}
