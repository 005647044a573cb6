// Whatever loads also collapses, saves and loads again, with each named node where it was.

#include "fuzzing.hpp"

#include <twofold/io/gltf.hpp>
#include <twofold/scene/collapse.hpp>
#include <twofold/scene/drift.hpp>

#include <fmt/format.h>

#include <map>
#include <optional>

namespace twofold::fuzz {
namespace {

gltf::LoadOptions converting() {
    return {.decodeImages = false, .carryUnknownExtensions = true};
}

double normOf(const glm::dmat4& matrix) {
    return std::hypot(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2]));
}

/// For each node, the scale of the rounding in its world matrix: the same product, taken of magnitudes.
struct Magnitude {
    double linear = 1;
    double position = 0;
};

std::vector<Magnitude> magnitudesOf(const Model& model, std::optional<Moment> moment) {
    const std::vector<DTransform> transforms = model.transforms(moment);
    std::vector<Magnitude> magnitudes(model.nodes.size());
    for (const NodeIndex node : model.depthFirst(model.allRoots())) {
        const glm::dmat4 local = model.localMatrix(transforms[node]);
        Magnitude& own = magnitudes[node];
        own.position += own.linear * glm::length(glm::dvec3(local[3]));
        own.linear *= normOf(local);
        for (const NodeIndex child : model.nodes[node].children) {
            magnitudes[child] = own;
        }
    }
    return magnitudes;
}

void requireSamePlaces(const Model& before, const Model& after, std::optional<Moment> moment) {
    std::multimap<std::string_view, glm::dmat4> now;
    const std::vector<glm::dmat4> worlds = after.worldMatrices(moment);
    for (std::size_t node = 0; node < worlds.size(); ++node) {
        now.emplace(after.nodes[node].name, worlds[node]);
    }
    const std::vector<glm::dmat4> was = before.worldMatrices(moment);
    const std::vector<Magnitude> magnitudes = magnitudesOf(before, moment);
    for (std::size_t node = 0; node < was.size(); ++node) {
        const Magnitude& size = magnitudes[node];
        const auto isNear = [&](const auto& entry) {
            constexpr double share = 1e-5;      // a few times the shear that counts as none
            constexpr double underflow = 1e-30; // and what floats are about to lose
            const glm::dmat4 error = entry.second - was[node];
            return normOf(error) <= share * size.linear + underflow &&
                   glm::length(error[3]) <= share * size.position + underflow;
        };
        const auto [first, last] = now.equal_range(before.nodes[node].name);
        require(before.nodes[node].name.empty() || size.linear + size.position > 1e100 ||
                    std::any_of(first, last, isNear),
                fmt::format("nodes[{}] moved {}", node, moment ? "in a clip" : "at rest"));
    }
}

void collapseAndCheck(const gltf::Asset& asset, AnimationMode animation, const std::filesystem::path& out) {
    const CollapsePlan plan = planCollapse(asset.model, {.animation = animation, .tolerance = 1e-2});
    std::ignore = measureDrift(asset.model, plan);
    gltf::save(plan.model, asset, out);
    const Model saved = gltf::load(out, converting()).model;
    requireSamePlaces(asset.model, saved, std::nullopt);
    if (animation == AnimationMode::Keep && saved.clips.size() == asset.model.clips.size()) {
        for (std::size_t clip = 0; clip < saved.clips.size(); ++clip) {
            requireSamePlaces(asset.model, saved, Moment{clip, saved.clips[clip].duration() / 3});
        }
    }
}

} // namespace
} // namespace twofold::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::byte* data, std::size_t size) {
    using namespace twofold;
    static const fuzz::Scratch scratch;
    std::optional<gltf::Asset> asset;
    try {
        asset = gltf::load(gltf::Document::parse({data, data + size}, scratch.folder / "in.glb"), fuzz::converting());
    } catch (const Error&) {
        return -1; // which keeps it out of the corpus
    }
    for (const auto& [animation, name] :
         {std::pair(AnimationMode::Bake, "out.glb"), {AnimationMode::Keep, "out.gltf"}}) {
        try {
            fuzz::collapseAndCheck(*asset, animation, scratch.folder / name);
        } catch (const Error& error) { // only the stated limits may refuse a model that loaded
            const std::string_view cause = error.what();
            fuzz::require(cause.starts_with("baking") || cause.find("to more than a") != std::string_view::npos, cause);
        }
    }
    return 0;
}
