#pragma once

#include <twofold/math/affine.hpp>
#include <twofold/math/bounds.hpp>
#include <twofold/math/glm.hpp>
#include <twofold/math/svd.hpp>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

/// SIMD kernels that work on arrays. Each is compiled for several instruction sets, and the best is chosen at run time.
/// None allocates or needs aligned data. Arrays of unequal length throw Error, but slots are not checked against the
/// arrays' sizes.
namespace twofold::simd {

/// The instruction set in use, such as "AVX2".
[[nodiscard]] std::string_view target();
/// The instruction sets that this CPU supports, best first.
[[nodiscard]] std::vector<std::string_view> targets();
/// Switches the whole process to one of `targets()`, for tests and benchmarks. Not thread-safe.
void useTarget(std::string_view name);

/// A node's index in the arrays that the kernels read.
using Slot = std::uint32_t;

/// The local transforms of a hierarchy, as arrays with one slot for each node.
struct Locals {
    /// The slot of each node's parent, which must be lower than the node's own.
    std::span<const Slot> parents;
    std::span<const glm::vec3> positions;
    std::span<const glm::quat> rotations;
    std::span<const glm::vec3> scales;
    /// May be empty when no node has one.
    std::span<const glm::quat> scaleOrientations;
};

/// Computes world matrices: worlds[i] = worlds[parents[i]] × the local matrix of i, for every slot from `first` on.
/// Slot 0 stands for the world itself, and is read but never written.
void propagate(const Locals& locals, Slot first, std::span<Affine> worlds);
/// Computes the same matrices, bit for bit, for only the listed slots. List parents before their children.
void propagate(const Locals& locals, std::span<const Slot> slots, std::span<Affine> worlds);

/// Computes `twofold::svd` of each matrix, several at a time. `hints` is either empty or has one for each matrix.
void svd(std::span<const glm::mat3> matrices, std::span<Svd> results, std::span<const glm::mat3> hints = {});
/// The same in double.
void svd(std::span<const glm::dmat3> matrices, std::span<DSvd> results, std::span<const glm::dmat3> hints = {});

/// The slots that pass frustum culling, split by winding. Each array needs room for all the slots that are tested.
struct Visible {
    std::span<Slot> plain;
    /// The slots whose matrix has a negative determinant, so that their front faces wind clockwise.
    std::span<Slot> mirrored;
};

/// Frustum culling: writes into `room`, in order, the slots whose transformed `box` may be inside `frustum`. Returns
/// the part of each array that it filled.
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

/// sums[i] = a[i] + b[i]. In this function and the two below, the output may be the same array as an input.
void add(std::span<const glm::vec4> a, std::span<const glm::vec4> b, std::span<glm::vec4> sums);
/// products[i] = matrix × vectors[i].
void multiply(const glm::mat4& matrix, std::span<const glm::vec4> vectors, std::span<glm::vec4> products);
/// products[i] = a[i] × b[i].
void multiply(std::span<const glm::mat4> a, std::span<const glm::mat4> b, std::span<glm::mat4> products);

} // namespace twofold::simd
