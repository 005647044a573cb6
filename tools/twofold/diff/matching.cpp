#include "diff/matching.hpp"

#include "diff/kd_tree.hpp"

#include <tuple>

namespace twofold::command {
namespace {

/// The indices on each side that may be paired.
using Candidates = std::array<std::vector<std::size_t>, 2>;

/// Groups what has no partner yet by `keyOf(side, index)`, which gives nothing for what is to be left out.
template <class KeyOf> std::vector<Candidates> unmatchedBy(const Matching& matching, const KeyOf& keyOf) {
    std::map<typename decltype(keyOf(0, 0))::value_type, Candidates> groups;
    for (std::size_t side = 0; side < 2; ++side) {
        for (std::size_t index = 0; index < matching.partners[side].size(); ++index) {
            if (const auto key = matching.partners[side][index] ? std::nullopt : keyOf(side, index)) {
                groups[*key][side].push_back(index);
            }
        }
    }
    std::vector<Candidates> result;
    for (auto& [key, group] : groups) {
        if (!group[0].empty() && !group[1].empty()) {
            result.push_back(std::move(group));
        }
    }
    return result;
}

void pairInOrder(Matching& matching, const std::vector<Candidates>& groups) {
    for (const Candidates& group : groups) {
        for (std::size_t i = 0; i < std::min(group[0].size(), group[1].size()); ++i) {
            matching.add(group[0][i], group[1][i]);
        }
    }
}

/// Three points that follow a part's position, rotation, joints and morphs, and cost no visit to its vertices.
glm::dmat3 probesOf(const PosedShape& posed) {
    const Shape& shape = *posed.shape;
    glm::dvec3 center = shape.mesh->bounds().center();
    for (std::size_t target = 0; target < std::min(posed.morphWeights.size(), shape.morphReaches.size()); ++target) {
        const auto angle = static_cast<double>(target);
        center +=
            posed.morphWeights[target] * shape.morphReaches[target] * glm::dvec3(std::cos(angle), std::sin(angle), 1);
    }
    const std::size_t joints = std::min(posed.joints.size(), shape.jointBoxes.size());
    glm::dmat4 mean = joints == 0 ? posed.world : glm::dmat4(0);
    for (std::size_t joint = 0; joint < joints; ++joint) {
        mean += posed.joints[joint] / static_cast<double>(joints);
    }
    const glm::dvec3 size = shape.mesh->bounds().size();
    const auto probe = [&](const glm::dvec3& offset) {
        return glm::dvec3(mean * glm::dvec4(center + (offset * size), 1));
    };
    return {probe({0, 0, 0}), probe({0.5, 0.3, 0.1}), probe({-0.2, 0.5, -0.4})};
}

/// Where a part's probes are at rest, and a weighted mean of how far clips take them from there.
struct Signature {
    glm::dmat3 rest{0};
    glm::dmat3 motion{0};

    [[nodiscard]] std::array<double, 18> numbers() const {
        std::array<double, 18> all{};
        for (int i = 0; i < 9; ++i) {
            all[static_cast<std::size_t>(i)] = rest[i / 3][i % 3];
            all[static_cast<std::size_t>(i) + 9] = motion[i / 3][i % 3];
        }
        return all;
    }
};

class PartMatcher {
public:
    PartMatcher(std::array<PartList, 2>& sides, double diagonal)
        : sides_(&sides), diagonal_(diagonal), matching_(sides[0].parts().size(), sides[1].parts().size()) {}

    Matching match(const Matching& clips) {
        std::vector<Candidates> unique = groups(Names::Required, nullptr);
        std::erase_if(unique, [](const Candidates& group) { return group[0].size() + group[1].size() > 2; });
        pairInOrder(matching_, unique);

        findSignatures(clips);
        const auto bySignature = [&](std::size_t side, std::size_t part) { return signatures_[side][part].numbers(); };
        const auto byBox = [&](std::size_t side, std::size_t part) { return worldBoxOf((*sides_)[side].posed(part)); };
        pairNearest(groups(Names::Required, &Shape::geometry), bySignature);
        pairNearest(groups(Names::Required, nullptr), byBox);
        pairInOrder(matching_, groups(Names::Required, &Shape::geometry));
        pairInOrder(matching_, groups(Names::Required, nullptr));
        pairNearest(groups(Names::Ignored, &Shape::geometry), bySignature);
        pairNearest(groups(Names::Ignored, &Shape::layout), bySignature);
        pairNearest(groups(Names::Ignored, nullptr), byBox);
        pairInOrder(matching_, groups(Names::Ignored, &Shape::geometry));
        pairInOrder(matching_, groups(Names::OfMesh, nullptr));
        pairInOrder(matching_, groups(Names::Absent, &Shape::layout));
        return std::move(matching_);
    }

private:
    /// Whether nodes must have the same name, have meshes of the same name, or have no name.
    enum class Names : std::uint8_t { Required, Ignored, OfMesh, Absent };

    [[nodiscard]] std::vector<Candidates> groups(Names names, std::uint64_t Shape::* hash) const {
        return unmatchedBy(matching_, [&](std::size_t side, std::size_t index) {
            const Part& part = (*sides_)[side].parts()[index];
            std::string_view name = names == Names::OfMesh ? part.shape->mesh->name() : (*sides_)[side].nameOf(part);
            name = names == Names::Ignored ? std::string_view() : name;
            const bool fits = name.empty() == (names == Names::Ignored || names == Names::Absent) &&
                              (part.kind != PartKind::Marker || names == Names::Required);
            return fits ? std::optional(std::tuple(part.kind, name, hash != nullptr ? part.shape->*hash : 0))
                        : std::nullopt;
        });
    }

    /// It does not depend on the order of the vertices, nor on which transforms are baked into them.
    static std::array<double, 6> worldBoxOf(const PosedShape& posed) {
        const std::vector<glm::dvec3> vertices = posed.worldVertices();
        glm::dvec3 low = vertices.empty() ? glm::dvec3(0) : vertices.front();
        glm::dvec3 high = low;
        for (const glm::dvec3& vertex : vertices) {
            low = glm::min(low, vertex);
            high = glm::max(high, vertex);
        }
        return {low.x, low.y, low.z, high.x, high.y, high.z};
    }

    void findSignatures(const Matching& clips) {
        for (std::size_t side = 0; side < 2; ++side) {
            PartList& list = (*sides_)[side];
            signatures_[side].resize(list.parts().size());
            for (std::size_t part = 0; part < list.parts().size(); ++part) {
                signatures_[side][part].rest =
                    matching_.partners[side][part] ? glm::dmat3(0) : probesOf(list.posed(part));
            }
            for (std::size_t clip = 0; clip < clips.partners[0].size(); ++clip) {
                if (const std::optional<std::size_t> partner = clips.partners[0][clip]) {
                    addMotion(side, {clip, *partner});
                }
            }
            list.setRestPose();
        }
    }

    void addMotion(std::size_t side, const std::array<std::size_t, 2>& clips) {
        constexpr std::size_t samples = 24;
        const auto scattered = [](std::size_t i) {
            return std::fmod(static_cast<double>(i + 1) * glm::golden_ratio<double>(), 1.0);
        };
        const std::span<const ModelClip> firstClips = (*sides_)[0].model().clips;
        PartList& list = (*sides_)[side];
        KeyTimesPool pool;
        auto changed = list.setClip(clips[side], pool);
        std::erase_if(changed, [&](const auto& part) { return matching_.partners[side][part.first].has_value(); });
        const double duration = firstClips[clips[0]].duration();
        for (std::size_t sample = 0; sample < samples; ++sample) {
            const double weight =
                (1 + scattered((3 * sample) + clips[0])) / static_cast<double>(samples * firstClips.size());
            for (const auto& [part, times] : changed) {
                Signature& signature = signatures_[side][part];
                signature.motion +=
                    weight * (probesOf(list.posed(part, duration * scattered(sample))) - signature.rest);
            }
        }
    }

    template <class PointOf> void pairNearest(const std::vector<Candidates>& found, const PointOf& pointOf) {
        using Point = decltype(pointOf(0, 0));
        for (const Candidates& group : found) {
            std::array<std::vector<Point>, 2> points;
            for (std::size_t side = 0; side < 2; ++side) {
                points[side].resize(group[side].size());
                std::ranges::transform(group[side], points[side].begin(),
                                       [&](std::size_t part) { return pointOf(side, part); });
            }
            KdTree<std::tuple_size_v<Point>> tree(std::move(points[1]));
            // The closest pairs go first, so that a part that moved does not take the partner of one that stayed.
            for (const double limit : {1e-6, 1e-4, 1e-2}) {
                for (std::size_t i = 0; i < group[0].size(); ++i) {
                    if (matching_.partners[0][group[0][i]]) {
                        continue;
                    }
                    if (const std::size_t nearest = tree.nearest(points[0][i], limit * diagonal_).index;
                        nearest < group[1].size()) {
                        tree.remove(nearest);
                        matching_.add(group[0][i], group[1][nearest]);
                    }
                }
            }
        }
    }

    std::array<PartList, 2>* sides_;
    double diagonal_;
    Matching matching_;
    std::array<std::vector<Signature>, 2> signatures_;
};

} // namespace

Matching::Matching(std::size_t first, std::size_t second) {
    partners[0].resize(first);
    partners[1].resize(second);
}

void Matching::add(std::size_t first, std::size_t second) {
    partners[0][first] = second;
    partners[1][second] = first;
}

Matching matchClips(const Model& first, const Model& second) {
    Matching matching(first.clips.size(), second.clips.size());
    const auto nameOf = [&](std::size_t side, std::size_t clip) {
        return std::string_view((side == 0 ? first : second).clips[clip].name);
    };
    pairInOrder(matching, unmatchedBy(matching, [&](std::size_t side, std::size_t clip) {
                    return std::optional(nameOf(side, clip));
                }));
    for (std::size_t unnamedSide = 0; unnamedSide < 2; ++unnamedSide) {
        pairInOrder(matching, unmatchedBy(matching, [&](std::size_t side, std::size_t clip) {
                        return side != unnamedSide || nameOf(side, clip).empty() ? std::optional(0) : std::nullopt;
                    }));
    }
    return matching;
}

Matching matchParts(std::array<PartList, 2>& sides, const Matching& clips, double diagonal) {
    return PartMatcher(sides, diagonal).match(clips);
}

} // namespace twofold::command
