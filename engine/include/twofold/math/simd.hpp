#pragma once

#include <twofold/math/affine.hpp>
#include <twofold/math/bounds.hpp>
#include <twofold/math/glm.hpp>
#include <twofold/math/svd.hpp>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

/// Kernels over arrays, each compiled for several instruction sets and chosen at run time. None allocates or needs
/// aligned data. Arrays of unequal length throw Error; slots are trusted to be in range.
namespace twofold::simd {

/// The instruction set in use, such as "AVX2".
[[nodiscard]] std::string_view target();
/// Those that this CPU has, best first.
[[nodiscard]] std::vector<std::string_view> targets();
/// Switches the whole process to one of `targets()`, for tests and benchmarks. Not thread-safe.
void useTarget(std::string_view name);

/// A node's place in the arrays that the kernels read.
using Slot = std::uint32_t;

/// A hierarchy's local transforms, a slot a node.
struct Locals {
    /// Each is lower than the node's own slot.
    std::span<const Slot> parents;
    std::span<const glm::vec3> positions;
    std::span<const glm::quat> rotations;
    std::span<const glm::vec3> scales;
    /// May be empty when no node has one.
    std::span<const glm::quat> scaleOrientations;
};

/// worlds[i] = worlds[parents[i]] × local i, for every slot from `first` on. Slot 0 is the world itself: it is read
/// and never written.
void propagate(const Locals& locals, Slot first, std::span<Affine> worlds);
/// The same, bit for bit, for the listed slots only, in which parents come before their children.
void propagate(const Locals& locals, std::span<const Slot> slots, std::span<Affine> worlds);

/// `twofold::svd` of each matrix, one matrix a lane. `hints` is empty or has one for each.
void svd(std::span<const glm::mat3> matrices, std::span<Svd> results, std::span<const glm::mat3> hints = {});
/// The same in double.
void svd(std::span<const glm::dmat3> matrices, std::span<DSvd> results, std::span<const glm::dmat3> hints = {});

/// The slots that survive culling, by winding. Each array needs room for all the slots tested.
struct Visible {
    std::span<Slot> plain;
    /// Those with a negative determinant, whose front faces wind clockwise.
    std::span<Slot> mirrored;
};

/// Keeps, in order, the slots whose `box` may show in `frustum`. Returns the filled start of each array of `room`.
[[nodiscard]] Visible cull(std::span<const Affine> worlds, std::span<const Slot> slots, const Bounds& box,
                           const Frustum& frustum, const Visible& room);

/// One element of a std140 uniform block: `vec4 rows[3]; vec4 tint;`.
struct Instance {
    Affine world;
    glm::vec4 tint{1};
};

/// Writes one instance for each slot. It never reads `block`, which may be mapped GPU memory.
void writeInstances(std::span<const Affine> worlds, std::span<const glm::vec4> tints, std::span<const Slot> slots,
                    std::span<Instance> block);

/// sums[i] = a[i] + b[i]. Here and below, the results may be one of the inputs.
void add(std::span<const glm::vec4> a, std::span<const glm::vec4> b, std::span<glm::vec4> sums);
/// products[i] = matrix × vectors[i].
void multiply(const glm::mat4& matrix, std::span<const glm::vec4> vectors, std::span<glm::vec4> products);
/// products[i] = a[i] × b[i].
void multiply(std::span<const glm::mat4> a, std::span<const glm::mat4> b, std::span<glm::mat4> products);

} // namespace twofold::simd
