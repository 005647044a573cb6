// Most changes to a file's bytes only break its syntax. This changes its values, and so reaches what lies behind.

#include "io/gltf/container.hpp"

#include <nlohmann/json.hpp>

#include <array>
#include <cstring>
#include <random>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t maxSize);

namespace twofold::fuzz {
namespace {

using Json = nlohmann::json;

/// A file taken apart. Its JSON is no object if it could not be read.
struct Parts {
    explicit Parts(std::string_view file) {
        try {
            const gltf::Chunks chunks = gltf::splitChunks(std::as_bytes(std::span(file)));
            const auto isShallow = [](int depth, Json::parse_event_t, const Json&) { return depth < 32; };
            json = Json::parse(asText(chunks.json), isShallow, false);
            binary = asText(chunks.binary.value_or(ByteView()));
        } catch (const Error&) {
            json = nullptr;
        }
    }

    /// Returns the size of the GLB, or 0 if it does not fit.
    std::size_t writeTo(std::span<char> out) const {
        const auto word = [](std::size_t number) { return std::string(reinterpret_cast<const char*>(&number), 4); };
        const std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
        const std::string file = word(gltf::glbMagic) + word(2) + word(0) + word(text.size()) + word(gltf::jsonChunk) +
                                 text + word(binary.size()) + word(gltf::binaryChunk) + binary;
        return file.size() <= out.size() ? file.copy(out.data(), file.size()) : 0;
    }

    Json json;
    std::string binary;
};

class Mutator {
public:
    explicit Mutator(unsigned seed) : random_(seed) {}

    std::size_t below(std::size_t count) { return random_() % count; }

    void mutate(Parts& file) {
        if (file.binary.size() >= sizeof(float) && below(4) == 0) {
            mutateBinary(file.binary);
            return;
        }
        Json& value = anyValueIn(file.json);
        if (below(12) == 0) {
            value = Json(anyValueIn(file.json));
        } else if (value.is_number()) {
            value = numberNear(value.get<double>());
        } else if (value.is_string()) {
            mutateText(value.get_ref<std::string&>());
        } else if (value.is_boolean()) {
            value = !value.get<bool>();
        } else if (value.is_structured() && !value.empty()) {
            mutateContainer(value);
        }
    }

    /// Gives `file` what `donor` has at some place, going as deep as the two are alike.
    void graft(Json& file, const Json& donor) {
        Json* to = &file;
        const Json* from = &donor;
        while (from->is_structured() && !from->empty() && to->type() == from->type() &&
               (to == &file || below(5) != 0)) {
            const auto child = std::next(from->begin(), static_cast<std::ptrdiff_t>(below(from->size())));
            to = from->is_object() ? &(*to)[child.key()] : &(*to)[below(to->size() + 1)];
            from = &*child;
        }
        *to = *from;
    }

private:
    Json& anyValueIn(Json& root) {
        std::vector<Json*> values{&root};
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (values[i]->is_structured()) {
                for (Json& child : *values[i]) {
                    values.push_back(&child);
                }
            }
        }
        return *values[below(values.size())];
    }

    double numberNear(double number) {
        constexpr std::array edges{0.0,  1.0, -1.0,  0.5,  255.0, 65535.0, 65536.0, 0x1p31, 0x1p32, 0x1p48,
                                   1e-7, 1e7, 1e-20, 1e20, 1e-44, 3.4e38,  -3.4e38, 1e-300, 1e300};
        const std::array choices{edges[below(edges.size())],
                                 static_cast<double>(below(8)),
                                 number + 1,
                                 number - 1,
                                 number * 2,
                                 -number,
                                 number * 1.0003};
        return choices[below(choices.size())];
    }

    void mutateText(std::string& text) {
        constexpr std::array words{"SCALAR",      "VEC2",     "VEC3",  "VEC4",    "MAT2",
                                   "MAT3",        "MAT4",     "STEP",  "LINEAR",  "CUBICSPLINE",
                                   "translation", "rotation", "scale", "weights", "pointer"};
        if (below(2) == 0) {
            text = words[below(words.size())];
            return;
        }
        const std::size_t size = text.size();
        text.resize(size + 32);
        text.resize(LLVMFuzzerMutate(text.data(), size, text.size()));
    }

    void mutateContainer(Json& container) {
        const auto child = std::next(container.begin(), static_cast<std::ptrdiff_t>(below(container.size())));
        if (below(2) == 0) {
            container.erase(child);
        } else if (container.is_array()) {
            container.push_back(Json(*child));
        } else {
            std::string key = child.key();
            mutateText(key);
            container[key] = Json(*child);
        }
    }

    void mutateBinary(std::string& bytes) {
        if (below(2) == 0) {
            LLVMFuzzerMutate(bytes.data(), bytes.size(), bytes.size());
            return;
        }
        char* place = &bytes[below(bytes.size() / sizeof(float)) * sizeof(float)];
        float number = 0;
        std::memcpy(&number, place, sizeof number);
        number = static_cast<float>(numberNear(number));
        std::memcpy(place, &number, sizeof number);
    }

    std::mt19937 random_;
};

} // namespace
} // namespace twofold::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t maxSize, unsigned seed) {
    twofold::fuzz::Mutator mutator(seed);
    twofold::fuzz::Parts file({data, size});
    if (file.json.is_object() && mutator.below(8) != 0) {
        mutator.mutate(file);
        if (const std::size_t written = file.writeTo({data, maxSize})) {
            return written;
        }
    }
    return LLVMFuzzerMutate(data, size, maxSize);
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" std::size_t LLVMFuzzerCustomCrossOver(const char* data, std::size_t size, const char* donor,
                                                 std::size_t donorSize, char* out, std::size_t maxSize, unsigned seed) {
    twofold::fuzz::Parts file({data, size});
    twofold::fuzz::Mutator(seed).graft(file.json, twofold::fuzz::Parts({donor, donorSize}).json);
    return file.writeTo({out, maxSize});
}
