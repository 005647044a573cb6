#include "importers/common/triangulate.hpp"

#include "math/finite.hpp"

#include <algorithm>
#include <deque>
#include <numeric>

namespace twofold::importers {
namespace {

using Outline = std::vector<glm::dvec2>;

/// Positive if `c` lies to the left of the line from `a` to `b`.
double turn(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
    return ((b.x - a.x) * (c.y - a.y)) - ((b.y - a.y) * (c.x - a.x));
}

/// Drops the axis that is nearest to `normal`, so that a polygon with that normal runs anticlockwise.
Outline flatten(std::span<const glm::dvec3> points, const glm::dvec3& normal) {
    const glm::dvec3 size = glm::abs(normal);
    const int dropped = size.z >= std::max(size.x, size.y) ? 2 : (size.y >= size.x ? 1 : 0);
    const int first = (dropped + (normal[dropped] < 0 ? 2 : 1)) % 3;
    Outline flat;
    flat.reserve(points.size());
    for (const glm::dvec3& point : points) {
        flat.emplace_back(point[first], point[3 - dropped - first]);
    }
    return flat;
}

/// A k-d tree of the corners that are not convex, since only those can keep an ear from being cut off.
class ReflexTree {
public:
    ReflexTree(const Outline& points, std::vector<std::uint32_t> corners)
        : points_(points), corners_(std::move(corners)), boxes_(corners_.size()) {
        for (waiting_.emplace_back(0, corners_.size()); !waiting_.empty();) {
            const auto [first, end] = waiting_.back();
            waiting_.pop_back();
            if (first == end) {
                continue;
            }
            const std::size_t middle = std::midpoint(first, end - 1);
            auto& [low, high] = boxes_[middle] = {points[corners_[first]], points[corners_[first]]};
            for (std::size_t i = first; i < end; ++i) {
                low = glm::min(low, points[corners_[i]]);
                high = glm::max(high, points[corners_[i]]);
            }
            const int axis = high.x - low.x > high.y - low.y ? 0 : 1;
            std::ranges::nth_element(corners_.data() + first, corners_.data() + middle, corners_.data() + end, {},
                                     [&](std::uint32_t corner) { return points[corner][axis]; });
            waiting_.insert(waiting_.end(), {{first, middle}, {middle + 1, end}});
        }
    }

    /// Whether a corner that `counts` lies in or on the triangle, other than at one of its corners.
    template <class Counts> bool anyIn(const std::array<glm::dvec2, 3>& triangle, const Counts& counts) {
        for (waiting_.assign(1, {0, corners_.size()}); !waiting_.empty(); ++steps) {
            const auto [first, end] = waiting_.back();
            waiting_.pop_back();
            const std::size_t middle = std::midpoint(first, end - 1);
            if (first == end || !touches(triangle, boxes_[middle])) {
                continue;
            }
            const glm::dvec2& point = points_[corners_[middle]];
            if (touches(triangle, {point, point}) && std::ranges::count(triangle, point) == 0 &&
                counts(corners_[middle])) {
                return true;
            }
            waiting_.emplace_back(first, middle);
            waiting_.emplace_back(middle + 1, end);
        }
        return false;
    }

    std::uint64_t steps = 0;

private:
    using Box = std::pair<glm::dvec2, glm::dvec2>;

    static bool touches(const std::array<glm::dvec2, 3>& triangle, const Box& box) {
        const auto& [a, b, c] = triangle;
        const auto reaches = [&](const glm::dvec2& from, const glm::dvec2& to) {
            const glm::dvec2 leftmost(to.y > from.y ? box.first.x : box.second.x,
                                      to.x > from.x ? box.second.y : box.first.y);
            return turn(from, to, leftmost) >= 0;
        };
        return glm::all(glm::lessThanEqual(box.first, glm::max(a, glm::max(b, c)))) &&
               glm::all(glm::lessThanEqual(glm::min(a, glm::min(b, c)), box.second)) && reaches(a, b) &&
               reaches(b, c) && reaches(c, a);
    }

    const Outline& points_;
    /// The root of each range is in its middle, and so is the range's box in `boxes_`.
    std::vector<std::uint32_t> corners_;
    std::vector<Box> boxes_;
    std::vector<std::pair<std::size_t, std::size_t>> waiting_;
};

class EarClipper {
public:
    explicit EarClipper(const Outline& points) : points_(points), left_(points.size()), links_(points.size()) {
        const auto count = static_cast<std::uint32_t>(points.size());
        for (std::uint32_t i = 0; i < count; ++i) {
            links_[i] = {.before = (i + count - 1) % count, .after = (i + 1) % count};
        }
    }

    bool run(std::vector<std::uint32_t>& triangles) {
        std::vector<std::uint32_t> reflex;
        for (std::uint32_t i = 0; i < points_.size(); ++i) {
            enqueue(i);
            if (turnAt(i) <= 0) {
                reflex.push_back(i);
            }
        }
        ReflexTree tree(points_, std::move(reflex));
        const std::uint64_t mostSteps = 1'000'000 + (2000 * std::uint64_t{points_.size()});
        // Cutting an ear changes only its neighbours, which go to the back so that the triangles stay small. A second
        // look at every corner is for outlines that touch themselves.
        for (std::size_t before = 0; left_ > 2 && left_ != before && tree.steps < mostSteps;) {
            for (before = left_; left_ > 2 && !queue_.empty() && tree.steps < mostSteps; queue_.pop_front()) {
                const std::uint32_t corner = queue_.front();
                if (--links_[corner].queued == 0 && !links_[corner].cut && isEar(corner, tree)) {
                    cut(corner, triangles);
                }
            }
            std::uint32_t corner = last_;
            for (std::size_t i = 0; i < left_; ++i, ++tree.steps, corner = links_[corner].after) {
                enqueue(corner);
            }
        }
        double overlap = 0;
        while (left_ > 2) {
            overlap += std::abs(turnAt(last_));
            cut(last_, triangles);
        }
        return overlap <= 1e-6 * area_;
    }

private:
    struct Link {
        std::uint32_t before = 0;
        std::uint32_t after = 0;
        /// Only its last place in the queue counts.
        std::uint32_t queued = 0;
        bool cut = false;
    };

    [[nodiscard]] double turnAt(std::uint32_t corner) const {
        return turn(points_[links_[corner].before], points_[corner], points_[links_[corner].after]);
    }

    void enqueue(std::uint32_t corner) {
        ++links_[corner].queued;
        queue_.push_back(corner);
    }

    bool isEar(std::uint32_t corner, ReflexTree& tree) const {
        const std::array triangle{points_[links_[corner].before], points_[corner], points_[links_[corner].after]};
        if (const double bend = turnAt(corner); bend <= 0) {
            // A repeated corner or a spike covers nothing. One on a straight edge stays, or it would leave a crack.
            return bend == 0 && glm::dot(triangle[0] - triangle[1], triangle[2] - triangle[1]) >= 0;
        }
        return !tree.anyIn(triangle, [&](std::uint32_t other) { return !links_[other].cut && turnAt(other) <= 0; });
    }

    void cut(std::uint32_t corner, std::vector<std::uint32_t>& triangles) {
        const Link link = links_[corner];
        area_ += std::abs(turnAt(corner));
        triangles.insert(triangles.end(), {link.before, corner, link.after});
        links_[corner].cut = true;
        links_[link.before].after = last_ = link.after;
        links_[link.after].before = link.before;
        --left_;
        enqueue(link.before);
        enqueue(link.after);
    }

    const Outline& points_;
    std::size_t left_;
    std::vector<Link> links_;
    std::deque<std::uint32_t> queue_;
    /// A corner that is not yet cut.
    std::uint32_t last_ = 0;
    double area_ = 0;
};

/// Whether every corner turns left, and the outline goes round only once.
bool isConvex(const Outline& points) {
    std::size_t peaks = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const glm::dvec2& middle = points[(i + 1) % points.size()];
        const glm::dvec2& last = points[(i + 2) % points.size()];
        if (turn(points[i], middle, last) <= 0) {
            return false;
        }
        peaks += points[i].x < middle.x && last.x <= middle.x ? 1 : 0;
    }
    return peaks == 1;
}

using Ring = std::vector<std::uint32_t>;

/// Whether a cut from the corner at `place` to `target` starts inside the surface, which lies to the ring's left.
bool opensTowards(const Outline& points, const Ring& ring, std::size_t place, const glm::dvec2& target) {
    const glm::dvec2& before = points[ring[(place + ring.size() - 1) % ring.size()]];
    const glm::dvec2& corner = points[ring[place]];
    const glm::dvec2& after = points[ring[(place + 1) % ring.size()]];
    const std::array leftOf{turn(before, corner, target) > 0, turn(corner, after, target) > 0};
    return corner == target || (turn(before, corner, after) > 0 ? leftOf[0] && leftOf[1] : leftOf[0] || leftOf[1]);
}

/// Whether an edge of `ring` meets the segment anywhere but at its ends.
bool blocks(const Outline& points, const Ring& ring, const glm::dvec2& from, const glm::dvec2& to) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const glm::dvec2& a = points[ring[i]];
        const glm::dvec2& b = points[ring[(i + 1) % ring.size()]];
        if (turn(from, to, a) == 0
                ? glm::dot(a - from, a - to) < 0
                : turn(from, to, a) * turn(from, to, b) < 0 && turn(a, b, from) * turn(a, b, to) < 0) {
            return true;
        }
    }
    return false;
}

} // namespace

glm::dvec3 areaVector(std::span<const glm::dvec3> polygon) {
    glm::dvec3 sum(0);
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        sum += glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    }
    return sum;
}

bool triangulate(std::span<const glm::dvec3> polygon, std::vector<std::uint32_t>& triangles) {
    const auto count = static_cast<std::uint32_t>(polygon.size());
    std::uint32_t hub = 0;
    if (count == 4) {
        // The diagonal runs from the first corner, unless that folds the quad over and the other one does not.
        const auto folds = [&](std::size_t start) {
            const auto edge = [&](std::size_t n) { return polygon[(start + n) % 4] - polygon[start]; };
            return glm::dot(glm::cross(edge(1), edge(2)), glm::cross(edge(2), edge(3))) < 0;
        };
        hub = folds(0) && !folds(1) ? 1 : 0;
    } else if (count > 4) {
        if (const glm::dvec3 normal = areaVector(polygon); isFinite(normal)) {
            if (const Outline flat = flatten(polygon, normal); !isConvex(flat)) {
                return EarClipper(flat).run(triangles);
            }
        }
    }
    for (std::uint32_t i = 2; i < count; ++i) {
        triangles.insert(triangles.end(), {hub, hub + i - 1, (hub + i) % count});
    }
    return true;
}

std::vector<std::uint32_t> bridgeHoles(std::span<const glm::dvec3> points, std::span<const std::uint32_t> ringSizes) {
    const glm::dvec3 normal = areaVector(points.first(ringSizes[0]));
    const Outline flat = flatten(points, normal);
    Ring outline(ringSizes[0]);
    std::iota(outline.begin(), outline.end(), 0U);
    std::vector<Ring> holes;
    std::uint32_t start = ringSizes[0];
    for (const std::uint32_t size : ringSizes.subspan(1)) {
        if (size >= 3 && !outline.empty()) {
            Ring& hole = holes.emplace_back(size);
            std::iota(hole.begin(), hole.end(), start);
            if (glm::dot(areaVector(points.subspan(start, size)), normal) > 0) {
                std::ranges::reverse(hole);
            }
            std::ranges::rotate(hole, std::ranges::max_element(hole, {}, [&](std::uint32_t i) { return flat[i].x; }));
        }
        start += size;
    }
    // The rightmost corner of the rightmost hole always sees a corner of the outline.
    std::ranges::sort(holes, {}, [&](const Ring& hole) { return flat[hole[0]].x; });
    for (; !holes.empty(); holes.pop_back()) {
        Ring hole = holes.back();
        const glm::dvec2 tip = flat[hole[0]];
        std::vector<std::size_t> places(outline.size());
        std::iota(places.begin(), places.end(), 0U);
        std::ranges::sort(places, {}, [&](std::size_t place) { return glm::distance(flat[outline[place]], tip); });
        const auto seen = std::ranges::find_if(places, [&](std::size_t place) {
            const glm::dvec2& end = flat[outline[place]];
            const auto inTheWay = [&](const Ring& ring) { return blocks(flat, ring, tip, end); };
            return opensTowards(flat, outline, place, tip) && opensTowards(flat, hole, 0, end) && !inTheWay(outline) &&
                   std::ranges::none_of(holes, inTheWay);
        });
        const std::size_t place = seen != places.end() ? *seen : places.front();
        hole.insert(hole.end(), {hole[0], outline[place]});
        outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(place) + 1, hole.begin(), hole.end());
    }
    return outline;
}

} // namespace twofold::importers
