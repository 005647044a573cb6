#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <span>
#include <vector>

namespace twofold::command {

/// Finds the nearest of some finite points, which can be removed as they are used up.
template <std::size_t Dimensions> class KdTree {
public:
    using Point = std::array<double, Dimensions>;
    static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();

    struct Found {
        std::size_t index = none;
        double squaredDistance = 0;
    };

    explicit KdTree(std::vector<Point> points)
        : points_(std::move(points)), order_(points_.size()), leafOf_(points_.size()) {
        std::iota(order_.begin(), order_.end(), 0);
        cells_.push_back({.end = points_.size()});
        for (std::size_t cell = 0; cell < cells_.size() && !points_.empty(); ++cell) {
            split(cell);
        }
    }

    /// The nearest point within `limit`, and of equally near ones the first. Its index is `none` if there is none.
    [[nodiscard]] Found nearest(const Point& to, double limit) const {
        Found best{none, limit * limit};
        const auto beats = [&](double squared, std::size_t index) {
            return index != none && std::pair(squared, index) < std::pair(best.squaredDistance, best.index);
        };
        // A cell and how far it is. The tree is balanced, so no more wait than it has levels.
        std::array<std::pair<double, std::size_t>, 64> waiting{};
        for (std::size_t count = 1; count > 0;) {
            const auto [squared, at] = waiting[--count];
            const Cell& cell = cells_[at];
            if (!beats(squared, cell.first)) {
                continue;
            }
            for (std::size_t i = cell.begin; cell.children == 0 && i < cell.end; ++i) {
                const Point& point = points_[order_[i]];
                if (const double own = squaredDistance(to, point, point); beats(own, order_[i])) {
                    best = {order_[i], own};
                }
            }
            if (cell.children != 0) {
                for (const std::size_t child : {cell.children, cell.children + 1}) {
                    waiting[count++] = {squaredDistance(to, cells_[child].low, cells_[child].high), child};
                }
                if (waiting[count - 2] < waiting[count - 1]) {
                    std::swap(waiting[count - 2], waiting[count - 1]);
                }
            }
        }
        return best;
    }

    void remove(std::size_t index) {
        Cell& leaf = cells_[leafOf_[index]];
        std::swap(*std::ranges::find(membersOf(leaf), index), order_[leaf.end - 1]);
        --leaf.end;
        leaf.first = leaf.begin < leaf.end ? std::ranges::min(membersOf(leaf)) : none;
        for (std::size_t at = leafOf_[index]; at != 0;) {
            Cell& above = cells_[at = cells_[at].parent];
            above.first = std::min(cells_[above.children].first, cells_[above.children + 1].first);
        }
    }

private:
    struct Cell {
        /// Its part of `order_`.
        std::size_t begin = 0;
        std::size_t end = 0;
        std::size_t parent = 0;
        /// The first of its two, or 0 in a leaf.
        std::size_t children = 0;
        /// The lowest index that is left in it.
        std::size_t first = none;
        Point low{};
        Point high{};
    };

    static double squaredDistance(const Point& from, const Point& low, const Point& high) {
        double sum = 0;
        for (std::size_t axis = 0; axis < Dimensions; ++axis) {
            const double gap = from[axis] - std::clamp(from[axis], low[axis], high[axis]);
            sum += gap * gap;
        }
        return sum;
    }

    std::span<std::size_t> membersOf(const Cell& cell) {
        return std::span(order_).subspan(cell.begin, cell.end - cell.begin);
    }

    void split(std::size_t at) {
        constexpr std::size_t mostInLeaf = 12;
        Cell& cell = cells_[at];
        const std::span<std::size_t> members = membersOf(cell);
        cell.first = std::ranges::min(members);
        cell.low = cell.high = points_[cell.first];
        for (const std::size_t index : members) {
            leafOf_[index] = at;
            for (std::size_t axis = 0; axis < Dimensions; ++axis) {
                cell.low[axis] = std::min(cell.low[axis], points_[index][axis]);
                cell.high[axis] = std::max(cell.high[axis], points_[index][axis]);
            }
        }
        if (members.size() <= mostInLeaf) {
            return;
        }
        std::size_t widest = 0;
        for (std::size_t axis = 1; axis < Dimensions; ++axis) {
            widest = cell.high[axis] - cell.low[axis] > cell.high[widest] - cell.low[widest] ? axis : widest;
        }
        std::ranges::nth_element(members, members.begin() + (std::ssize(members) / 2), {},
                                 [&](std::size_t index) { return std::pair(points_[index][widest], index); });
        const std::size_t middle = cell.begin + (members.size() / 2);
        cell.children = cells_.size();
        cells_.insert(cells_.end(), {Cell{cell.begin, middle, at}, Cell{middle, cell.end, at}});
    }

    std::vector<Point> points_;
    std::vector<std::size_t> order_;
    std::vector<std::size_t> leafOf_;
    std::vector<Cell> cells_;
};

} // namespace twofold::command
