#include "base/parallel.hpp"
#include "io/gltf/limits.hpp"
#include "io/gltf/read/reader.hpp"

#include <twofold/io/image_file.hpp>
#include <twofold/scene/mesh.hpp>
#include <twofold/scene/texture.hpp>

#include <fmt/format.h>

#include <set>

namespace twofold::gltf {
namespace {

struct ImageJob {
    std::size_t index = 0;
    Bytes encoded{};
    std::shared_ptr<Texture> texture{};
    std::string failure{};
};

std::set<const Material*> usedMaterials(const Originals& originals, const Model& model) {
    std::set<const Material*> used;
    for (const auto& mesh : originals.meshes) {
        for (const Primitive& primitive : mesh->primitives()) {
            used.insert(primitive.material.get());
        }
    }
    for (const MaterialVariant& variant : model.variants) {
        for (const MaterialVariant::Change& change : variant.changes) {
            used.insert(change.material.get());
        }
    }
    return used;
}

void warnOfImage(Reader& reader, std::size_t index, std::string_view cause) {
    reader.warnings.add(fmt::format("images[{}]: {}; the model is drawn without it", index, cause));
}

/// Reads the images' bytes and headers, leaving out those that fail.
std::vector<ImageJob> prepareImages(Reader& reader, const std::set<std::size_t>& indices) {
    std::vector<ImageJob> jobs;
    std::uint64_t pixelBytes = 0;
    for (const std::size_t index : indices) {
        ImageJob job{index};
        try {
            job.encoded = reader.document.readImage(index);
        } catch (const Error& error) {
            reader.warnings.add(fmt::format("{}; the model is drawn without it", error.what()));
            continue;
        }
        try {
            const glm::ivec2 size = encodedImageSize(job.encoded);
            pixelBytes += std::uint64_t{4} * static_cast<std::uint64_t>(size.x) * static_cast<std::uint64_t>(size.y);
        } catch (const Error& error) {
            warnOfImage(reader, index, error.what());
            continue;
        }
        const Value image = reader.root["images"].at(index);
        reader.accessors.claim(job.encoded.size(), 1, image);
        if (const std::uint64_t limit = maxPixelBytes(reader.document.totalBytes); pixelBytes > limit) {
            image.fail(fmt::format("takes the decoded images past {} bytes, the limit for a file of this size",
                                   grouped(limit)));
        }
        jobs.push_back(std::move(job));
    }
    return jobs;
}

void decode(ImageJob& job) {
    try {
        job.texture = std::make_shared<Texture>(decodeImage(job.encoded));
    } catch (const Error& error) {
        job.failure = error.what();
    }
    job.encoded = Bytes();
}

} // namespace

void readImages(Reader& reader, const Model& model, std::vector<WantedImage> wanted, const Progress& progress) {
    Originals& originals = reader.originals;
    const std::set<const Material*> used = usedMaterials(originals, model);
    std::erase_if(wanted, [&](const WantedImage& each) {
        return !used.contains(originals.materials[each.material].shared.get());
    });
    std::set<std::size_t> indices;
    for (const WantedImage& each : wanted) {
        indices.insert(each.image);
    }

    std::vector<ImageJob> jobs = prepareImages(reader, indices);
    forEachInParallel(jobs.size(), [&](std::size_t i) { decode(jobs[i]); }, progress);
    const Value images = reader.root["images"];
    originals.images.resize(images.size());
    for (const ImageJob& job : jobs) {
        originals.images[job.index] = job.texture;
        if (!job.texture) {
            warnOfImage(reader, job.index, job.failure);
        }
    }
    for (const WantedImage& each : wanted) {
        each.slot->texture = originals.images[each.image];
    }
}

} // namespace twofold::gltf
