#ifndef TF_DATA_WIDTH_BITS
#define TF_DATA_WIDTH_BITS 13
#endif

// Reads element `index` of a `gl::DataTexture`.
vec4 tfFetch(sampler2D data, int index) {
    return texelFetch(data, ivec2(index & ((1 << TF_DATA_WIDTH_BITS) - 1), index >> TF_DATA_WIDTH_BITS), 0);
}
