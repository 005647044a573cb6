// The lights that have no shadow map, and which of them reach each cluster of the view.

#include <twofold/camera.glsl>
#include <data_texture.glsl>
#include <lighting/punctual.glsl>

// Three texels for each light; then two numbers for each cluster, the start and the length of its list; and then the
// lists, with four lights to a texel.
uniform sampler2D tfLightData;

// The start and the length of the list for the cluster that holds `point`.
ivec2 tfClusterAt(vec3 point) {
    vec3 inView = mat3(camera.worldToCamera) * (point - camera.position) * vec3(1, 1, -1);
    float depth = max(inView.z, 1e-30);
    vec3 warped = camera.orthographic ? inView : vec3(inView.xy / depth, log2(depth));
    ivec3 counts = lighting.clusterCounts;
    ivec3 cell = ivec3(clamp(warped * lighting.clusterScale + lighting.clusterOffset, vec3(0), vec3(counts - 1)));
    int cluster = (cell.z * counts.y + cell.y) * counts.x + cell.x;
    vec4 pair = tfFetch(tfLightData, lighting.firstCluster + (cluster >> 1));
    return ivec2((cluster & 1) == 0 ? pair.xy : pair.zw);
}

// The `i`th of the lights that reach a cluster. Those that reach everywhere come before its list.
TfLight tfClusterLight(ivec2 list, int i) {
    int entry = list.x + i - lighting.globalLights;
    vec4 four = tfFetch(tfLightData, max(entry, 0) >> 2);
    vec2 two = (entry & 2) == 0 ? four.xy : four.zw;
    int first = 3 * (i < lighting.globalLights ? i : int((entry & 1) == 0 ? two.x : two.y));
    return TfLight(tfFetch(tfLightData, first), tfFetch(tfLightData, first + 1), tfFetch(tfLightData, first + 2));
}
