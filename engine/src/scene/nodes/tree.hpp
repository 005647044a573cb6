#pragma once

#include <cstdint>
#include <vector>

namespace twofold::detail {

/// A node's place in its scene's tables. It stays for the node's life, and is then used again.
using Index = std::uint32_t;

/// The parent of the roots. Where a child or sibling is meant, it stands for none.
inline constexpr Index world = 0;

/// Who is whose child, and in what order. Every edit costs O(1).
class Tree {
public:
    struct Links {
        Index parent = world;
        Index firstChild = world;
        Index next = world;
        /// Of a first child, the last.
        Index previous = world;

        bool operator==(const Links&) const = default;
    };

    [[nodiscard]] Index parent(Index node) const { return links_[node].parent; }
    [[nodiscard]] Index firstChild(Index node) const { return links_[node].firstChild; }
    [[nodiscard]] Index nextSibling(Index node) const { return links_[node].next; }

    void reserve(std::size_t nodes) { links_.reserve(nodes); }

    /// Makes a node that has no parent the last child of `parent`.
    void attach(Index node, Index parent) {
        if (node >= links_.size()) {
            links_.resize(node + 1);
        }
        ++edits_;
        Links& links = links_[node];
        links.parent = parent;
        links.next = world;
        if (const Index first = firstChild(parent); first != world) {
            links.previous = links_[first].previous;
            links_[links.previous].next = node;
            links_[first].previous = node;
        } else {
            links.previous = node;
            links_[parent].firstChild = node;
        }
    }

    /// Takes a node from its parent; it keeps its children.
    void detach(Index node) {
        ++edits_;
        const Links links = links_[node];
        Index& first = links_[links.parent].firstChild;
        links_[links.next != world ? links.next : first].previous = links.previous;
        (node == first ? first : links_[links.previous].next) = links.next;
    }

    /// How often a node has been attached or detached.
    [[nodiscard]] std::uint64_t edits() const { return edits_; }

    [[nodiscard]] const Links& links(Index node) const { return links_[node]; }
    /// For clearing a removed node's links, or putting back a whole set that belongs together.
    void setLinks(Index node, const Links& links) { links_[node] = links; }

    /// Calls `enter(node, depth)` for `top`, at depth 0, and then each node below it, parents first. Where it returns
    /// false, the node's children are skipped.
    template <class Enter> void walk(Index top, Enter enter) const {
        std::size_t depth = 0;
        for (Index node = top;;) {
            if (enter(node, depth) && firstChild(node) != world) {
                node = firstChild(node);
                ++depth;
                continue;
            }
            for (; node != top && nextSibling(node) == world; node = parent(node)) {
                --depth;
            }
            if (node == top) {
                return;
            }
            node = nextSibling(node);
        }
    }

    /// `top` and all below it, parents first; the world itself is left out.
    [[nodiscard]] std::vector<Index> subtree(Index top) const {
        std::vector<Index> nodes;
        walk(top, [&](Index node, std::size_t) {
            if (node != world) {
                nodes.push_back(node);
            }
            return true;
        });
        return nodes;
    }

private:
    std::vector<Links> links_{1};
    std::uint64_t edits_ = 0;
};

} // namespace twofold::detail
