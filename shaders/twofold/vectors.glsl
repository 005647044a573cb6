// Vector arithmetic that holds at any scale.

float largestComponent(vec3 v) {
    return max(max(abs(v.x), abs(v.y)), abs(v.z));
}

// `normalize` for a vector whose squared length may underflow or overflow. Zero gives `fallback`.
vec3 unitOr(vec3 v, vec3 fallback) {
    float size = largestComponent(v);
    return size > 1e-37 ? normalize(v / size) : fallback;
}

vec3 unitOrZero(vec3 v) {
    return unitOr(v, vec3(0));
}
