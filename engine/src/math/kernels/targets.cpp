#include <twofold/math/simd.hpp>

#include "math/kernels/highway.hpp"

#include <hwy/targets.h>

namespace twofold::simd {
namespace {

std::string_view nameOf(std::int64_t target) {
    const std::string_view name = hwy::TargetName(target);
    return name == "AVX3" ? "AVX-512" : name;
}

/// Best first. The CPU is asked once, before `useTarget` can narrow Highway's answer.
const std::vector<std::int64_t>& available() {
    static const std::vector<std::int64_t> found = hwy::SupportedAndGeneratedTargets();
    return found;
}

} // namespace

std::string_view target() {
    return nameOf(hwy::SupportedAndGeneratedTargets().front());
}

std::vector<std::string_view> targets() {
    std::vector<std::string_view> names;
    for (const std::int64_t each : available()) {
        names.push_back(nameOf(each));
    }
    return names;
}

void useTarget(std::string_view name) {
    for (const std::int64_t each : available()) {
        if (nameOf(each) == name) {
            hwy::SetSupportedTargetsForTest(each);
            return;
        }
    }
    throw Error("this CPU has no SIMD target named \"" + std::string(name) + "\"; simd::targets() lists those it has");
}

} // namespace twofold::simd
