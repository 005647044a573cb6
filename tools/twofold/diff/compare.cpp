#include "diff/compare.hpp"

#include "diff/matching.hpp"
#include "verb.hpp"

#include "base/files.hpp"

namespace twofold::command {
namespace {

/// The keys, and at least two moments between each pair, since a change of cubic tangents can cancel out half way.
std::vector<float> momentsAround(const KeyTimes& keys) {
    const std::size_t steps = std::max<std::size_t>(3, 64 / keys.size());
    std::vector<float> moments;
    for (std::size_t key = 0; key + 1 < keys.size(); ++key) {
        // Keys this close are one jump, whose time was rounded differently or which a bake wrote as two.
        if (keys[key + 1] - keys[key] > 1e-6F * std::max(keys[key + 1], 1.0F)) {
            for (std::size_t step = 0; step < steps; ++step) {
                moments.push_back(
                    std::lerp(keys[key], keys[key + 1], static_cast<float>(step) / static_cast<float>(steps)));
            }
        }
    }
    moments.push_back(keys.back());
    return moments;
}

class Comparison {
public:
    Comparison(const gltf::Asset& first, const gltf::Asset& second, double diagonal, double tolerance)
        : sides_{PartList(first, 0.1 * diagonal), PartList(second, 0.1 * diagonal)},
          clips_(matchClips(first.model, second.model)), parts_(matchParts(sides_, clips_, diagonal)),
          moves_(sides_[0].parts().size(), Move{tolerance * diagonal}), isOpen_(moves_.size()), result_{diagonal} {}

    Differences run() {
        listUnmatched();
        for (std::size_t part = 0; part < moves_.size(); ++part) {
            isOpen_[part] = isOpen_[part] && !measure(part, {});
        }
        for (std::size_t clip = 0; clip < clips_.partners[0].size(); ++clip) {
            if (const std::optional<std::size_t> partner = clips_.partners[0][clip]) {
                compareClips(clip, *partner);
            }
        }
        return std::move(result_);
    }

private:
    void listUnmatched() {
        for (std::size_t side = 0; side < 2; ++side) {
            for (std::size_t index = 0; const Part& part : sides_[side].parts()) {
                const std::optional<std::size_t> partner = parts_.partners[side][index];
                const bool isOwn = !partner || (part.isShown && !sides_[1 - side].parts()[*partner].isShown);
                // Flattening turns groups into markers or removes them, so only one that both files have counts.
                if (isOwn && part.kind != PartKind::Marker) {
                    ++result_.ownNodes[side][part.node];
                }
                if (side == 0) {
                    isOpen_[index] = partner.has_value();
                }
                ++index;
            }
            for (std::size_t clip = 0; clip < clips_.partners[side].size(); ++clip) {
                if (!clips_.partners[side][clip]) {
                    result_.ownClips[side].push_back(clip);
                }
            }
        }
    }

    /// Records how far a part of the first file is from its partner, and returns true, if that is the most so far.
    bool measure(std::size_t part, std::optional<Moment> moment) {
        const std::size_t partner = parts_.partners[0][part].value_or(0);
        const double time = moment ? moment->time : 0;
        const double metres =
            comparer_.distance(sides_[0].posed(part, time), sides_[1].posed(partner, time), moves_[part].metres);
        if (metres <= moves_[part].metres) {
            return false;
        }
        moves_[part] = {metres, moment};
        Move& ofNode = result_.moves[{sides_[0].parts()[part].node, sides_[1].parts()[partner].node}];
        ofNode = metres > ofNode.metres ? moves_[part] : ofNode;
        return true;
    }

    void compareClips(std::size_t first, std::size_t second) {
        KeyTimesPool pool;
        std::map<std::size_t, const KeyTimes*> changed = sides_[0].setClip(first, pool);
        for (const auto& [part, times] : sides_[1].setClip(second, pool)) {
            if (const std::optional<std::size_t> partner = parts_.partners[1][part]) {
                changed[*partner] = pool.unionOf({changed[*partner], times});
            }
        }
        std::map<const KeyTimes*, std::vector<std::size_t>> groups;
        for (const auto& [part, times] : changed) {
            if (isOpen_[part]) {
                groups[times].push_back(part);
            }
        }
        // In the order of time, so that parts share the work on the nodes above them.
        std::vector<std::pair<float, const std::vector<std::size_t>*>> visits;
        for (const auto& [times, parts] : groups) {
            for (const float time : momentsAround(*times)) {
                visits.emplace_back(time, &parts);
            }
        }
        std::ranges::sort(visits, {}, [](const auto& visit) { return std::pair(visit.first, visit.second->front()); });
        for (const auto& [time, parts] : visits) {
            for (const std::size_t part : *parts) {
                measure(part, Moment{first, time});
            }
        }
    }

    std::array<PartList, 2> sides_;
    Matching clips_;
    Matching parts_;
    ShapeComparer comparer_;
    /// For each part of the first file, its largest move so far, which starts at the tolerance.
    std::vector<Move> moves_;
    /// Whether it has a partner, and is in the same place at rest.
    std::vector<bool> isOpen_;
    Differences result_;
};

} // namespace

Differences compare(const gltf::Asset& first, const gltf::Asset& second, double tolerance) {
    const auto diagonalOf = [](const gltf::Asset& asset) {
        return namingFile(asset.document.path(), [&] { return finiteDiagonal(asset.model); });
    };
    const double diagonal = diagonalOf(first);
    diagonalOf(second); // for its error
    return Comparison(first, second, diagonal, tolerance).run();
}

} // namespace twofold::command
