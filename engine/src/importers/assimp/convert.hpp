#pragma once

#include "importers/common/document.hpp"
#include "importers/format.hpp"

namespace twofold::importers {

/// FBX, COLLADA or glTF 1.0, in a forked process. Only a build with Assimp has it.
[[nodiscard]] Converted convertWithAssimp(SideFiles& files, Format format);

/// The memory and processor time that a child may use, which grow with what it reads.
class ResourceLimits {
public:
    /// Limits this process, for good.
    ResourceLimits();
    void growFor(std::uint64_t inputBytes);

private:
    std::uint64_t startingMemory_ = 0;
    /// The limits that the process had before, which are never raised.
    std::uint64_t mostMemory_;
    std::uint64_t mostSeconds_;
    std::uint64_t inputBytes_ = 0;
};

/// Runs `work` in a forked process, in the "C" locale, and returns its result. Whether it throws, crashes or outgrows
/// its limits, this throws Error with the cause.
[[nodiscard]] Converted runInChild(const std::function<Converted(ResourceLimits&)>& work);

} // namespace twofold::importers
