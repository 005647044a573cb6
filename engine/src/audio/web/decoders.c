// miniaudio's decoders with stb_vorbis, and none of its mixer. Its names stay private, so a program may have its own copy.

#define MA_API static __attribute__((unused))
#define MA_NO_DEVICE_IO
#define MA_NO_ENCODING
#define MA_NO_ENGINE
#define MA_NO_GENERATION
#define MA_NO_NODE_GRAPH
#define MA_NO_RESOURCE_MANAGER
#define MA_NO_THREADING
#define MINIAUDIO_IMPLEMENTATION

// miniaudio must see stb_vorbis's declarations, but not the macros of its code.
#define STB_VORBIS_HEADER_ONLY
#include <extras/stb_vorbis.c>
#include <miniaudio.h>
#undef STB_VORBIS_HEADER_ONLY
#include <extras/stb_vorbis.c>

/// Returns null if no decoder can read the file.
void* twofoldOpenDecoder(const char* path, int* sampleRate, size_t* channels) {
    const ma_decoder_config config = ma_decoder_config_init(ma_format_f32, 0, 0);
    ma_decoder* decoder = malloc(sizeof *decoder);
    if (decoder == NULL || ma_decoder_init_file(path, &config, decoder) != MA_SUCCESS) {
        free(decoder);
        return NULL;
    }
    *sampleRate = (int)decoder->outputSampleRate;
    *channels = decoder->outputChannels;
    return decoder;
}

size_t twofoldReadDecoder(void* decoder, float* samples, size_t frames) {
    ma_uint64 count = 0;
    ma_decoder_read_pcm_frames(decoder, samples, frames, &count);
    return (size_t)count;
}

void twofoldRewindDecoder(void* decoder) {
    ma_decoder_seek_to_pcm_frame(decoder, 0);
}

void twofoldCloseDecoder(void* decoder) {
    ma_decoder_uninit(decoder);
    free(decoder);
}
